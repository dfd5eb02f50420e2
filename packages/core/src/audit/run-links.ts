import { readChain, START } from "../journal/read-chain.ts";
import { runStream } from "../journal/stream-name.ts";
import { engineBehind, type Trajectory } from "../runtime/open-trajectory.ts";
import type { Link } from "../trajectory/hash-chain.ts";

/** A run's nodes from the first, each checked against the one before. Holds one record at a time. */
export async function* linksOf(trajectory: Trajectory): AsyncGenerator<Link> {
  const { journal } = engineBehind(trajectory);
  for await (const { links } of readChain(journal, runStream(trajectory.tenant, trajectory.runId), START)) yield* links;
}
