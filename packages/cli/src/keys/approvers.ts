import { createPublicKey, type KeyObject } from "node:crypto";
import { readdir, stat } from "node:fs/promises";
import { delimiter, join, parse } from "node:path";
import { type ApprovalAuthenticationPort, ed25519Authenticator, OncewardError } from "@onceward/core";
import { Option } from "commander";
import { readText, unreadableFile } from "../text/read-text.ts";

export interface ApproversOption {
  approvers?: string[];
}

export function approversOption(): Option {
  return new Option("--approvers <path>", "an approver's public key, <actor>.pub, or a folder of them; repeatable")
    .env("ONCEWARD_APPROVERS")
    .argParser((paths, earlier: string[] = []) => [...earlier, ...paths.split(delimiter)]);
}

/** Verifies the decisions of the actors whose keys `--approvers` names. Undefined if it was not given. */
export async function loadApprovers(options: ApproversOption): Promise<ApprovalAuthenticationPort | undefined> {
  const keys = await approverKeys(options);
  return keys && ed25519Authenticator(Object.fromEntries(keys));
}

export async function approverKeys({ approvers }: ApproversOption): Promise<Map<string, KeyObject> | undefined> {
  if (approvers === undefined) return undefined;
  const keys = new Map<string, KeyObject>();
  for (const file of (await Promise.all(approvers.map(keyFilesAt))).flat()) {
    const actor = parse(file).name;
    const key = await readPublicKey(file);
    if (keys.get(actor)?.equals(key) === false) {
      throw new OncewardError("invalid-config", `--approvers names two keys for "${actor}". Keep one.`);
    }
    keys.set(actor, key);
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

async function keyFilesAt(path: string): Promise<string[]> {
  try {
    if (!(await stat(path)).isDirectory()) return [path];
    const names = (await readdir(path)).filter((name) => /^[^.].*\.pub$/i.test(name));
    if (names.length === 0) throw new Error("the folder has no <actor>.pub file. Make one with `onceward keygen`");
    return names.map((name) => join(path, name));
  } catch (cause) {
    throw unreadableFile("the approvers' keys at", path, cause);
  }
}
