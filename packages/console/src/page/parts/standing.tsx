import type { CallTimeline } from "@onceward-dev/operator";
import { standingOf } from "@onceward-dev/operator/text";
import { CallLink } from "./links.tsx";

type Call = Pick<CallTimeline, "status" | "need" | "duplicateOf" | "appliedTwice" | "undone" | "expired">;

/** Where a call stands in words, with a link to the call that answered it or holds it up. */
export function Standing({ call, tenant }: { call: Call; tenant: string }) {
  const { need, duplicateOf } = call;
  const other = need?.kind === "key-held" ? need.holder : duplicateOf;
  return (
    <p class="standing">
      {standingOf(call)}{" "}
      {other && (
        <>
          See <CallLink call={{ tenant, ...other }} />.
        </>
      )}
    </p>
  );
}
