import { untagged } from "../wire/exact-json.ts";
import { fieldsOf, hasEnvelope, type Message } from "../wire/message.ts";

const MAX_DEPTH = 32;
const PLAIN = /^(?!=\?base64\?)[!-~]([ -~]*[!-~])?$/;

/**
 * From protocol 2026-07-28 on, a tool's schema can ask for arguments to be repeated in headers. A host on stdio sends
 * none, and the SDK does it above its transport, so it falls to the proxy.
 */
export class ArgumentHeaders {
  readonly #schemas = new Map<unknown, unknown>();

  hearListing({ result }: Message): void {
    const { tools } = fieldsOf(result);
    for (const tool of Array.isArray(tools) ? tools.map(fieldsOf) : []) this.#schemas.set(tool.name, tool.inputSchema);
  }

  for(request: Message): Record<string, string> {
    if (request.method !== "tools/call" || !hasEnvelope(request)) return {};
    const { name, arguments: args } = fieldsOf(request.params);
    return Object.fromEntries(headersIn(this.#schemas.get(name), args, 0));
  }
}

function* headersIn(schema: unknown, given: unknown, depth: number): Generator<[string, string]> {
  const { "x-mcp-header": name, properties } = fieldsOf(schema);
  const value = untagged(given);
  if (value === undefined || value === null || depth > MAX_DEPTH) return;
  if (typeof name === "string" && typeof value !== "object") {
    const text = String(value);
    yield [`Mcp-Param-${name}`, PLAIN.test(text) ? text : `=?base64?${Buffer.from(text).toString("base64")}?=`];
  }
  for (const [key, member] of Object.entries(fieldsOf(properties))) {
    yield* headersIn(member, fieldsOf(value)[key], depth + 1);
  }
}
