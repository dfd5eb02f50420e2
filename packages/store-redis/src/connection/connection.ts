import type { OncewardError } from "@onceward/core";
import type { Cluster, Redis } from "ioredis";
import { watchConnectFailure } from "./connect-failure.ts";
import { isCrossSlot } from "./cross-slot.ts";
import { redisError } from "./redis-error.ts";
import type { Script } from "./script.ts";
import { TracedCommand } from "./traced-command.ts";

/** ioredis keeps a command that missed its deadline, in a queue with no limit of its own. */
const MAX_UNANSWERED = 10_000;

export type Argument = string | number;

export interface Answer<Reply> {
  reply: Reply;
  /** The command that got the reply. */
  command: TracedCommand;
}

/** The caller's client, with a deadline on every command and a code on every failure. */
export class Connection {
  readonly #client: Redis | Cluster;
  readonly #timeoutMs: number;
  readonly #connectFailure: ReturnType<typeof watchConnectFailure>;
  #unanswered = 0;
  #isSharded: boolean;

  constructor(client: Redis | Cluster, timeoutMs: number) {
    this.#client = client;
    this.#isSharded = client.isCluster;
    this.#timeoutMs = timeoutMs;
    this.#connectFailure = watchConnectFailure(client);
  }

  /** Whether a script's keys must all be in one shard: on a Cluster, and on any server that has said so. */
  get isSharded(): boolean {
    return this.#isSharded;
  }

  /** Does the work for all shards at once where the server allows that, and else shard by shard. */
  async acrossShards<T>(atOnce: () => Promise<T>, byShard: () => Promise<T>): Promise<T> {
    try {
      if (!this.#isSharded) return await atOnce();
    } catch (failure) {
      if (!isCrossSlot(failure)) throw failure;
      this.#isSharded = true;
    }
    return byShard();
  }

  /** Why the client is disconnected, if it is known to be. */
  get outage(): OncewardError | undefined {
    const failure = this.#connectFailure.current();
    return failure === undefined ? undefined : redisError(failure);
  }

  /** The one server, or a Cluster's masters as far as the client knows them. */
  masters(): Redis[] {
    return "nodes" in this.#client ? this.#client.nodes("master") : [this.#client];
  }

  /** When its `SELECT` is refused, ioredis goes on in database 0, where a used key would look new. This rejects. */
  async confirmDatabase(): Promise<void> {
    if ("nodes" in this.#client) return;
    const database = this.#client.condition?.select ?? this.#client.options.db;
    if (database) await this.ask(this.#client, "select", [database]);
  }

  run<Reply>(script: Script, keys: string[], args: Argument[]): Promise<Answer<Reply>> {
    return this.#send<Reply>(this.#client, "evalsha", [script.sha, keys.length, ...keys, ...args]).catch((failure) => {
      if (!(failure instanceof Error && failure.message.startsWith("NOSCRIPT"))) throw redisError(failure);
      return this.ask<Reply>(this.#client, "eval", [script.source, keys.length, ...keys, ...args]);
    });
  }

  /** Sends a plain command, to one of {@link masters} if it has no key. */
  ask<Reply>(server: Redis | Cluster, name: string, args: Argument[]): Promise<Answer<Reply>> {
    return this.#send<Reply>(server, name, args).catch((failure) => {
      throw redisError(failure);
    });
  }

  close(): void {
    this.#connectFailure.stop();
  }

  #send<Reply>(server: Redis | Cluster, name: string, args: Argument[]): Promise<Answer<Reply>> {
    return new Promise((resolve, reject) => {
      if (this.#unanswered >= MAX_UNANSWERED) throw new Error(`${MAX_UNANSWERED} commands are unanswered`);
      const command = new TracedCommand(name, args, { keyPrefix: server.options.keyPrefix, replyEncoding: "utf8" });
      const deadline = setTimeout(
        () => reject(this.outage ?? `no answer within ${this.#timeoutMs} ms`),
        this.#timeoutMs,
      );
      const settle = () => {
        this.#unanswered--;
        clearTimeout(deadline);
      };
      this.#unanswered++;
      command.promise.then(
        (reply) => {
          settle();
          resolve({ reply, command });
        },
        (failure) => {
          settle();
          reject(this.outage ?? failure);
        },
      );
      server.sendCommand(command);
    });
  }
}
