import type { ApprovalRequest, Approver } from "@onceward/core";

type Terms = Pick<ApprovalRequest, "approvers" | "quorum" | "filledBy">;

/** As in "ann or someone in finance". */
export function anyOf(list: readonly Approver[]): string {
  return list
    .map((approver) => (typeof approver === "string" ? approver : `someone in ${approver.group}`))
    .join(" or ");
}

export function allOf(lists: readonly (readonly Approver[])[]): string {
  return lists.map(anyOf).join(", and ");
}

/** Whose approval a request asks for, if policy named anyone. */
export function approversOf({ approvers, quorum }: Terms): string | undefined {
  return quorum ? allOf(quorum) : approvers?.join(", ");
}

/** As in "1 of 2 approvals". Nothing, for a request that one person settles. */
export function tallyOf({ filledBy = [] }: Terms): string | undefined {
  const signed = filledBy.filter((actor) => actor !== null).length;
  return filledBy.length > 1 ? `${signed} of ${filledBy.length} approvals` : undefined;
}

/** Who has signed, and who is still needed. */
export function progressOf(terms: Terms): string | undefined {
  const { quorum = [], filledBy = [] } = terms;
  const tally = tallyOf(terms);
  const signers = filledBy.filter((actor) => actor !== null).join(", ");
  const open = allOf(quorum.filter((_, index) => !filledBy[index]));
  return tally && `${tally}${signers && ` (${signers})`}${open && `; still needs ${open}`}`;
}
