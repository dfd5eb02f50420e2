import { inspect } from "node:util";
import { available } from "@onceward-dev/services";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { redisError } from "../src/connection/redis-error.ts";
import { Deployment, SYNCED } from "./deployment.ts";
import { namesOf, recordsOf } from "./journal-load.ts";

const BID = { resource: "order", mode: "exclusive", ttlMs: 300_000, waitMs: 0 } as const;
const EVICTING = ["--maxmemory-policy", "allkeys-lru"];

async function setUp(args = [], options = {}, clientOptions = {}) {
  const deployment = Deployment.forThisTest();
  const server = await deployment.server(args);
  const warnings = [];
  const client = deployment.client(server, clientOptions);
  const store = deployment.store({ client, onWarning: (message) => warnings.push(message), ...options });
  return {
    deployment,
    server,
    client,
    store,
    warnings,
    append: (stream = "run") => store.journal.append(stream, 0, "r", true),
  };
}

const statuses = async (store) => Object.fromEntries((await store.diagnose()).map((each) => [each.check, each.status]));

/** The codes with which the journal's methods and the gate fail. */
async function failureCodes({ journal, gate }) {
  const results = await Promise.allSettled([
    journal.append("run", 0, "record", true),
    recordsOf(journal, "run"),
    journal.list({ prefix: "" }),
    journal.prune("run", 1, "tombstone"),
    gate.acquire(BID),
  ]);
  return [...new Set(results.map((result) => result.reason?.code))];
}

function skipAMinute() {
  vi.setSystemTime(Date.now() + 61_000);
  onTestFinished(() => void vi.useRealTimers());
}

describe.skipIf(!(await available("redis-server")))("checks on the server", () => {
  test("find nothing wrong with a server that syncs, and change nothing", async () => {
    const { server, store, warnings, append } = await setUp(SYNCED, {}, { replyMapping: "resp3" });
    expect(await statuses(store)).toEqual({ reachability: "ok", schema: "ok", eviction: "ok", durability: "ok" });
    await recordsOf(store.journal, "run");
    expect(await server.admin.dbsize()).toBe(0);
    await append();
    expect(warnings).toEqual([]);
  });

  test("refuse a server that evicts, until that is mended", async () => {
    const { server, store, append } = await setUp(EVICTING);
    expect(await failureCodes(store)).toEqual(["store-misconfigured"]);
    expect(await statuses(store)).toMatchObject({ eviction: "error" });
    await server.admin.config("SET", "maxmemory-policy", "noeviction");
    expect(await append()).toBe("appended");
  });

  test("accept a server that evicts when the user opts out", async () => {
    const { store, append } = await setUp(EVICTING, { allowEviction: true });
    expect(await append()).toBe("appended");
    expect(await statuses(store)).toMatchObject({ eviction: "warning" });
  });

  test("accept a server that evicts only leases, and warn once", async () => {
    const { store, warnings, append } = await setUp([...SYNCED, "--maxmemory-policy", "volatile-lru"]);
    expect(await append()).toBe("appended");
    await (await store.gate.acquire(BID)).release();
    expect(warnings).toEqual([expect.stringMatching(/volatile-lru.*drop a lease/)]);
    expect(await statuses(store)).toMatchObject({ eviction: "warning" });
  });

  test.for(["upstash_version:1.13.3", "role:active-replica"])(
    "warn about a service whose INFO has %s",
    async (line) => {
      const { client, store, warnings, append } = await setUp(SYNCED);
      const send = client.sendCommand.bind(client);
      client.sendCommand = (command) => {
        const { resolve } = command;
        if (command.name === "info") command.resolve = (reply) => resolve(`${reply}\r\n${line}\r\n`);
        return send(command);
      };
      expect(await append()).toBe("appended");
      expect(warnings).toEqual([expect.stringContaining("eventually consistent")]);
      expect(await statuses(store)).toMatchObject({ consistency: "warning" });
    },
  );

  test("go on when `onWarning` rejects", async () => {
    const emitWarning = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    onTestFinished(() => emitWarning.mockRestore());
    const { append } = await setUp([], { onWarning: () => Promise.reject(new Error("no pager")) });
    expect(await append()).toBe("appended");
    expect(emitWarning.mock.calls).toEqual([[expect.stringContaining("no pager")]]);
  });

  test("notice that a server has begun to evict", async () => {
    const { server, append } = await setUp();
    await append();
    await server.admin.config("SET", "maxmemory-policy", "allkeys-lru");
    skipAMinute();
    await expect.poll(() => append().catch((error) => error.code)).toBe("store-misconfigured");
  });

  test.for([
    [[], "no append-only file"],
    [["--appendonly", "yes"], "appendfsync everysec"],
    [[...SYNCED, "--no-appendfsync-on-rewrite", "yes"], "no-appendfsync-on-rewrite"],
    [[...SYNCED, "--rename-command", "CONFIG", ""], "hides how it syncs"],
  ])("warn once about %j", async ([args, cause]) => {
    const { store, warnings, append } = await setUp(args);
    await Promise.all([append("a"), append("b")]);
    skipAMinute();
    await append("c");
    expect(await statuses(store)).toMatchObject({ durability: "warning" });
    expect(warnings).toEqual([expect.stringContaining(cause)]);
  });

  test("warn by a process warning unless told otherwise", async () => {
    const emitWarning = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    onTestFinished(() => emitWarning.mockRestore());
    await (await setUp([], { onWarning: undefined })).append();
    expect(emitWarning.mock.calls).toEqual([[expect.stringContaining("may lose"), expect.anything()]]);
  });

  test("warn about a replica that is not waited for", async () => {
    const { deployment, server, store } = await setUp(SYNCED);
    await deployment.replicaOf(server);
    const waitingFor = (replicas) => deployment.store({ client: server.admin, durability: { replicas } });
    expect(await statuses(store)).toMatchObject({ durability: "warning" });
    expect(await statuses(waitingFor(1))).toMatchObject({ durability: "ok" });
    expect(await statuses(waitingFor(2))).toMatchObject({ durability: "error" });
  });

  test("see eviction although CONFIG is hidden", async () => {
    const { store } = await setUp([...EVICTING, "--rename-command", "CONFIG", ""]);
    expect(await failureCodes(store)).toEqual(["store-misconfigured"]);
  });

  test("accept a server that hides INFO too", async () => {
    const { deployment, server } = await setUp();
    await server.admin.acl("SETUSER", "app", "on", ">secret", "~*", "+@all", "-info", "-config");
    const client = deployment.client(server, { username: "app", password: "secret", enableReadyCheck: false });
    const store = deployment.store({ client });
    expect(await store.journal.append("run", 0, "record", true)).toBe("appended");
    expect(await statuses(store)).toMatchObject({ reachability: "ok", eviction: "warning", durability: "warning" });
  });

  test.for([
    ["2", "format-too-new"],
    ["grid", "store-misconfigured"],
  ])("refuse the layout %j", async ([layout, code]) => {
    const { server, store } = await setUp();
    await server.admin.set("onceward:layout", layout);
    expect(await failureCodes(store)).toEqual([code]);
    expect(Object.values(await statuses(store))).toEqual(["error"]);
    expect(await server.admin.keys("*")).toEqual(["onceward:layout"]);
  });
});

describe.skipIf(!(await available("redis-server")))("failures", () => {
  test("a server that is down is an outage, and the store works once it is back", async () => {
    const { server, store, append } = await setUp([], { timeoutMs: 500 }, { maxRetriesPerRequest: null });
    await server.kill();
    expect(await failureCodes(store)).toEqual(["store-unavailable"]);
    expect(await store.diagnose()).toEqual([
      { check: "reachability", status: "error", message: expect.stringContaining("ECONNREFUSED") },
    ]);
    await server.restart();
    await expect.poll(() => append().catch(String)).toMatch(/^(appended|taken)$/);
  });

  test("a server that hangs fails every waiting append at one deadline", async () => {
    const { server, append } = await setUp([], { timeoutMs: 500 });
    await expect.poll(() => append().catch(String)).toMatch(/^(appended|taken)$/);
    await server.admin.client("PAUSE", 120_000, "WRITE");
    const errors = await Promise.all(Array.from({ length: 2_000 }, (_, run) => append(`${run}`).catch((each) => each)));
    expect(errors[0]).toMatchObject({ code: "store-unavailable", message: expect.stringContaining("within 500 ms") });
    expect(errors.at(-1)).toBe(errors[0]);
  });

  test("commands that a hung server has not answered do not pile up without bound", async () => {
    const { server, store } = await setUp([], { timeoutMs: 500 });
    const read = () => recordsOf(store.journal, "run").catch((error) => error.message);
    await expect.poll(read).toEqual([]);
    await server.admin.client("PAUSE", 120_000, "WRITE");
    await Promise.all(Array.from({ length: 10_000 }, read));
    expect(await read()).toContain("10000 commands are unanswered");
    await server.admin.client("UNPAUSE");
    await expect.poll(read).toEqual([]);
  });

  test("fsync on a server without WAITAOF says which version it needs", async () => {
    const { append } = await setUp([...SYNCED, "--rename-command", "WAITAOF", ""], { durability: { fsync: true } });
    await expect(append()).rejects.toMatchObject({
      code: "store-misconfigured",
      message: expect.stringContaining("7.2"),
    });
  });

  test("a replica is not read from", async () => {
    const { deployment, server } = await setUp();
    const { journal } = deployment.store({ client: deployment.client(await deployment.replicaOf(server)) });
    await expect(recordsOf(journal, "run")).rejects.toThrow("It is a replica");
  });

  test("a full server refuses appends and bids, and can still be read and pruned", async () => {
    const { server, store, append } = await setUp();
    const { journal, gate } = store;
    for (const position of [0, 1, 2]) await journal.append("old", position, "record", false);
    await server.admin.config("SET", "maxmemory", "1");
    await expect(append()).rejects.toMatchObject({ code: "store-full" });
    await expect(gate.acquire(BID)).rejects.toMatchObject({ code: "store-full" });
    await journal.prune("old", 2, "tombstone");
    expect(await recordsOf(journal, "old")).toEqual(["tombstone", "record"]);
    expect(await namesOf(journal, { prefix: "" })).toEqual(["old"]);
  });

  test.for([{ password: "hunter2" }, { password: "hunter2", protocol: 2 }, {}])(
    "the credentials %j are a misconfiguration, and stay out of the error",
    async (credentials) => {
      const { store, append } = await setUp(["--requirepass", "the-right-one"], {}, credentials);
      expect(await failureCodes(store)).toEqual(["store-misconfigured"]);
      const shown = inspect([await append().catch((error) => error), await store.diagnose()], { depth: null });
      expect(shown).toContain("username and password");
      expect(shown).not.toContain("hunter2");
    },
  );

  test.for([
    ["~other:*", "+@all"],
    ["~*", "+@all", "-evalsha"],
    ["~*", "+@all", "-zadd"],
  ])("the ACL %j is a misconfiguration, and leaves no record", async (rules) => {
    const { deployment, server } = await setUp();
    await server.admin.acl("SETUSER", "app", "on", ">secret", ...rules);
    const { journal } = deployment.store({
      client: deployment.client(server, { username: "app", password: "secret" }),
    });
    const error = await journal.append("run", 0, "card 4242", true).catch((each) => each);
    expect(error.code).toBe("store-misconfigured");
    expect(inspect(error, { depth: null })).not.toContain("card 4242");
    expect(await server.admin.keys("*:stream:*")).toEqual([]);
  });

  test.for([
    ["may not be selected", 3, ["-select"]],
    ["does not exist", 99, []],
  ])("a database that %s is refused, and database 0 is left alone", async ([, db, rules]) => {
    const { deployment, server } = await setUp();
    await server.admin.acl("SETUSER", "app", "on", ">secret", "~*", "+@all", ...rules);
    const client = deployment.client(server, { username: "app", password: "secret", db });
    const store = deployment.store({ client });
    expect(await failureCodes(store)).toEqual(["store-misconfigured"]);
    expect(await statuses(store)).toEqual({ reachability: "error" });
    expect(await server.admin.keys("*")).toEqual([]);
  });

  test("a bid that timed out does not withdraw the lease of its holder's next bid", async () => {
    const { deployment, server, store } = await setUp([], { timeoutMs: 2_400 });
    const rival = deployment.store({ client: deployment.client(server) });
    await (await store.gate.acquire(BID)).release();
    // The gate bids again after `ttlMs`, while its first ballot waits on until `timeoutMs`.
    await server.admin.call("CLIENT", "PAUSE", 2_700, "ALL");
    const lease = await store.gate.acquire({ ...BID, ttlMs: 2_000, waitMs: 60_000 });
    const second = await rival.gate.acquire(BID).catch((error) => error.code);
    expect(second === "gate-busy" || lease.signal.aborted).toBe(true);
    await lease.release();
  });

  test("a Cluster client on a single server is a misconfiguration", async () => {
    const { deployment, server } = await setUp();
    const { journal } = deployment.store({ client: deployment.clusterClient([server]), timeoutMs: 300 });
    await expect.poll(() => recordsOf(journal, "run").catch((error) => error.code)).toBe("store-misconfigured");
  });
});

test.for([
  "getaddrinfo ENOTFOUND redis://app:hunter2@localhost",
  "ERR unknown command 'auth', with args beginning with: 'hunter2'",
])("credentials are cut from %j", (message) => {
  expect(inspect(redisError(new Error(message)))).not.toContain("hunter2");
});
