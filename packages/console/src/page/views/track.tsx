import type { CallTimeline, Moment, Span } from "@onceward-dev/operator";
import { duration, visible } from "@onceward-dev/operator/text";
import { keyOfMoment } from "../parts/story.tsx";
import { LiveTime } from "../parts/time.tsx";

/** A time's place from 0 to 100. No time is the present. */
export type Placing = (at: number | undefined) => number;

const PHASES = {
  running: "Attempt",
  approval: "Awaiting approval",
  waiting: "Waiting to start",
  unknown: "Outcome unknown",
};
const MARKS = {
  success: "Result",
  crash: "Crash",
  person: "Decision",
  duplicate: "Duplicate stopped",
  stop: "No effect",
};

const MARK_OF_KIND: Partial<Record<Moment["kind"], keyof typeof MARKS>> = {
  RESULT: "success",
  OBSERVATION: "success",
  SILENT: "crash",
  APPROVAL: "person",
  SIGNATURE: "person",
  RESOLUTION: "person",
  CANCELLATION: "person",
  DUPLICATE: "duplicate",
  KEY_REPLAY: "duplicate",
};

export function markOf({ kind, begins }: Moment): keyof typeof MARKS | undefined {
  return MARK_OF_KIND[kind] ?? (begins === "ended" ? "stop" : undefined);
}

/** A wait this short is only the journal being written. */
export function drawnSpans({ spans }: CallTimeline): Span[] {
  return spans.filter(({ phase, from, to }) => phase !== "waiting" || to === undefined || to - from >= 50);
}

/** One call, drawn. Its list of moments says the same in words. */
export function Track({ call, place }: { call: CallTimeline; place: Placing }) {
  return (
    <span class="track" aria-hidden="true">
      {drawnSpans(call).map(({ phase, from, to, attempt }) => {
        const isNumbered = phase === "running" && call.attempts.length > 1;
        return (
          <span
            key={`${phase} ${from} ${attempt}`}
            class={`bar ${phase}${to === undefined ? " live" : ""}`}
            title={PHASES[phase]}
            style={{ left: `${place(from)}%`, width: `${Math.max(0, place(to) - place(from))}%` }}
          >
            {isNumbered && <b>#{attempt}</b>}
            <span>
              {isNumbered && " · "}
              {to === undefined ? <LiveTime at={from} form="length" /> : duration(to - from)}
            </span>
          </span>
        );
      })}
      {call.moments.filter(markOf).map((moment) => (
        <span
          key={keyOfMoment(moment)}
          class={`mark ${markOf(moment)}`}
          title={visible(moment.text)}
          style={{ left: `${place(moment.at)}%` }}
        />
      ))}
    </span>
  );
}

export function Legend() {
  const keys = (shape: string, names: Record<string, string>) =>
    Object.entries(names).map(([name, text]) => (
      <li key={name}>
        <span class={`${shape} ${name}`} />
        {text}
      </li>
    ));
  return (
    <ul class="legend" aria-hidden="true">
      {keys("bar", PHASES)}
      {keys("mark", MARKS)}
    </ul>
  );
}
