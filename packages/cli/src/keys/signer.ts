import { createPrivateKey, createPublicKey, type KeyObject } from "node:crypto";
import { parse } from "node:path";
import { type ApprovalAuthenticationPort, OncewardError } from "@onceward/core";
import { Option } from "commander";
import { readText } from "../text/read-text.ts";
import { type ApproversOption, authenticatorOf, knownKeys } from "./approvers.ts";

export interface Signer {
  /** Whose key it is: an approver's or, if `isIssuer`, a host's that vouches for people. */
  name: string;
  isIssuer: boolean;
  privateKey: KeyObject;
  authenticator: ApprovalAuthenticationPort;
  /** Whether the key was found among the workers' keys. If not, only a worker can tell whether it counts. */
  isKnown: boolean;
}

export interface SignerOptions extends ApproversOption {
  key: string;
  actor?: string;
  /** The issuer's name, or true for the key file's. */
  asIssuer?: string | true;
}

export function keyOption(): Option {
  return new Option("--key <file>", "your private key, <actor>.key").env("ONCEWARD_KEY");
}

/** Refuses at once a key that `--approvers` or `--issuers` shows the workers would not accept. */
export async function loadSigner(options: SignerOptions): Promise<Signer> {
  const { key, actor, asIssuer } = options;
  const privateKey = await readPrivateKey(key);
  const publicKey = createPublicKey(privateKey);
  const isIssuer = asIssuer !== undefined;
  const given = isIssuer ? asIssuer : actor;
  const name = typeof given === "string" ? given : parse(key).name;
  const [list, flag] = isIssuer ? (["issuers", "--as-issuer"] as const) : (["approvers", "--actor"] as const);
  const keys = await knownKeys(options);
  const known = keys[list];
  if (known && !known.get(name)?.equals(publicKey)) {
    const problem = `has ${known.has(name) ? "another" : "no"} key for "${name}"`;
    const advice = `so workers would void its approvals. Check --key and ${flag}`;
    throw new OncewardError("invalid-config", `--${list} ${problem}, ${advice}.`);
  }
  const authenticator = authenticatorOf({ ...keys, [list]: known ?? new Map([[name, publicKey]]) });
  return { name, isIssuer, privateKey, authenticator, isKnown: known !== undefined };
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
