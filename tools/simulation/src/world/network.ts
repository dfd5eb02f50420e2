import { LEASE_MS, PORT_TIMEOUT_MS } from "../settings.ts";
import type { Host } from "./host.ts";

type Kind = "append" | "journal" | "gate";

/** Sends a request to the store. `serve` runs there, at most once, perhaps after its sender has given up or died. */
export function request<Reply>(host: Host, kind: Kind, serve: () => Reply): Promise<Reply> {
  const { world } = host;
  const { random, clock } = world;

  return new Promise((resolve, reject) => {
    if (!host.step()) return;
    if (world.strikes("outage", 0.004)) {
      const until = clock.now + random.between(100, 4 * LEASE_MS);
      if (random.chance(0.5)) world.outageUntil = until;
      else host.cutOffUntil = until;
    }
    if (clock.now < Math.max(world.outageUntil, host.cutOffUntil))
      return fail(host, kind, reject, "cannot reach the store");
    if (kind === "append" && world.strikes("late-append", 0.05)) {
      clock.after(random.between(20, 3 * LEASE_MS), serve);
      if (random.chance(0.3)) host.cutOffUntil = clock.now + random.between(100, 2 * LEASE_MS);
      return fail(host, kind, reject, "has an append delayed");
    }

    clock.after(random.between(1, 6), () => {
      const reply = serve();
      if (world.strikes("lost-reply", 0.06)) fail(host, kind, reject, "loses a reply");
      else host.after(random.between(1, 6), () => host.step() && resolve(reply));
    });
  });
}

/** Its sender gets an error, or hears nothing and has to time out. */
function fail(host: Host, kind: Kind, reject: (error: Error) => void, what: string): void {
  const { clock, random, ledger } = host.world;
  host.wasDisturbed = true;
  if (kind !== "gate") host.outOfTouchUntil = Math.max(host.outOfTouchUntil, clock.now + PORT_TIMEOUT_MS);
  ledger.trace?.(host.name, `${what} (${kind})`);
  if (random.chance(0.6)) host.after(random.between(1, 20), () => reject(new Error(what)));
}
