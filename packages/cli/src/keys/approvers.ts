import { createPublicKey, type KeyObject } from "node:crypto";
import { readdir, stat } from "node:fs/promises";
import { delimiter, join, parse } from "node:path";
import { type ApprovalAuthenticationPort, ed25519Authenticator, OncewardError } from "@onceward/core";
import { Option } from "commander";
import { readText, unreadableFile } from "../text/read-text.ts";

/** The public keys that the workers know. */
export interface ApproversOption {
  approvers?: string[];
  issuers?: string[];
}

/** Each is missing if its option was not given. */
export type KnownKeys = Record<keyof ApproversOption, Map<string, KeyObject> | undefined>;

function keysOption(name: keyof ApproversOption, whose: string): Option {
  return new Option(`--${name} <path>`, `${whose}.pub, or a folder of them; repeatable`)
    .env(`ONCEWARD_${name.toUpperCase()}`)
    .argParser((paths, earlier: string[] = []) => [...earlier, ...paths.split(delimiter)]);
}

export const approversOption = () => keysOption("approvers", "an approver's public key, <actor>");
export const issuersOption = () => keysOption("issuers", "the public key of a host that vouches for people, <issuer>");

/** Verifies the decisions that `--approvers` and `--issuers` have keys for. Undefined if neither was given. */
export async function loadApprovers(options: ApproversOption): Promise<ApprovalAuthenticationPort | undefined> {
  const keys = await knownKeys(options);
  return (keys.approvers ?? keys.issuers) && authenticatorOf(keys);
}

export function authenticatorOf({ approvers, issuers }: KnownKeys): ApprovalAuthenticationPort {
  return ed25519Authenticator(Object.fromEntries(approvers ?? []), { issuers: Object.fromEntries(issuers ?? []) });
}

export async function knownKeys(options: ApproversOption): Promise<KnownKeys> {
  const [approvers, issuers] = [await keysOf("approvers", options), await keysOf("issuers", options)];
  // One folder given to both would let every approver sign as anyone, in any group.
  for (const [name, key] of issuers ?? []) {
    if (![...(approvers?.values() ?? [])].some((own) => own.equals(key))) continue;
    const advice = "An issuer can sign for anyone, so keep its key apart";
    throw new OncewardError("invalid-config", `The key "${name}" is in both --approvers and --issuers. ${advice}.`);
  }
  return { approvers, issuers };
}

async function keysOf(option: keyof ApproversOption, options: ApproversOption): Promise<KnownKeys["approvers"]> {
  const paths = options[option];
  if (paths === undefined) return undefined;
  const keys = new Map<string, KeyObject>();
  for (const file of (await Promise.all(paths.map((path) => keyFilesAt(path, option)))).flat()) {
    const { name } = parse(file);
    const key = await readPublicKey(file);
    if (keys.get(name)?.equals(key) === false) {
      throw new OncewardError("invalid-config", `--${option} names two keys for "${name}". Keep one.`);
    }
    keys.set(name, key);
  }
  return keys;
}

async function readPublicKey(file: string): Promise<KeyObject> {
  const pem = await readText("the public key", file);
  try {
    const key = createPublicKey(pem);
    if (key.asymmetricKeyType === "ed25519") return key;
  } catch {
    // Refused below.
  }
  const advice = "Make one with `onceward keygen`";
  throw new OncewardError("invalid-config", `${file} is not an Ed25519 public key in PEM form. ${advice}.`);
}

async function keyFilesAt(path: string, whose: string): Promise<string[]> {
  try {
    if (!(await stat(path)).isDirectory()) return [path];
    const names = (await readdir(path)).filter((name) => /^[^.].*\.pub$/i.test(name));
    if (names.length === 0) throw new Error("the folder has no .pub file. Make one with `onceward keygen`");
    return names.map((name) => join(path, name));
  } catch (cause) {
    throw unreadableFile(`the ${whose}' keys at`, path, cause);
  }
}
