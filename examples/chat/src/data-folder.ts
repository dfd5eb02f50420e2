import { generateKeyPairSync, randomBytes } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.env.DATA ?? join(import.meta.dirname, "../.data");

/** A file of the folder that the server and the worker share. */
export const dataFile = (name: string) => join(folder, name);

/** Makes the shop's signing key and its webhook's secret, unless an earlier start has. */
export function prepareDataFolder(): void {
  mkdirSync(folder, { recursive: true });
  if (existsSync(dataFile("secrets.json"))) return;
  const keys = generateKeyPairSync("ed25519", {
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
  });
  const webhookSecret = `whsec_${randomBytes(32).toString("base64")}`;
  writeFileSync(dataFile("secrets.json"), JSON.stringify({ ...keys, webhookSecret }), { mode: 0o600 });
}

export function readSecrets(): { publicKey: string; privateKey: string; webhookSecret: string } {
  return JSON.parse(readFileSync(dataFile("secrets.json"), "utf8"));
}

export function appendLine(name: string, value: unknown): void {
  appendFileSync(dataFile(name), `${JSON.stringify(value)}\n`);
}

export function readLines<Value>(name: string): Value[] {
  const text = existsSync(dataFile(name)) ? readFileSync(dataFile(name), "utf8") : "";
  return text.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
}
