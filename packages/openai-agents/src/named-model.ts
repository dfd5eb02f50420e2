import { type Agent, getDefaultModelSettings, type Model, type ModelRequest, Runner } from "@openai/agents";

export async function resolveModel(given: Model | string): Promise<Model> {
  return typeof given === "string" ? new Runner().config.modelProvider.getModel(given) : given;
}

/** The runner gives a model that it knows by name that name's default settings, unless the agent has its own. */
export function withDefaultsOf(given: Model | string, request: ModelRequest, agent: Agent | undefined): ModelRequest {
  const hasOwn = (agent as { hasExplicitModelSettings?(): boolean } | undefined)?.hasExplicitModelSettings?.() ?? true;
  if (typeof given !== "string" || hasOwn) return request;
  const defaults = getDefaultModelSettings(given);
  const modelSettings = { ...defaults, ...request.modelSettings };
  for (const name of ["reasoning", "text"] as const) {
    if (defaults[name]) Object.assign(modelSettings, { [name]: { ...defaults[name], ...request.modelSettings[name] } });
  }
  return { ...request, modelSettings };
}
