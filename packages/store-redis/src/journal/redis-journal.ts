import type { Journal } from "@onceward/core/adapter";
import { admission } from "../checks/admission.ts";
import type { Warn } from "../checks/warn-once.ts";
import type { Argument, Connection } from "../connection/connection.ts";
import { redisError } from "../connection/redis-error.ts";
import { keyLayout, shardOf } from "../key-layout.ts";
import type { Settings } from "../options.ts";
import { acknowledgement } from "./acknowledgement.ts";
import { appendQueue, type SendBatch } from "./append-queue.ts";
import { APPEND, PRUNE, READ } from "./journal-scripts.ts";
import { listChanges } from "./list-changes.ts";
import { listStreams } from "./list-streams.ts";

/** Integers arrive as text from a client with `stringNumbers`. */
type Integer = number | string;

export function redisJournal(connection: Connection, settings: Settings, warn: Warn): Journal {
  const keys = keyLayout(settings.prefix);
  const admitRead = admission(connection, settings, "read", warn);
  const admitWrite = admission(connection, settings, "write", warn);
  const acknowledge = acknowledgement(connection, settings);
  const queues: ReturnType<typeof appendQueue>[] = [];

  const sendTogether: SendBatch = async (batch) => {
    const batchKeys: string[] = [];
    const args: Argument[] = [[acknowledge, ...batch.map(({ open }) => open)].map((flag) => (flag ? 1 : 0)).join("")];
    for (const { stream, shard, position, record, after } of batch) {
      batchKeys.push(keys.stream(shard, stream), keys.openStreams(shard));
      if (position === 0) batchKeys.push(keys.allStreams(shard));
      // The next `after` is likely to be as long as this one.
      const newTip = after && `${position + 1} ${record.slice(0, after.length)}`;
      args.push(position, after, newTip, record);
    }
    const { reply, command } = await connection.run<Integer | string[]>(APPEND, batchKeys, args);
    // "taken" waits too: the record may be the caller's own, from a try whose reply was lost.
    if (acknowledge) await acknowledge(command);
    if (!Array.isArray(reply)) return batch.map(() => "appended");
    return reply.map((answer) => (answer === "appended" || answer === "taken" ? answer : redisError(answer)));
  };

  /** For a batch that was put together before the server was known to be sharded. */
  const sendApart: SendBatch = async (batch) =>
    (await Promise.all(batch.map((append) => sendTogether([append]).catch(redisError)))).flat();

  const sendBatch: SendBatch = async (batch) => {
    await admitWrite();
    if (batch.every(({ shard }) => shard === batch[0]?.shard)) return sendTogether(batch);
    return connection.acrossShards(
      () => sendTogether(batch),
      () => sendApart(batch),
    );
  };

  return {
    append(stream, position, record, open, after = "") {
      const shard = shardOf(stream);
      const lane = connection.isSharded ? shard : 0;
      queues[lane] ??= appendQueue(sendBatch);
      return queues[lane]({ stream, shard, position, record, open, after });
    },

    async *read(stream, from) {
      await admitRead();
      const key = keys.stream(shardOf(stream), stream);
      for (let next = from; next >= 0; ) {
        const { reply } = await connection.run<[Integer, [Integer, string][]]>(READ, [key], [next]);
        for (const [position, record] of reply[1]) yield { position: Number(position), record };
        next = Number(reply[0]);
      }
    },

    async list(query) {
      await admitRead();
      return listStreams(connection, keys, query);
    },

    async changes(query) {
      await admitRead();
      return listChanges(connection, keys, query);
    },

    async prune(stream, last, tombstone) {
      await admitWrite();
      const key = keys.stream(shardOf(stream), stream);
      for (let left = 1; left > 0; ) {
        const { reply, command } = await connection.run<Integer>(PRUNE, [key], [last, tombstone]);
        left = Number(reply);
        if (left === 0) await acknowledge?.(command);
      }
    },
  };
}
