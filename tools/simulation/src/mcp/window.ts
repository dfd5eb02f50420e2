import { LEASE_MS } from "../settings.ts";
import type { Host } from "../world/host.ts";
import { judgeResult, MAX_SKEW_MS } from "./checks.ts";
import { Connection, LATE_REPLY_MS, type Message } from "./connection.ts";
import { type Intent, type Scene, TOOLS } from "./scene.ts";

const QUICK_TRIES = 100;
const MAX_TRIES = 300;
const PATIENT_MS = 20 * LEASE_MS;

/** One window of a host. Its agent wants a few things done, one after another, and asks again until each is. */
export class Window {
  readonly #scene: Scene;
  readonly #number: number;
  readonly #agent: Host;
  readonly #skewMs: number;
  #connection: Connection;

  constructor(scene: Scene, number: number) {
    this.#scene = scene;
    this.#number = number;
    this.#agent = scene.steadyHost(`agent-${number}`);
    this.#skewMs = scene.habits.has("skewed") ? scene.world.random.between(0, MAX_SKEW_MS) : 0;
    this.#connection = new Connection(scene, number, this.#skewMs);
  }

  async work(): Promise<void> {
    const { intents, world } = this.#scene;
    const { random, ledger } = world;
    for (let left = random.between(2, 5); left > 0; left--) {
      const tool = random.pick(TOOLS);
      // Windows often want the same, and sometimes what nobody else does.
      const order = random.pick(["A", "A", "B", `own-${intents.length}`]);
      const intent = { tool, order, action: `${tool} ${order}` };
      intents.push(intent);
      let tries = 0;
      do await this.#agent.sleep(tries < QUICK_TRIES ? random.pick([1, 20, 300]) : PATIENT_MS);
      while (!(await this.#try(intent)) && ++tries < MAX_TRIES);
      if (tries === MAX_TRIES) ledger.violate("liveness", `${intent.action} is never done`);
    }
    if (random.chance(0.5)) this.#connection.close();
  }

  /** Says whether the window has its result. */
  async #try(intent: Intent): Promise<boolean> {
    const scene = this.#scene;
    const { random, ledger, isCalm } = scene.world;
    if (!this.#connection.isUp) this.#connection = new Connection(scene, this.#number, this.#skewMs);
    const connection = this.#connection;
    const habits = [...scene.habits].filter((habit) => habit !== "skewed");
    const habit = !isCalm && habits.length > 0 && random.chance(0.4) ? random.pick(habits) : undefined;
    // A host that gives up without a word is known to have done so only after a while.
    const patienceMs = habit ? random.between(habit === "times-out" ? 300 : 1, 3 * LEASE_MS) : PATIENT_MS;
    ledger.trace?.(this.#agent.name, `asks for ${intent.action}`);

    const asking = new Asking(scene, connection, intent);
    const reply = await Promise.race([asking.reply, this.#agent.sleep(patienceMs)]);
    if (!reply) {
      const reaction = habit ?? "cancels";
      if (connection.host.isAlive) ledger.count("hosts", reaction);
      ledger.trace?.(this.#agent.name, `gives up, and ${reaction}`);
      asking.giveUp(reaction);
      // While a host keeps asking, the guard keeps waiting, even for a server that will never reply.
      if (!habit && connection.isUp) await this.#agent.sleep(LATE_REPLY_MS + LEASE_MS);
      return false;
    }
    const outcome = (reply.result?._meta ?? reply.error?.data)?.["onceward/outcome"];
    const status = outcome?.replayed ? "replayed" : (outcome?.status ?? (reply.error ? "refused" : "ran"));
    ledger.count("replies", status);
    ledger.trace?.(this.#agent.name, `hears ${status} ${reply.result?.invocation ?? outcome?.code ?? ""}`);
    if (outcome?.status === "error" && outcome.code !== "store-unavailable") {
      ledger.violate("errors", `the guard answered ${JSON.stringify(reply)}`);
    }
    if (status !== "replayed" && status !== "ran") return false;
    if (intent.tool !== "read") judgeResult(scene, intent, connection, reply.result.invocation);
    return true;
  }
}

/** One request, and the task behind it if it gets one. */
class Asking {
  /** Nothing, if the proxy has died. */
  readonly reply: Promise<Message | undefined>;
  readonly #scene: Scene;
  readonly #connection: Connection;
  readonly #intent: Intent;
  readonly #id: number;
  #reaction: string | undefined;
  #handle: Message | undefined;
  #finish = (_reply: Message | undefined) => {};

  constructor(scene: Scene, connection: Connection, intent: Intent) {
    this.#scene = scene;
    this.#connection = connection;
    this.#intent = intent;
    this.reply = new Promise((resolve) => {
      this.#finish = resolve;
    });
    const { tool, order } = intent;
    const _meta = { intent: scene.intents.indexOf(intent) };
    const params = { name: tool, arguments: { order }, _meta, ...(tool === "task" && { task: {} }) };
    this.#id = connection.request("tools/call", params, (reply) => this.#hear(reply));
  }

  giveUp(reaction: string): void {
    const connection = this.#connection;
    const scene = this.#scene;
    this.#reaction = reaction;
    const reachedServer = scene.invocations.some(
      (each) => each.intent === this.#intent && each.connection === connection,
    );
    // A host that drops a task's handle and stays connected looks like one that wants the task twice.
    const dropsHandle = this.#handle && (connection.isUp ? ["cancels", "times-out"].includes(reaction) : false);
    if (dropsHandle || this.#handle?.taskId.startsWith("onceward")) scene.excuse(this.#intent, "a handle was dropped");
    if (!connection.host.isAlive) return;
    if (reaction === "cancels") connection.tell({ method: "notifications/cancelled", params: { requestId: this.#id } });
    // A proxy that thaws reads the request and its retry together, and takes them for parallel calls.
    if (reaction === "times-out" && connection.hasUnread) scene.excuse(this.#intent, "two requests were read together");
    if (reaction === "kills") connection.host.crash();
    if (reaction !== "restarts") return;
    connection.close();
    if (!reachedServer) scene.excuse(this.#intent, "a request was left in the pipe");
  }

  #hear(reply: Message | undefined): void {
    const task = reply?.result?.task ?? (reply?.result?.taskId ? reply.result : undefined);
    if (this.#reaction) {
      const isResult = reply?.result?.invocation !== undefined || task;
      // A cancellation that crosses its reply is heard in time, unless the proxy is held up or dies.
      const isKnown = this.#reaction === "cancels" && this.#scene.world.faults.size === 0;
      if (isResult && (!isKnown || this.#scene.habits.has("kills")))
        this.#scene.excuse(this.#intent, "a reply was ignored");
    } else if (!task) {
      this.#finish(reply);
    } else {
      this.#handle = task;
      const method = task.status === "working" ? "tasks/get" : "tasks/result";
      const ask = () => this.#connection.request(method, { taskId: task.taskId }, (next) => this.#hear(next));
      this.#scene.world.clock.after(50, () => this.#reaction || ask());
    }
  }
}
