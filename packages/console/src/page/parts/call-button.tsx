import type { InboxItem } from "@onceward-dev/operator";
import { type CallAddress, openCall } from "../data/navigation.ts";
import { useShell } from "./shell.ts";

interface Props {
  call: CallAddress & { tool: string };
  need: InboxItem | undefined;
  /** It has left its list, and only keeps its place. */
  isGone?: boolean;
}

/** Opens a call's dialog, and is named for what this person can do there. */
export function CallButton({ call, need, isGone }: Props) {
  const { roles } = useShell().session;
  const resolves = need !== undefined && "attempt" in need && roles.includes("resolve");
  const reviews = need?.kind === "approval" && roles.includes("approve");
  return (
    <button type="button" disabled={isGone} onClick={() => openCall(call)}>
      {isGone ? "Dealt with" : resolves ? "Resolve" : reviews ? "Review" : "Details"}
      <span class="unseen">{` ${call.tool} in ${call.runId}`}</span>
    </button>
  );
}
