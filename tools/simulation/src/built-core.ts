import * as main from "@onceward/core";
import * as adapter from "@onceward/core/adapter";
import type { Core } from "./world/world.ts";

export const builtCore: Core = { ...main, ...adapter };
