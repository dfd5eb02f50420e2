import { describeStore } from "@onceward/testkit";
import { sqliteStore } from "../src/index.ts";
import { scratchPath } from "./scratch.ts";

describeStore("sqliteStore", () => sqliteStore({ path: scratchPath() }));
