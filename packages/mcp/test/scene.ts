import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { onTestFinished, vi } from "vitest";

export const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
export const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 10 });
export const textOf = (result) => result.content.map(({ text }) => text).join("\n");
export const outcomeOf = (result) => result._meta?.["onceward/outcome"];
export const linesIn = (file) => (existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : []);

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "onceward-mcp-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Node's arguments for running a Node server behind the proxy, on the folder's store. */
export function proxied(folder, server, config = {}) {
  return [pathOf("fixtures/proxy.mjs"), join(folder, "store.db"), JSON.stringify(config), process.execPath, ...server];
}

/** The official client, connected to a new Node process. */
export async function host(
  args,
  { env = {}, cwd = undefined, client = new Client({ name: "host", version: "1.0.0" }) } = {},
) {
  const transport = new StdioClientTransport({ command: process.execPath, args, env, cwd, stderr: "ignore" });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = (name, given, options) => client.callTool({ name, arguments: given }, undefined, options);
  return { client, call, pid: transport.pid as number };
}

export async function all(stream) {
  const items = [];
  for await (const item of stream) items.push(item);
  return items;
}
