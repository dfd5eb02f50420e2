import type { Reconciliation, RunRef, ToolContext } from "@onceward/core";
import { parseRunStream } from "@onceward/core/adapter";
import type { Database } from "../database.ts";
import { bytes, bytesLiteral, fromBase64 } from "../sql-text.ts";

/** A larger result reaches its caller, but a call that is reconciled has none. It is core's default limit too. */
const MAX_RESULT_BYTES = 16 * 1024 * 1024;

const callOf = ({ tenant, runId, idempotencyKey }: ToolContext) => [tenant, runId, idempotencyKey];

/** The statement that writes an attempt's proof, inside its transaction. */
export function proveSql({ schema }: Database, context: ToolContext, result: unknown): string {
  const text = jsonOf(result);
  const stored = text === undefined ? "NULL" : bytesLiteral(text);
  return `SELECT ${schema}.prove(${callOf(context).map(bytesLiteral).join(", ")}, ${Number(context.fence)}, ${stored})`;
}

/** No problem with a result may undo its effect. */
function jsonOf(result: unknown): string | undefined {
  try {
    const text: string | undefined = JSON.stringify(result);
    return text !== undefined && Buffer.byteLength(text) <= MAX_RESULT_BYTES ? text : undefined;
  } catch {
    return undefined;
  }
}

/** Makes sure that no attempt up to `context.fence` can commit from now on, and says whether one has. */
export async function fence<Result>(
  { schema, query }: Database,
  context: ToolContext,
): Promise<Reconciliation<Result>> {
  const sql = `SELECT applied, encode(returned, 'base64') FROM ${schema}.fence($1, $2, $3, $4)`;
  const [[applied, result] = []] = await query(sql, [...callOf(context).map(bytes), context.fence]);
  if (applied === "f") return { status: "not-applied", final: true };
  if (applied !== "t") return { status: "unknown" };
  return { status: "applied", result: result ? JSON.parse(fromBase64(result)) : undefined };
}

export async function dropProofs({ schema, query }: Database, { tenant, runId }: RunRef): Promise<void> {
  await query(`DELETE FROM ${schema}.proofs WHERE tenant = $1 AND run_id = $2`, [bytes(tenant), bytes(runId)]);
}

/** For a journal that shares its schema with the proofs, as it prunes a stream. */
export async function dropProofsOfStream(database: Database, stream: string): Promise<void> {
  const run = parseRunStream(stream);
  if (run) await dropProofs(database, run);
}

/** Each run that has proofs, once. */
export async function* runsWithProofs({ schema, query }: Database): AsyncGenerator<RunRef> {
  for (let last = { tenant: "", runId: "" }; ; ) {
    const rows = await query(
      `SELECT encode(tenant, 'base64'), encode(run_id, 'base64') FROM ${schema}.proofs
       WHERE (tenant, run_id) > ($1, $2) GROUP BY tenant, run_id ORDER BY tenant, run_id LIMIT 500`,
      [bytes(last.tenant), bytes(last.runId)],
    );
    if (rows.length === 0) return;
    for (const [tenant = "", runId = ""] of rows) {
      last = { tenant: fromBase64(tenant), runId: fromBase64(runId) };
      yield last;
    }
  }
}
