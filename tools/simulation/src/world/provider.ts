import type { Effect, Invocation } from "../judge/ledger.ts";
import { has, KEY_WINDOW_MS, LEASE_MS, SETTLE_MS } from "../settings.ts";
import type { Host } from "./host.ts";
import type { World } from "./world.ts";

/** Sends a tool's request. Once sent, it lands whatever becomes of its sender. */
export function send(world: World, invocation: Invocation, onLanded: (effect?: Effect) => void): void {
  const { random, clock, ledger } = world;
  const delayMs = world.strikes("slow-provider", 0.25)
    ? random.between(50, 2 * (LEASE_MS + SETTLE_MS))
    : random.between(1, 20);
  const sentAt = clock.now;
  clock.after(delayMs, () => {
    if (world.features.some((feature) => feature.refuses?.(invocation))) return onLanded();
    const earlier = find(world, invocation.context.idempotencyKey);
    if (earlier && has(invocation.tool, "dedupes") && clock.now - earlier.at <= KEY_WINDOW_MS) return onLanded(earlier);
    const effect = { id: ledger.effects.length, sentAt, at: clock.now, invocation };
    ledger.effects.push(effect);
    ledger.trace?.("provider", `applies effect ${effect.id}, for ${invocation.name}`);
    onLanded(effect);
  });
}

/** Asks the provider for an effect, and lets the ledger know who asked and when. */
export function lookUp(host: Host, idempotencyKey: string): Effect | undefined {
  const { world } = host;
  world.ledger.lookups.push({ host, idempotencyKey, at: world.clock.now });
  world.ledger.trace?.(host.name, "looks an effect up");
  return find(world, idempotencyKey);
}

function find({ ledger }: World, idempotencyKey: string): Effect | undefined {
  return ledger.effects.find(({ invocation }) => invocation.context.idempotencyKey === idempotencyKey);
}
