import { sqliteStore } from "../../src/index.ts";
import { report } from "./report.ts";

const { gate } = sqliteStore({ path: process.argv[2] });
await gate.acquire({ resource: "held", mode: "exclusive", ttlMs: 60_000, waitMs: 0 });
report("held");
process.stdin.resume();
