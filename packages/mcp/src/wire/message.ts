export const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;

export type Fields = Record<string, unknown>;

/** A JSON-RPC message that nobody has validated: that is left to the host and the server. */
export interface Message {
  jsonrpc?: unknown;
  id?: unknown;
  method?: unknown;
  params?: unknown;
  result?: unknown;
  error?: unknown;
}

/** A message on its way through. */
export interface Frame {
  message: Message;
  /** Sends it on exactly as it came. */
  forward(): Promise<void>;
}

/** A message from the host. */
export interface HostFrame extends Frame {
  /** Sends the server another message, with whatever credentials came with this one. */
  sendAlong(message: Message): Promise<void>;
}

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export const metaOf = ({ params }: Message): Fields => fieldsOf(fieldsOf(params)._meta);

/** Tells the id 1 from the id "1". */
export const keyOf = (id: unknown): string => JSON.stringify(id ?? null);

export const isResponse = (message: Message): boolean => message.method === undefined && message.id !== undefined;

/** A tool's result, with one more text for the model at its end. */
export function withNote(result: Fields, text: string): Fields {
  return { ...result, content: [...(Array.isArray(result.content) ? result.content : []), { type: "text", text }] };
}

export function errorResponse(id: unknown, code: number, message: string, data?: Fields): Message {
  return { jsonrpc: "2.0", id, error: { code, message, ...(data && { data }) } };
}

export const RpcError = {
  parse: -32700,
  invalidRequest: -32600,
  methodNotFound: -32601,
  invalidParams: -32602,
  internal: -32603,
  headerMismatch: -32020,
  missingCapability: -32021,
  unsupportedVersion: -32022,
  signInRequired: -32042,
} as const;

/** Whether a request is of protocol 2026-07-28 or later, which has no handshake and no sessions. */
export const hasEnvelope = (request: Message): boolean => "io.modelcontextprotocol/protocolVersion" in metaOf(request);
