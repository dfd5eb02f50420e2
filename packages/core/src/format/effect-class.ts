/** What a tool does to the world. The two reads may run again after a crash; the two writes may not. */
export const EffectClass = {
  PURE: "PURE",
  READ_ONLY: "READ_ONLY",
  /** Still retried only if the host holds an idempotency proof for the tool. */
  IDEMPOTENT_WRITE: "IDEMPOTENT_WRITE",
  NON_IDEMPOTENT_WRITE: "NON_IDEMPOTENT_WRITE",
} as const;

/** What a tool does to the world. */
export type EffectClass = keyof typeof EffectClass;

/** Whether a call of this class may change the world, and so must not run twice. */
export function isWrite(effect: EffectClass): boolean {
  return effect !== "PURE" && effect !== "READ_ONLY";
}
