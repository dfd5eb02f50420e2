import type { Approver, Outcome, Trajectory } from "@onceward/core";

type Refusal = Exclude<Outcome, { status: "succeeded" | "unrecorded" }>;

/** What the model, and the person behind it, is told about a call that gave no result. */
export function adviceFor(outcome: Refusal, { tenant }: Trajectory, storeFlags: readonly string[]): string {
  const command = (...words: string[]) =>
    `  ${["onceward", ...words, "--tenant", tenant, ...storeFlags].map(quoted).join(" ")}`;
  const storeHint = storeFlags.includes("--store") ? [] : ["Give the store's address with --store or ONCEWARD_STORE."];

  switch (outcome.status) {
    case "blocked": {
      const isOwn = outcome.blockedBy.some(({ toolCallId }) => toolCallId === outcome.toolCallId);
      const resolve = (status: string) =>
        outcome.blockedBy.map(({ runId, toolCallId, attempt }) =>
          command("resolve", runId, toolCallId, "--attempt", String(attempt), "--status", status),
        );
      return [
        isOwn
          ? "Onceward does not know whether this call took effect, and will not repeat it."
          : "Onceward did not run this call, because it does not know whether an earlier one took effect.",
        ...(outcome.error ? [outcome.error.message] : []),
        "Writes to this server are blocked; reads still work. Do not retry or work around this: ask a person to check.",
        "To see the call, they run:",
        command("pending"),
        "If it took effect:",
        ...resolve("applied"),
        "If it did not (or with --status abandoned, if nobody can tell):",
        ...resolve("not-applied"),
        ...storeHint,
      ].join("\n");
    }
    case "awaiting-approval": {
      const { runId, toolCallId, approvers, quorum, filledBy, reason, expiresAt } = outcome.request;
      const lacking = (quorum ?? (approvers ? [approvers] : [])).filter((_list, index) => !filledBy?.[index]);
      const from = lacking.map((list) => list.map(nameOf).join(" or ")).join(", and from ");
      const [group] = lacking.flat().flatMap((approver) => (typeof approver === "string" ? [] : approver.group));
      const approve = (...more: string[]) => command("approve", runId, toolCallId, "--key", "KEY_FILE", ...more);
      return [
        `Onceward has not run this call: it needs approval${from && ` from ${from}`}.`,
        ...(reason ? [reason] : []),
        `Before ${new Date(expiresAt).toISOString()}, an approver runs this, with the path of their private key:`,
        approve(),
        ...(group
          ? [
              "For a member of a group, the issuer signs:",
              approve("--as-issuer", "ISSUER", "--actor", "NAME", "--group", group),
            ]
          : []),
        ...storeHint,
        "After that, make the same call again, with the same arguments.",
      ].join("\n");
    }
    case "failed":
      return `Onceward could not complete this call. ${outcome.error.message}`;
    case "abandoned":
      return "Onceward will not repeat this call: it was interrupted, and nobody could tell whether it took effect.";
    case "in-progress":
      return "Onceward is waiting for a write that another process is running. Make the same call again later.";
    case "denied":
      return `Onceward denied this call. ${outcome.reason}${outcome.retryable ? " It may be asked again." : ""}`;
    default:
      return `Onceward did not run this call. ${outcome.reason}`;
  }
}

const nameOf = (approver: Approver) => (typeof approver === "string" ? approver : `a member of ${approver.group}`);

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
