import { OncewardError } from "../errors/onceward-error.ts";
import type { Approver, Quorum } from "../format/node.ts";

/** Someone who signs, with the groups that the authenticator returned for them. */
export interface Signer {
  readonly actor: string;
  readonly memberOf?: readonly string[] | undefined;
}

/** Whose approval policy asks for. With neither, anyone's will do. */
export interface ApproverTerms {
  readonly approvers?: readonly string[] | undefined;
  readonly quorum?: Quorum | undefined;
}

const listsOf = ({ quorum, approvers }: ApproverTerms) => quorum ?? (approvers && [approvers]);

function isOn(list: readonly Approver[], { actor, memberOf }: Signer): boolean {
  return list.some((approver) =>
    typeof approver === "string" ? approver === actor : memberOf?.includes(approver.group),
  );
}

export function isApprover(terms: ApproverTerms, signer: Signer): boolean {
  return listsOf(terms)?.some((list) => isOn(list, signer)) ?? true;
}

/**
 * Whether this person's decision counts on a request.
 *
 * @example
 * const maySign = mayDecide(request, { actor: user.email, groups: user.groups });
 */
export function mayDecide(
  terms: ApproverTerms,
  person: { actor: string; groups?: readonly string[] | undefined },
): boolean {
  if (!terms || !person)
    throw new OncewardError("invalid-request", "Pass mayDecide a request, and then { actor, groups }.");
  return isApprover(terms, { actor: person.actor, memberOf: person.groups });
}

/** For each list, who fills it. A signer moves to another list to make room, so the order of signing does not matter. */
export function fillLists(lists: Quorum, signers: readonly Signer[]): (string | null)[] {
  const filledBy: (Signer | undefined)[] = lists.map(() => undefined);

  function seat(signer: Signer, tried: Set<number>): boolean {
    return lists.some((list, index) => {
      if (tried.has(index) || !isOn(list, signer)) return false;
      tried.add(index);
      const seated = filledBy[index];
      if (seated && !seat(seated, tried)) return false;
      filledBy[index] = signer;
      return true;
    });
  }
  for (const signer of signers) seat(signer, new Set());
  return filledBy.map((signer) => signer?.actor ?? null);
}

export function isSatisfied(terms: ApproverTerms, signers: readonly Signer[]): boolean {
  const lists = listsOf(terms);
  return lists ? !fillLists(lists, signers).includes(null) : signers.length > 0;
}

export function namesGroup({ quorum }: ApproverTerms, group: string): boolean {
  return (
    quorum?.some((list) => list.some((approver) => typeof approver !== "string" && approver.group === group)) ?? false
  );
}

export function describeApprovers(terms: ApproverTerms): string {
  const names = listsOf(terms)
    ?.flat()
    .map((approver) => (typeof approver === "string" ? approver : `the group ${approver.group}`));
  return [...new Set(names)].join(", ");
}
