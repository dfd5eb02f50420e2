import type { RunRef } from "@onceward/core";
import type { Need } from "@onceward-dev/operator";
import type { Command } from "commander";
import { commandLine } from "./command-line.ts";

/** The command that deals with a need. What only the operator knows is left in capitals. */
export function remedyFor(from: Command, call: RunRef & { toolCallId: string }, need: Need): string {
  const line = (name: string, flags?: string[]) =>
    commandLine(from, name, call.tenant, [call.runId, call.toolCallId], flags);
  switch (need.kind) {
    case "unknown":
      return line("resolve", ["--attempt", String(need.attempt), "--status", need.disputed ? "applied" : "STATUS"]);
    case "approval":
      return line("approve", process.env.ONCEWARD_KEY ? [] : ["--key", "KEY_FILE"]);
    case "unstarted":
      return line("cancel");
  }
}
