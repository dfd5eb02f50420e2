import type { CallReview } from "@onceward-dev/operator";
import type { Session } from "../view-routes.ts";
import { dateAndTime } from "./clock.ts";
import { type Child, element } from "./element.ts";
import { code } from "./parts.ts";

/** A button whose value names the route that its form goes to. */
const submit = (route: string, text: string, attributes = {}) =>
  element("button", { value: route, ...attributes }, text);
const warning = (...text: Child[]) => element("p", { class: "warning" }, text);
const textField = (name: string, label: string, placeholder?: string) =>
  element("label", { class: name }, label, element("textarea", { name, placeholder, rows: "1", spellcheck: "false" }));

/** The fields and buttons with which a person can answer for this call, if any. */
export function answerControls(call: CallReview, session: Session): { fields: Child; buttons: Child } {
  const note = textField("reason", "Note for the record (optional)");
  if (call.need?.kind === "unknown") {
    const cancel = call.status === "unknown" && submit("cancel", "Forbid a retry", { formnovalidate: true });
    return {
      fields: [resolutionFields(call.need), note],
      buttons: [cancel, submit("resolve", "Resolve", { class: "primary" })],
    };
  }
  if (!["unstarted", "awaiting-approval", "approved", "running"].includes(call.status))
    return { fields: [], buttons: [] };

  const cancel = submit("cancel", call.status === "running" ? "Ask it to stop" : "Cancel this call for good");
  if (!call.request) return { fields: note, buttons: cancel };
  const obstacle = obstacleToSigning(call.request.approvers, session);
  const disabled = obstacle !== undefined;
  const unchecked =
    session.key === "unchecked" && `Workers must know your key as ${session.actor}, or they void the approval.`;
  return {
    fields: [note, obstacle ?? (unchecked && element("p", { class: "lead" }, unchecked))],
    buttons: [
      cancel,
      submit("deny", "Deny", { disabled }),
      submit("approve", `Approve as ${session.actor}`, { class: "primary", disabled }),
    ],
  };
}

function obstacleToSigning(approvers: string[] | undefined, { key, actor }: Session): HTMLElement | undefined {
  if (key === "none") return warning("To approve or deny, start the console with ", code("--key"), ".");
  if (approvers && !approvers.includes(actor)) return warning(`Policy does not take a decision from ${actor}.`);
  return undefined;
}

function resolutionFields({ attempt, settlesAt, disputed }: { attempt: number; settlesAt: number; disputed: boolean }) {
  const choice = (value: string, title: string, meaning: string) =>
    element(
      "label",
      { class: "choice" },
      element("input", { type: "radio", name: "status", value, required: true }),
      element("span", {}, element("strong", {}, title), " ", element("span", { class: "lead" }, meaning)),
    );
  const settled = `The call may run again. Only a lookup begun after ${dateAndTime(settlesAt)} counts.`;
  return [
    disputed && warning("Its result arrived after it was found not applied. Check for a duplicate, and undo it first."),
    element(
      "fieldset",
      {},
      element("legend", {}, `What does the provider say about attempt ${attempt}?`),
      choice("applied", "It was applied", "The call has succeeded, and never runs again."),
      !disputed && choice("not-applied", "It was not applied", settled),
      choice("abandoned", "Nobody can tell", "The call is abandoned and never runs again. The run goes on."),
    ),
    textField("result", "The result for the agent, as JSON (optional)", '{"id": "re_1"}'),
  ];
}
