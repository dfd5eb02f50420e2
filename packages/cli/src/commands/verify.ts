import { createReadStream } from "node:fs";
import { type Verification, verifyExport } from "@onceward/core/audit";
import { count } from "@onceward-dev/operator/text";
import { Command } from "commander";
import { ExitCode } from "../exit-code.ts";
import { type ApproversOption, approversOption, issuersOption, loadApprovers } from "../keys/approvers.ts";
import { hexHash } from "../terminal/option-values.ts";
import { fields, type JsonOption, jsonOption, printJson, safe, styled } from "../terminal/print.ts";
import { withProgress } from "../terminal/progress.ts";
import { unreadableFile } from "../text/read-text.ts";

const MEGABYTE = 1_000_000;
const AS_WRITTEN = "Lines are hashed as `onceward export` wrote them, so a tool that reformats JSON also breaks them.";

export function verifyCommand(): Command {
  return new Command("verify")
    .description("check an export's chain, payloads and approvals, with no store")
    .argument("<file>", "what `onceward export` wrote, or - for standard input")
    .option("--expect-head <hash>", "a head that the run had, kept elsewhere", hexHash)
    .addOption(approversOption())
    .addOption(issuersOption())
    .addOption(jsonOption())
    .action(async (file: string, options: ApproversOption & JsonOption & { expectHead?: string }) => {
      const checks = { expectHead: options.expectHead, authenticator: await loadApprovers(options) };
      const found = await withProgress("Checked", "megabyte", (tick) => verifyExport(chunksOf(file, tick), checks));
      if (options.json) printJson(found);
      else if (found.valid) console.log(describe(found));
      else console.log(`${styled("red", "Not valid.")} ${safe`Line ${found.line}: ${found.reason}.`}\n${AS_WRITTEN}`);
      if (!found.valid) process.exitCode = ExitCode.refused;
    });
}

async function* chunksOf(file: string, onMegabyte: () => void): AsyncGenerator<Buffer> {
  let uncounted = 0;
  try {
    for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
      yield chunk;
      for (uncounted += chunk.length; uncounted >= MEGABYTE; uncounted -= MEGABYTE) onMegabyte();
    }
  } catch (cause) {
    throw unreadableFile("the export", file, cause);
  }
}

/** Says as plainly what was not checked as what was. */
function describe(found: Verification & { valid: true }): string {
  const { payloads, approvals } = found;
  const tally = (counts: Record<string, number>) =>
    Object.entries(counts)
      .flatMap(([what, amount]) => (amount > 0 ? `${amount} ${what}` : []))
      .join(", ") || "none";
  const facts = fields({
    Run: found.runId,
    Tenant: found.tenant,
    Nodes: String(found.nodes),
    Payloads: tally({ verified: payloads.verified, "left out": payloads.omitted }),
    Approvals: tally({
      verified: approvals.verified,
      "with the signature unchecked (give --approvers or --issuers)": approvals.unchecked,
      "not authentic, and voided before any start": approvals.voided,
    }),
    Head: found.head,
    "Expected head": expectation(found.nodesAfterExpectedHead),
  });
  const verdict = found.pruned ? "Valid, but pruned: it holds no history, only a claim to its last head." : "Valid.";
  return `${styled(found.pruned ? "yellow" : "green", verdict)}\n${facts}`;
}

function expectation(nodesAfter: number | undefined): string {
  if (nodesAfter === undefined) return "not given, so a cut or rewritten end would go unnoticed";
  return nodesAfter === 0 ? "matches" : `found, but it does not vouch for the ${count(nodesAfter, "node")} after it`;
}
