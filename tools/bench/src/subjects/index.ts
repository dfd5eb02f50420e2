/** Loaded on demand, so that a peer's process holds none of Onceward's code. */
export const SUBJECTS = {
  calls: () => import("./calls.ts"),
  "nth-call": () => import("./nth-call.ts"),
  "cold-inspect": () => import("./cold-inspect.ts"),
  recovery: () => import("./recovery.ts"),
  search: () => import("./search.ts"),
  heap: () => import("./heap.ts"),
};
