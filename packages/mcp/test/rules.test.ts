import { inspect, policy } from "@onceward/core";
import { available, startOpa } from "@onceward-dev/services";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { outcomeOf, textOf } from "./scene.ts";
import { approvers, shop } from "./shop.ts";

afterEach(() => vi.useRealTimers());

describe("a key", () => {
  const keyed = (more = {}) => shop({ tools: { refund: { key: "order", ...more } } });

  it("runs once, and refuses other arguments and a call without it", async () => {
    const { start, refunds } = keyed();
    await (await start()).refund("A");
    const { refund, call } = await start();
    expect(textOf(await refund("A"))).toMatch(/^refund 1\nOnceward: .* runs only once/);
    expect(outcomeOf(await refund("A", 6)).status).toBe("conflict");
    expect(textOf(await call("refund", { cents: 5 }))).toContain('the argument "order" must be');
    expect(refunds).toEqual(["A"]);
  });

  it("runs once when equal calls are sent in parallel", async () => {
    const { start, refunds } = keyed();
    const { refund } = await start();
    const replies = await Promise.all([refund("A"), refund("A"), refund("A")]);
    expect(replies.map(({ content }) => content[0].text)).toEqual(["refund 1", "refund 1", "refund 1"]);
    expect(refunds).toHaveLength(1);
  });

  it("blocks on an error reply, so that an effect followed by a throw is not retried", async () => {
    const { start, refunds, resolve } = keyed();
    const { refund } = await start();
    const replies = [await refund("A", -1), await refund("A", -1), await refund("A", -1)];
    expect(textOf(replies[0])).toContain("The bank said no.");
    expect(refunds).toHaveLength(1);

    vi.setSystemTime(Date.now() + 60_000);
    await resolve(outcomeOf(replies[2]), "not-applied");
    expect(textOf(await refund("A", 5))).toBe("refund 2");
  });

  it("stays free after an error reply that means not applied", async () => {
    const { refund } = await keyed({ onError: "not-applied" }).start();
    expect(await refund("A", -1)).toEqual({ content: [{ type: "text", text: "The bank said no." }], isError: true });
    expect(textOf(await refund("A", 5))).toBe("refund 2");
  });
});

describe("approval", () => {
  const strict = (tool = "refund") =>
    shop({
      approvers,
      storeFlags: ["--store", "/it's a/store.db"],
      tools: { [tool]: { policy: "require-approval", approvers: ["finance-lead"] } },
    });

  it("covers one call, with those arguments, across a restart", async () => {
    const { start, decide, refunds } = strict();
    const first = await start();
    const asked = await first.refund("A");
    const { runId, toolCallId } = outcomeOf(asked);
    expect(textOf(asked)).toContain(
      `onceward approve ${runId} ${toolCallId} --key KEY_FILE --tenant mcp:shop --store '/it'\\''s a/store.db'\n`,
    );
    expect(outcomeOf(await first.refund("A")).toolCallId).toBe(toolCallId);
    await decide(outcomeOf(asked), "approve");

    const { refund } = await start();
    expect(outcomeOf(await refund("A", 500)).status).toBe("awaiting-approval");
    expect(textOf(await refund("A"))).toBe("refund 1");
    expect(outcomeOf(await refund("A")).status).toBe("awaiting-approval");
    expect(refunds).toEqual(["A"]);
  });

  it("runs once when five processes ask for the approved call together", async () => {
    const { start, decide, refunds } = strict();
    const hosts = await Promise.all(Array.from({ length: 5 }, () => start()));
    await decide(outcomeOf(await hosts[0].refund("A")), "approve");
    await Promise.all(hosts.map(({ refund }) => refund("A")));
    expect(refunds).toEqual(["A"]);
  });

  it("tells the model of a refusal", async () => {
    const { start, decide, refunds } = strict();
    const { refund } = await start();
    await decide(outcomeOf(await refund("A")), "deny");
    expect(textOf(await refund("A"))).toBe("Onceward denied this call. Denied by finance-lead.");
    expect(refunds).toEqual([]);
  });

  it("can be required of a read", async () => {
    const { start, decide } = strict("search");
    const { call } = await start();
    await decide(outcomeOf(await call("search", {})), "approve");
    expect(textOf(await call("search", {}))).toBe("refund 1");
    expect(outcomeOf(await call("search", {})).status).toBe("awaiting-approval");
  });
});

describe("policy", () => {
  it("denies writes by default if told to, and believes the configuration over a hint", async () => {
    const { start, run, refunds } = shop({ writes: "deny", tools: { search: { effect: "IDEMPOTENT_WRITE" } } });
    const { call } = await start();
    for (const tool of ["refund", "search", "total"]) await call(tool, {});
    const { receipts } = await inspect(run("calls-000001"));
    expect(receipts.map(({ status }) => status)).toEqual(["denied", "denied", "succeeded"]);
    expect(refunds).toEqual([]);
  });

  it("gives no weight to a hint with trustHints false", async () => {
    const { start, refunds } = shop({ writes: "deny", trustHints: false, tools: { total: { effect: "READ_ONLY" } } });
    const { call } = await start();
    expect(outcomeOf(await call("search", {})).status).toBe("denied");
    expect((await call("total", {})).structuredContent).toEqual({ cents: 0 });
    expect(refunds).toEqual([]);
  });

  it("notices that a read has become a write", async () => {
    const { call, server } = await shop({ writes: "deny" }).start();
    const tool = server.registerTool("late", { annotations: { readOnlyHint: true } }, () => ({ content: [] }));
    expect((await call("late", {})).isError).toBeUndefined();
    tool.update({ annotations: {} });
    expect(outcomeOf(await call("late", {})).status).toBe("denied");
  });

  it("may be a function", async () => {
    const limit = policy("shop", "1.0.0", ({ args }) => (args.cents > 100 ? "deny" : "allow"));
    const { refund } = await shop({ policy: limit }).start();
    expect([outcomeOf(await refund("A", 101)).status, textOf(await refund("A", 100))]).toEqual(["denied", "refund 1"]);
    await expect(shop({ policy: limit, writes: "deny" }).start()).rejects.toThrow("policy decides every call");
  });

  it("refuses every call while a tool's settings name no tool, unless that is optional", async () => {
    const typo = await shop({ tools: { refnud: { policy: "deny" } } }).start();
    expect(textOf(await typo.refund("A"))).toContain(
      "tools.refnud in the configuration is not a tool of this server, which has: refund, search, total.",
    );
    const optional = await shop({ tools: { rare: { policy: "deny", optional: true } } }).start();
    expect(textOf(await optional.refund("A"))).toBe("refund 1");
  });
});

it.skipIf(!(await available("opa-service")))("lets OPA decide", async () => {
  const rego = `package mcp_shop\ndefault allow := false\nallow if { input.tenant == "mcp:shop"; input.args.cents == 5 }`;
  const opa = await startOpa({ policies: { mcp_shop: rego } });
  onTestFinished(() => opa.stop());
  const { refund } = await shop({ opa: { url: opa.url, path: "mcp_shop/allow", timeoutMs: 4_500 } }).start();
  expect([outcomeOf(await refund("A", 6)).status, textOf(await refund("A", 5))]).toEqual(["denied", "refund 1"]);
});
