import { BatchExecuteStatementCommand } from "@aws-sdk/client-dynamodb";
import { OPEN_INDEX, recordKey } from "./layout.ts";
import type { Table } from "./table.ts";

const DELAY_MS = 1_000;
const MAX_BATCH = 25;
const BATCHES_PER_ROUND = 8;
const MAX_REMEMBERED = 10_000;

/**
 * Takes records out of the open index once their stream has a later record.
 *
 * A mark is an attribute of its own record, written with it. Clearing names that one record, so however late it comes
 * it cannot touch a newer mark. It may also be lost: listing hands back each stale mark that it meets.
 */
export class OpenMarks {
  readonly #table: Table;
  /** By stream, the last position that this store tried to mark. */
  readonly #newest = new Map<string, number>();
  /** Keyed, so that a mark that is reported twice is cleared once. */
  readonly #stale = new Map<string, ReturnType<typeof recordKey>>();
  #timer: NodeJS.Timeout | undefined;
  #round: Promise<boolean> | undefined;

  constructor(table: Table) {
    this.#table = table;
  }

  /** Notes that a record exists at this position, whoever wrote it, and whether it may be marked. */
  sawRecord(stream: string, position: number, marked: boolean): void {
    const earlier = this.#newest.get(stream);
    if (earlier !== undefined) {
      if (earlier >= position) return;
      this.#newest.delete(stream);
      this.clearLater(stream, earlier);
    }
    if (!marked) return;
    this.#newest.set(stream, position);
    if (this.#newest.size > MAX_REMEMBERED) this.#newest.delete(this.#newest.keys().next().value as string);
  }

  /** The caller must know that the stream has a record after this one. */
  clearLater(stream: string, position: number): void {
    if (this.#stale.size < MAX_REMEMBERED) this.#stale.set(`${position}:${stream}`, recordKey(stream, position));
    this.#schedule(DELAY_MS);
  }

  /** Clears what is waiting, giving up at the first round that fails. Never rejects. */
  async drain(): Promise<void> {
    let healthy = true;
    // Counted, because appends may go on meanwhile. One more for a round that is under way.
    let rounds = Math.ceil(this.#stale.size / (MAX_BATCH * BATCHES_PER_ROUND)) + 1;
    while (healthy && rounds-- > 0) healthy = await this.#clearRound();
    if (!healthy) this.#stale.clear();
  }

  // Every round starts from an unreferenced timer, so a backlog never keeps the process alive.
  #schedule(delayMs: number): void {
    this.#timer ??= setTimeout(async () => {
      const healthy = await this.#clearRound();
      this.#timer = undefined;
      if (this.#stale.size > 0) this.#schedule(healthy && this.#stale.size >= MAX_BATCH ? 0 : DELAY_MS);
    }, delayMs).unref();
  }

  #clearRound(): Promise<boolean> {
    this.#round ??= Promise.all(Array.from({ length: BATCHES_PER_ROUND }, () => this.#clearBatch())).then((cleared) => {
      this.#round = undefined;
      return cleared.every(Boolean);
    });
    return this.#round;
  }

  async #clearBatch(): Promise<boolean> {
    // PartiQL has the only batch of updates that is not billed as a transaction. It never recreates a pruned item.
    const Statement = `UPDATE "${this.#table.name}" REMOVE ${OPEN_INDEX.attribute} WHERE pk = ? AND sk = ?`;
    const Statements = [];
    for (const [id, { pk, sk }] of this.#stale) {
      this.#stale.delete(id);
      if (Statements.push({ Statement, Parameters: [pk, sk] }) === MAX_BATCH) break;
    }
    if (Statements.length === 0) return true;
    return this.#table.send(new BatchExecuteStatementCommand({ Statements })).then(
      ({ Responses = [] }) => Responses.every(({ Error: error }) => !error || error.Code === "ConditionalCheckFailed"),
      () => false,
    );
  }
}
