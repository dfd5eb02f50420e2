import { OncewardError, type Resolution, resolveCall } from "@onceward/core";
import { aftermathOf, cancel, parseResult, requestToSign, reviewCall, signAndSubmit } from "@onceward-dev/operator";
import { Hono, type HonoRequest } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { type Fields, optionalTextIn, runIn, type Seat, textIn } from "./seat.ts";

const MAX_BODY_BYTES = 1024 * 1024;

/** Each answers with a sentence on where the call now stands. */
export function actionRoutes(seat: Seat): Hono {
  const { actor, signer } = seat;

  async function read(request: HonoRequest) {
    const fields: Fields = Object(await request.json().catch(() => undefined));
    const ids = { run: runIn(fields, seat), toolCallId: textIn(fields, "toolCallId") };
    return { fields, ...ids, reason: optionalTextIn(fields, "reason") };
  }

  async function decide(request: HonoRequest, decision: "approve" | "deny") {
    if (!signer) throw new OncewardError("invalid-config", "Start the console with --key to approve or deny.");
    const { fields, run, toolCallId, reason } = await read(request);
    const toSign = requestToSign(await reviewCall(run, toolCallId), actor, textIn(fields, "digest"));
    return aftermathOf(run, await signAndSubmit(run, toSign, signer, { decision, reason }));
  }

  return new Hono()
    .post("*", bodyLimit({ maxSize: MAX_BODY_BYTES, onError: refuseLargeBody }))
    .post("/approve", async ({ req, json }) => json({ message: `Approved. ${await decide(req, "approve")}` }))
    .post("/deny", async ({ req, json }) => json({ message: `Denied. ${await decide(req, "deny")}` }))
    .post("/resolve", async ({ req, json }) => {
      const { fields, run, toolCallId, reason } = await read(req);
      const typed = optionalTextIn(fields, "result");
      const result = typed === undefined ? undefined : parseResult(typed);
      // Core checks both.
      const { attempt, status } = fields as Fields & Resolution & { attempt: number };
      const receipt = await resolveCall(run, { toolCallId, attempt }, { status, actor, result, reason });
      return json({ message: `Resolved. ${await aftermathOf(run, receipt)}` });
    })
    .post("/cancel", async ({ req, json }) => {
      const { run, toolCallId, reason } = await read(req);
      return json({ message: (await cancel(run, toolCallId, { actor, reason })).message });
    });
}

function refuseLargeBody(): never {
  throw new HTTPException(413, { message: "The result and the note together are over the limit of 1 MiB." });
}
