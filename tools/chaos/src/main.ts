import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { type ChaosOptions, runChaos } from "./run-chaos.ts";
import { describeTrips, runTrips } from "./trips/run-trips.ts";
import { passed, summaryOf } from "./verdict/summary.ts";
import { STORE_SERVERS } from "./world/store-server.ts";

const STORES = Object.keys(STORE_SERVERS);
const USAGE = `Usage: chaos [--store NAME]... [--kills 1000] [--trips 120] [--seed TEXT]

  --store  One of ${STORES.join(", ")}. Default: each in turn.
           "none" is the control: its workers pay without Onceward, so it should fail.
  --kills  How many workers to kill on each store
  --trips  How many trips then race for one budget and are undone, from 12 up. 0 leaves that out
  --seed   Fixes the faults, though not the scheduling. Default: a random one, which is printed`;

function parse() {
  const { values } = parseArgs({
    options: {
      store: { type: "string", multiple: true, default: STORES },
      kills: { type: "string", default: "1000" },
      trips: { type: "string", default: "120" },
      seed: { type: "string", default: String(randomInt(1e9)) },
      help: { type: "boolean", short: "h" },
    },
  });
  const unknown = values.store.find((name) => name !== "none" && !STORES.includes(name));
  if (unknown !== undefined) throw new Error(`There is no store named "${unknown}".`);
  if (!/^[1-9]\d{0,5}$/.test(values.kills)) throw new Error("--kills takes a number from 1 to 999999, in digits only.");
  if (!/^\d{1,3}$/.test(values.trips) || (Number(values.trips) > 0 && Number(values.trips) < 12))
    throw new Error("--trips takes 0, or a number from 12 to 999.");
  return {
    ...values,
    trips: Number(values.trips),
    stores: values.store as ChaosOptions["store"][],
    kills: Number(values.kills),
  };
}

let options: ReturnType<typeof parse>;
try {
  options = parse();
} catch (error) {
  console.error(`${(error as Error).message}\n\n${USAGE}`);
  process.exit(2);
}

const { stores, kills, trips, seed, help } = options;
if (help) console.log(USAGE);
for (const store of help ? [] : stores) {
  console.error(`Killing ${kills} workers on ${store}, with seed ${seed}...`);
  const onKill = (count: number) => count % 100 === 0 && console.error(`  ${count} killed`);
  const result = await runChaos({ store, kills, seed, onKill });
  console.log(summaryOf(result));
  if (!passed(result)) process.exitCode = 1;
  if (store === "none" || trips === 0) continue;
  const travelled = await runTrips(store, trips, seed);
  console.log(describeTrips(travelled));
  if (travelled.violations.length > 0) process.exitCode = 1;
}
