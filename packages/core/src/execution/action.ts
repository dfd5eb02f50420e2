import { type ActionDigest, actionDigest } from "../action/action-digest.ts";
import { canonicalJson } from "../action/seal.ts";
import { sha256 } from "../action/sha256.ts";
import { type Json, reviveDates } from "../action/strict-json.ts";
import type { ApprovalRequest } from "../control/approval.ts";
import { messageOf } from "../errors/message-of.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import { loadPayloadLine } from "../journal/payload-store.ts";
import { gateResource } from "../journal/stream-name.ts";
import type { Run } from "../runtime/run.ts";
import { synchronous } from "../time/deadline.ts";
import { type Approval, approvalExpiry, type Call } from "../trajectory/call.ts";
import type { PayloadContent } from "../trajectory/payload.ts";
import type { Tool, ToolContext } from "./tool.ts";

/** A call with its stored input at hand, as text, so that everyone who reads it gets a copy of their own. */
export interface Action {
  call: Call;
  input: string;
}

export type Input = PayloadContent & { args: Json };

/** Refuses arguments that are not the ones in the call's digest, since an approval covers only the digest. */
export async function loadAction(run: Run, call: Call): Promise<Action> {
  const action = { call, input: await loadPayloadLine(run.engine.journal, run.stream, call.input) };
  if (digestAs(call, run, action) === call.digest) return action;
  throw new OncewardError(
    "journal-corrupt",
    `The stored arguments of ${JSON.stringify(call.id)} do not match its digest, so it will not run. Find out who changed the journal.`,
  );
}

export const inputOf = ({ input }: Pick<Action, "input">): Input => JSON.parse(input);
export const argsOf = ({ args, dates }: Input): unknown => reviveDates(args, dates);

export function argumentOrder({ args, order }: Pick<Input, "args" | "order">): string[] {
  return order ?? (typeof args === "object" && args !== null && !Array.isArray(args) ? Object.keys(args) : []);
}

/** The digest that the action has under this version and effect class. */
export function digestAs(
  { version, effect }: Pick<Call, "version" | "effect">,
  run: Run,
  action: Action,
): ActionDigest {
  const { tool, principal, seal } = action.call;
  const input = inputOf(action);
  return actionDigest({
    tool,
    toolVersion: version,
    effect,
    tenant: run.tenant,
    principal,
    seal,
    canonicalArgs: canonicalJson(input.args),
    argumentOrder: argumentOrder(input),
    salt: input.salt,
  });
}

export function keyHashOf(run: Run, tool: Tool, action: Pick<Action, "input">): string | undefined {
  if (!tool.key) return undefined;
  return derive("key", action, (args) =>
    sha256(JSON.stringify([run.tenant, tool.name, asName(synchronous(tool.key?.(args)))])),
  );
}

export function resourceOf(run: Run, { concurrency }: Tool, action: Pick<Action, "input">): string | undefined {
  return (
    concurrency &&
    derive("resource", action, (args) => gateResource(run.tenant, asName(synchronous(concurrency.resource(args)))))
  );
}

function derive(what: string, action: Pick<Action, "input">, from: (args: unknown) => string): string {
  try {
    return from(argsOf(inputOf(action)));
  } catch (cause) {
    const message = `The tool's \`${what}\` cannot be made from these arguments: ${messageOf(cause)}`;
    throw new OncewardError("invalid-arguments", message, { cause });
  }
}

// Were a missing field let through, every call that lacks it would share the key "undefined".
function asName(value: unknown): string {
  if (Number.isFinite(value) || (typeof value === "string" && value !== "" && value.isWellFormed()))
    return String(value);
  throw new Error("it must be a number, or text that is not empty. Check the arguments that it is made from.");
}

export function contextOf(run: Run, call: Call, fence: number, controller: AbortController): ToolContext {
  return {
    idempotencyKey: call.idempotencyKey,
    fence,
    // Node makes a controller's signal on first use, at a cost that a tool which never looks need not pay.
    get signal() {
      return controller.signal;
    },
    tenant: run.tenant,
    runId: run.id,
    toolCallId: call.id,
    principal: call.principal,
  };
}

export async function approvalRequestOf(run: Run, action: Action, approval: Approval): Promise<ApprovalRequest> {
  const { call } = action;
  const input = inputOf(action);
  const reason = approval.reason && (await run.load(approval.reason)).reason;
  return {
    tenant: run.tenant,
    runId: run.id,
    toolCallId: call.id,
    tool: call.tool,
    toolVersion: call.version,
    effect: call.effect,
    ...(call.principal !== undefined && { principal: call.principal }),
    args: input.args,
    argumentOrder: argumentOrder(input),
    seal: call.seal,
    salt: input.salt,
    actionDigest: call.digest,
    requestedAt: approval.requestedAt,
    expiresAt: approvalExpiry(call),
    ...(approval.approvers && { approvers: [...approval.approvers] }),
    ...(reason !== undefined && { reason }),
  };
}
