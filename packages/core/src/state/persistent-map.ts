/**
 * An immutable hash trie. An update copies one short path, so a run's state is a plain value that can be kept, or
 * dropped when an append loses, and the 100,000th call costs about what the first did.
 */
export type PersistentMap<Value> = undefined | Leaf<Value> | PersistentMap<Value>[];

interface Leaf<Value> {
  key: string;
  hash: number;
  value: Value;
  /** Another key with the same hash. */
  next: Leaf<Value> | undefined;
}

const BITS = 4;
const WIDTH = 1 << BITS;
const slotOf = (hash: number, shift: number) => (hash >>> shift) & (WIDTH - 1);

/** FNV-1a. */
function fnv(key: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < key.length; index++) hash = Math.imul(hash ^ key.charCodeAt(index), 0x01000193);
  // Thirty bits, which V8 stores without boxing.
  return hash >>> 2;
}

// One step of a call looks up its id and its seal many times over.
let latest = { key: "", hash: fnv("") };
let previous = latest;

function hashOf(key: string): number {
  if (key === latest.key) return latest.hash;
  const found = key === previous.key ? previous : { key, hash: fnv(key) };
  previous = latest;
  latest = found;
  return found.hash;
}

export function lookUp<Value>(map: PersistentMap<Value>, key: string): Value | undefined {
  if (map === undefined) return undefined;
  const hash = hashOf(key);
  let found: PersistentMap<Value> = map;
  for (let shift = 0; Array.isArray(found); shift += BITS) found = found[slotOf(hash, shift)];
  while (found && found.key !== key) found = found.next;
  return found?.value;
}

export function withEntry<Value>(map: PersistentMap<Value>, key: string, value: Value): PersistentMap<Value> {
  return insert(map, { key, hash: hashOf(key), value, next: undefined }, 0);
}

function insert<Value>(map: PersistentMap<Value>, leaf: Leaf<Value>, shift: number): PersistentMap<Value> {
  if (map === undefined) return leaf;
  let branch: PersistentMap<Value>[];
  if (Array.isArray(map)) {
    branch = map.slice();
  } else if (map.hash === leaf.hash) {
    leaf.next = without(map, leaf.key);
    return leaf;
  } else {
    branch = new Array(WIDTH);
    branch[slotOf(map.hash, shift)] = map;
  }
  const slot = slotOf(leaf.hash, shift);
  branch[slot] = insert(branch[slot], leaf, shift + BITS);
  return branch;
}

export function withoutEntry<Value>(
  map: PersistentMap<Value>,
  key: string,
  hash = hashOf(key),
  shift = 0,
): PersistentMap<Value> {
  if (!Array.isArray(map)) return without(map, key);
  const slot = slotOf(hash, shift);
  const branch = map.with(slot, withoutEntry(map[slot], key, hash, shift + BITS));
  return branch.some((child) => child !== undefined) ? branch : undefined;
}

function without<Value>(leaf: Leaf<Value> | undefined, key: string): Leaf<Value> | undefined {
  if (leaf === undefined) return undefined;
  return leaf.key === key ? leaf.next : { ...leaf, next: without(leaf.next, key) };
}

/** In no useful order. */
export function valuesOf<Value>(map: PersistentMap<Value>, values: Value[] = []): Value[] {
  if (Array.isArray(map)) for (const child of map) valuesOf(child, values);
  else for (let leaf = map; leaf; leaf = leaf.next) values.push(leaf.value);
  return values;
}
