import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { type ChaosOptions, runChaos } from "./run-chaos.ts";
import { passed, summaryOf } from "./verdict/summary.ts";
import { STORE_SERVERS } from "./world/store-server.ts";

const STORES = Object.keys(STORE_SERVERS);
const USAGE = `Usage: chaos [--store NAME]... [--kills 1000] [--seed TEXT]

  --store  One of ${STORES.join(", ")}. Default: each in turn.
           "none" is the control: its workers pay without Onceward, so it should fail.
  --kills  How many workers to kill on each store
  --seed   Fixes the faults, though not the scheduling. Default: a random one, which is printed`;

function parse() {
  const { values } = parseArgs({
    options: {
      store: { type: "string", multiple: true, default: STORES },
      kills: { type: "string", default: "1000" },
      seed: { type: "string", default: String(randomInt(1e9)) },
      help: { type: "boolean", short: "h" },
    },
  });
  const unknown = values.store.find((name) => name !== "none" && !STORES.includes(name));
  if (unknown !== undefined) throw new Error(`There is no store named "${unknown}".`);
  if (!/^[1-9]\d{0,5}$/.test(values.kills)) throw new Error("--kills takes a number from 1 to 999999, in digits only.");
  return { ...values, stores: values.store as ChaosOptions["store"][], kills: Number(values.kills) };
}

let options: ReturnType<typeof parse>;
try {
  options = parse();
} catch (error) {
  console.error(`${(error as Error).message}\n\n${USAGE}`);
  process.exit(2);
}

const { stores, kills, seed, help } = options;
if (help) console.log(USAGE);
for (const store of help ? [] : stores) {
  console.error(`Killing ${kills} workers on ${store}, with seed ${seed}...`);
  const onKill = (count: number) => count % 100 === 0 && console.error(`  ${count} killed`);
  const result = await runChaos({ store, kills, seed, onKill });
  console.log(summaryOf(result));
  if (!passed(result)) process.exitCode = 1;
}
