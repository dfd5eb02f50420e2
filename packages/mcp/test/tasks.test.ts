import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTaskStore } from "@modelcontextprotocol/sdk/experimental/tasks";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { CallToolResultSchema, CreateTaskResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { allowAll, callTool, createRuntime, defineTool, inspect, memoryStore, openTrajectory } from "@onceward/core";
import { describe, expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { mcpGuard } from "../src/index.ts";
import { all, outcomeOf, textOf, until } from "./scene.ts";
import { operatorOf } from "./shop.ts";
import { saying, wired } from "./wire.ts";

const REFUND = { name: "refund", arguments: { order: "A" } };
const KEYED = { tools: { refund: { key: "order" } } };

/** A server of SDK 1 whose tool runs as a task, until the test ends that. */
function taskShop(config = {}, { endsAtOnce = false } = {}) {
  const store = memoryStore();
  const started = [];

  async function start() {
    const taskStore = new InMemoryTaskStore();
    const capabilities = { tasks: { list: {}, cancel: {}, requests: { tools: { call: {} } } } };
    const server = new McpServer({ name: "shop", version: "1.0.0" }, { capabilities, taskStore });
    const settings = { inputSchema: { order: z.string() }, execution: { taskSupport: "optional" } };
    server.experimental.tasks.registerToolTask("refund", settings, {
      async createTask(_args, extra) {
        const task = await extra.taskStore.createTask({ pollInterval: 10 });
        const { result } = saying(`refund ${started.length + 1}`);
        const end = (status = "completed") => taskStore.storeTaskResult(task.taskId, status, result);
        started.push({ end, status: async () => (await taskStore.getTask(task.taskId)).status });
        if (endsAtOnce) setTimeout(end);
        return { task: { ...task } };
      },
    });
    const guard = mcpGuard({ name: "shop", store, ...config });
    const [near, far] = InMemoryTransport.createLinkedPair();
    const client = new Client({ name: "host", version: "1.0.0" });
    await server.connect(guard.wrap(far));
    await client.connect(near);
    onTestFinished(() => client.close());
    const { tasks } = client.experimental;
    return {
      guard,
      client,
      tasks,
      plain: () => client.callTool(REFUND),
      asTask: async () => (await all(tasks.callToolStream(REFUND, undefined, { task: {} }))).at(-1).result,
      begin: async (options?) =>
        (
          await client.request({ method: "tools/call", params: REFUND }, CreateTaskResultSchema, {
            task: {},
            ...options,
          })
        ).task.taskId,
      resultOf: (taskId) => tasks.getTaskResult(taskId, CallToolResultSchema),
    };
  }
  const statuses = async () => (await inspect(operatorOf(store).run("calls-000001"))).receipts.map((r) => r.status);
  return { start, started, statuses };
}

describe("with one key", () => {
  it.each([
    ["asTask", "plain"],
    ["plain", "asTask"],
    ["asTask", "asTask"],
  ])("%s and then %s get the real result, from one run", async (first, second) => {
    const { start, started } = taskShop(KEYED, { endsAtOnce: true });
    expect(textOf(await (await start())[first]())).toBe("refund 1");
    expect(textOf(await (await start())[second]())).toMatch(/^refund 1\nOnceward: .* not repeated/);
    expect(started).toHaveLength(1);
  });

  it("a replay's task is listed, names itself in its result, and cannot be cancelled", async () => {
    const { begin, asTask, tasks, resultOf } = await taskShop(KEYED, { endsAtOnce: true }).start();
    await asTask();
    const taskId = await begin();
    expect((await tasks.listTasks()).tasks.map((task) => task.taskId)).toEqual([expect.any(String), taskId]);
    expect((await resultOf(taskId))._meta["io.modelcontextprotocol/related-task"]).toEqual({ taskId });
    await expect(tasks.cancelTask(taskId)).rejects.toMatchObject({ code: -32602 });
  });

  it.each(["fails", "is cancelled"])("a task that %s is unknown", async (ending) => {
    const { start, started } = taskShop(KEYED);
    const { begin, tasks, guard, plain } = await start();
    const taskId = await begin();
    await (ending === "fails" ? started[0].end("failed") : tasks.cancelTask(taskId));
    await guard.drain();
    expect(outcomeOf(await plain()).status).toBe("blocked");
  });
});

it("counts a call as running until its task ends, whether or not the host asks after it", async () => {
  const { start, started, statuses } = taskShop();
  const { begin, guard } = await start();
  await begin();
  expect(await statuses()).toEqual(["running"]);
  await started[0].end();
  await guard.drain();
  expect(await statuses()).toEqual(["succeeded"]);
});

it("runs a task again for a host that has the first one's handle, or its result", async () => {
  const { start, started } = taskShop();
  const { begin, resultOf, guard } = await start();
  const first = await begin();
  await started[0].end();
  await guard.drain();
  const second = await begin();
  await started[1].end();
  expect([textOf(await resultOf(first)), textOf(await resultOf(second))]).toEqual(["refund 1", "refund 2"]);
  await begin();
  await started[2].end();
});

it.each(["before", "after"])("keeps the result of a task whose host left %s its end", async (when) => {
  const { start, started } = taskShop();
  const first = await start();
  await first.begin();
  if (when === "before") await first.client.close();
  await started[0].end();
  await first.guard.drain();
  await first.client.close();
  await first.guard.drain();
  expect(textOf(await (await start()).asTask())).toMatch(/^refund 1\nOnceward/);
  expect(started).toHaveLength(1);
});

it("cancels a stoppable task when the host cancels its request", async () => {
  const { start, started, statuses } = taskShop({ tools: { refund: { stoppable: true } } });
  const { begin, guard } = await start();
  const patience = new AbortController();
  await begin({ signal: patience.signal });
  patience.abort();
  await guard.drain();
  expect([await started[0].status(), await statuses()]).toEqual(["cancelled", ["unknown"]]);
});

describe("a task of the extension", () => {
  const handle = { resultType: "task", taskId: "t1", status: "working", pollIntervalMs: 1 };
  const _meta = { "io.modelcontextprotocol/protocolVersion": "2026-07-28" };

  async function endingWith(state) {
    const asked = [];
    const answer = (request) => (asked.push(request) === 1 ? { result: handle } : state);
    const { call, guard } = wired(answer, KEYED);
    expect((await call("refund", { order: "A" }, { _meta })).result).toEqual(handle);
    await guard.drain();
    expect(asked.slice(1)).toMatchObject([{ method: "tasks/get", params: { taskId: "t1", _meta } }]);
    return (await call("refund", { order: "A" }, { _meta })).result;
  }

  it("is followed to the result in its state", async () => {
    const replay = await endingWith({ result: { taskId: "t1", status: "completed", ...saying("paid") } });
    expect([replay.resultType, replay.content[0].text]).toEqual(["complete", "paid"]);
  });

  it.each([
    { error: { code: -32602, message: "Task not found" } },
    { result: { taskId: "t1", status: "failed", error: { code: -32602, message: "No." } } },
  ])("is unknown after %j", async (state) => {
    expect(outcomeOf(await endingWith(state)).status).toBe("blocked");
  });
});

it("gives the task that it has to a retry whose first handle was lost", async () => {
  const task = { taskId: "t1", status: "working", pollInterval: 1 };
  let calls = 0;
  const { call, tell, guard } = wired(({ id, method }) => {
    if (method === "tasks/result") return saying("paid");
    if (method === "tasks/get") return { result: { ...task } };
    calls++;
    tell({ method: "notifications/cancelled", params: { requestId: id } });
    return { result: { task } };
  });
  void call("refund", {}, { task: {} });
  await until(() => expect(calls).toBe(1));
  expect((await call("refund", {}, { task: {} })).result.task.taskId).toBe("t1");
  task.status = "completed";
  await guard.drain();
  expect(calls).toBe(1);
});

it("does not take a handle that release 1 recorded for a result", async () => {
  const store = memoryStore();
  const execute = () => ({ jsonrpc: "2.0", result: { task: { taskId: "t1", status: "working" } } });
  const tool = defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", key: ({ order }) => order, execute });
  const run = openTrajectory(createRuntime({ store, policy: allowAll }), "calls-000001", { tenant: "mcp:shop" });
  await callTool(run, tool, { order: "A" });
  const { result } = await wired(() => saying("paid again"), { store, ...KEYED }).call("refund", { order: "A" });
  expect([result.isError, textOf(result)]).toEqual([true, expect.stringContaining("started as the task t1")]);
});
