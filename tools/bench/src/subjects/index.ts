/** Loaded on demand, so that a peer's process holds none of Onceward's code. */
export const SUBJECTS = {
  calls: () => import("./calls.ts"),
  "call-cpu": () => import("./call-cpu.ts"),
  "cold-call": () => import("./cold-call.ts"),
  "cold-heap": () => import("./cold-heap.ts"),
  "budget-age": () => import("./budget-age.ts"),
  growth: () => import("./growth.ts"),
  "nth-call": () => import("./nth-call.ts"),
  "cold-inspect": () => import("./cold-inspect.ts"),
  recovery: () => import("./recovery.ts"),
  search: () => import("./search.ts"),
  heap: () => import("./heap.ts"),
};
