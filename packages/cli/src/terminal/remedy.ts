import type { CallRef } from "@onceward/core";
import type { InboxItem } from "@onceward-dev/operator";
import type { Command } from "commander";
import { commandLine } from "./command-line.ts";

/** The command that deals with a need. What only the operator knows is left in capitals. */
export function remedyFor(from: Command, need: InboxItem): string {
  const line = (name: string, flags?: string[], { runId, toolCallId }: CallRef = need) =>
    commandLine(from, name, need.tenant, [runId, toolCallId], flags);
  const resolve = (attempt: CallRef & { attempt: number }, status = "STATUS") =>
    line("resolve", ["--attempt", String(attempt.attempt), "--status", status], attempt);
  switch (need.kind) {
    case "unknown":
      return resolve(need, need.disputed ? "applied" : undefined);
    case "clock-ahead":
      return resolve(need);
    case "approval":
      return line("approve", [...(process.env.ONCEWARD_KEY ? [] : ["--key", "KEY_FILE"]), ...issuerFlags(need)]);
    case "key-held":
      return need.blockedBy[0]?.attempt ? resolve(need.blockedBy[0]) : line("cancel");
    case "undo-stopped":
    case "expired":
    case "out-of-attempts":
    case "unstarted":
      return line("cancel");
  }
}

/** Only an issuer can sign for a group, so they are needed once no open list names a person. */
function issuerFlags({ quorum = [], filledBy = [] }: InboxItem): string[] {
  const open = quorum.filter((_, index) => !filledBy[index]).flat();
  const [first] = open;
  if (typeof first !== "object" || open.some((approver) => typeof approver === "string")) return [];
  return ["--as-issuer", "ISSUER", "--actor", "NAME", "--group", first.group];
}
