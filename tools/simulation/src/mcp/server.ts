import { LEASE_MS } from "../settings.ts";
import { judgeEffect, judgeStart } from "./checks.ts";
import type { Connection, Message } from "./connection.ts";
import { type Invocation, TOOLS } from "./scene.ts";

const LISTING = [...new Set(TOOLS)].map((name) => ({ name, annotations: { readOnlyHint: name === "read" } }));

export const resultOf = ({ id }: Invocation) => ({ content: [{ type: "text", text: "done" }], invocation: id });

/** One window's copy of the server. It dies with its proxy, though a request that it has sent on may still land. */
export function serverFor(connection: Connection, reply: (message: Message) => void): (request: Message) => void {
  const { scene, host } = connection;
  const { world } = scene;
  const { random, ledger } = world;
  const byRequest = new Map<unknown, Invocation>();
  const stopped = new Set<Invocation | undefined>();
  const ended = new Set<Invocation>();

  function call({ id, params }: Message): void {
    const intent = scene.intents[params._meta.intent];
    if (!intent || intent.tool === "read") return void host.after(5, () => reply({ id, result: { content: [] } }));
    if (world.strikes("tool-throws", 0.1)) return void reply({ id, error: { code: -32042, message: "Sign in." } });

    const callId = connection.authorized.get(intent.action);
    const flags = { hadEffect: false, isOver: false, isAnswered: false, isResolved: false };
    const invocation = { id: scene.invocations.length, intent, connection, callId, ...flags };
    ledger.trace?.(host.name, `has its server run ${intent.action} as ${invocation.id}, for ${callId}`);
    judgeStart(scene, invocation, connection.sentAt.get(id) ?? 0);
    scene.invocations.push(invocation);
    byRequest.set(id, invocation);
    if (params.task)
      reply({ id, result: { task: { taskId: `t${invocation.id}`, status: "working", pollInterval: 100 } } });

    const effectMs = random.between(1, 100);
    world.clock.after(effectMs, () => {
      invocation.isOver = true;
      invocation.hadEffect = (host.isAlive && !stopped.has(invocation)) || random.chance(0.5);
      if (invocation.hadEffect) judgeEffect(scene, invocation);
    });
    if (world.strikes("tool-hangs", 0.1) && !params.task) return;
    host.after(effectMs + random.pick([1, 50, LEASE_MS, 4 * LEASE_MS]), () => {
      if (!invocation.hadEffect || (stopped.has(invocation) && random.chance(0.7))) return;
      ended.add(invocation);
      if (!params.task) answer(id, invocation);
    });
  }

  function answer(id: unknown, invocation: Invocation): void {
    invocation.isAnswered = true;
    reply({ id, result: resultOf(invocation) });
  }

  return (request) => {
    const { id, method, params } = request;
    if (method === "tools/list") reply({ id, result: { tools: LISTING } });
    if (method === "tools/call") call(request);
    if (method === "notifications/cancelled") stopped.add(byRequest.get(params.requestId));
    const task = method?.startsWith("tasks/") && scene.invocations[Number(params.taskId.slice(1))];
    if (!task) return;
    if (method === "tasks/result") answer(id, task);
    else reply({ id, result: { taskId: params.taskId, status: ended.has(task) ? "completed" : "working" } });
  };
}
