import { memoryStore, type Store } from "@onceward/core";

/** Accepts every record and keeps none, so that only the caller's work and memory are measured. */
export function noStore(): Store {
  const store = memoryStore();
  async function append(_stream: string, _position: number, record: string) {
    // Any real store needs the text in one piece, and V8 puts off joining it until then.
    Buffer.byteLength(record);
    return "appended" as const;
  }
  return { ...store, journal: { ...store.journal, append } };
}
