import { setMaxListeners } from "node:events";
import { startProxy } from "@onceward-dev/services";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import {
  appendAll,
  dynamo,
  failRequests,
  intercept,
  listAll,
  newTable,
  openStore,
  readAll,
  scan,
} from "./local-table.ts";

describe.skipIf(!dynamo)("under the faults that DynamoDB Local hides", () => {
  let table: string;
  beforeAll(async () => {
    table = await newTable();
  });

  test("brief throttling is ridden out, and lasting throttling is an outage that ends", async () => {
    const { journal, client } = openStore(table, { maxAttempts: 2 });
    failRequests(client, "ProvisionedThroughputExceededException", 1);
    expect(await journal.append("throttled", 0, "first", false)).toBe("appended");
    failRequests(client, "ThrottlingException", 2);
    await expect(journal.append("throttled", 1, "second", false)).rejects.toMatchObject({
      code: "store-unavailable",
      message: expect.stringContaining("ThrottlingException"),
    });
    expect(await journal.append("throttled", 1, "second", false)).toBe("appended");
  });

  test("an empty page with more to come ends no read, listing or pruning", async () => {
    const { journal, client } = openStore(table);
    await appendAll(journal, "paged", [false, false, false, false, true]);
    // Every item is followed by an empty page.
    let empty = false;
    intercept(client, async (command, input, send) => {
      if (command !== "Query") return send(input);
      empty = !empty && input.ExclusiveStartKey !== undefined;
      return empty
        ? { $metadata: {}, Items: [], LastEvaluatedKey: input.ExclusiveStartKey }
        : send({ ...input, Limit: 1 });
    });
    expect(await readAll(journal, "paged")).toEqual(["r0", "r1", "r2", "r3", "r4"]);
    expect(await listAll(journal, { prefix: "paged" })).toEqual(["paged"]);
    expect(await listAll(journal, { prefix: "paged", open: true })).toEqual(["paged"]);
    await journal.prune("paged", 4, "tombstone");
    expect(await readAll(journal, "paged")).toEqual(["tombstone", "r4"]);
  });

  test("a read that would be stale is never asked for", async () => {
    const { journal, client } = openStore(table);
    intercept(client, async (command, input, send) => {
      const stale = command === "Query" && !input.IndexName && !input.ConsistentRead;
      return stale ? { $metadata: {}, Items: [] } : send(input);
    });
    await appendAll(journal, "fresh", [true]);
    expect(await readAll(journal, "fresh")).toEqual(["r0"]);
    expect(await listAll(journal, { prefix: "fresh", open: true })).toEqual(["fresh"]);
  });

  test("deletes that come back unprocessed are sent again", async () => {
    const { journal, client } = openStore(table);
    await appendAll(journal, "pruned", Array(5).fill(false));
    intercept(client, async (command, input, send) => {
      if (command !== "BatchWriteItem") return send(input);
      const [first, ...rest] = input.RequestItems[table];
      return { ...(await send({ RequestItems: { [table]: [first] } })), UnprocessedItems: { [table]: rest } };
    });
    await journal.prune("pruned", 4, "tombstone");
    expect(await readAll(journal, "pruned")).toEqual(["tombstone", "r4"]);
  });

  test("bids whose replies are lost hold one place each, and leave no item behind", async () => {
    const proxy = await startProxy(dynamo);
    onTestFinished(() => proxy.stop());
    const { gate } = openStore(table, { endpoint: proxy.url });
    const acquire = () => gate.acquire({ resource: "pool", mode: "shared", limit: 2, ttlMs: 300_000, waitMs: 0 });
    const swallowed = [proxy.swallowReply("PutItem"), proxy.swallowReply("UpdateItem")];
    const leases = [await acquire(), await acquire()];
    await Promise.all(swallowed);
    await expect(acquire()).rejects.toMatchObject({ code: "gate-busy" });
    await Promise.all(leases.map((lease) => lease.release()));
    expect((await scan(table)).filter(({ pk }) => pk.S.startsWith("lease#"))).toEqual([]);
  });

  test("a full house of holders that crashed is evicted", async () => {
    const { gate } = openStore(table);
    const crash = new AbortController();
    setMaxListeners(64, crash.signal);
    const bid = { resource: "crashed", mode: "shared", ttlMs: 3_000, waitMs: 60_000 };
    await Promise.all(Array.from({ length: 64 }, () => gate.acquire({ ...bid, signal: crash.signal })));
    crash.abort();
    const lease = await gate.acquire({ ...bid, mode: "exclusive" });
    expect(lease.signal.aborted).toBe(false);
    await lease.release();
  });
});
