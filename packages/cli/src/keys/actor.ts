import { userInfo } from "node:os";
import { OncewardError } from "@onceward/core";
import { Option } from "commander";

export function actorOption(fallback: string): Option {
  return new Option("--actor <name>", `who you are, for the record (default: ${fallback})`).env("ONCEWARD_ACTOR");
}

export function actorOrUser(actor: string | undefined): string {
  try {
    return actor ?? userInfo().username;
  } catch (cause) {
    throw new OncewardError("invalid-config", "This user has no name. Say who you are with --actor.", { cause });
  }
}
