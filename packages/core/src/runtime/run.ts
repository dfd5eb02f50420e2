import type { Command } from "../format/node.ts";
import {
  type InlinePayload,
  noteJson,
  type Payload,
  type PayloadContent,
  type PayloadMembers,
  payloadOf,
} from "../format/payload.ts";
import { runStream } from "../format/stream-name.ts";
import { type Draft, RUN_FOLD } from "../log/draft.ts";
import type { Outbox } from "../log/outbox.ts";
import { readPayload, storePayload } from "../log/payload-store.ts";
import { Writer, type WriterHooks } from "../log/writer.ts";
import type { RunRef } from "../ports/outcome.ts";
import { decide, type RuleContext, requireCall } from "../rules/decide.ts";
import { callsToMark } from "../rules/outbox.ts";
import type { StartTerms } from "../rules/start.ts";
import type { Call } from "../state/call.ts";
import { quietMsFor } from "../state/liveness.ts";
import { findCall, type RunState } from "../state/run.ts";
import { emitEvents, inOwnContext } from "./emit-events.ts";
import { type Engine, viewOf } from "./engine.ts";

/** A run as one transaction sees it. Its only way to add a node is through `decide`. */
export class RunDraft {
  readonly view: RuleContext;
  readonly #draft: Draft<RunState>;

  constructor(draft: Draft<RunState>, view: RuleContext) {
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

  /** Says whether the command added its node. */
  apply(command: Command, terms?: StartTerms): boolean {
    const isAdded = decide(this.state, command, this.view, terms);
    if (isAdded) this.#draft.add(command);
    return isAdded;
  }
}

/** One operation's access to a run. It keeps its writer, even if the cache drops that in the meantime. */
export class Run implements RunRef {
  readonly engine: Engine;
  readonly tenant: string;
  readonly runId: string;
  readonly stream: string;
  readonly writer: Writer<RunState>;

  constructor(engine: Engine, tenant: string, runId: string) {
    this.engine = engine;
    this.tenant = tenant;
    this.runId = runId;
    this.stream = runStream(tenant, runId);
    this.writer = engine.writers.use(this.stream, () => new Writer(engine, this.stream, RUN_FOLD, hooksOf(this)));
  }

  /** Confirmed, but perhaps behind: good for a guess, and never for an answer. */
  get lastKnown(): RunState {
    return this.writer.replica.state;
  }

  now(): number {
    return this.engine.environment.now();
  }

  view(now?: number): RuleContext {
    return viewOf(this.engine, this, now);
  }

  /** The transaction may run several times. Its answer rests on an append or a fresh read. */
  transact<Answer>(transaction: (draft: RunDraft) => Answer, background = false): Promise<Answer> {
    const onDraft = (draft: Draft<RunState>) => {
      this.engine.writers.reweigh(this.stream);
      return transaction(new RunDraft(draft, this.view(draft.now)));
    };
    return this.writer.submit(this.engine.sinks.length > 0 ? inOwnContext(onDraft) : onDraft, background);
  }

  payload(members: PayloadMembers): InlinePayload {
    return payloadOf(this.engine.environment.randomUUID(), members);
  }

  /** The payload of a reason, if there is one. */
  note(reason: string): InlinePayload;
  note(reason: string | undefined): InlinePayload | undefined;
  note(reason: string | undefined): InlinePayload | undefined {
    return reason === undefined ? undefined : this.payload({ reason: noteJson(reason) });
  }

  store(payload: InlinePayload, background = false): Promise<Payload> {
    return storePayload(background ? this.engine.backgroundJournal : this.engine.journal, this.stream, payload);
  }

  async loadLine(payload: Payload): Promise<string> {
    return this.engine.payloads.get(payload.hash) ?? readPayload(this.engine.journal, this.stream, payload);
  }

  /** A new copy each time, and nothing for no payload. */
  async load(payload: Payload | undefined): Promise<Partial<PayloadContent>> {
    return payload ? JSON.parse(await this.loadLine(payload)) : {};
  }
}

function hooksOf(run: Run): WriterHooks<RunState> {
  const { id, sinks, outbox, payloads, tickets } = run.engine;
  return {
    onRecord(links, state) {
      for (const { node, payloadLine } of links) {
        if (node.payload && payloadLine !== undefined) payloads.add(node.payload.hash, payloadLine);
        if (node.kind !== "CANCELLATION") continue;
        for (const { runtime, ticket } of findCall(state, node.call)?.attempts ?? []) {
          if (runtime === id) tickets.get(ticket)?.onCancelled?.(node.actor);
        }
      }
    },
    beforeAppend: outbox && marker(run, outbox),
    onAppended: sinks.length > 0 ? (draft) => emitEvents(sinks, draft, run.view(draft.now)) : undefined,
    quietMs: (state) => quietMsFor(state, run.view()),
  };
}

function marker(run: Run, outbox: Outbox): WriterHooks<RunState>["beforeAppend"] {
  const { tenant, runId } = run;
  let next = 0;
  return (draft, journal) => {
    const { position, now: at } = draft;
    const nodes = draft.links.map(({ node }) => node);
    const calls = callsToMark(draft.stateBefore(0), draft.state, nodes, run.view(at));
    if (!calls) return undefined;
    const from = next;
    // After a failure, the place that was remembered may be the cause.
    next = 0;
    return outbox.mark(journal, from, { tenant, runId, position, at, calls }).then((free) => {
      next = free;
    });
  };
}
