import type { Link } from "../format/chain.ts";
import type { NodeFacts } from "../format/node.ts";
import type { PayloadContent, ToolFailure } from "../format/payload.ts";
import { runStream } from "../format/stream-name.ts";
import { readPayload } from "../log/payload-store.ts";
import { BEGINNING, readChain } from "../log/replica.ts";
import { BOOLEAN, type Checks, checkOptions } from "../runtime/option-checks.ts";
import { engineBehind, type Trajectory } from "../runtime/trajectory.ts";

/** One node of a run, with the fields that docs/storage-format.md gives for its `kind`. Later releases may add kinds. */
export type HistoryEntry = NodeFacts & {
  /** In epoch milliseconds, by its writer's clock. */
  at: number;
  /** The run's head as of this node. */
  hash: string;
  /** The note of policy, an approver or an operator. Missing when it is stored with a result of over 16 KiB. */
  reason?: string;
  /** Why an attempt gave no result. */
  error?: ToolFailure;
};

/**
 * Streams a run's nodes, oldest first, without arguments or results. Yields nothing for a run that does not exist.
 * Throws `journal-corrupt` on reaching a broken link. Writes nothing.
 *
 * @example
 * for await (const { kind, at } of readHistory(run)) console.log(new Date(at), kind);
 */
export async function* readHistory(trajectory: Trajectory): AsyncGenerator<HistoryEntry> {
  for await (const { node, hash, payloadLine = "{}" } of linksOf(trajectory)) {
    const { payload: _payload, prev: _prev, chunks: _chunks, ...facts } = node as typeof node & StoredFields;
    const { reason, error }: Partial<PayloadContent> = JSON.parse(payloadLine);
    yield { ...facts, hash, ...(reason !== undefined && { reason }), ...(error && { error }) };
  }
}

/** What a stored line has beyond its node. */
interface StoredFields {
  prev?: unknown;
  chunks?: unknown;
}

/** The options of {@link exportRun}. */
export interface ExportOptions {
  /** Whether to include arguments, facts, results, reasons and error text. It verifies either way. Default `true`. */
  payloads?: boolean;
}

const CHECKS: Checks<ExportOptions> = { payloads: BOOLEAN };

/**
 * Streams a run as JSON Lines, one line with its line feed at a time: each node as it was hashed, then its payload if
 * it has one. Yields nothing for a run that does not exist. Throws `journal-corrupt` on reaching a broken link.
 *
 * @example
 * await pipeline(exportRun(run), createWriteStream("run.jsonl"));
 */
export async function* exportRun(trajectory: Trajectory, options: ExportOptions = {}): AsyncGenerator<string> {
  const { journal } = engineBehind(trajectory);
  checkOptions("exportRun", options, CHECKS, "invalid-request");
  const { payloads = true } = options;
  const stream = runStream(trajectory.tenant, trajectory.runId);
  for await (const { line, node, payloadLine } of linksOf(trajectory)) {
    yield `${line}\n`;
    if (payloads && node.payload) yield `${payloadLine ?? (await readPayload(journal, stream, node.payload))}\n`;
  }
}

/** A run's nodes from the first, each checked against the one before. Holds one record at a time. */
async function* linksOf(trajectory: Trajectory): AsyncGenerator<Link> {
  const { journal } = engineBehind(trajectory);
  for await (const { links } of readChain(journal, runStream(trajectory.tenant, trajectory.runId), BEGINNING))
    yield* links;
}
