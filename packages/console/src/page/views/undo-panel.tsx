import type { RunRef } from "@onceward/core";
import type { UndoSummary } from "@onceward-dev/operator";
import { undoWords } from "@onceward-dev/operator/text";
import { Badge } from "../parts/layout.tsx";
import { CallLink } from "../parts/links.tsx";
import { Timestamp } from "../parts/time.tsx";

const CALLS_LISTED = 50;

/** The run's latest undo request, and what it has done about each call. */
export function UndoPanel({ undo, run }: { undo: UndoSummary; run: RunRef }) {
  const { id, actor, requestedAt, status, calls } = undo;
  return (
    <section class="undo">
      <h2>
        Undo <code>{id}</code> <Badge word={status} />
      </h2>
      <p class="lead">
        Asked for by {actor} on <Timestamp at={requestedAt} />. {undoWords(status)}
      </p>
      <ol class="card items results runs">
        {calls.slice(0, CALLS_LISTED).map(({ toolCallId, tool, status, reason }) => (
          <li key={toolCallId}>
            <div>
              <CallLink call={{ ...run, toolCallId }}>
                {tool} <code>{toolCallId}</code>
              </CallLink>
              {reason && <p class="lead">{reason}</p>}
            </div>
            <Badge word={status} />
          </li>
        ))}
      </ol>
      {calls.length > CALLS_LISTED && <p class="lead">And {(calls.length - CALLS_LISTED).toLocaleString()} more.</p>}
    </section>
  );
}
