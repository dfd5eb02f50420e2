import type { ApprovalAuthenticationPort, Runtime } from "@onceward/core";
import { KEY_WINDOW_MS, LEASE_MS, PORT_TIMEOUT_MS, SETTLE_MS } from "../settings.ts";
import { gateFor } from "../world/gate.ts";
import { Host } from "../world/host.ts";
import { journalFor } from "../world/journal.ts";
import { policyFor } from "../world/policy.ts";
import type { World } from "../world/world.ts";
import { APPROVER, APPROVER_KEYS, ISSUER_KEYS } from "./keys.ts";

/** A host that runs the real core. */
export class Worker extends Host {
  readonly runtime: Runtime;

  /** With `authenticator`, it stands for someone who can write the journal and checks nothing. */
  constructor(world: World, role: string, authenticator?: ApprovalAuthenticationPort) {
    super(world, `${role}-${world.ledger.hosts.size + 1}`);
    const { ledger, random } = world;
    const { core } = this;
    const signatures = core.ed25519Authenticator(
      { [APPROVER]: APPROVER_KEYS.publicKey },
      { issuers: { shop: ISSUER_KEYS.publicKey } },
    );
    const toolVersion = this.provedVersion;

    this.runtime = core.createRuntime({
      store: { journal: journalFor(this), gate: gateFor(this), close: async () => {} },
      policy: world.strikes("broken-policy", 0.1) ? undefined : policyFor(this),
      authenticator: authenticator ?? {
        verify: (decision) => {
          ledger.verifications.push({ host: this, proof: decision.proof, at: world.clock.now });
          return signatures.verify(decision);
        },
      },
      events: world.strikes("broken-sink", 1) ? { emit: () => random.pick(BROKEN_SINKS)() } : undefined,
      idempotencyProofs: toolVersion
        ? [{ format: "onceward.idempotency-proof/1", tool: "upsert", toolVersion, keyWindowMs: KEY_WINDOW_MS }]
        : [],
      leaseMs: LEASE_MS,
      settleMs: SETTLE_MS,
      limits: { portTimeoutMs: PORT_TIMEOUT_MS, cachedRuns: random.chance(0.15) ? 1 : 100 },
      environment: this.environment(),
    });
    ledger.hosts.set(this.runtime.id, this);
  }
}

const SINK_ERROR = new Error("the sink is broken");
const BROKEN_SINKS = [
  () => Promise.reject(SINK_ERROR),
  () => new Promise(() => {}),
  () => {
    throw SINK_ERROR;
  },
];
