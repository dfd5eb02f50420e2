import type { PolicyEvaluationPort, Store } from "@onceward/core";
import type { JournalEntry } from "@onceward/core/adapter";
import { builtCore } from "../releases.ts";
import { HOUR_MS, LEASE_MS, SETTLE_MS } from "../settings.ts";
import { APPROVER, APPROVER_KEYS } from "../work/keys.ts";
import { Host } from "../world/host.ts";
import { request } from "../world/network.ts";
import type { Scene } from "./scene.ts";
import { serverFor } from "./server.ts";

// biome-ignore lint/suspicious/noExplicitAny: JSON-RPC, of which each reader knows the part that it uses.
export type Message = { id?: unknown; method?: string } & Record<string, any>;

export const LATE_REPLY_MS = 6 * LEASE_MS;
export const APPROVERS = { [APPROVER]: String(APPROVER_KEYS.publicKey.export({ type: "spki", format: "pem" })) };

/** A window's proxy and server, from their start until they are closed or killed. */
export class Connection {
  readonly scene: Scene;
  readonly window: number;
  readonly host: Host;
  /** By action, the call that policy was last asked about. */
  readonly authorized = new Map<string, string>();
  readonly sentAt = new Map<unknown, number>();
  readonly openedAt: number;
  isClosed = false;
  crashedAt: number | undefined;
  readonly #listeners = new Map<unknown, (reply: Message | undefined) => void>();
  readonly #unread: (() => void)[] = [];
  readonly #wire = {
    start: async () => {},
    close: async () => {},
    send: async (message: Message) => this.#listeners.get(message.id)?.(message),
    onmessage: (_message: Message) => {},
    onclose: () => {},
  };

  constructor(scene: Scene, window: number, skewMs: number) {
    const host = new Host(scene.world, `window-${window}`);
    this.scene = scene;
    this.window = window;
    this.host = host;
    scene.connections.push(this);
    this.openedAt = scene.world.clock.now;
    host.onCrash = () => {
      this.crashedAt = scene.world.clock.now;
      for (const listener of this.#listeners.values()) listener(undefined);
    };
    const guard = scene.guard({
      name: "shop",
      store: storeFor(host, scene.store),
      environment: { ...host.environment(), now: () => host.now() + skewMs },
      policy: this.#policy(),
      approvers: APPROVERS,
      tools: { keyed: { key: "order" }, stoppable: { stoppable: true } },
      callsPerRun: scene.callsPerRun,
      leaseMs: LEASE_MS,
      settleMs: SETTLE_MS,
      lateReplyMs: LATE_REPLY_MS,
    });
    const guarded = guard.wrap(this.#wire);
    // Once the connection is closed, the wrapper refuses what the guard itself is not waiting for.
    guarded.onmessage = serverFor(this, (message) => host.after(1, () => void guarded.send(message).catch(() => {})));
    void guarded.start();
  }

  get isUp(): boolean {
    return this.host.isAlive && !this.isClosed;
  }

  get hasUnread(): boolean {
    return this.#unread.length > 0;
  }

  /** `onReply` gets nothing if the proxy dies, and may be called again then. Returns the request's id. */
  request(method: string, params: Message, onReply: (reply: Message | undefined) => void): number {
    const id = this.sentAt.size + 1;
    this.sentAt.set(id, this.scene.world.clock.now);
    this.#listeners.set(id, onReply);
    if (this.host.isAlive) this.tell({ id, method, params });
    else onReply(undefined);
    return id;
  }

  /** A pipe keeps the order of its messages, also for a process that thaws. */
  tell(message: Message): void {
    this.#inOrder(() => this.#wire.onmessage({ jsonrpc: "2.0", ...message }));
  }

  /** The proxy lives on until its writes have ended. One that is frozen, or lingers, is killed, as hosts do. */
  close(): void {
    this.isClosed = true;
    this.scene.world.ledger.trace?.(this.host.name, "closes its connection");
    if (this.scene.world.clock.now < this.host.thawsAt) this.host.crash();
    else if (this.host.isAlive) {
      for (const deliver of this.#unread.splice(0)) deliver();
      this.#wire.onclose();
      this.host.after(HOUR_MS / 4, () => this.host.crash());
    }
  }

  #inOrder(deliver: () => void): void {
    this.#unread.push(deliver);
    this.host.after(1, () => this.#unread.shift()?.());
  }

  #policy(): PolicyEvaluationPort {
    return builtCore.policy("shop", "1.0.0", ({ tool, args, evaluation }) => {
      this.authorized.set(`${tool} ${args.order}`, evaluation.toolCallId);
      return tool === "approved" ? "require-approval" : "allow";
    });
  }
}

/** The store, across a network that loses, delays and refuses. */
function storeFor(host: Host, store: Store): Store {
  const { journal } = store;
  async function read(stream: string, from: number): Promise<JournalEntry[]> {
    const entries = [];
    for await (const entry of journal.read(stream, from)) entries.push(entry);
    return entries;
  }
  return {
    ...store,
    journal: {
      append: async (...args) => request(host, "append", () => journal.append(...args)),
      list: async (query) => request(host, "journal", () => journal.list(query)),
      prune: async (...args) => request(host, "journal", () => journal.prune(...args)),
      async *read(stream, from) {
        yield* await request(host, "journal", () => read(stream, from));
      },
    },
  };
}
