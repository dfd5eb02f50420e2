import { OncewardError } from "@onceward/core";
import type { Connection } from "../connection/connection.ts";
import { TracedCommand } from "../connection/traced-command.ts";
import type { Settings } from "../options.ts";

/** Resolves once what this answered command wrote is as durable as the user asked. */
export type Acknowledge = (write: TracedCommand) => Promise<void>;

/** Undefined when the user asked for no acknowledgement. */
export function acknowledgement(connection: Connection, { durability, timeoutMs }: Settings): Acknowledge | undefined {
  const { replicas, fsync } = durability;
  if (replicas === 0 && !fsync) return undefined;
  const waitMs = Math.ceil(timeoutMs / 2);
  const latestWaits = new WeakMap<object, { after: number; done: Promise<void> }>();

  async function wait(socket: object): Promise<void> {
    const server = connection.masters().find((master) => master.stream === socket);
    if (!server) throw connectionLost();
    const { reply, command } = await (fsync
      ? connection.ask<unknown[]>(server, "waitaof", [1, replicas, waitMs])
      : connection.ask<unknown>(server, "wait", [replicas, waitMs]));
    // A new connection has written nothing, so Redis acknowledges all of it at once.
    if (command.socket !== socket) throw connectionLost();
    const [synced, copies] = Array.isArray(reply) ? reply.map(Number) : [undefined, Number(reply)];
    if (fsync && synced !== 1) {
      throw unacknowledged(`the master did not sync it within ${waitMs} ms`, "Check its disk and its appendfsync");
    }
    if (!(Number(copies) >= replicas)) {
      throw unacknowledged(
        `${copies} of ${replicas} replicas ${fsync ? "synced" : "received"} it within ${waitMs} ms`,
        `Check that the replicas are connected${fsync ? " and have `appendonly yes`" : ""}`,
      );
    }
  }

  return async ({ socket, order }) => {
    if (!socket) throw connectionLost();
    // Each wait blocks the socket, so every write that went out ahead of one shares it.
    let latest = latestWaits.get(socket);
    if (!latest || latest.after < order) {
      latest = { after: TracedCommand.lastOrder, done: wait(socket) };
      latestWaits.set(socket, latest);
    }
    return latest.done;
  };
}

function connectionLost(): OncewardError {
  return unacknowledged("the connection was lost first", "Check that Redis is up and reachable");
}

function unacknowledged(reason: string, advice: string): OncewardError {
  return new OncewardError(
    "store-unavailable",
    `Redis did not acknowledge a write: ${reason}. ${advice}, then try again.`,
  );
}
