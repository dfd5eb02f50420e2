import fc from "fast-check";
import { expect, it } from "vitest";
import { lookUp, valuesOf, withEntry } from "../src/state/persistent-map.ts";

// Each pair has one FNV-1a hash, and keeps it under a shared suffix.
const COLLIDING = ["costarring", "liquid", "declinate", "macallums", "liquid!", "costarring!"];

it("has keys to test with that share a hash", () => {
  expect(withEntry(withEntry(undefined, "costarring", 1), "liquid", 2).next.key).toBe("costarring");
});

it("agrees with a Map, in its latest version and in every earlier one", () => {
  const key = fc.oneof(fc.string({ maxLength: 2 }), fc.constantFrom("__proto__", ...COLLIDING));
  const agrees = fc.property(fc.array(key, { maxLength: 60, size: "max" }), (keys) => {
    const versions = [{ map: undefined, model: new Map() }];
    for (const [value, name] of keys.entries()) {
      const { map, model } = versions.at(-1);
      versions.push({ map: withEntry(map, name, value), model: new Map(model).set(name, value) });
    }
    return versions.every(
      ({ map, model }) =>
        keys.every((name) => lookUp(map, name) === model.get(name)) &&
        String(valuesOf(map).sort()) === String([...model.values()].sort()),
    );
  });
  fc.assert(agrees, { seed: 1, numRuns: 200 });
});

it("holds the 100,000 calls of a full run", () => {
  const ids = Array.from({ length: 100_000 }, (_, index) => `call_${index}`);
  const map = ids.reduce((before, id) => withEntry(before, id, id), undefined);
  expect(ids.filter((id) => lookUp(map, id) !== id)).toEqual([]);
  expect(valuesOf(map)).toHaveLength(ids.length);
});
