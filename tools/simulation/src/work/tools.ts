import type { Tool, ToolContext, ToolDefinition } from "@onceward/core";
import type { Invocation } from "../judge/ledger.ts";
import {
  type Args,
  EVERY_TOOL,
  has,
  LEASE_MS,
  OVERRUN_MS,
  TIMEOUT_MS,
  TOOLS,
  type ToolName,
  TRIP_TOOLS,
  writes,
} from "../settings.ts";
import { type Host, never } from "../world/host.ts";
import { lookUp, send } from "../world/provider.ts";
import type { World } from "../world/world.ts";

/** A tool as `host` runs it. Each invocation is added to `invocations`. */
export function toolFor(host: Host, name: ToolName, invocations: Invocation[] = []): Tool<Args> {
  const definition: ToolDefinition<Args, unknown> = {
    name,
    effect: EVERY_TOOL[name].effect,
    version: host.version,
    timeoutMs: TIMEOUT_MS,
    key: has(name, "keyed") ? (args) => args.order : undefined,
    concurrency: has(name, "gated") ? { resource: (args) => args.order, mode: "exclusive" } : undefined,
    notApplied: (error) => error instanceof Declined,
    execute: (args, context) => execute(host, name, args, context, invocations),
    reconcile: has(name, "reconciles") ? (_args, context) => reconcile(host, context) : undefined,
  };
  for (const feature of host.world.features) feature.tool?.(host, definition);
  return host.core.defineTool(definition);
}

const TOOLBOXES = new WeakMap<Host, Tool<Args>[]>();

export function allTools(host: Host): Tool<Args>[] {
  const tools =
    TOOLBOXES.get(host) ??
    (Object.keys(host.world.ledger.booksTrips ? { ...TRIP_TOOLS, charge: TOOLS.charge } : TOOLS) as ToolName[]).map(
      (name) => toolFor(host, name),
    );
  TOOLBOXES.set(host, tools);
  return tools;
}

export class Declined extends Error {}
/** The errors by which a tool says, truly, that its own request had no effect. */
const DECLINES = new WeakSet<object>();
const BROKEN = new Error("the connection broke");

export async function execute(
  host: Host,
  tool: ToolName,
  args: Args,
  context: ToolContext,
  invocations: Invocation[],
): Promise<unknown> {
  if (!host.step()) return never();
  const { ledger, judge, clock } = host.world;
  const invocation = ledger.invoked(host, tool, args, context);
  invocations.push(invocation);
  judge.invocation(invocation);
  try {
    const result = await work(host, invocation);
    invocation.end = { is: "returned", result };
    return result;
  } catch (error) {
    invocation.end = { is: DECLINES.has(Object(error)) ? "declined" : "threw" };
    throw error;
  } finally {
    invocation.endedAt = clock.now;
    judge.toolEnd(invocation);
  }
}

async function work(host: Host, invocation: Invocation): Promise<unknown> {
  const { world } = host;
  const { random } = world;
  const { tool, context } = invocation;
  const { signal } = context;
  const heedsSignal = random.chance(0.5);
  const until = <Value>(begin: (done: (value: Value) => void) => void) =>
    new Promise<Value>((resolve, reject) => {
      if (heedsSignal) signal.throwIfAborted();
      if (heedsSignal) signal.addEventListener("abort", () => reject(signal.reason));
      begin(resolve);
    });

  async function misbehave() {
    if (world.strikes("tool-throws", 0.15)) throw BROKEN;
    // The plain functions have a timeout of ten minutes, and a tool that never ends is renewed for as long. Each is
    // thousands of heartbeats, so the first never hangs and the second is rare.
    const mayHang = !has(tool, "plain");
    if (mayHang && heedsSignal && world.strikes("tool-hangs", 0.15)) await until(() => {});
    if (mayHang && !heedsSignal && world.strikes("tool-never-ends", 0.002)) await never();
    const lastsMs = durationMs(world, tool);
    const throwsLate = lastsMs > TIMEOUT_MS && world.strikes("tool-throws", 0.4);
    await until<void>((done) => host.after(lastsMs, done));
    if (!host.step()) await never();
    if (throwsLate) throw BROKEN;
  }

  await misbehave();
  if (!writes(tool)) return { read: invocation.args.order };
  if (!world.isCalm && random.chance(0.12)) {
    const error = has(tool, "plain") || random.chance(0.5) ? new host.core.NotAppliedError() : new Declined("declined");
    DECLINES.add(error);
    throw error;
  }
  const effect = await until<{ id: number } | undefined>((done) =>
    send(world, invocation, (landed) => host.after(random.between(1, 20), () => done(landed))),
  );
  if (!effect) throw BROKEN;
  for (const feature of world.features) if (feature.afterEffect) await feature.afterEffect(invocation);
  await misbehave();
  if (random.chance(0.04)) return { effect: effect.id, unstorable: 1n };
  return random.chance(0.02) ? { effect: effect.id, large: "r".repeat(17_000) } : { effect: effect.id };
}

function durationMs(world: World, tool: ToolName): number {
  const { random } = world;
  // A proof counts on its tool to send nothing later than a lease after its timeout.
  if (!has(tool, "dedupes") && world.strikes("tool-overruns", 0.15)) return random.between(OVERRUN_MS / 2, OVERRUN_MS);
  return !world.isCalm && random.chance(0.12) ? random.between(LEASE_MS / 3, TIMEOUT_MS + LEASE_MS) : 1;
}

export async function reconcile(host: Host, { idempotencyKey }: ToolContext) {
  const { world } = host;
  if (!host.step()) return never();
  if (world.strikes("tool-throws", 0.2)) throw BROKEN;
  const effect = lookUp(host, idempotencyKey);
  await host.sleep(world.strikes("slow-provider", 0.5) ? world.random.between(100, TIMEOUT_MS) : 5);
  return effect
    ? ({ status: "applied", result: { effect: effect.id } } as const)
    : ({ status: "not-applied" } as const);
}
