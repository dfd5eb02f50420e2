/** An immutable leftist heap, the least `order` on top. */
export type Heap<Value> =
  undefined | { order: number; value: Value; rank: number; left: Heap<Value>; right: Heap<Value> };

export function pushed<Value>(heap: Heap<Value>, order: number, value: Value): Heap<Value> {
  return merged(heap, { order, value, rank: 1, left: undefined, right: undefined });
}

export function popped<Value>(heap: NonNullable<Heap<Value>>): Heap<Value> {
  return merged(heap.left, heap.right);
}

function merged<Value>(first: Heap<Value>, second: Heap<Value>): Heap<Value> {
  if (!first || !second) return first ?? second;
  if (second.order < first.order) return merged(second, first);
  const rest = merged(first.right, second);
  const [left, right] = (first.left?.rank ?? 0) >= (rest?.rank ?? 0) ? [first.left, rest] : [rest, first.left];
  return { order: first.order, value: first.value, rank: (right?.rank ?? 0) + 1, left, right };
}
