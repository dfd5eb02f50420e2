import { types } from "node:util";
import { isOncewardError, type Trajectory } from "@onceward/core";
import { decodeValue, digest, encodeValue, readStep, recordSteps } from "@onceward-dev/agent-guard";
import type { RunContext } from "@openai/agents";

/** The data in a run's context: each field's JSON, by the JSON of its path. An object's own entry is `{}`. */
export type Snapshot = Map<string, string>;

/** What a call changed. A field that it deleted has no value. `at` orders the calls of one step. */
interface Changes {
  at: number;
  fields: [path: string, json?: string][];
}

const MAX_DEPTH = 32;
const changesKey = (id: string) => `context:${digest(id)}`;
const isPlain = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && [Object.prototype, null].includes(Object.getPrototypeOf(value));

/** Leaves out what a restart has to make anew: functions, getters and instances of classes, such as a client. */
export function snapshotOf({ context }: RunContext): Snapshot {
  const snapshot: Snapshot = new Map();
  const visited = new Set<unknown>();
  function visit(object: object, path: string[]) {
    visited.add(object);
    for (const [name, { value, enumerable }] of Object.entries(Object.getOwnPropertyDescriptors(object))) {
      if (!enumerable || value === undefined || name === "__proto__" || visited.has(value)) continue;
      const at = [...path, name];
      if (isPlain(value) && at.length < MAX_DEPTH) {
        snapshot.set(JSON.stringify(at), "{}");
        visit(value, at);
      } else if (isData(value, [])) snapshot.set(JSON.stringify(at), JSON.stringify(encodeValue(value)));
    }
  }
  if (typeof context === "object" && context !== null) visit(context, []);
  return snapshot;
}

function isData(value: unknown, ancestors: unknown[]): boolean {
  if (typeof value === "function" || typeof value === "symbol") return false;
  if (typeof value !== "object" || value === null || types.isDate(value) || types.isTypedArray(value)) return true;
  if (ancestors.length >= MAX_DEPTH || ancestors.includes(value)) return false;
  const isList = Array.isArray(value) || types.isMap(value) || types.isSet(value);
  const items = isList ? [...(value as Iterable<unknown>)] : isPlain(value) && Object.values(value);
  return items !== false && items.every((item) => isData(item, [...ancestors, value]));
}

/** Comes before the call's result is committed. The effect has happened by now, so this never fails the call. */
export async function recordChanges(trajectory: Trajectory, id: string, before: Snapshot, after: Snapshot) {
  const deleted = [...before.keys()].filter((path) => !after.has(path)).map((path): [string] => [path]);
  const fields = [...deleted, ...[...after].filter(([path, json]) => before.get(path) !== json)];
  if (fields.length === 0) return;
  const changes: Changes = { at: performance.timeOrigin + performance.now(), fields };
  try {
    await recordSteps(trajectory, [[changesKey(id), changes]]);
  } catch (error) {
    if (!isOncewardError(error)) throw error;
    process.emitWarning(`A replay of the call "${id}" will not change the run's context. ${error.message}`);
  }
}

const lastChanged = new WeakMap<RunContext, Map<string, number>>();

/** Sets each field to what the call left in it, so that a context which has the change already does not get it twice. */
export async function replayChanges(trajectory: Trajectory, id: string, runContext: RunContext): Promise<void> {
  const changes = await readStep<Changes>(trajectory, changesKey(id), true);
  if (!changes) return;
  const times = lastChanged.get(runContext) ?? new Map<string, number>();
  lastChanged.set(runContext, times);
  for (const [path, json] of changes.fields) {
    if ((times.get(path) ?? 0) > changes.at) continue;
    times.set(path, changes.at);
    const names: string[] = JSON.parse(path);
    const name = names.pop() as string;
    const parent = names.reduce(ownField, runContext.context);
    if (typeof parent !== "object" || parent === null) continue;
    if (json === undefined) Reflect.deleteProperty(parent, name);
    else assign(parent, name, decodeValue(JSON.parse(json)));
  }
}

function ownField(parent: unknown, name: string): unknown {
  return Object.hasOwn(Object(parent), name) ? Reflect.get(parent as object, name) : undefined;
}

/** A list or an object stays the one that the host may be holding. */
function assign(parent: object, name: string, value: unknown): void {
  const current = ownField(parent, name);
  if (Array.isArray(current) && Array.isArray(value)) Object.assign(current, value, { length: value.length });
  else if (!isPlain(current) || !isPlain(value)) Reflect.set(parent, name, value);
}
