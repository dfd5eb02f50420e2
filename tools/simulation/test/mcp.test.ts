import { expect, test } from "vitest";
import { describeMcpFailure, runMcpSeeds, simulateMcp } from "../src/mcp/simulate.ts";

const LONG = { timeout: 600_000 };

test("hosts that cancel, time out and restart get nothing twice, and nothing of each other's", LONG, async () => {
  const { failedSeed, counts } = await runMcpSeeds({ first: 1, count: 200 });
  expect(failedSeed && (await describeMcpFailure(failedSeed))).toBeUndefined();
  const met = (group) => Object.keys(counts[group]).sort().join(" ");
  expect(met("hosts")).toBe("cancels kills restarts times-out");
  expect(met("fault")).toBe("crash freeze late-append lost-reply outage tool-hangs tool-throws");
  expect(met("operator")).toBe("applied not-applied");
  expect(met("effects")).toBe("approved keyed send stoppable task");
  expect(met("replies")).toMatch(/awaiting-approval blocked .*ran refused replayed/);
});

test.for([
  ["a restart waits for its own reply, and takes no other window's call", 4189],
  ["a retry behind a call that timed out ends with its connection", 5819],
  ["a retry that a slow store holds up ends with its connection", 7732],
])("%s", LONG, async ([, seed]) => {
  expect((await simulateMcp(seed)).violation).toBeUndefined();
});

test("a seed gives the same history each time", LONG, async () => {
  for (let seed = 1; seed <= 10; seed++) {
    const { trace } = await simulateMcp(seed, { isTraced: true });
    expect(trace.length).toBeGreaterThan(5);
    expect((await simulateMcp(seed, { isTraced: true })).trace).toEqual(trace);
  }
});

/** Changes what a guard reads of the stream that its hosts share. */
const misreading = (change) => (options) => {
  const { journal } = options.store;
  async function* read(stream, from) {
    for await (const { position, record } of journal.read(stream, from)) {
      const version = stream === "mcp/shop" && JSON.parse(record);
      yield { position, record: version ? JSON.stringify({ ...version, state: change(version.state) }) : record };
    }
  }
  return { ...options, store: { ...options.store, journal: { ...journal, read } } };
};

const withoutHosts = misreading((state) => ({ ...state, hosts: {} }));
const forgetting = misreading((state) => ({ ...state, owed: [] }));
const allowing = ({ policy, ...options }) => ({
  ...options,
  policy: { evaluate: (request) => ({ ...policy.evaluate(request), decision: "allow" }) },
});

test.each([
  ["never twice", "forgets what others are owed", forgetting],
  ["unknown blocks", "forgets what others are running", forgetting],
  ["own calls", "takes no other host for alive", withoutHosts],
  ["no delay", "takes every other host for its own past", withoutHosts],
  ["approved", "asks nobody", allowing],
])('the check "%s" finds a guard that %s', LONG, async (rule, _what, sabotage) => {
  let found: string | undefined;
  for (let seed = 1; seed <= 200 && found !== rule; seed++)
    found = (await simulateMcp(seed, { sabotage })).violation?.rule;
  expect(found).toBe(rule);
});
