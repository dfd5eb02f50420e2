import type { Tool, ToolContext } from "@onceward/core";
import { judgeInvocation, judgeToolEnd } from "../judge/judge-invocation.ts";
import type { Invocation } from "../judge/ledger.ts";
import { type Args, has, LEASE_MS, TIMEOUT_MS, TOOLS, type ToolName, writes } from "../settings.ts";
import { type Host, never } from "../world/host.ts";
import { find, send } from "../world/provider.ts";

/** A tool as `host` runs it. Each invocation is added to `invocations`. */
export function toolFor(host: Host, name: ToolName, invocations: Invocation[] = []): Tool<Args> {
  const { world } = host;
  return world.core.defineTool<Args, unknown>({
    name,
    effect: TOOLS[name].effect,
    version: host.version,
    timeoutMs: TIMEOUT_MS,
    key: has(name, "keyed") ? (args) => args.order : undefined,
    concurrency: has(name, "gated") ? { resource: (args) => args.order, mode: "exclusive" } : undefined,
    notApplied: (error) => error === DECLINED,
    execute: (args, context) => execute(host, name, args, context, invocations),
    reconcile: has(name, "reconciles") ? (_args, context) => reconcile(host, context) : undefined,
  });
}

export const allTools = (host: Host) => (Object.keys(TOOLS) as ToolName[]).map((name) => toolFor(host, name));

const DECLINED = new Error("the provider declined");
const BROKEN = new Error("the connection broke");

export async function execute(
  host: Host,
  tool: ToolName,
  args: Args,
  context: ToolContext,
  invocations: Invocation[],
): Promise<unknown> {
  if (!host.step()) return never();
  const invocation = host.world.ledger.invoked(host, tool, args, context);
  invocations.push(invocation);
  judgeInvocation(host.world.ledger, invocation);
  try {
    const result = await work(host, invocation);
    invocation.end = { is: "returned", result };
    return result;
  } catch (error) {
    invocation.end = { is: error === BROKEN || error === context.signal.reason ? "threw" : "declined" };
    throw error;
  } finally {
    judgeToolEnd(host.world.ledger, invocation);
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
    // The plain functions have a timeout of ten minutes, which would be thousands of heartbeats.
    if (!has(tool, "plain") && world.strikes("tool-hangs", 0.1)) await until(() => {});
    const isSlow = !world.isCalm && random.chance(0.12);
    await until<void>((done) => host.after(isSlow ? random.between(LEASE_MS / 3, TIMEOUT_MS + LEASE_MS) : 1, done));
    if (!host.step()) await never();
  }

  await misbehave();
  if (!writes(tool)) return { read: invocation.args.order };
  if (!world.isCalm && random.chance(0.12)) {
    throw has(tool, "plain") || random.chance(0.5) ? new world.core.NotAppliedError() : DECLINED;
  }
  const effect = await until<{ id: number }>((done) =>
    send(world, invocation, (landed) => host.after(random.between(1, 20), () => done(landed))),
  );
  await misbehave();
  if (random.chance(0.04)) return { effect: effect.id, unstorable: 1n };
  return random.chance(0.02) ? { effect: effect.id, large: "r".repeat(17_000) } : { effect: effect.id };
}

async function reconcile(host: Host, { idempotencyKey }: ToolContext) {
  const { world } = host;
  if (!host.step()) return never();
  if (world.strikes("tool-throws", 0.2)) throw BROKEN;
  world.ledger.lookups.push({ idempotencyKey, hostTime: host.now() });
  const effect = find(world, idempotencyKey);
  await host.sleep(world.strikes("slow-provider", 0.5) ? world.random.between(100, TIMEOUT_MS) : 5);
  return effect
    ? ({ status: "applied", result: { effect: effect.id } } as const)
    : ({ status: "not-applied" } as const);
}
