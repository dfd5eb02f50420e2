import type { ApprovalRequest } from "@onceward/core";
import { anyOf, tallyOf } from "@onceward-dev/operator/text";
import { Badge } from "../parts/layout.tsx";

/** Who has signed, and who may still sign. */
export function Quorum({ request }: { request: ApprovalRequest }) {
  const { quorum, filledBy = [] } = request;
  if (!quorum) return null;
  const places = quorum.map((list, place) => ({ place, names: anyOf(list), signer: filledBy[place] }));
  return (
    <>
      <h3>{tallyOf(request) ?? "Who may sign"}</h3>
      <ol class="quorum">
        {places.map(({ place, names, signer }) => (
          <li key={place}>
            <span>{signer && signer !== names ? `${signer}, as ${names}` : names}</span>
            <Badge word={signer ? "signed" : "needed"} />
          </li>
        ))}
      </ol>
    </>
  );
}
