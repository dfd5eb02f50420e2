/**
 * Redis Cloud and ElastiCache Serverless shard behind one endpoint, which shows only when they refuse a script whose
 * keys lie in several slots. None of the script has run by then.
 */
export function isCrossSlot(failure: unknown): boolean {
  return failure instanceof Error && failure.message.includes("CROSSSLOT");
}
