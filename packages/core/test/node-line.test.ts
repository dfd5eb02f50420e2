import fc from "fast-check";
import { expect, it } from "vitest";
import { lineOf } from "../src/format/chain.ts";

const text = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom("a", "-", " ", "/", '"', "\\", "\n", "\0", "\ud800") }),
);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });

it("writes the bytes that JSON.stringify would, whatever a field holds", () => {
  const nodes = fc.record({
    at: fc.double(),
    kind: fc.constant("POLICY_DECISION"),
    call: text,
    policy: maybe(text),
    approvers: maybe(fc.array(text)),
    payload: maybe(fc.record({ hash: text, line: text, chunks: maybe(fc.nat()) })),
  });
  fc.assert(
    fc.property(fc.option(text), nodes, (prev, node) => {
      const expected = JSON.stringify({ prev, ...node, payload: node.payload?.hash, chunks: node.payload?.chunks });
      expect(lineOf(prev, node)).toBe(expected);
    }),
    { seed: 1, numRuns: 2_000 },
  );
});
