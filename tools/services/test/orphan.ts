import { spawnRedis } from "../src/index.ts";

const { port, folder } = await spawnRedis();
process.send({ port, folder });
setInterval(() => {}, 1_000);
