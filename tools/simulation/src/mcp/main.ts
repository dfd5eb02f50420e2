import { parseArgs } from "node:util";
import { RANGE_OPTIONS, rangeOf } from "../seed-range.ts";
import { describeMcpFailure, runMcpSeeds } from "./simulate.ts";

const range = rangeOf(parseArgs({ options: RANGE_OPTIONS }).values, 10_000);
const { counts, failedSeed } = await runMcpSeeds(range);
if (failedSeed === undefined) {
  for (const [group, members] of Object.entries(counts)) console.log(group, members);
  console.log(`${range.count} seeds from ${range.first}, no violation, ${Math.round(process.uptime())} s`);
} else {
  console.error(await describeMcpFailure(failedSeed));
  process.exitCode = 1;
}
