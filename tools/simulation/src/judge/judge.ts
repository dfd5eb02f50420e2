import type { Host } from "../world/host.ts";
import type { Answer, Asking, Check, Problem } from "./check.ts";
import { CHECKS, TRIP_CHECKS } from "./checks.ts";
import type { Invocation, Ledger } from "./ledger.ts";
import { attemptOf, follow, type Line } from "./log.ts";

/** Shows each check what happens, and enters what they find in the ledger. */
export class Judge {
  readonly #ledger: Ledger;
  readonly #checks: Check[];

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    this.#checks = (ledger.booksTrips ? TRIP_CHECKS : CHECKS).map((make) => make(ledger));
  }

  /** A record has just become durable. */
  record(writer: Host, name: string, record: string): void {
    const ledger = this.#ledger;
    const [kind = "", tenant = "", id = ""] = name.split("/");
    if (kind === "payload") return;
    const run = kind === "run" ? ledger.runOf(tenant, id) : undefined;

    for (const text of record.split("\n")) {
      if (!text.startsWith('{"prev"')) continue;
      const line: Line = JSON.parse(text);
      ledger.count("node", line.kind);
      ledger.trace?.(writer.name, `${name.slice(0, 16)}: ${describe(line)}`);
      const call = run?.calls.get(line.call);
      const attempt = line.attempt ? call?.attempts[line.attempt - 1] : undefined;
      const entry = { writer, line, tenant, stream: { kind, id }, run, call, attempt };
      this.consult((check) => check.node?.(entry), call ? `${id}/${line.call}` : id);
      if (run) follow(ledger, run, line);
    }
  }

  invocation(invocation: Invocation): void {
    this.consult((check) => check.invocation?.(invocation), `${invocation.name} was invoked`);
    const attempt = attemptOf(this.#ledger, invocation);
    if (attempt) attempt.invocation ??= invocation;
  }

  toolEnd(invocation: Invocation): void {
    this.#ledger.trace?.(invocation.host.name, `${invocation.name} ${invocation.end?.is}`);
    this.consult((check) => check.toolEnd?.(invocation), invocation.name);
  }

  /** Judges what a caller was told, and says whether that is final. */
  outcome(asking: Asking, answer: Answer): boolean {
    const { status, toolCallId } = answer;
    const name = `${asking.intent.runId}/${toolCallId}`;
    this.#ledger.count("outcome", status);
    this.#ledger.trace?.(asking.host.name, `hears that ${name} is ${status}`);
    this.consult((check) => check.outcome?.(asking, answer), `${name} was answered ${status},`);

    // A claim whose call cannot be found blocks for good.
    if (status === "blocked") return answer.blockedBy?.[0]?.runId === "lost";
    return !["awaiting-approval", "in-progress", "unrecorded"].includes(status) && !answer.retryable;
  }

  /** Judges what was thrown at a caller, and says whether that is final. */
  thrown({ intent, invocations, host }: Asking, error: unknown): boolean {
    const name = `${intent.runId}/${intent.toolCallId}`;
    const code = host.expect(error, "store-unavailable", "run-closed");
    this.#ledger.trace?.(host.name, `is thrown ${code} for ${name}`);
    if (invocations.length > 0) this.#ledger.violate("G7", `${name} threw ${code} after its tool had run`);
    return code === "run-closed";
  }

  lull(): void {
    this.consult((check) => check.lull?.(), "After the faults had stopped,");
  }

  end(): void {
    this.consult((check) => check.end?.(), "In the end,");
  }

  /** Asks every check. `subject` begins the sentence that a problem ends. */
  consult(ask: (check: Check) => Problem, subject: string): void {
    for (const check of this.#checks) {
      const problem = ask(check);
      if (problem) this.#ledger.violate(problem[0], `${subject} ${problem[1]}`);
    }
  }
}

function describe({ kind, call, holderCall, attempt, of, decision, status, actor }: Line): string {
  return [kind, `${call ?? holderCall ?? ""}${attempt ? `#${attempt}` : ""}`, of, decision, status, actor]
    .filter(Boolean)
    .join(" ");
}
