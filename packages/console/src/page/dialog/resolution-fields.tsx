import type { InboxItem } from "@onceward-dev/operator";
import { serverNow } from "../data/api.ts";
import { dateAndTime, inputTime } from "../parts/time.tsx";
import { type Draft, resultProblem } from "./answer.ts";
import { TextField } from "./text-field.tsx";

export type Doubt = Extract<InboxItem, { attempt: number }>;

interface Props {
  doubt: Doubt;
  draft: Draft;
  onChange(change: Partial<Draft>): void;
}

/** What follows from each answer. */
export function meaningsOf(doubt: Doubt): Record<NonNullable<Draft["status"]>, string> {
  const mayRetry = doubt.kind !== "unknown" || !doubt.retryForbidden;
  return {
    applied: "The call has succeeded, and never runs again.",
    "not-applied": mayRetry
      ? "The call may run again. If you are wrong, its effect is repeated."
      : "The call ends with no effect. A retry is forbidden, so it does not run again.",
    abandoned: "The call is abandoned and never runs again. The run goes on.",
  };
}

export function ResolutionFields({ doubt, draft, onChange }: Props) {
  const meanings = meaningsOf(doubt);
  const choice = (status: keyof typeof meanings, title: string) => (
    <label class="choice">
      <input type="radio" name="status" checked={draft.status === status} onChange={() => onChange({ status })} />
      <span>
        <strong>{title}</strong> <span class="lead">{meanings[status]}</span>
      </span>
    </label>
  );
  return (
    <>
      <fieldset>
        <legend>What does the provider say about attempt {doubt.attempt}?</legend>
        {choice("applied", "It was applied")}
        {doubt.kind === "unknown" && !doubt.disputed && choice("not-applied", "It was not applied")}
        {choice("abandoned", "Nobody can tell")}
      </fieldset>
      {draft.status === "applied" && (
        <TextField
          label="The result for the agent, as JSON (optional)"
          hint='As in {"id": "re_1"}. Put a number of more than 15 digits in double quotes.'
          value={draft.result}
          problem={resultProblem(draft)}
          onInput={(result) => onChange({ result })}
        />
      )}
      {draft.status === "not-applied" && <LookupTime {...{ doubt, draft, onChange }} />}
    </>
  );
}

/** Never filled in by itself: the time of a press says nothing of when the provider was asked. */
function LookupTime({ doubt, draft, onChange }: Props) {
  return (
    <div>
      <label for="looked-up-at">When did you begin the lookup?</label>
      <div class="lookup">
        <input
          id="looked-up-at"
          type="datetime-local"
          step={1}
          value={draft.lookedUpAt}
          aria-describedby="settles-at"
          onInput={(event) => onChange({ lookedUpAt: event.currentTarget.value })}
        />
        <button type="button" onClick={() => onChange({ lookedUpAt: inputTime(serverNow()) })}>
          I looked just now
        </button>
      </div>
      <p id="settles-at" class="hint">
        Only a lookup begun after {dateAndTime(doubt.settlesAt)} counts.
      </p>
    </div>
  );
}
