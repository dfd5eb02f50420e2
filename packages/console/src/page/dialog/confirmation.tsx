import type { CallView } from "../../server/views.ts";
import { Facts } from "../parts/layout.tsx";
import { useShell } from "../parts/shell.ts";
import { dateAndTime } from "../parts/time.tsx";
import { type Action, cancellationOf, type Draft } from "./answer.ts";
import { JsonBlock } from "./call-facts.tsx";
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
  return (
    <>
      <h3 class="question">{name}?</h3>
      <p>{effect} You cannot take this back.</p>
      <JsonBlock title="Arguments" value={call.args} />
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

function wordsFor(action: Action, call: CallView, { status = "abandoned" }: Draft): { name: string; effect: string } {
  switch (action) {
    case "approve":
      return { name: "Approve", effect: "The call may then run with exactly these arguments." };
    case "deny":
      return { name: "Deny", effect: "The call never runs." };
    case "resolve":
      return { name: `Resolve as ${status.replace("-", " ")}`, effect: meaningsOf(call.need as Doubt)[status] };
    case "cancel":
      return cancellationOf(call) ?? { name: "Cancel", effect: "" };
  }
}
