import type { Tool } from "@onceward/core";
import { checkOptions, coreTools, misconfigured, type RunChoice, type ToolOptions } from "@onceward-dev/agent-guard";
import { type LanguageModel, type ToolSet, wrapLanguageModel } from "ai";
import { bindRun, buildAgent } from "./bind-run.ts";
import { PLAIN_LOOP } from "./invocation.ts";
import { nativeTools } from "./native-tools.ts";
import type { Guarded, Options, Settings } from "./options.ts";
import { invocationOf, replayModel, resolveModel } from "./replay-model.ts";

/** Spread it into the options of `ToolLoopAgent`. A `prepareCall` of your own must call this one first. */
export interface GuardedPerCall<Tools extends ToolSet, CallOptions> extends Omit<Guarded<Tools>, "toolApproval"> {
  prepareCall<Call extends { options?: CallOptions }>(call: Call): Promise<Call & Guarded<Tools>>;
}

type RunChooser<CallOptions> = (options: CallOptions) => RunChoice | Promise<RunChoice>;

/**
 * Binds a model and its tools to one run. Calls go through the journal, replies are recorded and replayed, a call that
 * needs approval pauses the loop, and one with no final outcome makes the next step throw an `OutcomeError`.
 * Does no I/O. Throws `invalid-config` for a mistake in the options, and for a tool that it cannot guard.
 *
 * @example
 * const guarded = guard(openTrajectory(runtime, "ticket-42"), { model, tools });
 * await generateText({ ...guarded, prompt, stopWhen: isStepCount(10) });
 */
export function guard<Tools extends ToolSet>(run: RunChoice, options: Options<Tools>): Guarded<Tools>;
/**
 * The same for a `ToolLoopAgent` that serves many runs. `chooseRun` gets each call's `options`.
 *
 * @example
 * const agent = new ToolLoopAgent({
 *   callOptionsSchema: z.object({ ticket: z.string() }),
 *   ...guard(({ ticket }: { ticket: string }) => openTrajectory(runtime, ticket), { model, tools }),
 * });
 * await agent.generate({ prompt, options: { ticket: "ticket-42" } });
 */
export function guard<Tools extends ToolSet, CallOptions>(
  chooseRun: RunChooser<CallOptions>,
  options: Options<Tools>,
): GuardedPerCall<Tools, CallOptions>;
export function guard<Tools extends ToolSet, CallOptions>(
  run: RunChoice | RunChooser<CallOptions>,
  options: Options<Tools>,
): Guarded<Tools> | GuardedPerCall<Tools, CallOptions> {
  const agent = buildAgent(options);
  function bind(choice: RunChoice): Guarded<Tools> {
    return bindRun(
      { agent, run: agent.forRun(choice), hooks: PLAIN_LOOP, unguarded: options.unguarded ?? [] },
      options,
    );
  }
  if (typeof run !== "function") return bind(run);

  const refuse = () => {
    throw misconfigured("No run was chosen. Keep the `prepareCall` that guard() returns, or call it from your own.");
  };
  const withoutRun = Object.entries(options.tools).map(([name, tool]) => [
    name,
    agent.tools.has(name) ? { ...tool, execute: refuse } : tool,
  ]);
  return {
    model: wrapLanguageModel({ model: resolveModel(options.model), middleware: { transformParams: refuse } }),
    tools: Object.fromEntries(withoutRun),
    async prepareCall(call) {
      const { tools, toolApproval } = call as Partial<Guarded<Tools>>;
      if (toolApproval) throw misconfigured("Pass `toolApproval` to guard(), and not to the agent.");
      const guarded = bind(await run(call.options as CallOptions));
      // The agent may have been given more tools than the guard.
      return { ...call, ...guarded, tools: { ...tools, ...guarded.tools } };
    },
  };
}

/**
 * Another model for the run of `guarded`, so that the steps which `prepareStep` gives to it are recorded too.
 *
 * @example
 * prepareStep: ({ model, stepNumber }) => (stepNumber > 2 ? { model: guardModel(model, largerModel) } : {})
 */
export function guardModel(guarded: LanguageModel, model: LanguageModel): Guarded<ToolSet>["model"] {
  const invocation = invocationOf(guarded);
  if (!invocation) throw misconfigured("Pass guardModel the `model` that guard() returned, and then the other one.");
  return replayModel(invocation, model);
}

/**
 * The same tools as core's `resume` and `recover` take them. A call that those start has no messages and no context.
 *
 * @example
 * await recover(runtime, { tools: recoveryTools({ tools, settings }) });
 */
export function recoveryTools<Tools extends ToolSet>(
  options: ToolOptions<Tools, NoInfer<Settings<Tools>>> & Pick<Options<Tools>, "toolApproval">,
): Tool[] {
  checkOptions(options, ["toolApproval"]);
  return [...coreTools(nativeTools(options.tools, options.toolApproval), options).values()];
}
