import { fork } from "node:child_process";
import { once } from "node:events";
import { OncewardError } from "@onceward/core";
import type { Reply } from "./agent-program.ts";
import type { AgentSettings, SupportAgent } from "./support-agent.ts";

/** A support agent in a process of its own. */
export class AgentProcess {
  readonly #child;
  readonly #ended: Promise<unknown[]>;

  constructor(settings: AgentSettings) {
    // The build puts agent-program.ts beside this file's chunk, under this name.
    this.#child = fork(new URL("./demo-agent.js", import.meta.url), [JSON.stringify(settings)], {
      // Some versions of Node warn about their own SQLite module.
      execArgv: ["--disable-warning=ExperimentalWarning"],
    });
    this.#ended = once(this.#child, "exit");
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  /** One action at a time. Rejects with the agent's own error, or if its process ends first. */
  async ask<Action extends keyof SupportAgent>(
    action: Action,
    ...args: Parameters<SupportAgent[Action]>
  ): Promise<Awaited<ReturnType<SupportAgent[Action]>>> {
    // A message that cannot be sent shows as the end of the process.
    this.#child.send({ action, args }, () => {});
    const [reply] = (await Promise.race([once(this.#child, "message"), this.#ended.then(() => [])])) as [Reply?];
    if (!reply) throw new Error(`The agent's process ended (${this.#child.signalCode ?? this.#child.exitCode}).`);
    if ("code" in reply) throw new OncewardError(reply.code, reply.message);
    return reply.value as Awaited<ReturnType<SupportAgent[Action]>>;
  }

  async kill(): Promise<void> {
    this.#child.kill("SIGKILL");
    await this.#ended;
  }
}
