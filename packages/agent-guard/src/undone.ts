import { OncewardError } from "@onceward/core";

/** The recorded plan rests on that call's effect, and its later steps would report what is no longer true. */
export function undoneError(id: string): OncewardError {
  return new OncewardError(
    "cancelled",
    `The call ${JSON.stringify(id)} has been undone, so the recorded steps cannot go on. To do the job again, use a new \`scope\` or run id.`,
  );
}
