import { hash, randomUUID } from "node:crypto";
import type { Journal } from "@onceward/core/adapter";
import { connect } from "./onceward.ts";
import type { GuardSpec } from "./open-guard.ts";
import type { Effect, Guard } from "./workload.ts";

const sha256 = (text: string) => hash("sha256", text, "hex");

export async function open({ address }: GuardSpec, effect: Effect): Promise<Guard> {
  const { store, drain, disconnect } = await connect(address);
  return { run: floorOn(store.journal, effect).run, drain, close: () => store.close().then(disconnect) };
}

/**
 * Writes the two records of a plain call, as core would, and guards nothing: no check, policy, deadline, lease or
 * state. It is what storage format 1 costs by itself.
 */
export function floorOn(journal: Journal, effect: Effect): Guard {
  const runtime = randomUUID();
  let tickets = 0;

  const run: Guard["run"] = (runId, work) => {
    const stream = `run/default/${runId}`;
    let prev = "null";
    let position = 0;
    let lastNonce: string | undefined;

    function node(at: number, fields: string): string {
      const line = `{"prev":${prev},"at":${at},${fields}}`;
      prev = `"${sha256(line)}"`;
      return line;
    }

    function append(lines: string[], isOpen: boolean) {
      const after = lastNonce;
      lastNonce = randomUUID();
      return journal.append(stream, position++, `${lastNonce}\n${lines.join("\n")}`, isOpen, after);
    }

    return work(async (refund) => {
      const call = `"call":"${randomUUID()}"`;
      const salt = randomUUID();
      const canonical = canonicalJson(refund);
      const seal = sha256(`{"args":${canonical},"tool":"refund"}`);
      const action = ["onceward.action/1", "refund", "1", "NON_IDEMPOTENT_WRITE", "default", null, seal];
      const digest = sha256(`${JSON.stringify([...action, Object.keys(refund), salt])}\n${canonical}`);
      const input = `{"salt":"${salt}","args":${JSON.stringify(refund)}}`;
      const at = Date.now();
      const lines = position === 0 ? [node(at, `"kind":"OPENED","format":1,"stream":"${stream}"`)] : [];
      lines.push(
        node(
          at,
          `"kind":"DECISION_SEAL",${call},"tool":"refund","version":"1","effect":"NON_IDEMPOTENT_WRITE","seal":"${seal}","digest":"${digest}","idempotencyKey":"${randomUUID()}","payload":"${sha256(input)}"`,
        ),
        input,
        node(
          at,
          `"kind":"POLICY_DECISION",${call},"evaluation":"${randomUUID()}","decision":"allow","policy":"allow-all","policyVersion":"1.0.0"`,
        ),
        node(
          at,
          `"kind":"START",${call},"attempt":1,"runtime":"${runtime}","ticket":${++tickets},"expiresAt":${at + 15_000},"settleMs":30000`,
        ),
      );
      await append(lines, true);

      const result = `{"salt":"${randomUUID()}","result":${JSON.stringify(await effect(refund))}}`;
      const observation = node(Date.now(), `"kind":"OBSERVATION",${call},"attempt":1,"payload":"${sha256(result)}"`);
      await append([observation, result], false);
    });
  };
  return { run, async close() {} };
}

/** Enough for the workload, which has no arrays and no names that need escaping. */
function canonicalJson(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = Object.keys(value)
    .sort()
    .map((name) => `"${name}":${canonicalJson(value[name as keyof object])}`);
  return `{${members.join(",")}}`;
}
