import type { CallView } from "../../server/views.ts";
import { Standing } from "../parts/standing.tsx";
import { keyOfMoment, Story } from "../parts/story.tsx";
import { JsonBlock } from "./call-facts.tsx";
import { Difference } from "./difference.tsx";

interface Props {
  before: CallView;
  after: CallView;
  /** Why this person's own answer did not go through, if they sent one. */
  refusal: string | undefined;
  onReview(): void;
}

/** What happened to a call while its dialog was open. */
export function Changes({ before, after, refusal, onReview }: Props) {
  const seen = new Set(before.moments.map(keyOfMoment));
  return (
    <>
      <div role="alert">
        <p class="warning">
          <strong>This call has changed since you opened it.</strong> What follows was recorded first, and stands.
        </p>
        {refusal && <p class="problem">{refusal}</p>}
      </div>
      <Story moments={after.moments.filter((moment) => !seen.has(keyOfMoment(moment)))} tenant={after.tenant} />
      <Difference title="The new arguments" before={before.args} after={after.args} />
      <JsonBlock title="Result" value={after.result} />
      <Standing call={after} tenant={after.tenant} />
      <div class="buttons">
        <button type="button" class="primary" onClick={onReview}>
          Review it again
        </button>
      </div>
    </>
  );
}
