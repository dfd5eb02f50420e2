import { actionDigest, argumentOrder, canonicalJson, sealOf } from "../format/digest.ts";
import { payloadOf } from "../format/payload.ts";
import { reviveDates, type StrictJson, toStrictJson } from "../format/strict-json.ts";
import { outputOf, type StandardSchema } from "../ports/schema.ts";
import type { Tool } from "../ports/tool.ts";
import type { Proposal } from "../rules/call-request.ts";
import { keyHashOf, resourceOf } from "../rules/key.ts";
import type { Run } from "../runtime/run.ts";
import { withDeadline } from "../time/deadline.ts";

/** Arguments that have been copied and checked. `seal` is of the arguments as received, before any schema. */
export interface SealedArguments extends StrictJson {
  seal: string;
  canonical: string;
  /** The names in order, if `undefined` properties were dropped from among them. */
  order?: string[];
}

export function sealArguments(run: Run, tool: string, args: unknown): SealedArguments {
  const { value, text, dates } = toStrictJson(args, "args", run.engine.limits);
  const canonical = canonicalJson(value);
  const sealed: SealedArguments = { value, text, dates, canonical, seal: sealOf(tool, canonical) };
  const kept = argumentOrder({ args: value });
  const order = kept.length > 0 ? Object.keys(args as object) : kept;
  if (order.length > kept.length) sealed.order = order;
  return sealed;
}

export async function applySchema(
  run: Run,
  schema: StandardSchema,
  received: SealedArguments,
): Promise<SealedArguments> {
  const { environment, limits } = run.engine;
  const result = schema["~standard"].validate(reviveDates(received.value, received.dates));
  const output = outputOf(await withDeadline(environment, limits.portTimeoutMs, "The tool's schema", result));
  const { value, text, dates } = toStrictJson(output, "args", limits);
  const canonical = text === received.text ? received.canonical : canonicalJson(value);
  return { value, text, dates, canonical, seal: received.seal };
}

export function propose(
  run: Run,
  tool: Tool,
  args: SealedArguments,
  { toolCallId, principal, facts }: { toolCallId: string; principal: string | undefined; facts?: string | undefined },
): Proposal {
  const { environment } = run.engine;
  const { name, version, effect } = tool;
  const salt = environment.randomUUID();
  const payload = payloadOf(salt, {
    args: args.text,
    dates: args.dates.length > 0 ? JSON.stringify(args.dates) : undefined,
    order: args.order && JSON.stringify(args.order),
    facts,
  });
  const key = keyHashOf(tool, run.tenant, payload.line);
  // Fails now, rather than after someone has approved the call.
  resourceOf(tool, run.tenant, payload.line);
  const digest = actionDigest({
    tool: name,
    toolVersion: version,
    effect,
    tenant: run.tenant,
    principal,
    seal: args.seal,
    canonicalArgs: args.canonical,
    argumentOrder: argumentOrder({ args: args.value, order: args.order }),
    salt,
  });
  const idempotencyKey = environment.randomUUID();
  return {
    kind: "DECISION_SEAL",
    call: toolCallId,
    tool: name,
    version,
    effect,
    seal: args.seal,
    digest,
    idempotencyKey,
    principal,
    key,
    payload,
  };
}
