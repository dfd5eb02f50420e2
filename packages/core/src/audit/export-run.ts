import { loadPayloadLine } from "../journal/payload-store.ts";
import { runStream } from "../journal/stream-name.ts";
import { engineBehind, type Trajectory } from "../runtime/open-trajectory.ts";
import { BOOLEAN, type Checks, checkOptions } from "../runtime/option-checks.ts";
import { linksOf } from "./run-links.ts";

/** The options of {@link exportRun}. */
export interface ExportOptions {
  /** Whether to include arguments, facts, results, reasons and error text. It verifies either way. Default `true`. */
  payloads?: boolean;
}

const CHECKS: Checks<ExportOptions> = { payloads: BOOLEAN };

/**
 * Streams a run as JSON Lines, one line with its line feed at a time: each node as it was hashed, then its payload if
 * it has one. Yields nothing for a run that does not exist. Throws `journal-corrupt` on reaching a broken link.
 */
export async function* exportRun(trajectory: Trajectory, options: ExportOptions = {}): AsyncGenerator<string> {
  const { journal } = engineBehind(trajectory);
  checkOptions("exportRun", options, CHECKS, "invalid-request");
  const { payloads = true } = options;
  const stream = runStream(trajectory.tenant, trajectory.runId);
  for await (const { line, node } of linksOf(trajectory)) {
    yield `${line}\n`;
    if (payloads && node.payload) yield `${await loadPayloadLine(journal, stream, node.payload)}\n`;
  }
}
