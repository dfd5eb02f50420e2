import { fieldsOf, type Message, RpcError } from "../wire/message.ts";

/** MCP's own errors, each of which tells the host to mend something and send the call again. */
const SEND_AGAIN: readonly unknown[] = [
  RpcError.signInRequired,
  RpcError.headerMismatch,
  RpcError.missingCapability,
  RpcError.unsupportedVersion,
];

/** JSON-RPC's errors for a request that cannot be taken. A tool can also pass one on from a request of its own. */
const BAD_REQUEST: readonly unknown[] = [
  RpcError.parse,
  RpcError.invalidRequest,
  RpcError.methodNotFound,
  RpcError.invalidParams,
];

/** The SDKs also say "invalid params" of what a tool returned, was answered or looked up. By then it has run. */
const AFTER_THE_START = /output|result|structured content|elicitation|resource|sampling/i;

/**
 * Whether a response proves that the tool did not run. `hasBegun` says that something suggests otherwise: progress, or
 * an error with which the host answered the server meanwhile.
 */
export function provesNotRun({ error, result }: Message, tool: string, hasBegun: boolean): boolean {
  if (error === undefined) {
    const { isError, content } = fieldsOf(result);
    return isError === true && Array.isArray(content) && isSdkRefusal(fieldsOf(content[0]).text, tool);
  }
  const { code, message } = fieldsOf(error);
  if (SEND_AGAIN.includes(code)) return true;
  if (!BAD_REQUEST.includes(code)) return false;
  return isSdkRefusal(message, tool) || !(hasBegun || AFTER_THE_START.test(String(message).replaceAll(tool, "")));
}

/**
 * The specification has bad arguments reported like any failure of the tool, so only their wording tells them apart.
 * This is that of the official TypeScript and Python SDKs, which check before they call the tool.
 */
function isSdkRefusal(said: unknown, tool: string): boolean {
  if (typeof said !== "string") return false;
  const text = said.replace(/^MCP error -3260[12]: /, "");
  const after = (start: string) => (text.startsWith(start) ? text.slice(start.length) : undefined);
  const invalid = after("Input validation error: ");
  const ofThisTool = `Invalid arguments for tool ${tool}:`;
  // The name of another tool means that this one ran, and called it.
  if (invalid !== undefined)
    return invalid.startsWith(ofThisTool) || !invalid.startsWith("Invalid arguments for tool ");
  return (
    text.startsWith(ofThisTool) ||
    text === `Unknown tool: ${tool}` ||
    /^(not found$|disabled$|requires task augmentation)/.test(after(`Tool ${tool} `) ?? "") ||
    /^\d+ validation errors? for \w+Arguments\b/.test(after(`Error executing tool ${tool}: `) ?? "")
  );
}
