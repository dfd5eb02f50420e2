import { MAX_NOTE_LENGTH, noteProblem } from "@onceward-dev/operator/text";
import type { CallView, SessionView } from "../../server/views.ts";
import { useShell } from "../parts/shell.ts";
import { type Action, cancellationOf, type Draft } from "./answer.ts";
import { editOf } from "./edit.ts";
import { EditFields } from "./edit-fields.tsx";
import { ResolutionFields } from "./resolution-fields.tsx";
import { TextField } from "./text-field.tsx";

interface Props {
  call: CallView;
  draft: Draft;
  problem: string | undefined;
  onChange(change: Partial<Draft>): void;
  onChoose(action: Action): void;
}

/** The fields and buttons with which this person can answer for a call. Each button only leads to a confirmation. */
export function AnswerForm({ call, draft, problem, onChange, onChoose }: Props) {
  const { session } = useShell();
  const { need, request } = call;
  const mayResolve = session.roles.includes("resolve");
  const doubt = mayResolve && need && "attempt" in need ? need : undefined;
  const cancellation = mayResolve ? cancellationOf(call) : undefined;
  const obstacle = request && obstacleToSigning(call, session);
  const maySign = request !== undefined && obstacle === undefined;
  const isEdited = Object.keys(editOf(draft.edits, call).values).length > 0;
  const hasSigned = maySign && !isEdited && !!request.filledBy?.includes(session.actor);
  const button = (action: Action, name: string, look?: string) => (
    <button type="button" class={look} onClick={() => onChoose(action)}>
      {name}
    </button>
  );

  return (
    <div class="answer">
      {obstacle && <p class="warning">{obstacle}</p>}
      {doubt && <ResolutionFields {...{ doubt, draft, onChange }} />}
      {maySign && <EditFields call={call} edits={draft.edits} onChange={(edits) => onChange({ edits })} />}
      {hasSigned && <p class="lead">You have approved these arguments. You can still deny the call.</p>}
      {(doubt || cancellation || maySign) && (
        <TextField
          label="Note for the record (optional)"
          hint={`Up to ${MAX_NOTE_LENGTH.toLocaleString("en")} characters.`}
          value={draft.note}
          problem={noteProblem(draft.note.trim())}
          onInput={(note) => onChange({ note })}
        />
      )}
      {maySign && session.key === "unchecked" && (
        <p class="lead">Workers must know the key that signs for {session.actor}, or they void the approval.</p>
      )}
      <p class="problem" role="alert">
        {problem}
      </p>
      <div class="buttons">
        {cancellation && button("cancel", `${cancellation.name}…`, "quiet risky")}
        {doubt && button("resolve", "Resolve…", "primary")}
        {maySign && button("deny", "Deny…")}
        {maySign && !hasSigned && button("approve", isEdited ? "Approve with your edit…" : "Approve…", "primary")}
      </div>
    </div>
  );
}

function obstacleToSigning({ objection }: CallView, { key, actor, roles }: SessionView): string | undefined {
  if (!roles.includes("approve")) return `${actor} may not approve or deny calls.`;
  if (key === "none") return "This console has no key, so it cannot approve or deny. The command takes one as --key.";
  return objection && `You cannot decide this: ${objection}.`;
}
