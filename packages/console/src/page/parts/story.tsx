import type { Moment } from "@onceward-dev/operator";
import { CallLink } from "./links.tsx";
import { Timestamp } from "./time.tsx";

export const keyOfMoment = ({ at, kind, text }: Moment) => `${at} ${kind} ${text}`;

/** What happened to a call, in order. */
export function Story({ moments, tenant }: { moments: Moment[]; tenant: string }) {
  return (
    <ol class="story">
      {moments.map((moment) => {
        const { at, kind, text, note, other } = moment;
        return (
          <li key={keyOfMoment(moment)} class={kind === "SILENT" || kind === "UNKNOWN" ? "alarming" : undefined}>
            <Timestamp at={at} />
            <span>
              {other ? <CallLink call={{ tenant, ...other }}>{text}</CallLink> : text}
              {note && <q>{note}</q>}
            </span>
          </li>
        );
      })}
    </ol>
  );
}
