import { OncewardError } from "../errors/onceward-error.ts";
import type { Store } from "../journal/store.ts";
import { type EncryptionKey, recordCipher } from "./record-cipher.ts";

/**
 * Encrypts each record of a store with AES-256-GCM, bound to its stream and position. The first key encrypts, and all
 * of them decrypt. A record that does not open is `decryption-failed`. Tenants, run ids and gate resources stay readable.
 */
export function encryptedStore(store: Store, keys: readonly EncryptionKey[]): Store {
  if (!store?.journal) throw new OncewardError("invalid-config", "Pass encryptedStore a store, and then its keys.");
  const { seal, open } = recordCipher(keys);
  const { journal } = store;
  return {
    gate: store.gate,
    close: () => store.close(),
    journal: {
      append: (stream, position, record, isOpen) =>
        journal.append(stream, position, seal(stream, position, record), isOpen),
      async *read(stream, from) {
        for await (const { position, record } of journal.read(stream, from)) {
          yield { position, record: open(stream, position, record) };
        }
      },
      list: (query) => journal.list(query),
      prune: (stream, last, tombstone) => journal.prune(stream, last, seal(stream, 0, tombstone)),
    },
  };
}
