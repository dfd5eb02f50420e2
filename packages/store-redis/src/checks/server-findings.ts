import type { Finding } from "@onceward/core/adapter";
import type { Settings } from "../options.ts";
import type { ServerFacts } from "./server-facts.ts";

const isVolatile = (policy: string | undefined) => policy?.startsWith("volatile-") ?? false;

/** A `volatile-*` policy evicts only keys that expire, and of the store's keys only leases do. */
export function evictsOnlyLeases(masters: ServerFacts[]): boolean {
  return masters.some((facts) => isVolatile(facts.maxmemory_policy));
}

/** Whether any of these masters may drop a key to make room. */
export function evictionFinding(masters: ServerFacts[], { allowEviction }: Settings): Finding {
  const check = "eviction";
  const policies = masters.map((facts) => facts.maxmemory_policy);
  const evicting = policies.find((policy) => policy !== undefined && policy !== "noeviction" && !isVolatile(policy));
  if (evicting) {
    const risk = `Redis has maxmemory-policy ${evicting}, so it may drop a journal or a lease. Set it to noeviction`;
    return allowEviction
      ? { check, status: "warning", message: `${risk}.` }
      : { check, status: "error", message: `${risk}, or accept the risk with \`allowEviction: true\`.` };
  }
  if (evictsOnlyLeases(masters)) {
    const message =
      `Redis has maxmemory-policy ${policies.find(isVolatile)}. Journals are safe, but a full server may drop a lease, ` +
      "and more tools than a `concurrency` limit allows then work at once. Set it to noeviction.";
    return { check, status: "warning", message };
  }
  return policies.includes(undefined)
    ? { check, status: "warning", message: "Redis hides its maxmemory-policy. Make sure that it is noeviction." }
    : { check, status: "ok", message: "Redis evicts no keys." };
}

/** A warning if any of these masters is known to accept writes, or answer reads, from a copy that lags. */
export function consistencyFinding(masters: ServerFacts[]): Finding | undefined {
  const service = masters.map(eventuallyConsistentService).find(Boolean);
  if (!service) return undefined;
  const message =
    `This Redis is ${service}, which is eventually consistent. Two workers may both be granted the same start, and a ` +
    "tool then runs twice. Use a Redis with one master for each key.";
  return { check: "consistency", status: "warning", message };
}

function eventuallyConsistentService(facts: ServerFacts): string | undefined {
  if (facts.upstash_version || /\.upstash\.io\.?$/i.test(facts.host ?? "")) return "Upstash";
  return facts.role === "active-replica" ? "an active replica" : undefined;
}

/** Whether an append that these masters acknowledged survives a crash and a failover. */
export function durabilityFinding(masters: ServerFacts[], { durability }: Settings): Finding {
  const check = "durability";
  const unmet = masters.map((facts) => unmetDemand(facts, durability)).find(Boolean);
  if (unmet) return { check, status: "error", message: `No append can be acknowledged: ${unmet}` };
  const risks = new Set(masters.flatMap((facts) => [crashRisk(facts, durability), failoverRisk(facts, durability)]));
  risks.delete(undefined);
  if (risks.size === 0) return { check, status: "ok", message: "Redis syncs each append to disk before it counts." };
  const message = ["Redis may lose acknowledged writes, and a tool could then run twice.", ...risks].join(" ");
  return { check, status: "warning", message };
}

type Durability = Settings["durability"];

function unmetDemand(facts: ServerFacts, { fsync, replicas }: Durability): string | undefined {
  if (fsync && (facts.aof_enabled === "0" || facts.appendfsync === "no")) {
    return "`durability.fsync` is set, and Redis never syncs. Set `appendonly yes` and `appendfsync always`.";
  }
  if (Number(facts.connected_slaves) < replicas) {
    return `\`durability.replicas\` is ${replicas}, and a master has ${facts.connected_slaves}. Connect more replicas.`;
  }
  return undefined;
}

function crashRisk(facts: ServerFacts, { fsync }: Durability): string | undefined {
  if (fsync) return undefined;
  if (facts.aof_enabled === "0") return "It keeps no append-only file: set `appendonly yes` and `appendfsync always`.";
  if (facts.aof_enabled === undefined || facts.appendfsync === undefined) {
    return "It hides how it syncs to disk: pass `durability: { fsync: true }` to be sure.";
  }
  if (facts.appendfsync !== "always") return `It has \`appendfsync ${facts.appendfsync}\`: set that to \`always\`.`;
  if (facts["no-appendfsync-on-rewrite"] === "yes") return "It has `no-appendfsync-on-rewrite yes`: set that to `no`.";
  return undefined;
}

function failoverRisk(facts: ServerFacts, { replicas }: Durability): string | undefined {
  if (replicas > 0 || !(Number(facts.connected_slaves) > 0)) return undefined;
  return "A failover can promote a replica that lags: pass `durability.replicas`.";
}
