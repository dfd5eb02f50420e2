export type { RedisDurability, RedisStoreOptions } from "./options.ts";
export { redisStore } from "./redis-store.ts";
