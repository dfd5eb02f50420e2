import { describeStore } from "@onceward/testkit";
import { available } from "@onceward-dev/services";
import { afterAll, describe, expect, test } from "vitest";
import { Deployment, untilInfo } from "./deployment.ts";
import { startLoad } from "./journal-load.ts";

describe.skipIf(!(await available("redis-server")))("behind Sentinel", () => {
  const shared = new Deployment();
  afterAll(() => shared.stop());

  describeStore("Redis with a replica's acknowledgement", async () => {
    const { connect } = await shared.sentinel();
    return shared.store({ client: connect(), durability: { replicas: 1 } });
  });

  test("keeps every acknowledged record through a failover under load", async () => {
    const deployment = Deployment.forThisTest();
    const { master, replica, connect } = await deployment.sentinel();
    const client = connect();
    const load = startLoad(deployment.store({ client, durability: { replicas: 1 }, timeoutMs: 4_000 }).journal);
    await load.progress();
    await master.kill();
    await untilInfo(replica, "role:master");
    // No append is acknowledged until the new master has a replica of its own.
    await deployment.replicaOf(replica);
    await load.progress();
    await load.stopAndVerify();
    expect(client.stream.remotePort).toBe(replica.port);
  });
});
