import { OncewardError } from "@onceward/core";
import type { Pool, PoolClient, QueryArrayConfig } from "pg";

/** Below core's default deadline for a store, so that the caller hears the cause. */
const CONNECT_TIMEOUT_MS = 4_000;
const REPLY_TIMEOUT_MS = 30_000;
/** `pg` keeps a request in its queue after we have stopped waiting for it. */
const MAX_WAITING = 10_000;

/** A row as the server's text, whatever type parsers the application has given `pg`. */
export type Row = string[];
const AS_TEXT = { getTypeParser: () => (text: string) => text } as QueryArrayConfig["types"];

/** One of the pool's connections, until it is released. */
export interface Connection {
  client: PoolClient;
  /** Without values, the text may hold several statements, and the rows are the last one's. */
  query(text: string, values?: unknown[]): Promise<Row[]>;
  release(): void;
  /** Closes the connection, which rolls back whatever it has not committed. */
  discard(): void;
}

const ignore = () => {};
const unavailable = (message: string) => new OncewardError("store-unavailable", message);

/** Borrows a connection, within a deadline. */
export async function connect(pool: Pool, timeoutMs = CONNECT_TIMEOUT_MS): Promise<Connection> {
  if (pool.ending) {
    throw new OncewardError("store-misconfigured", "The pool has ended. Close the store first, and the pool after it.");
  }
  if (pool.waitingCount >= MAX_WAITING) throw noConnection(pool);
  // Without a listener, an idle connection that the server drops would end the process.
  if (pool.listenerCount("error") === 0) pool.on("error", ignore);

  const client = await (pool.idleCount > pool.waitingCount ? pool.connect() : waitForClient(pool, timeoutMs));
  client.on("error", ignore);

  let isHeld = true;
  function giveBack(isBroken: boolean): void {
    if (!isHeld) return;
    isHeld = false;
    client.release(isBroken);
    client.off("error", ignore);
  }

  return {
    client,
    async query(text, values) {
      // The connection is dropped, and never cancelled: a cancelled wait for a replica answers as if it had succeeded.
      const reply = await withDeadline(
        client.query<Row>({ text, values, rowMode: "array", types: AS_TEXT }),
        REPLY_TIMEOUT_MS,
        () => unavailable(`PostgreSQL did not answer within ${REPLY_TIMEOUT_MS} ms. Check its load and its replicas.`),
      );
      return (Array.isArray(reply) ? reply.at(-1) : reply).rows;
    },
    release: () => giveBack(false),
    discard: () => giveBack(true),
  };
}

/** After a failure the connection may be in a transaction, or to a server that is no longer the primary. */
export async function withConnection<T>(pool: Pool, work: (connection: Connection) => Promise<T>): Promise<T> {
  const connection = await connect(pool);
  try {
    const result = await work(connection);
    connection.release();
    return result;
  } catch (error) {
    connection.discard();
    throw error;
  }
}

function waitForClient(pool: Pool, timeoutMs: number): Promise<PoolClient> {
  const connecting = pool.connect();
  return withDeadline(connecting, timeoutMs, () => {
    connecting.then((late) => late.release(), ignore);
    return noConnection(pool);
  });
}

function noConnection({ waitingCount, totalCount }: Pool): OncewardError {
  return unavailable(
    waitingCount > 0
      ? `The pool is exhausted: its ${totalCount} connections are busy, and ${waitingCount} requests wait. ` +
          "Raise its `max`, or give Onceward a pool of its own."
      : "PostgreSQL did not accept a connection in time. Check that it is up and reachable.",
  );
}

function withDeadline<T>(work: Promise<T>, ms: number, expire: () => Error): Promise<T> {
  return new Promise((resolve, reject) => {
    let isPending = true;
    // A blocked event loop runs its timers before it reads the answer that came meanwhile.
    const timer = setTimeout(() => setImmediate(() => isPending && reject(expire())), ms);
    const settle =
      <Value>(pass: (value: Value) => void) =>
      (value: Value) => {
        isPending = false;
        clearTimeout(timer);
        pass(value);
      };
    work.then(settle(resolve), settle(reject));
  });
}
