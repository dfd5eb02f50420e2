import type { CallReview } from "@onceward-dev/operator";
import type { Session } from "../view-routes.ts";
import { answerControls } from "./answer-form.ts";
import { get, post } from "./api.ts";
import { dateAndTime, liveTime } from "./clock.ts";
import { type Child, element, fill } from "./element.ts";
import { badge, type CallRef, code, facts } from "./parts.ts";

/** Shows one call whole. It is never refreshed, so the digest that it submits is the one that is on the screen. */
export async function openReview(ref: CallRef, session: Session, onAnswered: (message: string) => void): Promise<void> {
  const ids = { tenant: ref.tenant, runId: ref.runId, toolCallId: ref.toolCallId };
  const dialog = element("dialog", { "aria-labelledby": "review-title", onclose: () => dialog.remove() });
  const close = element("button", { type: "button", class: "close", onclick: () => dialog.close() }, "Close");
  function show(title: Child, ...body: Child[]) {
    const heading = element("h2", { id: "review-title", tabindex: "-1" }, title);
    fill(dialog, element("header", {}, heading, close), body);
    if (!dialog.open) document.body.appendChild(dialog).showModal();
    // Never on a button, where a stray Enter would sign.
    heading.focus();
  }

  show("Loading…");
  const call = await get<CallReview>("call", ids).catch((error: Error) => error);
  if (!dialog.open) return;
  if (call instanceof Error) return show("This call cannot be shown", element("p", { class: "problem" }, call.message));

  const problem = element("p", { class: "problem", role: "alert" });
  const { fields, buttons } = answerControls(call, session);
  const form = element("form", { onsubmit }, fields, problem, element("div", { class: "buttons" }, buttons));
  const seen = { ...ids, digest: call.actionDigest, attempt: call.need?.kind === "unknown" && call.need.attempt };

  async function onsubmit(event: Event) {
    event.preventDefault();
    const button = (event as SubmitEvent).submitter as HTMLButtonElement;
    const { reason, status, result } = Object.fromEntries(new FormData(form));
    fill(problem);
    form.inert = true;
    try {
      const { message } = await post(button.value, {
        ...seen,
        reason,
        status,
        result: status === "applied" ? result : "",
      });
      dialog.close();
      onAnswered(message);
    } catch (error) {
      form.inert = false;
      fill(problem, (error as Error).message);
      button.focus();
    }
  }

  // Enter in a field would press the first button, whatever that does.
  form.prepend(element("button", { disabled: true, hidden: true }));
  show([call.tool, " ", badge(call.status)], describe(call), form);
}

function describe(call: CallReview): Child {
  const { request } = call;
  const json = (title: string, value: unknown) =>
    value !== undefined && [element("h3", {}, title), element("pre", {}, JSON.stringify(value, null, 2))];
  return [
    call.voided && element("p", { class: "warning" }, `A worker voided the last approval. ${call.voided}`),
    json("Arguments", call.args),
    json("Result", call.result),
    facts({
      Tenant: call.tenant,
      Run: code(call.runId),
      Call: code(call.toolCallId),
      Tool: `version ${call.toolVersion}, ${call.effect}`,
      "Asked by": call.principal,
      "Policy says": request?.reason,
      Approvers: request?.approvers?.join(", "),
      Expires: request && [liveTime(request.expiresAt), `, ${dateAndTime(request.expiresAt)}`],
      "Last error": call.error?.message,
      "Idempotency key": !request && code(call.idempotencyKey),
      Digest: code(call.actionDigest),
    }),
  ];
}
