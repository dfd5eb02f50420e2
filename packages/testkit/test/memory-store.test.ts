import { memoryStore } from "@onceward/core";
import { describeStore } from "../src/index.ts";

describeStore("memoryStore", memoryStore);
