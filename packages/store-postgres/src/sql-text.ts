export const identifier = (name: string) => `"${name.replaceAll('"', '""')}"`;

/** Names and records may hold NUL, which `text` refuses, and must sort by their bytes. So they are `bytea`. */
export const bytes = (text: string) => Buffer.from(text);

/** For a message of several statements, which cannot have parameters. It is safe whatever the text and the settings. */
export const bytesLiteral = (text: string) => `decode('${bytes(text).toString("hex")}', 'hex')`;

/** Reads what `encode(…, 'base64')` gave, which no setting of the server or the client changes. */
export const fromBase64 = (encoded: string) => Buffer.from(encoded, "base64").toString();
