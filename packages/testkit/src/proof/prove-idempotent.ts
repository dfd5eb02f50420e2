import { defineTool, type IdempotencyProof, OncewardError, type Tool } from "@onceward/core";
import { attemptsOf } from "./attempts.ts";

const AT_ONCE = 5;
const REPEATS = 2;

/** What {@link proveIdempotent} needs besides the tool. */
export interface ProofOptions<Input> {
  /** Arguments that have not yet had their effect at the test provider. */
  args: Input;
  /** How many effects the test provider has applied so far. Read it from the provider, once it has settled. */
  countEffects(): number | Promise<number>;
  /** How long the real provider promises to remember a key. It is taken on trust. */
  keyWindowMs: number;
}

/**
 * Runs an `IDEMPOTENT_WRITE` for real under one idempotency key: five times at once, then twice more. If that makes
 * exactly one effect and both repeats succeed, it gives a proof for `createRuntime`'s `idempotencyProofs`. Otherwise it
 * throws `not-idempotent`. Point the tool at a test provider that nothing else is using.
 */
export async function proveIdempotent<Args, Result, Input>(
  definition: Tool<Args, Result, Input>,
  options: ProofOptions<NoInfer<Input>>,
): Promise<IdempotencyProof> {
  const tool = defineTool(definition);
  checkRequest(tool, options);
  const attempt = await attemptsOf(tool, options.args);
  const before = await count(options);
  const unproved = (why: string, cause?: unknown) =>
    new OncewardError("not-idempotent", `The tool ${JSON.stringify(tool.name)} gets no proof: ${why}`, { cause });

  async function demandOneEffect(runs: string): Promise<void> {
    const effects = (await count(options)) - before;
    if (effects === 1) return;
    const advice =
      effects > 1
        ? "Pass `idempotencyKey`, unchanged, to a provider that honours it."
        : "Check that `countEffects` reads the provider that the tool calls, and that `args` have not been used.";
    throw unproved(`${runs} under one key made ${effects} effects, not 1. ${advice}`);
  }

  // A provider may turn away a key that is in use, so only one of these has to succeed.
  const raced = await Promise.all(Array.from({ length: AT_ONCE }, attempt));
  if (raced.every((failure) => failure)) {
    throw unproved(`every run threw (${raced[0]?.message}). Make it work on the test provider first.`, raced[0]);
  }
  await demandOneEffect(`${AT_ONCE} runs at once`);

  for (let repeat = 1; repeat <= REPEATS; repeat++) {
    const failure = await attempt();
    await demandOneEffect(`${AT_ONCE + repeat} runs`);
    if (failure) throw unproved(`a repeat threw (${failure.message}). Make it return the first result.`, failure);
  }
  const { keyWindowMs } = options;
  return { format: "onceward.idempotency-proof/1", tool: tool.name, toolVersion: tool.version, keyWindowMs };
}

const invalid = (message: string) => new OncewardError("invalid-config", `proveIdempotent: ${message}`);

function checkRequest(tool: Pick<Tool, "effect" | "timeoutMs">, options: ProofOptions<unknown> | undefined): void {
  if (tool.effect !== "IDEMPOTENT_WRITE") {
    throw invalid(`a proof counts only for an IDEMPOTENT_WRITE, and this tool is ${tool.effect}. Change its effect.`);
  }
  if (typeof options?.countEffects !== "function") {
    throw invalid("pass `countEffects`, a function that counts the effects at the test provider.");
  }
  if (!Number.isSafeInteger(options.keyWindowMs) || options.keyWindowMs <= tool.timeoutMs) {
    throw invalid(
      `give \`keyWindowMs\` as a whole number above the tool's \`timeoutMs\` (${tool.timeoutMs}), or no retry could end inside the window.`,
    );
  }
}

async function count(options: ProofOptions<unknown>): Promise<number> {
  const effects = await options.countEffects();
  if (Number.isSafeInteger(effects) && effects >= 0) return effects;
  throw invalid("`countEffects` must return a whole number, such as the length of the provider's ledger.");
}
