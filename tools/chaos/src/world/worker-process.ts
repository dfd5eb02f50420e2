import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { Delivery, Report, WorkerSettings } from "../protocol.ts";
import { CallsUnderWay } from "./calls-under-way.ts";
import type { World } from "./world.ts";

const PROGRAM = fileURLToPath(new URL("../../dist/worker.js", import.meta.url));
const AGENTS = 2;
const POLL_MS = 50;

/** A worker, kept busy from the queue. It emits each report under its `is`. */
export class WorkerProcess extends EventEmitter {
  readonly calls = new CallsUnderWay();
  /** Resolves once it is dead and all that it wrote has been read. */
  readonly closed: Promise<void>;
  readonly #world: World;
  readonly #child;
  readonly #deliveries = new Map<number, Delivery>();
  #poll: NodeJS.Timeout | undefined;
  #killed = false;

  constructor(world: World, settings: WorkerSettings) {
    super();
    this.#world = world;
    this.#child = spawn(process.execPath, ["--no-warnings", PROGRAM, JSON.stringify(settings)], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    // A delivery may be written to a worker that has just died. It comes back with the others.
    this.#child.stdin.on("error", () => {});
    createInterface(this.#child.stdout).on("line", (line) => this.#hear(JSON.parse(line)));
    this.closed = once(this.#child, "close").then(([code, signal]) => {
      clearInterval(this.#poll);
      if (!this.#killed || signal !== "SIGKILL") world.accidents.push(`A worker ended by itself (${signal ?? code}).`);
      for (const delivery of this.#deliveries.values()) world.queue.ended(delivery, false);
    });
  }

  get isIdle(): boolean {
    return this.#deliveries.size === 0;
  }

  signal(name: "SIGSTOP" | "SIGCONT"): void {
    this.#child.kill(name);
  }

  kill(): Promise<void> {
    this.#killed = true;
    this.#child.kill("SIGKILL");
    return this.closed;
  }

  #feed(): void {
    while (!this.#killed && this.#deliveries.size < AGENTS) {
      const delivery = this.#world.queue.next();
      if (!delivery) return;
      this.#deliveries.set(delivery.deliveryId, delivery);
      this.#child.stdin.write(`${JSON.stringify(delivery)}\n`);
    }
  }

  #hear(report: Report): void {
    const { queue, acknowledgements, heads, outcomes } = this.#world;
    switch (report.is) {
      case "ready":
        this.#poll = setInterval(() => this.#feed(), POLL_MS);
        this.#feed();
        break;
      case "delivered":
        queue.ended(this.#deliveries.get(report.deliveryId) as Delivery, report.finished);
        this.#deliveries.delete(report.deliveryId);
        this.#feed();
        break;
      case "acknowledged":
        acknowledgements.push(report.acknowledgement);
        break;
      case "head":
        heads.push(report);
        break;
      case "answered":
        this.calls.advance(report);
        outcomes.add(report.status);
        break;
      default:
        this.calls.advance(report);
    }
    this.emit(report.is);
  }
}
