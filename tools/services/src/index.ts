export { available } from "./available.ts";
export { type DynamoService, startDynamo } from "./dynamodb.ts";
export { spawnOpa, startOpa } from "./opa.ts";
export { freePort } from "./ports.ts";
export { spawnPostgres } from "./postgres.ts";
export { program } from "./programs.ts";
export { startProxy, type TcpProxy } from "./proxy.ts";
export { spawnRedis, startRedis } from "./redis.ts";
export type { OwnServer, Service } from "./server.ts";
