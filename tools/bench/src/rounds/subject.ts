import { fork } from "node:child_process";
import { once } from "node:events";
import type { SUBJECTS } from "../subjects/index.ts";

const REPLY_TIMEOUT_MS = 30 * 60_000;

/** What one round measured. */
export interface Sample {
  value: number;
  /** The CPU time of the subject's own process, in microseconds a call. */
  cpu?: number;
}

/** One side of a comparison, ready to be measured. */
export interface Subject {
  round(): Promise<Sample>;
  close(): Promise<void>;
}

type Subjects = typeof SUBJECTS;

/** A subject's name and its settings. Plain JSON. */
export type SubjectSpec = {
  [Name in keyof Subjects]: { name: Name; settings: Parameters<Awaited<ReturnType<Subjects[Name]>>["prepare"]>[0] };
}[keyof Subjects];

/**
 * Prepares the subject in a process of its own. In a shared one, each side would pay for the other's garbage, and
 * DBOS's AsyncLocalStorage would slow every promise. With `profile`, the process writes its CPU profile to that file.
 */
export async function spawnSubject(spec: SubjectSpec, profile?: string): Promise<Subject> {
  const execArgv = ["--import", import.meta.resolve("tsx"), "--expose-gc", "--no-warnings"];
  const args = [JSON.stringify(spec), ...(profile ? [profile] : [])];
  // Standard output is kept for the tables.
  const child = fork(new URL("./subject-main.ts", import.meta.url), args, { execArgv, stdio: ["ignore", 2, 2, "ipc"] });
  const exited = once(child, "exit");

  async function reply(): Promise<Sample> {
    const died = exited.then(([code, signal]) => {
      throw new Error(`The subject "${spec.name}" ended with ${signal ?? `code ${code}`}.`, { cause: signal });
    });
    const [message] = await Promise.race([
      once(child, "message", { signal: AbortSignal.timeout(REPLY_TIMEOUT_MS) }),
      died,
    ]);
    return message;
  }

  await reply();
  return {
    round() {
      child.send("round");
      return reply();
    },
    async close() {
      if (child.connected) child.disconnect();
      await exited;
    },
  };
}
