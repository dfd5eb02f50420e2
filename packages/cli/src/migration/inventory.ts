import { createHash } from "node:crypto";
import type { Journal } from "@onceward/core/adapter";
import { eachStream } from "./streams.ts";

/** All that a journal holds, in a fixed amount of memory. */
export interface Inventory {
  /** By the first part of their names, such as "run", "key", "payload" and "mcp". */
  streams: Record<string, number>;
  records: number;
  bytes: number;
  /** Of every name, position and record. It is a sum, since stores list in no promised order. */
  digest: string;
}

export async function takeInventory(journal: Journal, onStream: () => void): Promise<Inventory> {
  const streams = new Map<string, number>();
  let [records, bytes, sum] = [0, 0, 0n];
  await eachStream(journal, async (stream) => {
    const hash = createHash("sha256").update(JSON.stringify(stream));
    let isEmpty = true;
    for await (const { position, record } of journal.read(stream, 0)) {
      const size = Buffer.byteLength(record);
      hash.update(`${position}:${size}:`).update(record);
      records++;
      bytes += size;
      isEmpty = false;
    }
    // An index may name a stream whose first append never landed.
    if (isEmpty) return;
    sum += BigInt(`0x${hash.digest("hex")}`);
    const [kind = ""] = stream.split("/");
    streams.set(kind, (streams.get(kind) ?? 0) + 1);
    onStream();
  });
  const digest = BigInt.asUintN(256, sum).toString(16).padStart(64, "0");
  return { streams: Object.fromEntries([...streams].sort()), records, bytes, digest };
}
