import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { Runnable, RunnableBinding } from "@langchain/core/runnables";
import type { RunOf } from "./invocation.ts";
import { type Asker, chatAsker, structuredAsker } from "./model-askers.ts";

type Method = (...args: unknown[]) => Runnable;

/** The methods that reach the provider past `invoke` and `_streamIterator`. Runnable's own versions go through those. */
const REROUTED = ["stream", "batch", "transform", "streamEvents", "streamLog", "_streamLog"];

const originals = new WeakMap<object, object>();

/** The middleware records its own steps, and so needs the model that `guard` was given. */
export function unwrapped<Model extends object>(model: Model): Model {
  return (originals.get(model) ?? model) as Model;
}

/** The same model, with its replies recorded and replayed, for a graph whose own nodes call it. */
export function replayModel<Model>(model: Model, runOf: RunOf, guardedNames: ReadonlySet<string>): Model {
  // A name or a function is for `createAgent` to resolve, and there the middleware does the recording.
  if (!Runnable.isRunnable(model)) return model;

  function wrap(target: Runnable, askerOf: (target: Runnable) => Asker): Runnable {
    const derive = (name: string, args: unknown[]) => (Reflect.get(target, name) as Method).apply(target, args);
    const overrides: Record<PropertyKey, unknown> = {
      ...Object.fromEntries(REROUTED.map((name) => [name, Reflect.get(Runnable.prototype, name)])),
      ...askerOf(target),
      // LangGraph binds tools to the model inside a binding, and builds a new one around the result.
      bound: RunnableBinding.isRunnableBinding(target) ? wrap(target.bound, askerOf) : Reflect.get(target, "bound"),
      withConfig: (...args: unknown[]) => wrap(derive("withConfig", args), askerOf),
      bindTools: (tools: object[], ...rest: unknown[]) =>
        wrap(derive("bindTools", [tools, ...rest]), (bound) => chatAsker(bound, { runOf, guardedNames, tools })),
      withStructuredOutput: (...args: Parameters<BaseChatModel["withStructuredOutput"]>) =>
        wrap(derive("withStructuredOutput", args), (parser) => structuredAsker(parser, runOf, args[1]?.includeRaw)),
    };
    // A proxy, since LangChain tells a model's kind and abilities from its class and its fields.
    const proxy = new Proxy(target, {
      get: (_, name) =>
        name in target && Object.hasOwn(overrides, name) ? overrides[name] : Reflect.get(target, name),
    });
    originals.set(proxy, target);
    return proxy;
  }
  return wrap(model, (target) => chatAsker(target, { runOf, guardedNames })) as Model;
}
