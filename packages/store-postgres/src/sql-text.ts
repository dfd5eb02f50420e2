export const identifier = (name: string) => `"${name.replaceAll('"', '""')}"`;

/** Names and records may hold NUL, which `text` refuses, and must sort by their bytes. So they are `bytea`. */
export const bytes = (text: string) => Buffer.from(text);

const BYTEA_OID = 17;

/** A `bytea[]` in the server's binary format, which `pg` sends as it is. Its own encoding doubles every byte. */
export function bytesArray(texts: (string | undefined)[]): Buffer {
  // One dimension, a flag for nulls, the element type, the length and the first index.
  const header = [1, Number(texts.includes(undefined)), BYTEA_OID, texts.length, 1];
  const size = texts.reduce((total, text = "") => total + 4 + Buffer.byteLength(text), 4 * header.length);
  const array = Buffer.allocUnsafe(size);
  let offset = 0;
  for (const field of header) offset = array.writeInt32BE(field, offset);
  for (const text of texts) {
    const length = text === undefined ? -1 : array.write(text, offset + 4);
    offset = array.writeInt32BE(length, offset) + Math.max(length, 0);
  }
  return array;
}

/** For a message of several statements, which cannot have parameters. It is safe whatever the text and the settings. */
export const bytesLiteral = (text: string) => `decode('${bytes(text).toString("hex")}', 'hex')`;

/** Reads what `encode(…, 'base64')` gave, which no setting of the server or the client changes. */
export const fromBase64 = (encoded: string) => Buffer.from(encoded, "base64").toString();
