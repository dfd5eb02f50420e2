import type { RunStatus } from "@onceward/core";

const WORDS: Record<RunStatus, string> = {
  READY: "ready",
  RUNNING: "running",
  AWAITING_APPROVAL: "awaiting approval",
  BLOCKED_NEEDS_GATE: "blocked",
};

export function runStatusWord({ status, pruned }: { status: RunStatus; pruned: boolean }): string {
  return pruned ? "pruned" : WORDS[status];
}
