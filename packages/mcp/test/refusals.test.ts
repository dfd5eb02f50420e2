import { UrlElicitationRequiredError } from "@modelcontextprotocol/sdk/types.js";
import { expect, it } from "vitest";
import { z } from "zod";
import { outcomeOf, textOf } from "./scene.ts";
import { approvers, shop } from "./shop.ts";
import { saying, wired } from "./wire.ts";

const error = (code, message = "No.") => ({ error: { code, message, data: { more: 1 } } });
const toolError = (text) => saying(text, { isError: true });

/** Gives `first` as the response to a keyed call, and then makes the call again with other arguments. */
async function afterwards(first, meanwhile = async (_send, _tell) => {}) {
  let calls = 0;
  const answer = async (_request, send) => (++calls > 1 ? saying("paid") : meanwhile(send, tell).then(() => first));
  const { call, tell } = wired(answer, { tools: { refund: { key: "order" } } });
  const told = await call("refund", { order: "A", cents: "5" }, { _meta: { progressToken: "p" } });
  return { told, retry: (await call("refund", { order: "A", cents: 5 })).result, calls };
}

it.each([
  ...[-32700, -32600, -32601, -32602, -32020, -32021, -32022, -32042].map((code) => error(code)),
  error(-32602, "MCP error -32602: Invalid arguments for tool refund: output is required"),
  toolError("Input validation error: Invalid arguments for tool refund: cents: expected number"),
  toolError("MCP error -32602: Tool refund disabled"),
  toolError("MCP error -32601: Tool refund requires task augmentation (taskSupport: 'required')"),
  toolError("Input validation error: '5' is not of type 'number'"),
  toolError("Error executing tool refund: 1 validation error for refundArguments\ncents"),
  toolError("Unknown tool: refund"),
])("passes on %j unchanged, and keeps the key free", async (refusal) => {
  const { told, retry } = await afterwards(refusal);
  expect(told).toEqual({ jsonrpc: "2.0", id: 1, ...refusal });
  expect(retry).toEqual(saying("paid").result);
});

it.each([
  ...[-32603, -32000, -32001, -32002, 0, 500, "-32602"].map((code) => error(code)),
  error(-32602, "Invalid tools/call result: content is missing"),
  error(-32602, "Invalid structured content for tool refund"),
  error(-32602, "Elicitation response content does not match requested schema"),
  error(-32602, "Resource file:///receipt not found"),
  toolError("MCP error -32602: Output validation error: Invalid structured content for tool refund"),
  toolError("MCP error -32602: Input validation error: Invalid arguments for tool notify: to"),
  toolError("Paid, but then: Input validation error: 5"),
  toolError("Error executing tool refund: 1 validation error for Receipt"),
])("blocks on %j, which can follow an effect", async (failure) => {
  const { told, calls } = await afterwards(failure);
  expect([outcomeOf(told.result).status, calls]).toEqual(["blocked", 1]);
});

it.each([
  ["progress", (send) => send({ method: "notifications/progress", params: { progressToken: "p", progress: 1 } })],
  ["the host's error to a request of the tool's", async (_send, tell) => tell({ id: "s1", ...error(-32601) })],
])("does not believe a bad request after %s", async (_name, meanwhile) => {
  const { told, calls } = await afterwards(error(-32601), meanwhile);
  expect([outcomeOf(told.result).status, calls]).toEqual(["blocked", 1]);
});

it("knows the real SDK's refusal of an argument from its refusal of a result", async () => {
  const { call, server } = await shop({ tools: { refund: { key: "order" }, pay: { once: true } } }).start();
  server.registerTool("pay", { outputSchema: { id: z.string() } }, () => ({ content: [], structuredContent: {} }));
  const mistyped = await call("refund", { order: "A", cents: "5" });
  expect([mistyped.isError, outcomeOf(mistyped)]).toEqual([true, undefined]);
  expect(textOf(await call("refund", { order: "A", cents: 5 }))).toBe("refund 1");
  expect(outcomeOf(await call("pay", {})).status).toBe("blocked");
});

it("lets one approval cover the call after a sign-in", async () => {
  const { start, decide } = shop({ approvers, writes: "require-approval" });
  const { call, server } = await start();
  let asked = 0;
  server.registerTool("pay", {}, () => {
    const signIn = { mode: "url", elicitationId: "e", url: "https://shop.example/sign-in", message: "Sign in" };
    if (++asked === 1) throw new UrlElicitationRequiredError([signIn]);
    return saying("paid").result;
  });
  await decide(outcomeOf(await call("pay", {})), "approve");
  await expect(call("pay", {})).rejects.toMatchObject({ code: -32042 });
  expect(textOf(await call("pay", {}))).toBe("paid");
  expect(outcomeOf(await call("pay", {})).status).toBe("awaiting-approval");
});
