import { existsSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fromCondaForge, fromDebian, fromNpmTarball, run } from "./install.ts";

function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

async function node24(): Promise<string> {
  const node = onPath("node");
  if (node && (await run(node, ["--version"])).startsWith("v24.")) return node;
  return fromCondaForge("nodejs=24", "node");
}

async function dynamoDbLocal(): Promise<string> {
  if (!onPath("java")) throw new Error("java is not on the PATH");
  const jar = "DynamoDBLocal.jar";
  return onPath(jar) ?? join(await fromNpmTarball("amplify-dynamodb-simulator@2.9.30", "emulator"), jar);
}

async function postgres(): Promise<string> {
  const found = onPath("postgres");
  return found ? realpathSync(found) : fromCondaForge("postgresql=18", "postgres");
}

async function pgBouncer(): Promise<string> {
  // Only root has this folder on the PATH.
  const installed = "/usr/sbin/pgbouncer";
  return onPath("pgbouncer") ?? (existsSync(installed) ? installed : fromDebian("pgbouncer", "/usr/sbin"));
}

const PROGRAMS = {
  "redis-server": {
    find: async () => onPath("redis-server") ?? fromCondaForge("redis-server=8", "redis-server"),
    advice: "put redis-server or micromamba on the PATH",
  },
  opa: {
    find: async () => onPath("opa") ?? fromCondaForge("opa=1", "opa"),
    advice: "put opa or micromamba on the PATH",
  },
  "dynamodb-local": { find: dynamoDbLocal, advice: "put Java 11 or later, and npm, on the PATH" },
  node24: { find: node24, advice: "put Node 24 or micromamba on the PATH" },
  postgres: { find: postgres, advice: "put postgres or micromamba on the PATH" },
  pgbouncer: { find: pgBouncer, advice: "put pgbouncer on the PATH" },
  chromium: { find: async () => onPath("chromium") ?? fromDebian("chromium"), advice: "put chromium on the PATH" },
};

export type ProgramName = keyof typeof PROGRAMS;

/** The path of a program: from the PATH, else installed. Rejects with one line that says how to get it. */
export async function program(name: ProgramName): Promise<string> {
  const { find, advice } = PROGRAMS[name];
  try {
    return await find();
  } catch (cause) {
    const reason = (cause as Error).message.trim().split("\n").at(-1);
    throw new Error(`${name} is missing (${reason}). To get it, ${advice}.`, { cause });
  }
}
