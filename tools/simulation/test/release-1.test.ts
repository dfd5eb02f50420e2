import { expect, test } from "vitest";
import { builtCore, release1 } from "../src/releases.ts";
import { simulate } from "../src/simulate.ts";

// With only these faults no worker is dead, frozen or cut off, every clock is right, and the provider is quick.
const faults = ["tool-overruns", "lost-gate"];

/** The first seed in which release 1 repeats the effect of a first attempt that was aborted for this reason. */
async function seedThatRepeats(reason, isOwnRecovery) {
  for (let seed = 1; seed <= 3_000; seed++) {
    const { violations, trace } = await simulate(release1, seed, { faults, isTraced: true });
    const [, call] =
      violations.map(({ message }) => /(\S+)#2 and \1#1 both had the effect/.exec(message)).find(Boolean) ?? [];
    const hostOf = (attempt) => trace.find((line) => line.endsWith(`for ${call}#${attempt}`))?.split(/ +/)[3];
    const wasAborted = trace.some((line) => line.includes(`aborts ${call}#1: ${reason}`));
    if (wasAborted && (!isOwnRecovery || hostOf(1) === hostOf(2))) return seed;
  }
  return expect.unreachable("Release 1 repeated no effect.");
}

test.for([
  ["a lost gate", "The attempt's lease was lost", false],
  ["a timeout, and recovery in the same process", "The tool did not finish", true],
])(
  "after %s, release 1 starts a running write again, and today's build does not",
  { timeout: 600_000 },
  async ([, reason, isOwnRecovery]) => {
    const seed = await seedThatRepeats(reason, isOwnRecovery);
    expect((await simulate(builtCore, seed, { faults })).violations).toEqual([]);
  },
);
