import { type Backend, withBackends } from "../backends.ts";
import type { GuardSpec } from "../guards/open-guard.ts";
import { CALLS_PER_RUN } from "../guards/workload.ts";
import { spawnSubject } from "../rounds/subject.ts";
import { CONTENDERS, type Contender } from "./contenders.ts";
import { countingRelay } from "./counting-relay.ts";
import { figure, markdownTable } from "./markdown.ts";

const TOOLS = ["plain", "keyed", "gated", "budgeted"] as const;
const RUNS = 3;

/** Round trips, counted on the wire, and stored bytes, for each call of one agent. */
export function costTable(contenders: Contender[] = CONTENDERS): Promise<string> {
  return withBackends(async (backendOf) => {
    const rows: string[][] = [];
    for (const { title, name, kind } of contenders) {
      const backend = await backendOf(kind);
      for (const tool of name === "onceward" ? TOOLS : (["plain"] as const)) {
        const { roundTrips, bytes } = await costOf(backend, { name, tool });
        rows.push([title, tool, roundTrips?.toFixed(2) ?? "in process", figure(bytes)]);
      }
    }
    return markdownTable(["Guard", "Call", "Round trips", "Stored bytes"], rows);
  });
}

async function costOf({ address, storedBytes }: Backend, spec: Omit<GuardSpec, "address">) {
  const relay = "url" in address ? await countingRelay(address.url) : undefined;
  const guard = { ...spec, address: relay ? { ...address, url: relay.url } : address };
  const load = { agents: 1, runs: RUNS };
  const subject = await spawnSubject({ name: "calls", settings: { guard, load, measure: "rate" } });
  try {
    // The first round pays for connecting, and for tables and scripts.
    await subject.round();
    const [bytesBefore, tripsBefore = 0] = [await storedBytes(), relay?.roundTrips()];
    await subject.round();
    const calls = RUNS * CALLS_PER_RUN;
    return {
      roundTrips: relay && (relay.roundTrips() - tripsBefore) / calls,
      bytes: ((await storedBytes()) - bytesBefore) / calls,
    };
  } finally {
    await subject.close();
    relay?.stop();
  }
}
