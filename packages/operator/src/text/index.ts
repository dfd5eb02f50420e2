// Safe in a browser: nothing here imports Node or core at run time.

export * from "./approvers.ts";
export * from "./changes.ts";
export * from "./clip.ts";
export * from "./index.ts";
export * from "./purpose.ts";
export * from "./quantity.ts";
export * from "./run-status.ts";
export * from "./standing.ts";
export * from "./typed.ts";
export * from "./visible.ts";
