import { callStatusWord } from "@onceward-dev/operator/text";
import { useState } from "preact/hooks";
import type { RunCall, RunView } from "../../server/views.ts";
import { type CallAddress, callAddress } from "../data/navigation.ts";
import { CallButton } from "../parts/call-button.tsx";
import { CallName } from "../parts/call-name.tsx";
import { Badge } from "../parts/layout.tsx";
import { Standing } from "../parts/standing.tsx";
import { Story } from "../parts/story.tsx";
import { dateAndTime } from "../parts/time.tsx";
import { timeAxis } from "./time-axis.ts";
import { drawnSpans, Legend, markOf, type Placing, Track } from "./track.tsx";

/** The rows that this person opened or closed, so that Back finds them so. */
const toggled = new Map<string, boolean>();

export function Timeline({ view }: { view: RunView }) {
  const { tenant, runId, calls } = view;
  const spans = calls.flatMap(drawnSpans);
  const marked = calls.flatMap(({ moments }) => moments.filter(markOf).map(({ at }) => at));
  const times = [...spans.flatMap(({ from, to }) => [from, to ?? from]), ...marked].sort(
    (first, second) => first - second,
  );
  const reachesPresent = spans.some(({ to }) => to === undefined);
  const place = timeAxis(times, reachesPresent);
  return (
    <>
      <div class="card timeline">
        <div class="axis">
          <span>{dateAndTime(times[0] ?? calls[0]?.sealedAt ?? 0)}</span>
          <span>long gaps are drawn short</span>
          <span>{reachesPresent ? "now" : dateAndTime(times.at(-1) ?? 0)}</span>
        </div>
        {calls.map((call) => (
          <CallRow key={call.toolCallId} call={{ ...call, tenant, runId }} place={place} />
        ))}
      </div>
      <Legend />
    </>
  );
}

function CallRow({ call, place }: { call: RunCall & CallAddress; place: Placing }) {
  const { need, tenant } = call;
  const key = callAddress(call);
  const needsWords = !!(need ?? call.duplicateOf ?? call.expired ?? call.appliedTwice ?? call.undone);
  // Decided once: a row that opened or closed by itself would move all those below it.
  const [isOpen, setOpen] = useState(toggled.get(key) ?? needsWords);
  function onToggle(event: Event) {
    const { open } = event.currentTarget as HTMLDetailsElement;
    if (open !== isOpen) toggled.set(key, open);
    setOpen(open);
  }
  return (
    <details open={isOpen} onToggle={onToggle}>
      <summary>
        <span class="name">
          <CallName {...call}>
            <code>{call.toolCallId}</code>
          </CallName>
        </span>
        <Track call={call} place={place} />
        <Badge word={callStatusWord(call)} />
      </summary>
      <div class="detail">
        <CallButton call={call} need={need} />
        <div>
          <Story moments={call.moments} tenant={tenant} />
          {needsWords && <Standing call={call} tenant={tenant} />}
        </div>
      </div>
    </details>
  );
}
