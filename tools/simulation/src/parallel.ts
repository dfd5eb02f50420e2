import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";

export const JOBS_OPTION = { jobs: { type: "string", default: String(availableParallelism()) } } as const;

// Nearly all that a seed allocates is dead by its end, so a young generation that holds a whole seed frees it cheaply.
const NODE_FLAGS = ["--min-semi-space-size=32", "--max-semi-space-size=32"];

/**
 * Shares `tasks` among `jobs` processes that run `script`, which must call `serve`. Once `onResult` answers "stop",
 * no more are handed out, and those under way finish.
 */
export async function inParallel<Task, Result>(
  script: URL,
  jobs: number,
  tasks: Task[],
  onResult: (result: Result, task: Task) => "stop" | undefined,
): Promise<void> {
  const queue = tasks.toReversed();

  async function employ() {
    const child = fork(script, { execArgv: [...process.execArgv, ...NODE_FLAGS] });
    const exited = once(child, "exit").then(() => undefined);
    try {
      for (let task = queue.pop(); task !== undefined; task = queue.pop()) {
        child.send({ task });
        const reply = await Promise.race([once(child, "message"), exited]);
        if (!reply) throw new Error(`A process ended, with the error above, while it ran ${JSON.stringify(task)}.`);
        if (onResult(reply[0].result, task) === "stop") return;
      }
    } finally {
      queue.length = 0;
      if (child.connected) child.disconnect();
    }
  }

  await Promise.all(Array.from({ length: Math.min(jobs, tasks.length) }, employ));
}

export function serve<Task, Result>(work: (task: Task) => Promise<Result>): void {
  process.on("message", async ({ task }: { task: Task }) => process.send?.({ result: await work(task) }));
}
