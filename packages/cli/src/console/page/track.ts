import type { CallTimeline, Moment, Span } from "@onceward-dev/operator";
import { duration, visible } from "@onceward-dev/operator/text";
import { liveTime } from "./clock.ts";
import { element } from "./element.ts";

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
export function track(call: CallTimeline, place: (at: number | undefined) => number): HTMLElement {
  const bars = drawnSpans(call).map(({ phase, from, to, attempt }) => {
    const length = to === undefined ? liveTime(from, "length") : duration(to - from);
    const number = phase === "running" && call.attempts.length > 1 && element("b", {}, `#${attempt}`);
    const look = { class: `bar ${phase}${to === undefined ? " live" : ""}`, title: PHASES[phase] };
    const bar = element("span", look, number, element("span", {}, number && " · ", length));
    bar.style.left = `${place(from)}%`;
    bar.style.width = `${Math.max(0, place(to) - place(from))}%`;
    return bar;
  });
  const marks = call.moments.filter(markOf).map((moment) => {
    const mark = element("span", { class: `mark ${markOf(moment)}`, title: visible(moment.text) });
    mark.style.left = `${place(moment.at)}%`;
    return mark;
  });
  return element("span", { class: "track", "aria-hidden": "true" }, bars, marks);
}

export function legend(): HTMLElement {
  const keys = (shape: string, names: Record<string, string>) =>
    Object.entries(names).map(([name, text]) =>
      element("li", {}, element("span", { class: `${shape} ${name}` }), text),
    );
  return element("ul", { class: "legend", "aria-hidden": "true" }, keys("bar", PHASES), keys("mark", MARKS));
}
