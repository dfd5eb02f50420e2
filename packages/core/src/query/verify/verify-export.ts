import { OncewardError } from "../../errors/onceward-error.ts";
import type { Node } from "../../format/node.ts";
import { PAYLOAD_PREFIX } from "../../format/payload.ts";
import type { ApprovalAuthenticationPort } from "../../ports/approval.ts";
import { AUTHENTICATOR, type Checks, checkOptions, TEXT } from "../../runtime/option-checks.ts";
import { findCall } from "../../state/run.ts";
import { ApprovalCheck } from "./approval-check.ts";
import { ChainCheck } from "./chain-check.ts";
import { DigestCheck } from "./digest-check.ts";
import { type ExportSource, linesOf } from "./export-lines.ts";
import { BadLine, type Verification } from "./verification.ts";

/** The options of {@link verifyExport}. */
export interface VerifyOptions {
  /** A head that the run once had, kept elsewhere. Without it, a cut or rewritten end goes unnoticed. */
  expectHead?: string;
  /** Checks approvers' signatures. Without it they are counted as unchecked. */
  authenticator?: ApprovalAuthenticationPort;
}

const CHECKS: Checks<VerifyOptions> = {
  expectHead: TEXT,
  authenticator: AUTHENTICATOR,
};

/**
 * Checks what `exportRun` wrote, whole or as a stream of UTF-8 chunks, with no store: the chain, each payload that is
 * present, the digests of those arguments, and the approvals. A byte-order mark, CRLF and blank lines change nothing.
 * Rejects only with `format-too-new`, for misuse, or with what the source or the authenticator threw.
 *
 * @example
 * const { valid } = await verifyExport(createReadStream("run.jsonl"), { expectHead, authenticator });
 */
export async function verifyExport(source: ExportSource, options: VerifyOptions = {}): Promise<Verification> {
  if ((!source && source !== "") || !(Symbol.iterator in Object(source) || Symbol.asyncIterator in Object(source))) {
    throw new OncewardError(
      "invalid-request",
      "Pass verifyExport an export: its text, its bytes, or a stream of either.",
    );
  }
  checkOptions("verifyExport", options, CHECKS, "invalid-request");
  const approvals = new ApprovalCheck(options.authenticator);
  try {
    return await follow(source, approvals, options.expectHead);
  } catch (error) {
    if (!(error instanceof BadLine)) throw error;
    const { line, message } = approvals.firstSuspect ?? error;
    return { valid: false, line, reason: message };
  }
}

async function follow(source: ExportSource, approvals: ApprovalCheck, expectHead?: string): Promise<Verification> {
  const chain = new ChainCheck();
  const digests = new DigestCheck();
  const callOf = (node: Node) => ("call" in node ? findCall(chain.state, node.call) : undefined);
  let nodesToHead: number | undefined;
  let lastLine = 1;

  for await (const { number, text } of linesOf(source)) {
    lastLine = number;
    if (text.startsWith(PAYLOAD_PREFIX)) {
      const { node } = chain.takePayload(number, text);
      const call = (node.kind === "DECISION_SEAL" || node.kind === "EDIT") && callOf(node);
      if (call) digests.takeInput(number, chain.run.tenant, call, text);
      continue;
    }
    const { node, hash, prev } = chain.takeNode(number, text);
    // `prev` counts too, as the closing node is all that a pruned run keeps of its last head.
    if (prev === expectHead) nodesToHead = chain.nodes - 1;
    if (hash === expectHead) nodesToHead = chain.nodes;
    const call = callOf(node);
    if (!call) continue;
    if (node.kind === "EDIT") digests.takeEdit(call);
    if (node.kind === "REVISION") digests.check(number, chain.run.tenant, call);
    digests.forgetIfFinished(call);
    await approvals.take(number, node, chain.run, call);
  }

  const { head, afterTombstone } = chain.end;
  if (approvals.firstSuspect) throw approvals.firstSuspect;
  if (chain.nodes === 0) throw new BadLine(lastLine, "the export is empty");
  if (afterTombstone || head === null) throw new BadLine(lastLine, "the closing node of this pruned run is missing");
  if (expectHead !== undefined && nodesToHead === undefined) {
    throw new BadLine(lastLine, "the export ends without the expected head: it was cut, changed or rewritten");
  }
  return {
    valid: true,
    ...chain.run,
    head,
    nodes: chain.nodes,
    ...(nodesToHead !== undefined && { nodesAfterExpectedHead: chain.nodes - nodesToHead }),
    payloads: chain.payloads,
    approvals: approvals.counts,
    pruned: chain.state.retention === "pruned",
  };
}
