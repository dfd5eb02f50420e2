import type { ToolSettings } from "@onceward-dev/agent-guard";
import { toStored } from "./stored-result.ts";

/** Lets a tool's settings deal in its own results, such as a `Command`, and not in the form that is stored. */
export function withStoredResults<Options extends { settings?: unknown }>(options: Options): Options {
  const settings = Object.entries((options.settings ?? {}) as Record<string, ToolSettings | undefined>);
  return { ...options, settings: Object.fromEntries(settings.map(([name, own]) => [name, own && converted(own)])) };
}

/** Leaves a setting of the wrong type as it is, for the check that names it. */
function converted(own: ToolSettings): ToolSettings {
  const { reconcile } = own;
  if (typeof reconcile !== "function") return own;
  return {
    ...own,
    async reconcile(args, context) {
      const found = await reconcile(args, context);
      return found?.status === "applied"
        ? { ...found, result: await toStored(found.result, context.toolCallId) }
        : found;
    },
  };
}
