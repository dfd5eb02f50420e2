import { isOncewardError, type Trajectory } from "@onceward/core";
import { digest } from "./digest.ts";
import { readStep, recordSteps } from "./steps.ts";
import { decodeValue, encodeValue } from "./values.ts";

/** Thrown in place of a result that reports an error, such as MCP's `isError`. A tool's `notApplied` gets it. */
export class ErrorResult extends Error {
  override name = "ErrorResult";
  readonly result: unknown;

  constructor(result: unknown, stored: unknown) {
    super(`The tool returned an error: ${JSON.stringify(stored)}`);
    this.result = result;
  }
}

const errorKey = (id: string) => `error-result:${digest(id)}`;

/** Core keeps only a failure's message, and a replay has to hand the framework the whole result. */
export async function keepErrorResult(trajectory: Trajectory, id: string, result: unknown): Promise<void> {
  try {
    await recordSteps(trajectory, [[errorKey(id), encodeValue(result)]]);
  } catch (error) {
    // It is too large, or the store is away. A replay then gives the message.
    if (!isOncewardError(error)) throw error;
  }
}

export async function keptErrorResult(trajectory: Trajectory, id: string): Promise<unknown> {
  return decodeValue(await readStep(trajectory, errorKey(id), true));
}
