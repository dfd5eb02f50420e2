import { isOncewardError, OncewardError } from "../../errors/onceward-error.ts";
import { type ChainEnd, endAfter, followLink, type Link } from "../../format/chain.ts";
import { sha256 } from "../../format/sha256.ts";
import { parseRunStream } from "../../format/stream-name.ts";
import type { RunRef } from "../../ports/outcome.ts";
import { whyUnauthorized } from "../../rules/authorization.ts";
import { whyNotEditable } from "../../rules/edit.ts";
import { evolveRun } from "../../state/evolve-run.ts";
import { EMPTY_RUN, findCall, type RunState } from "../../state/run.ts";
import { BadLine } from "./verification.ts";

/** Follows an export's chain, and folds it as a worker would. */
export class ChainCheck {
  run: RunRef = { tenant: "", runId: "" };
  state: RunState = EMPTY_RUN;
  end: ChainEnd = { head: null };
  nodes = 0;
  readonly payloads = { verified: 0, omitted: 0 };
  #last: { link: Link; line: number; hasPayload: boolean } | undefined;

  takeNode(line: number, text: string): Link {
    const link = this.#judged(line, () => followLink(this.end, text));
    const { node, hash } = link;
    if (node.kind === "OPENED" || node.kind === "PRUNED") {
      const run = this.#judged(line, () => parseRunStream(node.stream));
      if (!run) throw new BadLine(line, "its header names no run");
      this.run = run;
    }
    if (this.#last?.link.node.kind === "CLOSED") throw new BadLine(line, "it follows the node that closed the run");
    if (this.end.afterTombstone && node.kind !== "CLOSED") throw new BadLine(line, "a pruned run must end as closed");

    const call = "call" in node ? findCall(this.state, node.call) : undefined;
    const unauthorized = call && node.kind === "START" && whyUnauthorized(call);
    if (unauthorized) throw new BadLine(line, `${JSON.stringify(call.id)} starts ${unauthorized}`);
    const uneditable = call && node.kind === "EDIT" && whyNotEditable(call, node.from);
    if (uneditable) throw new BadLine(line, `${JSON.stringify(call.id)} is edited, but ${uneditable}`);

    this.state = this.#judged(line, () => evolveRun(this.state, node, hash));
    this.end = endAfter(link);
    this.nodes++;
    if (node.payload) this.payloads.omitted++;
    this.#last = { link, line, hasPayload: false };
    return link;
  }

  /** Returns the node that it belongs to. */
  takePayload(line: number, text: string): Link {
    const last = this.#last;
    if (!last?.link.node.payload || last.hasPayload) throw new BadLine(line, "it is a payload of no node");
    if (sha256(text) !== last.link.node.payload.hash) {
      throw new BadLine(line, `this payload does not match the hash in its node, on line ${last.line}`);
    }
    last.hasPayload = true;
    this.payloads.omitted--;
    this.payloads.verified++;
    return last.link;
  }

  #judged<Result>(line: number, work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (isOncewardError(error, "format-too-new")) {
        throw new OncewardError(error.code, `Line ${line} cannot be read. ${error.message}. Upgrade Onceward.`);
      }
      const problem = isOncewardError(error) ? error.message : "this node is malformed";
      throw new BadLine(line, this.#last ? `${problem} (the last node was on line ${this.#last.line})` : problem);
    }
  }
}
