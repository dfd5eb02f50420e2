import type { Trajectory } from "../runtime/open-trajectory.ts";
import type { NodeFacts } from "../trajectory/node.ts";
import type { PayloadContent, ToolFailure } from "../trajectory/payload.ts";
import { linksOf } from "./run-links.ts";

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
 */
export async function* readHistory(trajectory: Trajectory): AsyncGenerator<HistoryEntry> {
  for await (const { node, hash } of linksOf(trajectory)) {
    const { payload, prev: _prev, chunks: _chunks, ...facts } = node as typeof node & StoredFields;
    const { reason, error }: Partial<PayloadContent> = payload?.line === undefined ? {} : JSON.parse(payload.line);
    yield { ...facts, hash, ...(reason !== undefined && { reason }), ...(error && { error }) };
  }
}

/** What a stored line has beyond its node. */
interface StoredFields {
  prev?: unknown;
  chunks?: unknown;
}
