import { LEASE_MS, STORM_MS } from "../settings.ts";
import type { World } from "../world/world.ts";
import { Worker } from "./worker.ts";

type Work = (worker: Worker, isRestart: boolean) => Promise<unknown>;

/** Keeps workers running for the length of a storm, through crashes, deploys and rollbacks. */
export class Staff {
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  /** Starts a worker, and another whenever that one ends. */
  supervise(role: string, work: Work, isRestart = false): void {
    const world = this.#world;
    const { clock, random, ledger } = world;
    if (world.isCalm) return;
    const worker = new Worker(world, role);
    worker.onCrash = () => clock.after(random.between(10, LEASE_MS), () => this.supervise(role, work, true));
    if (world.strikes("deploy", 0.4)) {
      clock.after(random.between(0, STORM_MS / 2), () => {
        world.deploy();
        worker.crash();
      });
    }
    work(worker, isRestart).catch((error) => ledger.expect(error));
  }

  /** Supervises a worker that does `chore` again and again, with about `meanMs` between. */
  repeat(role: string, meanMs: number, chore: (worker: Worker) => Promise<unknown>): void {
    const world = this.#world;
    this.supervise(role, async (worker) => {
      await worker.sleep(world.random.between(0, meanMs));
      while (!world.isCalm) {
        await chore(worker).catch((error) => worker.expect(error, "store-unavailable"));
        await worker.sleep(world.random.between(0, 2 * meanMs));
      }
    });
  }
}
