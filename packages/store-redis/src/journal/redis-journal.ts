import type { Journal } from "@onceward/core/adapter";
import { admission } from "../checks/admission.ts";
import type { Argument, Connection } from "../connection/connection.ts";
import { redisError } from "../connection/redis-error.ts";
import { keyLayout, shardOf } from "../key-layout.ts";
import type { Settings } from "../options.ts";
import { acknowledgement } from "./acknowledgement.ts";
import { appendQueue, type SendBatch } from "./append-queue.ts";
import { APPEND, PRUNE, READ } from "./journal-scripts.ts";
import { listStreams } from "./list-streams.ts";

/** Integers arrive as text from a client with `stringNumbers`. */
type Integer = number | string;

export function redisJournal(connection: Connection, settings: Settings): Journal {
  const keys = keyLayout(settings.prefix);
  const admitRead = admission(connection, settings, "read");
  const admitWrite = admission(connection, settings, "write");
  const acknowledge = acknowledgement(connection, settings);
  const queues: ReturnType<typeof appendQueue>[] = [];

  const sendBatch: SendBatch = async (batch) => {
    await admitWrite();
    const batchKeys: string[] = [];
    const args: Argument[] = [acknowledge ? 1 : 0];
    for (const { stream, shard, position, record, open } of batch) {
      batchKeys.push(keys.stream(shard, stream), keys.openStreams(shard), keys.allStreams(shard));
      args.push(stream, position, record, open ? 1 : 0);
    }
    const { reply, command } = await connection.run<string[]>(APPEND, batchKeys, args);
    // "taken" waits too: the record may be the caller's own, from a try whose reply was lost.
    if (acknowledge) await acknowledge(command);
    return reply.map((answer) => (answer === "appended" || answer === "taken" ? answer : redisError(answer)));
  };

  return {
    append(stream, position, record, open) {
      const shard = shardOf(stream);
      const lane = connection.isCluster ? shard : 0;
      queues[lane] ??= appendQueue(sendBatch);
      return queues[lane]({ stream, shard, position, record, open });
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
