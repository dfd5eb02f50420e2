import { createPrivateKey, createPublicKey, type KeyObject } from "node:crypto";
import { parse } from "node:path";
import { type ApprovalAuthenticationPort, ed25519Authenticator, OncewardError } from "@onceward/core";
import { Option } from "commander";
import { readText } from "../text/read-text.ts";
import { type ApproversOption, approverKeys } from "./approvers.ts";

export interface Signer {
  actor: string;
  privateKey: KeyObject;
  authenticator: ApprovalAuthenticationPort;
  /** Whether the key was found among `--approvers`. If not, only a worker can tell whether it counts. */
  isKnown: boolean;
}

export interface SignerOptions extends ApproversOption {
  key: string;
  actor?: string;
}

export function keyOption(): Option {
  return new Option("--key <file>", "your private key, <actor>.key").env("ONCEWARD_KEY");
}

/** Refuses at once a key that `--approvers` shows the workers would not accept. */
export async function loadSigner(options: SignerOptions): Promise<Signer> {
  const privateKey = await readPrivateKey(options.key);
  const publicKey = createPublicKey(privateKey);
  const actor = options.actor ?? parse(options.key).name;
  const known = await approverKeys(options);
  if (known && !known.get(actor)?.equals(publicKey)) {
    const problem = known.has(actor) ? `has another key for "${actor}"` : `has no key for "${actor}"`;
    const advice = "so workers would void its approvals. Check --key and --actor";
    throw new OncewardError("invalid-config", `--approvers ${problem}, ${advice}.`);
  }
  return { actor, privateKey, authenticator: ed25519Authenticator({ [actor]: publicKey }), isKnown: !!known };
}

async function readPrivateKey(file: string): Promise<KeyObject> {
  const refusal = (advice: string) => new OncewardError("invalid-config", advice);
  // The refusal of a path quotes it.
  if (file.includes("PRIVATE KEY")) throw refusal("--key and ONCEWARD_KEY take the path of a key, not the key itself.");
  const pem = await readText("the private key", file);
  if (pem.includes("PUBLIC KEY")) throw refusal(`${file} is a public key. Give the .key file beside it.`);
  if (pem.includes("ENCRYPTED")) throw refusal(`${file} has a passphrase. Pipe it through \`openssl pkey\`.`);
  try {
    const key = createPrivateKey(pem);
    if (key.asymmetricKeyType === "ed25519") return key;
  } catch {
    // Refused below.
  }
  throw refusal(`${file} is not an Ed25519 private key in PEM form. Make one with \`onceward keygen\`.`);
}
