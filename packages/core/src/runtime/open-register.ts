import { OncewardError } from "../errors/onceward-error.ts";
import { type Register, type RegisterFormat, RegisterWriter } from "../log/register.ts";
import { hasMethods } from "./option-checks.ts";
import { engineOf, type Runtime } from "./runtime.ts";

/**
 * Keeps one value in a stream of the runtime's journal, with core's batching, retries and deadlines. Does no I/O.
 *
 * @example
 * const count = openRegister(runtime, "my-adapter/count", {
 *   initial: 0,
 *   encode: (value, nonce) => JSON.stringify({ nonce, value }),
 *   decode: (record) => JSON.parse(record).value,
 * });
 * const ticket = await count.submit((draft) => ++draft.value);
 */
export function openRegister<Value>(runtime: Runtime, stream: string, format: RegisterFormat<Value>): Register<Value> {
  if (!hasMethods(format, "encode", "decode")) {
    throw new OncewardError("invalid-request", "Pass openRegister a format with `initial`, `encode` and `decode`.");
  }
  return new RegisterWriter(engineOf(runtime), stream, format);
}
