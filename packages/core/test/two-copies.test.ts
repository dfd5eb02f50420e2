import * as built from "@onceward/core";
import { describe, expect, it } from "vitest";
import * as source from "../src/index.ts";
import { ORDER, throwing, writeTool } from "./support/tools.ts";
import { createWorld } from "./support/world.ts";

describe("with two copies of core loaded", () => {
  it("each recognises the other's errors by their code, where instanceof cannot", () => {
    for (const [thrower, catcher] of [
      [built, source],
      [source, built],
    ]) {
      const error = new thrower.OncewardError("store-full", "No space left.");
      expect(error).not.toBeInstanceOf(catcher.OncewardError);
      expect(catcher.isOncewardError(error, "store-full")).toBe(true);
      expect(catcher.isOncewardError(error, "journal-corrupt")).toBe(false);
    }
  });

  it.each([null, "store-full", Object.assign(new Error(), { name: "OncewardError", code: "store-full" })])(
    "neither takes %o for one",
    (thrown) => {
      expect([built.isOncewardError(thrown), source.isOncewardError(thrown, "store-full")]).toEqual([false, false]);
    },
  );

  it("one believes the other's NotAppliedError, and passes on its store's code", async () => {
    const { call, tap } = createWorld().worker();
    expect((await call(writeTool({ execute: throwing(new built.NotAppliedError()) }), ORDER)).status).toBe("failed");
    tap.onAppend = throwing(new built.OncewardError("store-full", "No space left."));
    await expect(call(writeTool(), ORDER)).rejects.toMatchObject({ code: "store-full" });
  });

  it("one calls the other's tool in the other's trajectory", async () => {
    const run = source.openTrajectory(
      source.createRuntime({ store: built.memoryStore(), policy: built.allowAll }),
      "run-1",
    );
    const refund = writeTool();
    expect(await built.callTool(run, refund, ORDER)).toMatchObject({ result: { refund: 1 }, replayed: false });
    expect(await source.callTool(run, refund, ORDER)).toMatchObject({ result: { refund: 1 }, replayed: true });
  });
});
