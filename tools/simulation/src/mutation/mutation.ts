/** One rule of core, and an edit of its source that breaks it. `from` must occur exactly once in `file`, which is in core's `src/`. */
export interface Mutation {
  rule: string;
  edits: [file: string, from: string, to: string][];
}

export const breaks = (rule: string, ...edits: Mutation["edits"]): Mutation => ({ rule, edits });
