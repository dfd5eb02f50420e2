import { OncewardError, type Resolution, resolveCall, type Trajectory } from "@onceward/core";
import {
  aftermathOf,
  cancel,
  decisionWord,
  editedArguments,
  parseTypedJson,
  requestToSign,
  signAndSubmit,
} from "@onceward-dev/operator";
import { noteProblem } from "@onceward-dev/operator/text";
import { HTTPException } from "hono/http-exception";
import { callView } from "./call-view.ts";
import { type Fields, optionalNumberIn, optionalTextIn, textIn } from "./fields.ts";
import type { ConsoleOptions, Identity, Role } from "./options.ts";
import type { Route } from "./route.ts";
import type { CallView } from "./views.ts";

/** A person's answer for a call that is still as they saw it. */
interface Answer {
  run: Trajectory;
  call: CallView;
  identity: Required<Identity>;
  reason: string | undefined;
  fields: Fields;
}

/** Each replies with a sentence on where the call now stands. */
export function actionRoutes({ signer }: ConsoleOptions): Record<string, Route> {
  async function decide(decision: "approve" | "deny", { run, call, identity, reason, fields }: Answer) {
    if (!signer) throw new OncewardError("invalid-config", "This console has no key, so it cannot approve or deny.");
    const { privateKey, issuer } = signer;
    const signatory = { ...identity, issuer, privateKey };
    const request = requestToSign(call, signatory, textIn(fields, "digest"));
    // The digest does not cover this, and a request need not name a version.
    if (decision === "approve" && request.overBudget && fields.overBudget !== true) {
      throw new OncewardError(
        "approval-rejected",
        "Nothing was signed: the call is now over a budget. Review it again.",
      );
    }
    const edit = optionalTextIn(fields, "edit");
    const args = edit === undefined ? undefined : editedArguments(request, edit);
    const receipt = await signAndSubmit(run, request, signatory, { decision, reason, args });
    return `${decisionWord(decision, receipt)}. ${await aftermathOf(run, receipt)}`;
  }

  return {
    approve: action("approve", (answer) => decide("approve", answer)),
    deny: action("approve", (answer) => decide("deny", answer)),
    resolve: action("resolve", resolve),
    cancel: action("resolve", async ({ run, call, identity: { actor }, reason }) => {
      return (await cancel(run, call.toolCallId, { actor, reason })).message;
    }),
  };
}

function action(role: Role, act: (answer: Answer) => Promise<string>): Route {
  return {
    role,
    async handle(session, fields) {
      const run = session.run(fields);
      const { actor } = session.identity;
      if ((optionalTextIn(fields, "actor") ?? actor.trim()) !== actor.trim()) {
        throw new HTTPException(409, {
          message: `Nothing was recorded, as you are now signed in as ${actor}. Reload.`,
        });
      }
      const reason = optionalTextIn(fields, "reason");
      const problem = noteProblem(reason);
      if (problem) throw new OncewardError("invalid-request", problem);
      const call = await callView(run, textIn(fields, "toolCallId"));
      if ((optionalTextIn(fields, "version") ?? call.version) !== call.version) {
        throw new HTTPException(409, { message: `Nothing was recorded, as the call has changed. ${latestNews(call)}` });
      }
      return { message: await act({ run, call, identity: session.identity, reason, fields }) };
    },
  };
}

function latestNews({ moments }: CallView): string {
  const last = moments.findLast(({ kind }) => kind !== "DUPLICATE");
  return last ? `Its latest event: ${last.text}.` : "Review it again.";
}

async function resolve({ run, call, identity: { actor }, reason, fields }: Answer): Promise<string> {
  const typed = optionalTextIn(fields, "result");
  const result = typed === undefined ? undefined : parseTypedJson(typed, "The result");
  const lookedUpAt = optionalNumberIn(fields, "lookedUpAt");
  // Core checks both.
  const { attempt, status } = fields as Fields & Resolution & { attempt: number };
  const target = { toolCallId: call.toolCallId, attempt };
  const receipt = await resolveCall(run, target, { status, actor, result, reason, lookedUpAt });
  return `Resolved. ${await aftermathOf(run, receipt)}`;
}
