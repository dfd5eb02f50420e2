import { allowAll, callTool, createRuntime, defineTool, inspect, openTrajectory } from "@onceward/core";
import { freePort, startProxy } from "@onceward-dev/services";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { dynamo, failRequests, intercept, marksIn, newName, newTable, openStore } from "./local-table.ts";

const ORDER = { orderId: "A1", cents: 500 };

function agentOn(store, { portTimeoutMs = 60_000, ...definition } = {}) {
  const execute = vi.fn(() => ({ refundId: "re_1" }));
  const refund = defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", execute, ...definition });
  const runtime = createRuntime({ store, policy: allowAll, leaseMs: 300_000, limits: { portTimeoutMs } });
  const run = openTrajectory(runtime, "ticket-42");
  return { run, execute, call: (args = ORDER) => callTool(run, refund, args) };
}

/** The write units of each item that is put: its names and values in KB, rounded up, counting a number's digits. */
function unitsPut(client) {
  const units = [];
  intercept(client, (command, input, send) => {
    if (command === "PutItem") {
      const text = Object.entries(input.Item).map(([name, { S, N }]) => name + (S ?? N));
      units.push(Math.ceil(Buffer.byteLength(text.join("")) / 1024));
    }
    return send(input);
  });
  return units;
}

describe.skipIf(!dynamo)("a call through core", () => {
  let table: string;
  beforeEach(async () => {
    table = await newTable();
  });

  const awaited = (store) => store.sent.splice(0).filter((command) => command !== "BatchExecuteStatement");

  test("waits for two writes and no read, of the sizes that the README gives, and leaves no mark", async () => {
    const store = openStore(table);
    const units = unitsPut(store.client);
    const { call } = agentOn(store);
    await call();
    // The layout's version is read once for the store.
    expect(awaited(store)).toEqual(["GetItem", "PutItem", "PutItem"]);
    await call({ ...ORDER, orderId: "B2" });
    expect(awaited(store)).toEqual(["PutItem", "PutItem"]);
    expect(units).toEqual([2, 1, 2, 1]);
    await store.close();
    expect(await marksIn(table)).toEqual([]);
  });

  const resource = ({ orderId }) => orderId;

  test.for([
    ["a key", { key: resource }, 4],
    ["a gate", { concurrency: { resource, mode: "exclusive" } }, 5],
  ])("with %s waits for as many writes as the README says", async ([_feature, definition, writes]) => {
    const store = openStore(table);
    await agentOn(store, definition).call();
    expect(awaited(store)).toEqual(["GetItem", ...Array(writes).fill(expect.stringMatching(/^(Put|Delete)Item$/))]);
  });

  test("goes on when the reply to each write is lost and the SDK's retry meets its own record", async () => {
    const proxy = await startProxy(dynamo);
    onTestFinished(() => proxy.stop());
    const store = openStore(table, { endpoint: proxy.url });
    const swallowed = [];
    intercept(store.client, (command, input, send) => {
      if (command === "PutItem") swallowed.push(proxy.swallowReply("PutItem"));
      return send(input);
    });
    const { run, call, execute } = agentOn(store);
    expect(await call()).toMatchObject({ status: "succeeded", replayed: false });
    expect(await Promise.all(swallowed)).toHaveLength(2);
    expect(execute).toHaveBeenCalledOnce();
    expect(await inspect(run)).toMatchObject({ receipts: [{ status: "succeeded", attempts: [{ attempt: 1 }] }] });
  });

  test("rides out throttling that outlasts the SDK's own retries", async () => {
    const store = openStore(table, { maxAttempts: 1 });
    failRequests(store.client, "ThrottlingException", 3);
    const { call, execute } = agentOn(store);
    expect(await call()).toMatchObject({ status: "succeeded" });
    expect(execute).toHaveBeenCalledOnce();
  });

  const altered = (alter) => () => {
    const store = openStore(table);
    alter(store.client);
    return store;
  };
  const neverAnswers = (client) => intercept(client, () => new Promise(() => {}));

  test.for([
    [
      "is down",
      async () => openStore(table, { endpoint: `http://127.0.0.1:${await freePort()}` }),
      "store-unavailable",
      "ECONNREFUSED",
    ],
    ["hangs", altered(neverAnswers), "store-unavailable", "200 ms", 200],
    ["lacks its table", () => openStore(newName()), "store-misconfigured", "createTable"],
    ["denies access", altered((client) => failRequests(client, "AccessDeniedException")), "store-misconfigured", "IAM"],
  ])("starts no tool when DynamoDB %s", async ([_trouble, makeStore, code, words, portTimeoutMs]) => {
    const { call, execute } = agentOn(await makeStore(), { portTimeoutMs });
    await expect(call()).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
    expect(execute).not.toHaveBeenCalled();
  });
});
