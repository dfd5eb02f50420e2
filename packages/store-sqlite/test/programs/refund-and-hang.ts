// Has its effect, says so, and then waits to be killed.
import { callTool } from "@onceward/core";
import { sqliteStore } from "../../src/index.ts";
import { refundsIn, runOn } from "../refunds.ts";
import { report } from "./report.ts";

const [path, ledger] = process.argv.slice(2);
const { refund } = refundsIn(ledger, () => new Promise(() => report("paid")));
await callTool(runOn(sqliteStore({ path }), { leaseMs: 3_000 }), refund, { order: "A1" }, { toolCallId: "first" });
