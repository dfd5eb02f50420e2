import { defineTool, type Tool, type ToolContext, type ToolDefinition } from "@onceward/core";
import type { Pool, PoolClient } from "pg";
import { openDatabase } from "../database.ts";
import { checkedSchemaOptions, checkPool, invalidOption, type SchemaOptions } from "../options.ts";
import { fence } from "./proofs.ts";
import { ISOLATION_LEVELS, runTransaction } from "./run-transaction.ts";

const SUPPLIED = ["effect", "reconcile", "notApplied", "transactional"] as const;
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

/** What {@link transactionalTool} takes: a tool's definition, less what the transaction settles. */
export interface TransactionalToolDefinition<Args = unknown, Result = unknown, Input = Args>
  extends Omit<ToolDefinition<Args, Result, Input>, "execute" | (typeof SUPPLIED)[number]>,
    SchemaOptions {
  /**
   * Does the work through `client`, one statement to a query, and nowhere else: it may run more than once, and
   * only one run commits. To throw is to roll back. The transaction is not its to begin or end.
   */
  execute(client: PoolClient, args: Args, context: ToolContext): Result | Promise<Result>;
  /** Default: the server's. A serialization failure leads to another attempt. */
  isolation?: (typeof ISOLATION_LEVELS)[number];
  /** How long the body may pause between statements, and so how long a frozen worker holds its locks. Default 15 s. */
  idleTimeoutMs?: number;
}

/** A tool whose `execute` a framework's own tool can call. */
export interface TransactionalTool<Args = unknown, Result = unknown, Input = Args> extends Tool<Args, Result, Input> {
  execute(args: Args, context: ToolContext): Promise<Result>;
}

/**
 * A write whose effect is SQL in PostgreSQL. It commits a proof in the same transaction, so after any crash Onceward
 * can tell whether it happened, and nobody has to be asked. The journal may be in any store.
 *
 * @example
 * const credit = transactionalTool(pool, {
 *   name: "credit",
 *   input: z.object({ account: z.string(), cents: z.int() }),
 *   async execute(client, { account, cents }) {
 *     await client.query("UPDATE accounts SET cents = cents + $2 WHERE id = $1", [account, cents]);
 *   },
 * });
 */
export function transactionalTool<Args, Result, Input = Args>(
  pool: Pool,
  definition: TransactionalToolDefinition<Args, Result, Input>,
): TransactionalTool<Args, Result, Input> {
  const owner = "transactionalTool";
  checkPool(owner, pool);
  const { execute, schema, create, isolation, idleTimeoutMs = 15_000, ...rest } = definition ?? {};
  if (typeof execute !== "function" || execute.constructor.name.includes("Generator")) {
    throw invalidOption(owner, "make execute a function of (client, args), and not a generator.");
  }
  const supplied = SUPPLIED.find((name) => name in rest);
  if (supplied) throw invalidOption(owner, `drop \`${supplied}\`, which the transaction supplies.`);
  if (isolation !== undefined && !ISOLATION_LEVELS.includes(isolation)) {
    throw invalidOption(owner, `isolation must be one of: ${ISOLATION_LEVELS.join(", ")}.`);
  }
  if (!Number.isInteger(idleTimeoutMs) || idleTimeoutMs < 1 || idleTimeoutMs > MAX_TIMEOUT_MS) {
    throw invalidOption(owner, `idleTimeoutMs must be a whole number from 1 to ${MAX_TIMEOUT_MS}.`);
  }

  const database = openDatabase(pool, checkedSchemaOptions(owner, { schema, create }));
  const settings = { pool, database, isolation, idleTimeoutMs };
  return defineTool<Args, Result, Input>({
    ...rest,
    effect: "NON_IDEMPOTENT_WRITE",
    transactional: true,
    execute: (args, context) => runTransaction(settings, context, (client) => execute(client, args, context)),
    reconcile: (_args, context) => fence(database, context),
  }) as TransactionalTool<Args, Result, Input>;
}
