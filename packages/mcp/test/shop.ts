import { generateKeyPairSync } from "node:crypto";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import {
  createRuntime,
  ed25519Authenticator,
  inspectCall,
  memoryStore,
  openTrajectory,
  resolveCall,
  signApproval,
  submitApproval,
} from "@onceward/core";
import { expect, onTestFinished } from "vitest";
import { z } from "zod";
import { mcpGuard } from "../src/index.ts";
import { until } from "./scene.ts";

const keys = generateKeyPairSync("ed25519");
export const approvers = { "finance-lead": keys.publicKey.export({ type: "spki", format: "pem" }) as string };

const issuerKeys = generateKeyPairSync("ed25519");
export const issuers = { admin: issuerKeys.publicKey.export({ type: "spki", format: "pem" }) as string };
export const vouchedFor = (actor, ...groups) => ({ actor, groups, issuer: "admin", privateKey: issuerKeys.privateKey });

/** Acts on the call that an outcome names, as `onceward` would. */
export function operatorOf(store) {
  const runtime = createRuntime({ store, authenticator: ed25519Authenticator(approvers, { issuers }) });
  const run = (runId) => openTrajectory(runtime, runId, { tenant: "mcp:shop" });
  return {
    runtime,
    run,
    resolve: ({ blockedBy: [attempt] }, status, more = {}) =>
      resolveCall(run(attempt.runId), attempt, { status, actor: "on-call", ...more }),
    async decide({ runId, toolCallId }, decision, more = {}) {
      const { request } = await inspectCall(run(runId), toolCallId);
      const signed = signApproval(request, { decision, actor: "finance-lead", privateKey: keys.privateKey, ...more });
      await submitApproval(run(runId), signed);
    },
  };
}

/** A server of SDK 1 in this process. Each `start` is one more window: a new guard, server and client on the same store. */
export function shop(config = {}, store = memoryStore()) {
  const refunds: string[] = [];
  const aborted: string[] = [];
  let hold = Promise.resolve();
  let release = () => {};

  function makeServer() {
    const server = new McpServer({ name: "shop", version: "1.0.0" });
    const inputSchema = { order: z.string().optional(), cents: z.number().optional() };
    const handler = (tool) => async (args, extra) => {
      const progressToken = extra._meta?.progressToken;
      extra.signal.addEventListener("abort", () => aborted.push(tool));
      const count = refunds.push(args.order);
      await hold;
      if (progressToken !== undefined) {
        await extra.sendNotification({ method: "notifications/progress", params: { progressToken, progress: 1 } });
      }
      if (args.cents < 0) throw new Error("The bank said no.");
      return { content: [{ type: "text" as const, text: `refund ${count}` }] };
    };
    server.registerTool("refund", { inputSchema }, handler("refund"));
    server.registerTool("search", { inputSchema, annotations: { readOnlyHint: true } }, handler("search"));
    const total = { outputSchema: { cents: z.number() }, annotations: { readOnlyHint: true } };
    server.registerTool("total", total, () => ({ content: [], structuredContent: { cents: refunds.length } }));
    return server;
  }

  async function start(more = {}, guard = mcpGuard({ name: "shop", store, ...config, ...more })) {
    const [near, far] = InMemoryTransport.createLinkedPair();
    const client = new Client({ name: "host", version: "1.0.0" });
    const server = makeServer();
    await server.connect(guard.wrap(far));
    await client.connect(near);
    onTestFinished(async () => {
      release();
      await client.close();
      await guard.drain();
    });
    const call = (name, args, options?) => client.callTool({ name, arguments: args }, undefined, options);
    const refund = (order, cents = 5, options?) => call("refund", { order, cents }, options);

    /** Cancels a call once it has taken effect. Its reply is held until `release`. */
    async function cancelMidway(order, tool = "refund") {
      const [before, patience] = [refunds.length, new AbortController()];
      holdReplies();
      const reply = call(tool, { order, cents: 5 }, { signal: patience.signal }).catch(() => {});
      await until(() => expect(refunds).toHaveLength(before + 1));
      patience.abort();
      await reply;
    }

    async function loseReply(order) {
      await cancelMidway(order);
      release();
      await guard.drain();
    }

    /** Closes the connection, and waits for what it leaves running. */
    async function leave() {
      await client.close();
      await guard.drain();
    }
    return { guard, server, client, near, call, refund, cancelMidway, loseReply, leave };
  }

  function holdReplies() {
    hold = new Promise((resolve) => {
      release = resolve;
    });
  }

  return { store, refunds, aborted, start, makeServer, holdReplies, release: () => release(), ...operatorOf(store) };
}
