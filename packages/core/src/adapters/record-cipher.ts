import { createCipheriv, createDecipheriv, createSecretKey, type KeyObject, randomBytes } from "node:crypto";
import { OncewardError } from "../errors/onceward-error.ts";
import { ENCRYPTED_PREFIX } from "../format/record.ts";

/** An AES-256 key, and the name by which records refer to it. */
export interface EncryptionKey {
  /** From 1 to 64 letters, digits, dots, dashes or underscores. Not secret. */
  id: string;
  /** 32 random bytes, or their base64 text, as from `openssl rand -base64 32`. */
  key: Uint8Array | string;
}

export interface RecordCipher {
  seal(stream: string, position: number, record: string): string;
  open(stream: string, position: number, sealed: string): string;
}

const VERSION = "1";
const IV_BYTES = 12;
const TAG_BYTES = 16;
const KEY_ID = /^[\w.-]{1,64}$/;
const BASE64_KEY = /^\s*[\w+/-]{43}=?\s*$/;

/** An encrypted record up to the end of its random IV, which no other record shares. */
export function sealedStart(sealed: string): string {
  return sealed.slice(0, sealed.lastIndexOf(":") + 1 + (IV_BYTES * 4) / 3);
}

export function recordCipher(keys: readonly EncryptionKey[]): RecordCipher {
  const secrets = secretsOf(keys);
  const [currentId, currentSecret] = secrets.entries().next().value as [string, KeyObject];
  const place = (id: string, stream: string, position: number) =>
    Buffer.from(JSON.stringify([ENCRYPTED_PREFIX + VERSION, id, stream, position]));

  return {
    seal(stream, position, record) {
      const iv = randomBytes(IV_BYTES);
      const cipher = createCipheriv("aes-256-gcm", currentSecret, iv).setAAD(place(currentId, stream, position));
      const body = Buffer.concat([iv, cipher.update(record, "utf8"), cipher.final(), cipher.getAuthTag()]);
      return `${ENCRYPTED_PREFIX}${VERSION}:${currentId}:${body.toString("base64")}`;
    },

    open(stream, position, sealed) {
      const name = `Record ${position} of ${JSON.stringify(stream)}`;
      const failed = (why: string) => new OncewardError("decryption-failed", `${name} ${why}.`);
      if (!sealed.startsWith(ENCRYPTED_PREFIX))
        throw failed("is not encrypted. Open this store without keys, or use a new one");
      const [version, id = "", text = ""] = sealed.slice(ENCRYPTED_PREFIX.length).split(":");
      if (version !== VERSION)
        throw new OncewardError("format-too-new", `${name} is encrypted in a newer way. Upgrade Onceward.`);
      const secret = secrets.get(id);
      if (!secret) throw failed(`needs the key ${JSON.stringify(id.slice(0, 64))}. Add it to the keys`);
      try {
        const body = Buffer.from(text, "base64");
        const decipher = createDecipheriv("aes-256-gcm", secret, body.subarray(0, IV_BYTES), {
          authTagLength: TAG_BYTES,
        });
        decipher.setAAD(place(id, stream, position)).setAuthTag(body.subarray(-TAG_BYTES));
        return Buffer.concat([decipher.update(body.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]).toString();
      } catch {
        throw failed(
          `does not open with the key "${id}": the key is wrong, or the record was changed or moved. Check the key first`,
        );
      }
    },
  };
}

function secretsOf(keys: readonly EncryptionKey[]): Map<string, KeyObject> {
  const invalid = (message: string) => new OncewardError("invalid-config", message);
  if (!Array.isArray(keys) || keys.length === 0)
    throw invalid("Pass encryptedStore a list of { id, key }, the newest first.");
  const secrets = new Map<string, KeyObject>();
  for (const entry of keys as (EncryptionKey | undefined)[]) {
    const { id, key } = entry ?? {};
    if (typeof id !== "string" || !KEY_ID.test(id))
      throw invalid("Give each encryption key an id of 1 to 64 letters, digits, dots, dashes or underscores.");
    if (secrets.has(id)) throw invalid(`Two encryption keys have the id "${id}". Give each its own.`);
    const bytes = typeof key === "string" && BASE64_KEY.test(key) ? Buffer.from(key.trim(), "base64") : key;
    if (!(bytes instanceof Uint8Array) || bytes.length !== 32) {
      throw invalid(
        `The encryption key "${id}" is not 32 bytes or their base64. Make one with \`openssl rand -base64 32\`.`,
      );
    }
    secrets.set(id, createSecretKey(bytes));
  }
  return secrets;
}
