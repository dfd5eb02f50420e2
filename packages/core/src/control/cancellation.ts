/**
 * Who cancels a call, and why. Before the call's start a cancellation is final. After it, it is only a request: it
 * aborts the tool's signal and forbids further starts, and proves nothing about the effect.
 */
export interface Cancellation {
  actor: string;
  reason?: string;
}
