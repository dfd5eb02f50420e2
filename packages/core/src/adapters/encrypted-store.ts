import { OncewardError } from "../errors/onceward-error.ts";
import { nonceOf } from "../format/record.ts";
import type { Store } from "../ports/journal.ts";
import { type EncryptionKey, recordCipher, sealedStart } from "./record-cipher.ts";

const MAX_REMEMBERED_STREAMS = 10_000;

/**
 * Encrypts each record of a store with AES-256-GCM, bound to its stream and position. The first key encrypts, and all
 * of them decrypt. A record that does not open is `decryption-failed`. Tenants, run ids and gate resources stay readable.
 * One key may encrypt 2^32 records, so put a new key first well before that.
 *
 * @example
 * const store = encryptedStore(sqliteStore({ path: "agent.db" }), [{ id: "2027", key: process.env.JOURNAL_KEY }]);
 */
export function encryptedStore(store: Store, keys: readonly EncryptionKey[]): Store {
  if (!store?.journal) throw new OncewardError("invalid-config", "Pass encryptedStore a store, and then its keys.");
  const { seal, open } = recordCipher(keys);
  const { journal } = store;
  // A writer names the record that it extends by its plain start, which the store below has never seen.
  const lastSeen = new Map<string, { nonce: string; start: string }>();

  function remember(stream: string, plain: string, sealed: string): void {
    if (stream.startsWith("payload/")) return;
    lastSeen.delete(stream);
    // Cloned, because a slice would keep its whole record alive.
    lastSeen.set(stream, structuredClone({ nonce: nonceOf(plain), start: sealedStart(sealed) }));
    if (lastSeen.size > MAX_REMEMBERED_STREAMS) lastSeen.delete(lastSeen.keys().next().value as string);
  }

  async function storedStart(stream: string, position: number, after: string): Promise<string> {
    const seen = lastSeen.get(stream);
    if (seen?.nonce === after) return seen.start;
    for await (const entry of journal.read(stream, position)) {
      if (open(stream, entry.position, entry.record).startsWith(after)) return sealedStart(entry.record);
      break;
    }
    // No encrypted record begins so, which makes the store refuse.
    return after;
  }

  return {
    gate: store.gate,
    close: () => store.close(),
    journal: {
      async append(stream, position, record, isOpen, after) {
        const sealed = seal(stream, position, record);
        const start = after && (await storedStart(stream, position - 1, after));
        const answer = await journal.append(stream, position, sealed, isOpen, start);
        if (answer === "appended") remember(stream, record, sealed);
        return answer;
      },
      async *read(stream, from) {
        let last: [plain: string, sealed: string] | undefined;
        for await (const { position, record } of journal.read(stream, from)) {
          last = [open(stream, position, record), record];
          yield { position, record: last[0] };
        }
        if (last) remember(stream, ...last);
      },
      list: (query) => journal.list(query),
      ...(journal.changes && { changes: journal.changes.bind(journal) }),
      prune: (stream, last, tombstone) => journal.prune(stream, last, seal(stream, 0, tombstone)),
    },
  };
}
