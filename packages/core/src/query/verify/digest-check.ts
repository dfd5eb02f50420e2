import { digestOfInput, parseInput } from "../../format/digest.ts";
import { whyNotEditable } from "../../rules/edit.ts";
import { type Call, isFinished } from "../../state/call.ts";
import { BadLine } from "./verification.ts";

/** Shows that the arguments in an export are the ones in each digest, which is all that an approver signs. */
export class DigestCheck {
  /** Kept while a revision can still give the call another digest. */
  readonly #inputs = new Map<string, string>();
  readonly #replaced = new Map<string, string | undefined>();

  takeInput(line: number, tenant: string, call: Call, input: string): void {
    const before = this.#replaced.get(call.id);
    this.#replaced.delete(call.id);
    this.#inputs.set(call.id, input);
    this.check(line, tenant, call);
    const fault = before && whyNotEditable(call, call.digest, parseInput(before).args, parseInput(input).args);
    if (fault) throw new BadLine(line, `${JSON.stringify(call.id)} is edited, but ${fault}`);
  }

  /** Its new arguments follow, if the export has them. */
  takeEdit({ id }: Call): void {
    this.#replaced.set(id, this.#inputs.get(id));
    this.#inputs.delete(id);
  }

  check(line: number, tenant: string, call: Call): void {
    const input = this.#inputs.get(call.id);
    if (input === undefined || matches(tenant, call, input)) return;
    throw new BadLine(line, `the arguments of ${JSON.stringify(call.id)} do not match its digest`);
  }

  forgetIfFinished(call: Call): void {
    if (isFinished(call)) this.#inputs.delete(call.id);
  }
}

function matches(tenant: string, call: Call, text: string): boolean {
  try {
    return digestOfInput(call, tenant, text) === call.digest;
  } catch {
    return false;
  }
}
