import type { CallView } from "../../server/views.ts";
import { OverBudget } from "../parts/budget.tsx";
import { Facts } from "../parts/layout.tsx";
import { useShell } from "../parts/shell.ts";
import { dateAndTime } from "../parts/time.tsx";
import { type Action, cancellationOf, type Draft } from "./answer.ts";
import { JsonBlock } from "./call-facts.tsx";
import { Difference } from "./difference.tsx";
import { editOf } from "./edit.ts";
import { type Doubt, meaningsOf } from "./resolution-fields.tsx";

interface Props {
  action: Action;
  call: CallView;
  draft: Draft;
  isSending: boolean;
  onBack(): void;
  onConfirm(): void;
}

/** The second step of every answer, as none can be taken back. */
export function Confirmation({ action, call, draft, isSending, onBack, onConfirm }: Props) {
  const { actor } = useShell().session;
  const { name, effect } = wordsFor(action, call, draft);
  const { status } = action === "resolve" ? draft : { status: undefined };
  const args = action === "approve" ? editOf(draft.edits, call).args : call.args;
  return (
    <>
      <h3 class="question">{name}?</h3>
      <p>{effect} You cannot take this back.</p>
      {action === "approve" && call.budgets && <OverBudget budgets={call.budgets} tenant={call.tenant} />}
      <Difference title="Your edit" before={call.args} after={args} />
      <JsonBlock title="Arguments" value={args} />
      {status === "applied" && draft.result.trim() && <JsonBlock title="Result" value={JSON.parse(draft.result)} />}
      <Facts
        values={{
          "Recorded as": actor,
          Run: call.runId,
          Result: status === "applied" && !draft.result.trim() && "None. One cannot be added later.",
          "Lookup began": status === "not-applied" && dateAndTime(Date.parse(draft.lookedUpAt)),
          Note: draft.note.trim() && <pre class="note">{draft.note.trim()}</pre>,
        }}
      />
      <div class="buttons">
        <button type="button" disabled={isSending} onClick={onBack}>
          Go back
        </button>
        <button
          type="button"
          class={action === "approve" || action === "resolve" ? "primary" : "primary risky"}
          disabled={isSending}
          onClick={onConfirm}
        >
          {isSending ? "Sending…" : `Yes, ${name.toLowerCase()}`}
        </button>
      </div>
    </>
  );
}

function wordsFor(
  action: Action,
  call: CallView,
  { status = "abandoned", edits }: Draft,
): { name: string; effect: string } {
  switch (action) {
    case "approve":
      return approvalWords(call, editOf(edits, call).args !== call.args);
    case "deny":
      return { name: "Deny", effect: "The call never runs." };
    case "resolve":
      return { name: `Resolve as ${status.replace("-", " ")}`, effect: meaningsOf(call.need as Doubt)[status] };
    case "cancel":
      return cancellationOf(call) ?? { name: "Cancel", effect: "" };
  }
}

function approvalWords({ request }: CallView, isEdited: boolean): { name: string; effect: string } {
  const isOneOfMany = (request?.quorum?.length ?? 1) > 1;
  const reset = isEdited && isOneOfMany ? " Approvals of the old arguments no longer count." : "";
  return {
    name: `Approve${isEdited ? " with your edit" : ""}${request?.overBudget ? " over budget" : ""}`,
    effect: `${isOneOfMany ? "Once it has all its approvals, the call may" : "The call may then"} run with exactly these arguments.${reset}`,
  };
}
