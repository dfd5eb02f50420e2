import type { Node } from "../format/node.ts";
import { tooNew } from "../format/validate-node.ts";
import type { CallRef } from "../ports/outcome.ts";

/** The fold of a business key's stream: its latest claim, if it has one. */
export type KeyState = KeyClaim | undefined;

export interface KeyClaim extends CallRef {
  seal: string;
  claimedAt: number;
  /** How the holder ended. Noted only when its run is pruned; until then the run itself says. */
  outcome?: Node<"KEY_OUTCOME">["outcome"];
}

export function isSameCall(first: CallRef | undefined, second: CallRef): boolean {
  return first?.runId === second.runId && first.toolCallId === second.toolCallId;
}

export function evolveKey(claim: KeyState, node: Node): KeyState {
  switch (node.kind) {
    case "OPENED":
      return claim;
    case "KEY_CLAIM":
      return { runId: node.holderRun, toolCallId: node.holderCall, seal: node.seal, claimedAt: node.at };
    case "KEY_OUTCOME":
      return claim && { ...claim, outcome: node.outcome };
    default:
      throw tooNew(`${node.kind} node`);
  }
}
