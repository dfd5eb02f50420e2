import { type ApprovalRequest, OncewardError, type Trajectory } from "@onceward/core";
import {
  aftermathOf,
  decisionWord,
  editedArguments,
  requestToSign,
  reviewCall,
  type Signatory,
  signAndSubmit,
} from "@onceward-dev/operator";
import { type Command, Option } from "commander";
import { ExitCode } from "../exit-code.ts";
import { actorOption } from "../keys/actor.ts";
import { approversOption, issuersOption } from "../keys/approvers.ts";
import { keyOption, loadSigner, type Signer, type SignerOptions } from "../keys/signer.ts";
import { type StoreOptions, storeCommand } from "../store/store-options.ts";
import { inRun } from "../store/with-context.ts";
import { confirm } from "../terminal/confirm.ts";
import { describeCall, describeEdit } from "../terminal/describe-call.ts";
import { noteOption } from "../terminal/note-option.ts";
import { hexHash } from "../terminal/option-values.ts";
import { type JsonOption, jsonOption, printJson, remark, safe } from "../terminal/print.ts";

type Decision = "approve" | "deny";

interface Options extends StoreOptions, SignerOptions, JsonOption {
  digest?: string;
  yes?: boolean;
  reason?: string;
  group?: string[];
  edit?: string;
  overBudget?: boolean;
}

export const denyCommand = () => decisionCommand("deny");

export function approveCommand(): Command {
  return decisionCommand("approve")
    .option("--edit <json>", 'approve with new values for arguments that policy made editable, as in {"cents":400}')
    .option("--over-budget", "with --digest or --yes: approve also if the call would exceed a budget");
}

function decisionCommand(decision: Decision): Command {
  const group = new Option("--group <name>", "with --as-issuer: a group that the actor is in; repeatable");
  return storeCommand(decision)
    .description(`show the exact action, confirm, and sign a decision to ${decision} it`)
    .argument("<run>", "the run's id")
    .argument("<call>", "the call's id")
    .addOption(keyOption().makeOptionMandatory())
    .addOption(actorOption("the key file's name"))
    .option("--as-issuer <name>", "--key is this issuer's, and vouches for --actor")
    .addOption(group.argParser((name, earlier: string[] = []) => [...earlier, name]))
    .addOption(approversOption())
    .addOption(issuersOption())
    .addOption(noteOption())
    .option("--digest <hash>", "sign without asking, if this is still the call's digest", hexHash)
    .option("--yes", "sign without asking, whatever the digest")
    .addOption(jsonOption())
    .action(async (runId: string, callId: string, options: Options) => {
      const signer = await loadSigner(options);
      await inRun(options, runId, (run) => decide(decision, run, callId, signer, options), signer.authenticator);
    });
}

async function decide(decision: Decision, run: Trajectory, callId: string, signer: Signer, options: Options) {
  const { digest, yes, reason, edit } = options;
  const signatory = signatoryOf(signer, options);
  const review = await reviewCall(run, callId);
  const request = requestToSign(review, signatory, digest);
  const args = edit === undefined ? undefined : editedArguments(request, edit);
  // Beside the question, where redirecting the answer cannot hide it.
  console.error(`${describeCall(review)}\n`);
  if (args)
    console.error(`${describeEdit("Your edit, after which earlier approvals no longer count", request.args, args)}\n`);

  if (digest !== undefined || yes) {
    if (decision === "approve") requireBudgetConsent(request, options);
  } else if (!(await ask(questionOf(decision, request, signatory)))) {
    remark("Nothing was signed.");
    process.exitCode = ExitCode.refused;
    return;
  }

  const { privateKey } = signer;
  const receipt = await signAndSubmit(run, request, { ...signatory, privateKey }, { decision, reason, args });
  if (options.json) printJson(receipt);
  else console.log(safe`${decisionWord(decision, receipt)} by ${signatory.actor}. ${await aftermathOf(run, receipt)}`);
  if (decision === "approve" && !signer.isKnown) {
    const check = signer.isIssuer ? "--issuers" : "--approvers";
    remark(`A worker that lacks this key for ${signer.name} will void the approval. ${check} checks that first.`);
  }
}

function signatoryOf({ name, isIssuer }: Signer, { actor, group }: Options): Signatory {
  const mistake = (message: string) => new OncewardError("invalid-config", message);
  if (!isIssuer && group) throw mistake("Nobody vouches for their own groups. --group needs --as-issuer.");
  if (!isIssuer) return { actor: name };
  if (actor === undefined) throw mistake("An issuer signs for someone. Name them with --actor.");
  return { actor, issuer: name, groups: group };
}

/** A call keeps its digest when it runs into a budget, so a digest that was reviewed earlier says nothing of that. */
function requireBudgetConsent(request: ApprovalRequest, { overBudget }: Options): void {
  if (!request.overBudget || overBudget) return;
  const problem = `Nothing was signed: the call would exceed ${request.overBudget.join(", ")}`;
  throw new OncewardError("approval-rejected", `${problem}. To allow that, add --over-budget.`);
}

function questionOf(decision: Decision, { tool, overBudget }: ApprovalRequest, { actor }: Signatory): string {
  if (decision === "deny") return safe`Deny ${tool} as ${actor}?`;
  return safe`Approve ${tool}${overBudget ? " over budget" : ""} as ${actor}?`;
}

function ask(question: string): Promise<boolean> {
  if (process.stdin.isTTY && process.stderr.isTTY) return confirm(question);
  const advice = "Review the action, and run this again with --digest and its digest";
  throw new OncewardError("invalid-request", `Nothing was signed, as there is no terminal to confirm on. ${advice}.`);
}
