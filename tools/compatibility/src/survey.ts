import { inspect, listRuns, type Store } from "@onceward/core";
import { shop } from "./story/shop.ts";

const CHAIN = /^(run|key|budget)\//;

/** What a store holds, as far as the installed release can tell. */
export async function survey(store: Store) {
  const { runtime, run } = shop(store);
  const runs = [];
  for (const { tenant, runId } of (await listRuns(runtime, { limit: 1_000 })).runs) {
    const { status, head, pruned, receipts } = await inspect(run(runId, tenant));
    const calls = Object.fromEntries(receipts.map((receipt) => [receipt.toolCallId, receipt.status]));
    runs.push({ tenant, runId, status, head, pruned, calls });
  }
  runs.sort((one, other) => (`${one.tenant}/${one.runId}` < `${other.tenant}/${other.runId}` ? -1 : 1));
  return { runs, ...(await streamsOf(store)) };
}

async function streamsOf({ journal }: Store) {
  const streams = (await journal.list({ prefix: "", limit: 1_000 })).streams.sort();
  const records: Record<string, number> = {};
  const kinds = new Set<string>();
  for (const stream of streams) {
    records[stream] = 0;
    for await (const { record } of journal.read(stream, 0)) {
      records[stream]++;
      if (!CHAIN.test(stream)) continue;
      // After a chain's nonce, a line is a node or a payload.
      for (const line of record.split("\n").slice(1)) kinds.add(JSON.parse(line).kind ?? "");
    }
  }
  return { records, kinds: [...kinds].filter(Boolean).sort() };
}
