import { generateKeyPairSync } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import {
  callTool,
  createRuntime,
  defineTool,
  ed25519Authenticator,
  execTool,
  memoryStore,
  NotAppliedError,
  openTrajectory,
  policy,
  recover,
  resolveCall,
  sealDecision,
  signApproval,
  submitApproval,
} from "@onceward/core";
import { context, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import {
  AggregationTemporality,
  InMemoryMetricExporter,
  MeterProvider,
  PeriodicExportingMetricReader,
} from "@opentelemetry/sdk-metrics";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { openTelemetry } from "../src/index.ts";

const exporter = new InMemorySpanExporter();
context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }));
beforeEach(() => exporter.reset());

const { publicKey, privateKey } = generateKeyPairSync("ed25519");
const within = (name, work) =>
  trace.getTracer("host").startActiveSpan(name, (span) => work().finally(() => span.end()));
const named = (name) => exporter.getFinishedSpans().filter((span) => span.name === name);
const idOf = (span) => span.spanContext().spanId;
const tool = (own = {}) =>
  defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", execute: () => ({ card: "4242" }), ...own });
const lost = tool({ execute: () => Promise.reject(new Error("no reply for 4242")) });

function openShop(options = {}) {
  const metricExporter = new InMemoryMetricExporter(AggregationTemporality.CUMULATIVE);
  const reader = new PeriodicExportingMetricReader({ exporter: metricExporter, exportIntervalMillis: 3_600_000 });
  const meterProvider = new MeterProvider({ readers: [reader] });
  onTestFinished(() => meterProvider.shutdown());
  const store = memoryStore();
  const clock = { now: Date.now() };
  const runtime = createRuntime({
    store,
    policy: policy("shop", "1.0.0", ({ args }) => {
      if (args.cents < 0) return { decision: "deny", reason: "Not for card 4242" };
      return args.cents > 100 ? { decision: "require-approval", approvers: ["lead"] } : "allow";
    }),
    authenticator: ed25519Authenticator({ lead: publicKey }),
    environment: { now: () => clock.now, randomUUID: () => crypto.randomUUID(), setTimer: () => () => {} },
    tracer: openTelemetry({ meterProvider, ...options }),
  });
  const run = openTrajectory(runtime, "r1");
  return {
    runtime,
    store,
    run,
    clock,
    ask: (toolCallId, cents, using = tool()) => callTool(run, using, { cents, card: "4242" }, { toolCallId }),
    approve: ({ request }) =>
      submitApproval(run, signApproval(request, { decision: "approve", actor: "lead", privateKey })),
    /** The points of a metric, by one of their attributes. */
    async metric(name, attribute) {
      await reader.forceFlush();
      const found = metricExporter
        .getMetrics()
        .at(-1)
        ?.scopeMetrics[0].metrics.find(({ descriptor }) => descriptor.name === name);
      return Object.fromEntries(found?.dataPoints.map(({ attributes, value }) => [attributes[attribute], value]) ?? []);
    },
  };
}

test("calls that share a record each have their own parent, child and events", async () => {
  const shop = openShop();
  const traced = tool({ execute: ({ cents }) => within(`http ${cents}`, () => nextTurn()) });
  await Promise.all([1, 2, 3].map((cents) => within(`turn ${cents}`, () => shop.ask(`c${cents}`, cents, traced))));
  for (const cents of [1, 2, 3]) {
    const span = named("execute_tool refund").find(
      ({ attributes }) => attributes["gen_ai.tool.call.id"] === `c${cents}`,
    );
    expect(span.parentSpanContext.spanId).toBe(idOf(named(`turn ${cents}`)[0]));
    expect(named(`http ${cents}`)[0].parentSpanContext.spanId).toBe(idOf(span));
    expect(span.kind).toBe(SpanKind.INTERNAL);
    expect(span.attributes).toMatchObject({
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": "refund",
      "gen_ai.tool.type": "function",
      "onceward.run.id": "r1",
    });
    const steps = ["decision_seal", "policy_decision", "start", "observation"];
    expect(span.events.map(({ name }) => name)).toEqual(steps.map((step) => `onceward.${step}`));
  }
});

test("a span says whether the call ran, replayed or was stopped, and why, and holds no content", async () => {
  const shop = openShop();
  const refused = tool({ execute: () => Promise.reject(new NotAppliedError("4242 was declined")) });
  const calls = [
    ["a", 1],
    ["a", 1],
    ["b", 1],
    ["a", 2],
    ["c", -1],
    ["d", 500],
    ["e", 3, refused],
    ["e", 3, refused],
    ["f", 4, lost],
    ["g", 5],
  ];
  for (const call of calls) await shop.ask(...call);
  await shop.store.journal.append("run/default/bad", 0, "nonsense", false);
  await expect(callTool(openTrajectory(shop.runtime, "bad"), tool(), {})).rejects.toMatchObject({
    code: "journal-corrupt",
  });

  const spans = named("execute_tool refund");
  const told = spans.map(({ attributes, status }) =>
    [
      ...["status", "disposition", "reason"].map((name) => attributes[`onceward.${name}`]),
      status.code === SpanStatusCode.ERROR && "!",
    ]
      .filter(Boolean)
      .join(" "),
  );
  expect(told).toEqual([
    "succeeded ran",
    "succeeded replayed same-call",
    "succeeded replayed duplicate",
    "conflict stopped conflict !",
    "denied stopped denied",
    "awaiting-approval stopped awaiting-approval",
    "failed ran not-applied !",
    "failed replayed not-applied !",
    "blocked ran threw !",
    "blocked stopped unknown-outcome",
    "threw stopped journal-corrupt !",
  ]);
  expect(
    JSON.stringify(
      spans.map(({ attributes, events, status }) => [attributes, events.map((event) => event.attributes), status]),
    ),
  ).not.toContain("4242");
  expect(await shop.metric("onceward.duplicates", "onceward.reason")).toEqual({ "same-call": 1, duplicate: 1 });
  expect(await shop.metric("onceward.calls", "onceward.reason")).toMatchObject({ denied: 1, threw: 1, undefined: 1 });
  expect(await shop.metric("gen_ai.execute_tool.duration", "error.type")).toMatchObject({
    "not-applied": { count: 2 },
  });
});

test("content is captured on request", async () => {
  const shop = openShop({ captureContent: true });
  await shop.ask("a", 1);
  await shop.ask("b", -1);
  await callTool(shop.run, tool(), { cents: 1n }).catch(() => {});
  expect(named("execute_tool refund").map(({ attributes }) => attributes)).toMatchObject([
    { "gen_ai.tool.call.arguments": '{"cents":1,"card":"4242"}', "gen_ai.tool.call.result": '{"card":"4242"}' },
    { "onceward.detail": expect.stringContaining("Not for card") },
    { "onceward.reason": "invalid-arguments" },
  ]);
});

test("waits are timed, pending calls are counted down to zero, and recovery's start has a span", async () => {
  const shop = openShop();
  const asked = await shop.ask("a", 500);
  await shop.ask("b", 1, lost);
  expect(await shop.metric("onceward.pending", "onceward.kind")).toMatchObject({ approval: 1, unknown: 1, expired: 0 });
  shop.clock.now += 90_000;
  await shop.approve(asked);
  shop.clock.now += 30_000;
  await resolveCall(shop.run, { toolCallId: "b", attempt: 1 }, { status: "applied", actor: "lead" });
  await recover(shop.runtime, { tools: [tool()] });

  expect(await shop.metric("onceward.wait.duration", "onceward.ended_by")).toMatchObject({
    approval: { count: 1, sum: 90 },
    resolution: { count: 1, sum: 120 },
  });
  expect(await shop.metric("onceward.pending", "onceward.kind")).toMatchObject({ approval: 0, unknown: 0 });
  expect(named("execute_tool refund").at(-1).attributes).toMatchObject({
    "onceward.by_recovery": true,
    "gen_ai.tool.call.id": "a",
    "onceward.disposition": "ran",
  });
});

test("execTool has a span, and the pending count can be left out", async () => {
  const shop = openShop({ pending: false });
  const seal = await sealDecision(shop.run, { tool: "refund", args: { cents: 1 } });
  await execTool(shop.run, seal, () => within("http", () => nextTurn()));
  expect(named("http")[0].parentSpanContext.spanId).toBe(idOf(named("execute_tool refund")[0]));
  expect(await shop.metric("onceward.pending", "onceward.kind")).toEqual({});
});

test.each([{ captureArgs: true }, { captureContent: "false" }])("refuses the options %j", (options) => {
  expect(() => openTelemetry(options)).toThrow(expect.objectContaining({ code: "invalid-config" }));
});
