import { type Agent, type FunctionTool, tool } from "@openai/agents";

/**
 * The agents that use one guard, by name. `guard` comes before its agent, and the SDK shows a model only the JSON schema
 * of the output type. A tool's `isEnabled` is asked before each step, and is given the agent itself.
 */
export class AgentsSeen {
  readonly #byName = new Map<string, Agent>();
  latest: Agent | undefined;

  named(name: string | undefined): Agent | undefined {
    return name === undefined ? undefined : this.#byName.get(name);
  }

  watching(isEnabled: FunctionTool["isEnabled"]): FunctionTool["isEnabled"] {
    return (context, agent) => {
      // An agent that is cloned under a new name for each request must not fill the map.
      if (this.#byName.size >= MAX_NAMES) this.#byName.delete(this.#byName.keys().next().value as string);
      this.#byName.set(agent.name, agent);
      this.latest = agent;
      return isEnabled(context, agent);
    };
  }

  /** For an agent with no guarded tool. It is never enabled, so no model hears of it. */
  watcher(): FunctionTool {
    const parameters = { type: "object", properties: {}, required: [], additionalProperties: false } as const;
    const built = tool({ name: "onceward", description: "", parameters: parameters as never, execute: () => "" });
    return { ...built, isEnabled: this.watching(async () => false) } as FunctionTool;
  }
}

const MAX_NAMES = 1_000;
