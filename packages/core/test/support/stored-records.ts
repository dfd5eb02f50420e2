import { createHash } from "node:crypto";

export const sha256 = (text) => createHash("sha256").update(text).digest("hex");

const isNode = (line) => line.startsWith('{"prev":');

export const nodeLines = (record) => record.split("\n").filter(isNode);
export const nodesIn = (record) => nodeLines(record).map((line) => JSON.parse(line));

export async function recordsOf(journal, stream) {
  const records = [];
  for await (const { record } of journal.read(stream, 0)) records.push(record);
  return records;
}

/** The records of every stream, by its name. */
export async function dump(journal) {
  const { streams } = await journal.list({ prefix: "", limit: 10_000 });
  return Object.fromEntries(await Promise.all(streams.map(async (name) => [name, await recordsOf(journal, name)])));
}

/** Mends every hash after an edit, as anyone who can write the store could. */
export function rechain(records) {
  let prev = null;
  function relink(line, index, lines) {
    if (!isNode(line)) return line;
    const payload = lines[index + 1]?.startsWith('{"salt":') ? { payload: sha256(lines[index + 1]) } : {};
    const relinked = JSON.stringify({ ...JSON.parse(line), prev, ...payload });
    prev = sha256(relinked);
    return relinked;
  }
  return records.map((record) => record.split("\n").map(relink).join("\n"));
}

export const withNode = (records, node) => rechain([...records, `nonce\n${JSON.stringify({ prev: null, ...node })}`]);
export const replacing = (text, by) => (records) => records.map((record) => record.replace(text, by));
