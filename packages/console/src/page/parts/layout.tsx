import type { ComponentChildren } from "preact";

const TONES: Record<string, string> = {
  blocked: "danger",
  unknown: "danger",
  disputed: "danger",
  unreadable: "danger",
  stalled: "danger",
  "held up": "danger",
  "awaiting approval": "waiting",
  expired: "waiting",
  running: "active",
  approved: "active",
  succeeded: "good",
  stopped: "danger",
  "undo stopped": "danger",
  "to be undone": "waiting",
  undoing: "waiting",
  signed: "good",
  needed: "waiting",
  "applied twice": "danger",
};

export function Badge({ word }: { word: string }) {
  return <span class={`badge ${TONES[word] ?? ""}`}>{word}</span>;
}

export function Heading({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="heading">
      <h1 tabIndex={-1}>{title}</h1>
      {children}
    </div>
  );
}

export function EmptyState({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="card empty">
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

/** The labels that have a value. */
export function Facts({ values }: { values: Record<string, ComponentChildren> }) {
  return (
    <dl>
      {Object.entries(values).map(
        ([label, value]) =>
          !!value && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** A line of small facts, without those that are missing. */
export function Meta({ parts }: { parts: Record<string, ComponentChildren> }) {
  return <p class="meta">{Object.entries(parts).map(([key, part]) => !!part && <span key={key}>{part}</span>)}</p>;
}

/** Shows the rows that a steady list holds back. Its room is always kept, so it moves nothing by appearing. */
export function ShowLatest({ list }: { list: { added: number; isHeld: boolean; showLatest(): void } }) {
  return (
    <span class="latest" aria-live="polite">
      {list.isHeld && (
        <button type="button" class="primary" onClick={list.showLatest}>
          {list.added > 0 ? `Show ${list.added.toLocaleString()} new` : "Update the list"}
        </button>
      )}
    </span>
  );
}
