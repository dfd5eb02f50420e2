import { redisStore } from "@onceward/store-redis";
import { spawnRedis } from "@onceward-dev/services";
import { Redis } from "ioredis";
import { asJson, type Backend } from "./backend.ts";

/** Its dump is the commands that write every key again. The server is its own, so the keys keep their default prefix. */
export async function redisBackend(): Promise<Backend> {
  const server = await spawnRedis({ args: ["--appendonly", "yes", "--appendfsync", "always"] });
  const client = new Redis(server.url);
  return {
    async open(dump) {
      await client.flushall();
      const commands: [string, ...string[]][] = dump ? JSON.parse(String(dump)) : [];
      await Promise.all(commands.map((command) => client.call(...command)));
      const store = redisStore({ client });
      return {
        store,
        async dump() {
          await store.close();
          const keys = (await client.keys("*")).sort();
          return asJson(await Promise.all(keys.map((key) => commandToWrite(client, key))));
        },
      };
    },
    async stop() {
      client.disconnect();
      await server.stop();
    },
  };
}

async function commandToWrite(client: Redis, key: string): Promise<unknown[]> {
  const type = await client.type(key);
  if (type === "string") return ["SET", key, await client.get(key)];
  if (type === "hash") return ["HSET", key, ...Object.entries(await client.hgetall(key)).flat()];
  if (type !== "zset") throw new Error(`${key} is a ${type}, which the dump cannot hold yet.`);
  const members = await client.zrange(key, "0", "-1");
  const scores = await client.zmscore(key, members);
  return ["ZADD", key, ...members.flatMap((member, index) => [String(scores[index]), member])];
}
