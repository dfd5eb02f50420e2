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
export async function loadApprovers({ approvers }: ApproversOption): Promise<ApprovalAuthenticationPort | undefined> {
  if (approvers === undefined) return undefined;
  const keys = new Map<string, string>();
  for (const file of (await Promise.all(approvers.map(keyFilesAt))).flat()) {
    const actor = parse(file).name;
    const pem = await readText("the public key", file);
    if (keys.has(actor) && keys.get(actor) !== pem) {
      throw new OncewardError("invalid-config", `--approvers names two keys for "${actor}". Keep one.`);
    }
    keys.set(actor, pem);
  }
  return ed25519Authenticator(Object.fromEntries(keys));
}

async function keyFilesAt(path: string): Promise<string[]> {
  try {
    if (!(await stat(path)).isDirectory()) return [path];
    const names = (await readdir(path)).filter((name) => name.endsWith(".pub") && !name.startsWith("."));
    if (names.length === 0) throw new Error("the folder has no <actor>.pub file. Make one with `onceward keygen`");
    return names.map((name) => join(path, name));
  } catch (cause) {
    throw unreadableFile("the approvers' keys at", path, cause);
  }
}
