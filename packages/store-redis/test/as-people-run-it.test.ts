import { allowAll, callTool, createRuntime, defineTool, inspect, openTrajectory } from "@onceward/core";
import { describeStore } from "@onceward/testkit";
import { available, freePort } from "@onceward-dev/services";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Deployment, untilText } from "./deployment.ts";
import { namesOf } from "./journal-load.ts";

const hasRedis = await available("redis-server");

describe.skipIf(!hasRedis)("sharded behind one endpoint", () => {
  const deployment = new Deployment();
  let server: Awaited<ReturnType<Deployment["server"]>>;
  beforeAll(async () => {
    server = await deployment.server(["--cluster-enabled", "yes", "--cluster-port", String(await freePort())]);
    await server.admin.cluster("ADDSLOTSRANGE", 0, 16_383);
    await untilText(() => server.admin.cluster("INFO"), "cluster_state:ok");
  });
  afterAll(() => deployment.stop());
  const connect = () => deployment.client(server);

  describeStore("Redis", () => deployment.store({ client: connect() }), deployment.suiteOptions(connect));

  test("a new store's first concurrent appends all land, and another's first listing finds them", async () => {
    const [writer, reader] = [1, 2].map(() => deployment.store({ client: connect(), prefix: "first" }).journal);
    const names = Array.from({ length: 100 }, (_, index) => `run ${index}`);
    const answers = await Promise.all(names.map((name) => writer.append(name, 0, "record", true)));
    expect(answers).toEqual(names.map(() => "appended"));
    expect(await namesOf(reader, { prefix: "" })).toEqual(names.sort());
  });
});

test.skipIf(!hasRedis)(
  "after a restart from an older snapshot, a worker starts nothing on the history that is gone",
  async () => {
    const deployment = Deployment.forThisTest();
    const server = await deployment.server();
    const worker = () => {
      const store = deployment.store({ client: deployment.client(server) });
      return openTrajectory(createRuntime({ store, policy: allowAll, limits: { portTimeoutMs: 60_000 } }), "chat");
    };
    const paid = [];
    const pay = defineTool({ name: "pay", effect: "NON_IDEMPOTENT_WRITE", execute: ({ order }) => paid.push(order) });
    const veteran = worker();
    await callTool(veteran, pay, { order: 1 });
    await server.admin.save();
    await callTool(veteran, pay, { order: 2 });
    await server.restart();

    await callTool(worker(), pay, { order: 3 });
    await expect(callTool(veteran, pay, { order: 4 })).rejects.toMatchObject({ code: "journal-corrupt" });
    expect(paid).toEqual([1, 2, 3]);
    expect(await inspect(worker())).toMatchObject({ status: "READY", receipts: { length: 2 } });
  },
);
