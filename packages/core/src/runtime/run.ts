import { RUN_FOLD } from "../journal/folds.ts";
import { loadPayload, storePayload } from "../journal/payload-store.ts";
import { runStream } from "../journal/stream-name.ts";
import { Writer } from "../journal/writer.ts";
import type { DecisionContext } from "../trajectory/decide.ts";
import { quietMsFor } from "../trajectory/liveness.ts";
import {
  type InlinePayload,
  type Payload,
  type PayloadContent,
  type PayloadMembers,
  payloadOf,
} from "../trajectory/payload.ts";
import type { RunState } from "../trajectory/run-state.ts";
import { emitEvents } from "./emit-events.ts";
import { type Engine, viewOf } from "./engine.ts";
import { RunDraft } from "./run-draft.ts";

/** One operation's access to a run. It keeps its writer, even if the cache drops that in the meantime. */
export class Run {
  readonly engine: Engine;
  readonly tenant: string;
  readonly id: string;
  readonly stream: string;
  readonly writer: Writer<RunState>;

  constructor(engine: Engine, tenant: string, id: string) {
    const stream = runStream(tenant, id);
    this.engine = engine;
    this.tenant = tenant;
    this.id = id;
    this.stream = stream;
    this.writer = engine.writers.use(stream, () => writerOf(engine, stream, tenant, id));
  }

  /** Confirmed, but perhaps behind: good for a guess, and never for an answer. */
  get lastKnown(): RunState {
    return this.writer.replica.state;
  }

  now(): number {
    return this.engine.environment.now();
  }

  view(): DecisionContext {
    return viewOf(this.engine, this.id);
  }

  /** The transaction may run several times. Its answer rests on an append or a fresh read. */
  transact<Answer>(transaction: (draft: RunDraft) => Answer, background = false): Promise<Answer> {
    return this.writer.submit((draft) => {
      this.engine.writers.reweigh(this.stream);
      return transaction(new RunDraft(draft, viewOf(this.engine, this.id, draft.now)));
    }, background);
  }

  payload(members: PayloadMembers): InlinePayload {
    return payloadOf(this.engine.environment.randomUUID(), members);
  }

  store(payload: InlinePayload, background = false): Promise<Payload> {
    return storePayload(background ? this.engine.backgroundJournal : this.engine.journal, this.stream, payload);
  }

  load(payload: Payload): Promise<PayloadContent> {
    return loadPayload(this.engine.journal, this.stream, payload);
  }
}

function writerOf(engine: Engine, stream: string, tenant: string, runId: string): Writer<RunState> {
  const { events } = engine;
  return new Writer(engine, stream, RUN_FOLD, {
    onAppended: events && ((draft) => emitEvents(events, draft, tenant, viewOf(engine, runId, draft.now))),
    quietMs: (state) => quietMsFor(state, viewOf(engine, runId)),
  });
}
