import {
  createRuntime,
  ed25519Authenticator,
  OncewardError,
  type PolicyEvaluationPort,
  type Store,
} from "@onceward/core";
import type { Environment } from "@onceward/core/adapter";
import type { McpConfig } from "../config/config.ts";
import { configError, mistakesIn } from "../config/config-mistakes.ts";
import { hasOwnPolicy, policyOf } from "../config/policy.ts";
import { limitsOf, toolSettingsOf } from "../config/settings.ts";
import { ServerLog } from "../log/server-log.ts";
import { Upkeep } from "../log/upkeep.ts";
import type { Ask, SendToHost } from "../session/ask.ts";
import type { Catalogue } from "../session/catalogue.ts";
import { Session, type SessionOwner } from "../session/session.ts";
import { fingerprint, recordable } from "../wire/exact-json.ts";
import { MAX_MESSAGE_BYTES } from "../wire/message.ts";
import type { Action } from "./action.ts";
import { Exchange } from "./exchange.ts";
import { type GuardContext, handleCall } from "./handle-call.ts";
import { faultReply } from "./reply.ts";

// Equal calls that arrive this close together were sent in parallel on purpose. A later one is taken for a retry, as
// some hosts time out without cancelling.
const TOGETHER_MS = 250;

/** A configuration, and what only code can supply. */
export interface McpGuardOptions extends McpConfig {
  /** Where calls are recorded. The caller closes it. */
  store: Store;
  /** Decides every call, in place of the configuration's rules. */
  policy?: PolicyEvaluationPort;
  /** What `onceward` needs to reach the store, such as `["--store", path]`, for the commands in replies. No secrets. */
  storeFlags?: readonly string[];
  /** The clock, timers and randomness. Default: the system's. */
  environment?: Environment;
}

interface CallInFlight {
  exchange: Exchange;
  done: Promise<void>;
}

/** Guards one server, over any number of connections. */
export class Guard {
  readonly #config: McpConfig;
  readonly #context: GuardContext;
  /** By fingerprint. */
  readonly #inFlight = new Map<string, Set<CallInFlight>>();
  readonly #serving = new Set<Promise<void>>();
  /** The tools that have settings, until the server has been seen to list them. */
  #unconfirmed: string[];

  constructor({ store, policy, storeFlags = [], environment, ...config }: McpGuardOptions & { name: string }) {
    const mistakes = mistakesIn(config);
    if (config.name === undefined) mistakes.push({ path: ["name"], problem: "is missing. Name the server" });
    if (mistakes.length === 0 && policy && hasOwnPolicy(config)) {
      mistakes.push({
        path: ["policy"],
        problem: "decides every call. Remove opa, reads, writes and each tool's policy and budgets",
      });
    }
    if (mistakes.length > 0) throw configError(mistakes);

    const { name, approvers, issuers, settleMs, tools = {} } = config;
    const limits = limitsOf(config);
    const runtime = createRuntime({
      store,
      policy: policy ?? policyOf(config),
      authenticator: (approvers ?? issuers) && ed25519Authenticator(approvers ?? {}, { issuers }),
      leaseMs: limits.leaseMs,
      environment,
      settleMs,
      notices: "if-watched",
      limits: { argumentBytes: MAX_MESSAGE_BYTES, argumentDepth: 500 },
    });
    const log = new ServerLog(runtime, name, limits);
    this.#config = config;
    this.#context = { log, upkeep: new Upkeep(log), storeFlags };
    this.#unconfirmed = Object.keys(tools).filter((tool) => !tools[tool]?.optional);
  }

  /** Each connection is a host of its own, unless `isAnonymous` says that one host may come on many. */
  open(sendToHost: SendToHost, isAnonymous = () => false): Session {
    const { ledger, environment } = this.#context.log;
    const connectedAt = environment.now();
    const owner: SessionOwner = {
      environment,
      admitHost: () => ledger.hosts.add(connectedAt, isAnonymous()),
      dismissHost: (host) => ledger.hostLeaves(host),
      serve: (ask, catalogue) => {
        const serving = this.#serve(ask, catalogue).catch((error) => void ask.answer(faultReply(ask, error)));
        this.#serving.add(serving);
        return serving.finally(() => this.#serving.delete(serving));
      },
    };
    return new Session(owner, sendToHost);
  }

  /** Waits until the calls under way have ended and been recorded. */
  async drain(): Promise<void> {
    for (const calls of this.#inFlight.values()) for (const { exchange } of calls) exchange.dropInput();
    await Promise.all(this.#serving);
    await this.#context.upkeep.flush();
    await this.#context.log.ledger.flush();
  }

  async #serve(ask: Ask, catalogue: Catalogue): Promise<void> {
    const action = await this.#actionOf(ask, catalogue);
    const twins = () =>
      [...(this.#inFlight.get(action.fingerprint) ?? [])].filter(
        ({ exchange: { host } }) => host.id === ask.host.id || host.hasLeft,
      );
    const isLeftBehind = ({ asks }: Exchange) =>
      !asks.some(({ hasTask }) => hasTask) && asks.some(({ arrivedAt }) => ask.arrivedAt - arrivedAt > TOGETHER_MS);
    // Whether a call that is ending counts as answered is known only once it has ended.
    const ending = () => twins().find(({ exchange }) => action.isWrite && exchange.isClosed);
    for (let twin = ending(); twin; twin = ending()) {
      // A retry may wait long here. It must not hold up other calls, nor run after its host has left.
      const { waiter, asks } = twin.exchange;
      if (!waiter || (isLeftBehind(twin.exchange) && !asks.some(({ isAnswered }) => isAnswered))) ask.passTurn();
      await twin.done;
    }

    const open = twins().filter(({ exchange }) => !exchange.isClosed && (action.isWrite || exchange.awaitsInput));
    const retried =
      open.find(({ exchange }) => !exchange.waiter) ?? open.find(({ exchange }) => isLeftBehind(exchange));
    if (this.#context.log.ledger.owesReply(action.fingerprint, ask.host)) ask.endWithHost();
    if (!retried) return this.#launch(ask, action);
    retried.exchange.join(ask);
    ask.passTurn();
    return retried.done;
  }

  #launch(ask: Ask, action: Action): Promise<void> {
    const { environment, limits } = this.#context.log;
    const exchange = new Exchange(action, ask.host, environment, limits.lateReplyMs);
    const calls = this.#inFlight.get(action.fingerprint) ?? new Set();
    exchange.join(ask);
    const done = handleCall(this.#context, action, exchange).then(() => {
      calls.delete(call);
      if (calls.size === 0) this.#inFlight.delete(action.fingerprint);
    });
    const call = { exchange, done };
    this.#inFlight.set(action.fingerprint, calls.add(call));
    return done;
  }

  async #actionOf(ask: Ask, catalogue: Catalogue): Promise<Action> {
    const tool = ask.params.name as string;
    const { tools, isCertain } = await catalogue.lookUp([tool, ...this.#unconfirmed], ask.frame);
    // A misspelt name would leave the real tool without its rule.
    this.#unconfirmed = this.#unconfirmed.filter((name) => !tools.has(name));
    if (this.#unconfirmed.length > 0) {
      if (!isCertain) {
        const problem = "The server did not list its tools, so their settings cannot be checked. Try again.";
        throw new OncewardError("invalid-config", problem);
      }
      const known = [...tools.keys()].slice(0, 50).join(", ");
      const problem = `in the configuration is not a tool of this server, which has: ${known}. Correct the name, or set "optional": true`;
      throw configError(this.#unconfirmed.map((name) => ({ path: ["tools", name], problem })));
    }
    const { readOnlyHint = false, hasOutputSchema = true } = tools.get(tool) ?? {};
    const args = ask.params.arguments ?? {};
    const settings = toolSettingsOf(this.#config, tool, readOnlyHint);
    return { ...settings, tool, args: recordable(args), fingerprint: fingerprint([tool, args]), hasOutputSchema };
  }
}
