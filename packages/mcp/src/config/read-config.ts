import { createReadStream } from "node:fs";
import { dirname, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { isOncewardError, OncewardError } from "@onceward/core";
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { fieldsOf } from "../wire/message.ts";
import type { McpConfig } from "./config.ts";
import { configError, type Mistake, mistakesIn } from "./config-mistakes.ts";

const MAX_BYTES = 1024 * 1024;

/**
 * Reads a configuration file: JSON, with comments and trailing commas allowed. Approvers' and issuers' key files are read too, from
 * beside it. Throws `invalid-config` with the line and column of each mistake.
 */
export async function readMcpConfig(file: string): Promise<McpConfig> {
  try {
    return await parseConfig(file, await readText(file));
  } catch (cause) {
    if (isOncewardError(cause)) throw cause;
    throw new OncewardError("invalid-config", `Cannot read the configuration ${file}: ${reasonOf(cause)}.`, { cause });
  }
}

async function parseConfig(file: string, text: string): Promise<McpConfig> {
  const place = (offset: number) => {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    return `${file}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}: `;
  };

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true }) as Node;
  if (errors[0]) {
    const { error, offset } = errors[0];
    const problem = printParseErrorCode(error).replace(/\B[A-Z]/g, " $&");
    const found = text.slice(offset, offset + 1);
    const where = found === "" ? "the end" : `${JSON.stringify(found)}${codePointOf(found)}`;
    throw new OncewardError(
      "invalid-config",
      `${place(offset)}This is not JSON: ${problem.toLowerCase()} at ${where}.`,
    );
  }

  const config: unknown = getNodeValue(root);
  const mistakes = [
    ...repeatedKeys(root, []),
    ...(await inlineKeys(config, "approvers", dirname(file))),
    ...(await inlineKeys(config, "issuers", dirname(file))),
  ];
  if (mistakes.length === 0) mistakes.push(...mistakesIn(config));
  if (mistakes.length > 0) throw configError(mistakes, (path) => place(nodeAt(root, path).offset));
  return config as McpConfig;
}

async function readText(file: string): Promise<string> {
  const bytes = await buffer(createReadStream(file, { end: MAX_BYTES }));
  if (bytes.length > MAX_BYTES) throw new Error("it is larger than 1 MiB");
  return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
}

function reasonOf(error: unknown): string {
  if (error instanceof RangeError) return "it is nested too deeply";
  const { code, message } = error as NodeJS.ErrnoException;
  return code === "ERR_ENCODING_INVALID_ENCODED_DATA" ? "it is not UTF-8 text. Save it as UTF-8" : message;
}

/** Shows up a character that looks like a space or a quote, and is neither. */
function codePointOf(character: string): string {
  return /[ -~]/.test(character) ? "" : ` (U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")})`;
}

/** JSON keeps the last of two, which could silently undo a "deny". */
function* repeatedKeys(node: Node, path: Mistake["path"]): Generator<Mistake> {
  if (node.type === "array") {
    for (const [index, item] of (node.children ?? []).entries()) yield* repeatedKeys(item, [...path, index]);
  }
  if (node.type !== "object") return;
  const seen = new Set<string>();
  for (const { children: [key, value] = [] } of node.children ?? []) {
    if (seen.has(key?.value)) yield { path: [...path, key?.value], problem: "is set again further on. Keep one" };
    seen.add(key?.value);
    if (value) yield* repeatedKeys(value, [...path, key?.value]);
  }
}

async function inlineKeys(config: unknown, setting: string, folder: string): Promise<Mistake[]> {
  const keys = fieldsOf(fieldsOf(config)[setting]);
  const mistakes: Mistake[] = [];
  for (const [name, key] of Object.entries(keys)) {
    if (typeof key !== "string" || key.includes("-----BEGIN")) continue;
    keys[name] = await readText(resolve(folder, key)).catch((error) => {
      mistakes.push({ path: [setting, name], problem: `names a file that cannot be read: ${reasonOf(error)}` });
    });
  }
  return mistakes;
}

/** The setting at a path or, if that is missing, the nearest one around it. */
function nodeAt(root: Node, path: Mistake["path"]): Node {
  const node = findNodeAtLocation(root, path);
  if (!node) return nodeAt(root, path.slice(0, -1));
  return node.parent?.type === "property" ? node.parent : node;
}
