import type { Fault } from "../world/world.ts";

/** One rule of core, and an edit of its source that breaks it. `from` must occur exactly once in `file`, which is in core's `src/`. */
export interface Mutation {
  rule: string;
  edits: [file: string, from: string, to: string][];
  /** The faults to turn on, in place of those that each seed picks. */
  faults?: Fault[];
}

export const breaks = (rule: string, ...edits: Mutation["edits"]): Mutation => ({ rule, edits });

/** For a rule that few seeds put to the test: these faults, and no others, bring its situation about much sooner. */
export const under = (faults: Fault[], mutation: Mutation): Mutation => ({ ...mutation, faults });
