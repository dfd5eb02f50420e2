import { AsyncLocalStorage } from "node:async_hooks";

/** The halts of the guarded calls that were made inside the running tool, and that still stand. */
const innerHalts = new AsyncLocalStorage<Map<string, unknown>>();

/** Runs a tool's work. If a guarded call inside it halts, so does the work, whatever it made of that error. */
export async function withInnerHalts<Result>(
  work: () => Result,
  onHalt?: (error: unknown) => void,
): Promise<Awaited<Result>> {
  const halts = new Map<string, unknown>();
  const [ending] = await Promise.allSettled([innerHalts.run(halts, async () => work())]);
  for (const error of halts.values()) {
    onHalt?.(error);
    throw error;
  }
  if (ending.status === "rejected") throw ending.reason;
  return ending.value;
}

const enclosingCall = new AsyncLocalStorage<string>();

/** The id of the call whose tool is running. It tells apart the steps of an inner agent that two calls ask the same. */
export const enclosingCallId = () => enclosingCall.getStore();

export const asCall = <Result>(id: string, work: () => Result) => enclosingCall.run(id, work);

/** Runs the work of a tool that is not guarded itself, but may hold an agent that is. */
export function insideCall<Result>(id: string, work: () => Result, onHalt?: (error: unknown) => void) {
  return withInnerHalts(() => asCall(id, work), onHalt);
}

export function haltEnclosingTool(id: string, error: unknown): void {
  innerHalts.getStore()?.set(id, error);
}

export function releaseEnclosingTool(id: string): void {
  innerHalts.getStore()?.delete(id);
}
