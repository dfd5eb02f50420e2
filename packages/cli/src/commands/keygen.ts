import { generateKeyPairSync } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { OncewardError } from "@onceward/core";
import { Command, InvalidArgumentError } from "commander";
import { fields, type JsonOption, jsonOption, printJson } from "../terminal/print.ts";

export function keygenCommand(): Command {
  return new Command("keygen")
    .description("make an approver's Ed25519 key pair: <actor>.key and <actor>.pub")
    .argument("<actor>", "the approver's name, as policy and workers know it", actorName)
    .option("--dir <folder>", "where to write them", ".")
    .addOption(jsonOption())
    .action((actor: string, { dir, json }: JsonOption & { dir: string }) => {
      const files = { privateKey: join(dir, `${actor}.key`), publicKey: join(dir, `${actor}.pub`) };
      writePair(dir, files);
      if (json) return printJson({ actor, ...files });
      console.log(
        fields({
          "Private key": `${files.privateKey} (keep it secret)`,
          "Public key": `${files.publicKey} (give it to the workers' ed25519Authenticator as "${actor}")`,
        }),
      );
    });
}

function actorName(name: string): string {
  if (/^[\p{L}\p{N}_][\p{L}\p{N}_@+.-]{0,63}$/u.test(name)) return name;
  throw new InvalidArgumentError("It names two files, so give up to 64 letters, digits and _ @ + . -");
}

function writePair(dir: string, files: { privateKey: string; publicKey: string }): void {
  const taken = Object.values(files).find(existsSync);
  if (taken) throw new OncewardError("invalid-request", `${taken} exists. Move it away, or give another --dir.`);
  const { privateKey, publicKey } = generateKeyPairSync("ed25519", {
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
    publicKeyEncoding: { type: "spki", format: "pem" },
  });
  try {
    mkdirSync(dir, { recursive: true });
    writeFileSync(files.privateKey, privateKey, { flag: "wx", mode: 0o600 });
    writeFileSync(files.publicKey, publicKey, { flag: "wx" });
  } catch (cause) {
    throw new OncewardError("invalid-config", `Cannot write the keys (${(cause as Error).message}). Check --dir.`);
  }
}
