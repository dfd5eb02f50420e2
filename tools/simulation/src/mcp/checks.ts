import { LEASE_MS } from "../settings.ts";
import type { Connection } from "./connection.ts";
import type { Intent, Invocation, Scene } from "./scene.ts";

export const MAX_SKEW_MS = LEASE_MS / 3;
// A few round trips to the store, and far less than a slow write takes.
const UNDELAYED_MS = LEASE_MS;

/** A write has reached a server. */
export function judgeStart(scene: Scene, { intent, connection }: Invocation, sentAt: number): void {
  const { ledger, clock, faults } = scene.world;
  const lost = scene.invocations.find(({ connection: { crashedAt, window }, isAnswered, isResolved }) => {
    if (crashedAt === undefined || isAnswered || isResolved) return false;
    // Other windows go on until the lease has lapsed. The window's own next proxy may not.
    const isRestart = window === connection.window && crashedAt <= connection.openedAt;
    // Another run's block is looked for before the start, and a proxy may freeze between the two.
    if (connection.host.thawsAt > crashedAt && clock.now - connection.host.thawsAt < UNDELAYED_MS) return isRestart;
    return isRestart || sentAt > crashedAt + LEASE_MS + 2 * MAX_SKEW_MS;
  });
  if (lost) ledger.violate("unknown blocks", `${intent.action} starts while nobody knows how ${lost.id} ended`);

  const isSmooth = faults.size === 0 && !scene.habits.has("restarts") && !scene.habits.has("kills");
  const hasHistory = scene.invocations.some((earlier) => earlier.intent.action === intent.action);
  // A new window may be the restart of one that has closed, and waits for what that left running.
  const mayBeRestart = scene.connections.some(({ isClosed }) => isClosed);
  if (isSmooth && !hasHistory && !mayBeRestart && clock.now - sentAt > UNDELAYED_MS) {
    ledger.violate("no delay", `${intent.action} waited ${clock.now - sentAt} ms with nothing wrong`);
  }
}

/** A write has taken effect. */
export function judgeEffect(scene: Scene, { id, intent: { tool, action } }: Invocation): void {
  const { ledger } = scene.world;
  ledger.count("effects", tool);
  ledger.trace?.("server", `applies ${id}`);
  const effects = scene.invocations.filter(({ intent, hadEffect }) => hadEffect && intent.action === action).length;
  const wanted = scene.intents.filter((intent) => intent.action === action).length;
  if (effects > (tool === "keyed" ? 1 : wanted + (scene.unheard.get(action) ?? 0))) {
    ledger.violate("never twice", `${action} has had ${effects} effects, and was wanted ${wanted} times`);
  }
  if (tool === "approved" && effects > (scene.approvals.get(action)?.size ?? 0)) {
    ledger.violate("approved", `${action} has had more effects than approvals`);
  }
}

/** A window has been told that what it wanted is done. */
export function judgeResult(scene: Scene, intent: Intent, connection: Connection, id: unknown): void {
  const { ledger } = scene.world;
  const source = scene.invocations[Number(id)];
  if (!source?.hadEffect || source.intent.action !== intent.action) {
    return void ledger.violate("true results", `${intent.action} is reported done, with the result ${id}`);
  }
  const other = source.connection;
  ledger.count("results", source.intent === intent && other === connection ? "own" : "handed on");
  const isLive = other.isUp && !other.host.wasDisturbed && !connection.host.wasDisturbed;
  if (other !== connection && isLive && intent.tool !== "keyed") {
    ledger.violate(
      "own calls",
      `window ${connection.window} is answered by ${source.id}, of live window ${other.window}`,
    );
  }
}
