import { expect, it } from "vitest";
import { encryptedStore, inspect } from "../src/index.ts";
import { timesRun, writeTool } from "./support/tools.ts";
import { coded, createWorld } from "./support/world.ts";

it.each([
  ["plain", (store) => store],
  ["encrypted", (store) => encryptedStore(store, [{ id: "k", key: Buffer.alloc(32, 1) }])],
])("a worker starts nothing on a %s history that the store no longer has", async (_, wrap) => {
  const { worker, rewrite } = createWorld();
  const pay = writeTool();
  const cached = worker({ wrap });
  await cached.call(pay, { order: 1 });
  await cached.call(pay, { order: 2 });
  expect(cached.tap.reads).toEqual([]);
  await rewrite((records) => records.slice(0, 2));
  await worker({ wrap }).call(pay, { order: 3 });
  await expect(cached.call(pay, { order: 3 })).rejects.toEqual(coded("journal-corrupt"));
  expect(timesRun(pay)).toBe(3);
  expect((await inspect(worker({ wrap }).run)).status).toBe("READY");
});
