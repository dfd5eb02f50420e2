import { randomUUID } from "node:crypto";
import { type Fields, fieldsOf, type HostFrame, keyOf, type Message, metaOf } from "../wire/message.ts";
import type { Replies } from "./replies.ts";

const LISTING_MS = 10_000;
const MAX_PAGES = 100;
/** From protocol 2026-07-28 on, each request says these about its sender, and a server refuses one that does not. */
const ENVELOPE = /^io\.modelcontextprotocol\/(protocolVersion|client\w+)$/;

export interface ListedTool {
  readOnlyHint: boolean;
  hasOutputSchema: boolean;
}

/** What a server says of its tools. It is overheard from the host's own listings, and asked for only if there are none. */
export class Catalogue {
  readonly #replies: Replies;
  #tools = new Map<string, ListedTool>();
  #overheard = new Set<string>();
  #listing: Promise<boolean> | undefined;

  constructor(replies: Replies) {
    this.#replies = replies;
  }

  hearHost({ method, id }: Message): void {
    if (method === "tools/list" && this.#overheard.size < MAX_PAGES) this.#overheard.add(keyOf(id));
  }

  hearServer({ method, id, result }: Message): void {
    if (method === "notifications/tools/list_changed") this.#tools = new Map();
    if (method === undefined && this.#overheard.delete(keyOf(id))) addTo(this.#tools, fieldsOf(result));
  }

  /** Those of the named tools that the server has. Not `isCertain` if some may be missing because it would not say. */
  async lookUp(names: string[], call: HostFrame): Promise<{ tools: Map<string, ListedTool>; isCertain: boolean }> {
    if (names.every((name) => this.#tools.has(name))) return { tools: this.#tools, isCertain: true };
    this.#listing ??= this.#list(call).finally(() => {
      this.#listing = undefined;
    });
    const isCertain = await this.#listing;
    return { tools: this.#tools, isCertain };
  }

  async #list(call: HostFrame): Promise<boolean> {
    const envelope = Object.entries(metaOf(call.message)).filter(([key]) => ENVELOPE.test(key));
    const params: Fields = envelope.length > 0 ? { _meta: Object.fromEntries(envelope) } : {};
    const tools = new Map<string, ListedTool>();
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const request = { jsonrpc: "2.0", id: `onceward-${randomUUID()}`, method: "tools/list", params: { ...params } };
      // The wait outlasts the deadline, so that a late reply is not passed to a host that never asked.
      const reply = this.#replies.to(request.id, () => call.sendAlong(request));
      const page = await new Promise<Fields>((resolve) => {
        const timer = setTimeout(resolve, LISTING_MS, {});
        const result = reply.then(({ message }) => message.result).catch(() => undefined);
        void result.then((value) => resolve(fieldsOf(value))).finally(() => clearTimeout(timer));
      });
      if (!Array.isArray(page.tools)) return false;
      addTo(tools, page);
      params.cursor = page.nextCursor;
      if (!page.nextCursor) {
        this.#tools = tools;
        return true;
      }
    }
    return false;
  }
}

function addTo(tools: Map<string, ListedTool>, page: Fields): void {
  for (const { name, annotations, outputSchema } of Array.isArray(page.tools) ? page.tools.map(fieldsOf) : []) {
    const readOnlyHint = fieldsOf(annotations).readOnlyHint === true;
    tools.set(String(name), { readOnlyHint, hasOutputSchema: Boolean(outputSchema) });
  }
}
