import { type Fields, fieldsOf, type HostFrame, keyOf, type Message } from "../wire/message.ts";
import type { Replies } from "./replies.ts";

const MAX_PAGES = 100;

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
    const tools = new Map<string, ListedTool>();
    let params: Fields = {};
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const response = await this.#replies.ask(call, "tools/list", params).catch(() => undefined);
      const page = fieldsOf(response?.result);
      if (!Array.isArray(page.tools)) return false;
      addTo(tools, page);
      params = { cursor: page.nextCursor };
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
