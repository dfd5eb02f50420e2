import { OncewardError } from "@onceward/core";
import { aftermathOf, requestToSign, reviewCall, signAndSubmit } from "@onceward-dev/operator";
import type { Command } from "commander";
import { ExitCode } from "../exit-code.ts";
import { actorOption } from "../keys/actor.ts";
import { approversOption } from "../keys/approvers.ts";
import { keyOption, loadSigner, type Signer, type SignerOptions } from "../keys/signer.ts";
import { type StoreOptions, storeCommand } from "../store/store-options.ts";
import { inRun } from "../store/with-context.ts";
import { confirm } from "../terminal/confirm.ts";
import { describeCall } from "../terminal/describe-call.ts";
import { noteOption } from "../terminal/note-option.ts";
import { hexHash } from "../terminal/option-values.ts";
import { type JsonOption, jsonOption, printJson, remark, safe } from "../terminal/print.ts";

type Decision = "approve" | "deny";
type Options = StoreOptions & SignerOptions & JsonOption & { digest?: string; yes?: boolean; reason?: string };

const WORDS = { approve: { ask: "Approve", done: "Approved" }, deny: { ask: "Deny", done: "Denied" } };

export const approveCommand = () => decisionCommand("approve");
export const denyCommand = () => decisionCommand("deny");

function decisionCommand(decision: Decision): Command {
  return storeCommand(decision)
    .description(`show the exact action, confirm, and sign a decision to ${decision} it`)
    .argument("<run>", "the run's id")
    .argument("<call>", "the call's id")
    .addOption(keyOption().makeOptionMandatory())
    .addOption(actorOption("the key file's name"))
    .addOption(approversOption())
    .addOption(noteOption())
    .option("--digest <hash>", "sign without asking, if this is still the call's digest", hexHash)
    .option("--yes", "sign without asking, whatever the digest")
    .addOption(jsonOption())
    .action(async (runId: string, callId: string, options: Options) =>
      decide(decision, { runId, callId }, await loadSigner(options), options),
    );
}

function decide(decision: Decision, ids: { runId: string; callId: string }, signer: Signer, options: Options) {
  const { actor, authenticator } = signer;
  const { digest, yes, reason, json } = options;
  return inRun(
    options,
    ids.runId,
    async (run) => {
      const review = await reviewCall(run, ids.callId);
      const request = requestToSign(review, actor, digest);
      // Beside the question, where redirecting the answer cannot hide it.
      console.error(`${describeCall(review)}\n`);
      if (digest === undefined && !yes && !(await ask(safe`${WORDS[decision].ask} ${request.tool} as ${actor}?`))) {
        remark("Nothing was signed.");
        process.exitCode = ExitCode.refused;
        return;
      }

      const receipt = await signAndSubmit(run, request, signer, { decision, reason });
      if (json) printJson(receipt);
      else console.log(safe`${WORDS[decision].done} by ${actor}. ${await aftermathOf(run, receipt)}`);
      if (decision === "approve" && !signer.isKnown) {
        remark(`A worker that lacks this key for ${actor} will void the approval. --approvers checks that first.`);
      }
    },
    authenticator,
  );
}

function ask(question: string): Promise<boolean> {
  if (process.stdin.isTTY && process.stderr.isTTY) return confirm(question);
  const advice = "Review the action, and run this again with --digest and its digest";
  throw new OncewardError("invalid-request", `Nothing was signed, as there is no terminal to confirm on. ${advice}.`);
}
