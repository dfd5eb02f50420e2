import type { Draft } from "../journal/draft.ts";
import type { Call } from "../trajectory/call.ts";
import { type DecisionContext, decide, requireCall } from "../trajectory/decide.ts";
import type { Command } from "../trajectory/node.ts";
import type { RunState } from "../trajectory/run-state.ts";
import type { RetryPermit } from "../trajectory/standing.ts";

/** A run as one transaction sees it. Its only way to add a node is through `decide`. */
export class RunDraft {
  readonly view: DecisionContext;
  readonly #draft: Draft<RunState>;

  constructor(draft: Draft<RunState>, view: DecisionContext) {
    this.#draft = draft;
    this.view = view;
  }

  get state(): RunState {
    return this.#draft.state;
  }

  get head(): string | null {
    return this.#draft.head;
  }

  /** Throws `unknown-call` if there is none. */
  call(id: string): Call {
    return requireCall(this.state, id, this.view.runId);
  }

  /** Says whether the command added anything. */
  apply(command: Command, permit?: RetryPermit): boolean {
    const nodes = decide(this.state, command, permit ? { ...this.view, permit } : this.view);
    for (const node of nodes) this.#draft.add(node);
    return nodes.length > 0;
  }
}
