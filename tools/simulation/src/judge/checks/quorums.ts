import type { Check } from "../check.ts";
import type { Ledger, Ruling } from "../ledger.ts";
import { attemptOf } from "../log.ts";

/** Who is really in which group. */
export const DIRECTORY: Record<string, string[]> = { ann: ["finance"], bob: ["finance"], eve: [] };

/** No honest approver asks for these. */
export const FORGED_CENTS = 66;
export const OTHER_ORDER = "Z";

/** A start has one real person for each list, and runs only arguments that an approver might give it. */
export const quorums = (ledger: Ledger): Check => ({
  node: ({ line, call }) => line.kind === "EDIT" && call?.attempts[0] && ["G6", "was edited after a start"],

  invocation(invocation) {
    const { host, args, context } = invocation;
    if (args.cents === FORGED_CENTS) return ["G6", "with an edit that nobody signed"];
    if (args.order === OTHER_ORDER) return ["G6", "with an edit of an argument that is not editable"];
    const ruling = ledger.rulings.get(attemptOf(ledger, invocation)?.evaluation ?? "");
    if (ruling?.decision !== "require-approval" || !ruling.approvers) return undefined;

    ledger.count("quorums", `starts with ${ruling.approvers.length} lists`);
    const signers = ledger.approvals
      .filter((given) => given.toolCallId === context.toolCallId && given.actionDigest === ruling.actionDigest)
      .filter(({ proof }) =>
        ledger.verifications.some((check) => check.host === host && check.proof === proof && check.at >= ruling.at),
      )
      .map(({ actor = "" }) => actor);
    return (
      !canFill(ruling.approvers, new Set(signers)) && ["G6", `with only these verified signers: ${signers.join(", ")}`]
    );
  },
});

/** Tries every seating. */
function canFill([list, ...rest]: NonNullable<Ruling["approvers"]>, signers: Set<string>): boolean {
  const isOn = (actor: string) =>
    list?.some((each) => each === actor || DIRECTORY[actor]?.includes(Object(each).group));
  return (
    !list ||
    [...signers].some((actor) => isOn(actor) && canFill(rest, new Set([...signers].filter((other) => other !== actor))))
  );
}
