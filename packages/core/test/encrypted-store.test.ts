import { describe, expect, it, vi } from "vitest";
import { MAX_RECORD_BYTES } from "../src/adapter.ts";
import { encryptedStore, inspect, memoryStore, pruneRuns, recordStep, recover } from "../src/index.ts";
import { recordsOf } from "./support/stored-records.ts";
import { ORDER, OTHER_ORDER, throwing, timesRun, writeTool } from "./support/tools.ts";
import { HOUR } from "./support/virtual-clock.ts";
import { coded, createWorld } from "./support/world.ts";

const OLD = { id: "2029", key: Buffer.alloc(32, "old") };
const NEW = { id: "2030", key: Buffer.alloc(32, 0xfb) };
const withKeys = (...keys) => ({ wrap: (store) => encryptedStore(store, keys) });

/** A keyed refund, "c1", that was paid by a worker with these options. */
async function paid(options = withKeys(OLD)) {
  const world = createWorld();
  const refund = writeTool({ key: (args) => args.orderId });
  await world.worker(options).call(refund, ORDER, "c1");
  return { ...world, refund };
}

describe("an encrypted store", () => {
  it("holds nothing readable, small or large, and no record that a store would refuse", async () => {
    const { worker, dump } = createWorld();
    const { call, run, inRun } = worker(withKeys(OLD));
    const echo = writeTool({ name: "secret-tool", key: () => "secret-key", execute: (args) => args });
    await call(echo, "secret".repeat(100_000), "secret-id", { facts: { note: "secret" } });
    await recordStep(run, "secret-step", () => "secret");
    await inRun("run-1", { principal: "secret" }).call(writeTool({ execute: throwing(new Error("secret")) }), "secret");

    const streams = await dump();
    expect(Object.keys(streams).join()).not.toContain("secret");
    for (const record of Object.values(streams).flat()) {
      expect(record.length).toBeLessThanOrEqual(MAX_RECORD_BYTES);
      expect(record.slice(0, 26)).toBe("onceward.encrypted/1:2029:");
      expect(Buffer.from(record.slice(26), "base64").toString("latin1")).not.toMatch(/secret|"salt"|"kind"/);
    }
    expect((await worker(withKeys(OLD)).call(echo, "secret".repeat(100_000))).result).toHaveLength(600_000);
  });

  it("never encrypts a record the same way twice", async () => {
    const stores = [memoryStore(), memoryStore()];
    for (const store of stores) await encryptedStore(store, [OLD]).journal.append("stream", 0, "record", false);
    expect(await recordsOf(stores[0].journal, "stream")).not.toEqual(await recordsOf(stores[1].journal, "stream"));
  });

  it("still knows its own record after a lost reply", async () => {
    const { call, tap } = createWorld().worker(withKeys(OLD));
    tap.onAppend = (_, land) => land().then(land);
    expect(await call(writeTool(), ORDER)).toMatchObject({ status: "succeeded", result: { refund: 1 } });
  });

  it("can be recovered and pruned", async () => {
    const { clock, worker, refund, records } = await paid();
    const { runtime, call, run } = worker(withKeys(OLD));
    const flaky = writeTool({
      execute: throwing(new Error("socket hang up")),
      reconcile: () => ({ status: "applied" }),
    });
    await call(flaky, OTHER_ORDER);
    expect((await recover(runtime, { tools: [flaky] })).runs).toMatchObject([{ status: "READY" }]);
    await clock.advance(HOUR);
    expect((await pruneRuns(runtime, { olderThanMs: HOUR })).pruned).toBe(1);
    expect((await records()).join()).not.toContain('"PRUNED"');
    expect((await inspect(run)).pruned).toBe(true);
    expect((await worker(withKeys(OLD)).inRun("run-2").call(refund, ORDER)).replayed).toBe(true);
  });

  it("writes with its first key after a rotation, and reads with all", async () => {
    const { worker, refund, records } = await paid();
    const { call } = worker(withKeys(NEW, OLD));
    expect((await call(refund, ORDER, "c1")).replayed).toBe(true);
    await call(writeTool(), OTHER_ORDER);
    expect((await records()).map((record) => record.split(":")[1])).toEqual(["2029", "2029", "2029", "2030", "2030"]);
  });

  it("shares the gate of the store beneath it, and closes that store", async () => {
    const plain = { ...memoryStore(), close: vi.fn() };
    const store = encryptedStore(plain, [OLD]);
    await store.close();
    expect(store.gate).toBe(plain.gate);
    expect(plain.close).toHaveBeenCalledOnce();
  });
});

describe("a run never looks empty, nor its business key free,", () => {
  it.each([
    ["with the wrong key", withKeys(OLD), withKeys({ ...OLD, key: NEW.key }), "the key is wrong"],
    ["with its key missing", withKeys(OLD), withKeys(NEW), 'needs the key "2029"'],
    ["with no keys", withKeys(OLD), {}, "encryptedStore"],
    ["when it was written in plain text", {}, withKeys(OLD), "not encrypted"],
  ])("%s", async (_, writer, reader, words) => {
    const { worker, refund } = await paid(writer);
    const failed = coded("decryption-failed", words);
    await expect(inspect(worker(reader).run)).rejects.toEqual(failed);
    await expect(worker(reader).call(refund, ORDER, "c1")).rejects.toEqual(failed);
    await expect(worker(reader).inRun("run-2").call(refund, ORDER)).rejects.toEqual(failed);
    expect(timesRun(refund)).toBe(1);
  });
});

describe("a record does not open when it was", () => {
  const flip = (record) => `${record.slice(0, 60)}${record[60] === "A" ? "B" : "A"}${record.slice(61)}`;

  it.each([
    ["moved to another position", "run-1", (records) => records.toReversed()],
    ["moved to another stream", "run-2", (records) => records],
    ["changed", "run-1", (records) => records.map(flip)],
    ["cut short", "run-1", (records) => records.map((record) => record.slice(0, -8))],
    ["emptied", "run-1", (records) => records.map((record) => record.slice(0, 26))],
  ])("%s", async (_, runId, change) => {
    const { worker, records, rewrite } = await paid();
    const changed = change(await records());
    await rewrite(() => changed, `run/default/${runId}`);
    await expect(inspect(worker(withKeys(OLD)).inRun(runId).run)).rejects.toEqual(
      coded("decryption-failed", "changed or moved"),
    );
  });

  it("encrypted in a newer way", async () => {
    const { worker, rewrite } = await paid();
    await rewrite((records) => records.map((record) => record.replace("/1:", "/2:")));
    await expect(inspect(worker(withKeys(OLD)).run)).rejects.toEqual(coded("format-too-new"));
  });
});

describe("a key", () => {
  const base64 = NEW.key.toString("base64");

  it.each([base64, `${base64}\n`, `\uFEFF${base64}\r\n`, NEW.key.toString("base64url")])(
    "may be the text %j",
    async (key) => {
      const { worker } = await paid(withKeys(NEW));
      expect((await inspect(worker(withKeys({ ...NEW, key })).run)).receipts).toHaveLength(1);
    },
  );

  it.each([
    ["no list", OLD],
    ["an empty list", []],
    ["no id", [{ key: OLD.key }]],
    ["a colon in its id", [{ ...OLD, id: "a:b" }]],
    ["an id that is taken", [OLD, { ...NEW, id: OLD.id }]],
    ["16 bytes", [{ ...OLD, key: Buffer.alloc(16) }]],
    ["hex", [{ ...OLD, key: OLD.key.toString("hex") }]],
    ["a passphrase", [{ ...OLD, key: "thirty-two characters of secret!" }]],
    ["an unset variable", [{ ...OLD, key: undefined }]],
  ])("is refused for %s, without being shown", (_, keys) => {
    const refusal = expect.objectContaining({
      code: "invalid-config",
      message: expect.not.stringMatching(/secret!|6f6c64/),
    });
    expect(() => encryptedStore(memoryStore(), keys)).toThrow(refusal);
  });

  it("needs a store", () => {
    expect(() => encryptedStore(undefined, [OLD])).toThrow(coded("invalid-config"));
  });
});
