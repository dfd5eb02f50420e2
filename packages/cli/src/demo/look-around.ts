import { createPublicKey } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { createRuntime, ed25519Authenticator } from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import { serveConsole } from "../console/serve-console.ts";
import { tokenAccess } from "../console/token-access.ts";
import { dollars, heading, say, show, showLedger } from "./narration.ts";
import type { Stage } from "./scenes.ts";

const ACTOR = "finance-lead";
const POLL_MS = 500;

/** Serves the console on the demo's store, with one refund to decide. Only a signal ends it, by ending the process. */
export async function lookAround({ payments, approverKey, startAgent }: Stage, journalPath: string): Promise<never> {
  heading("4. Your turn, in the console");
  const refund = { orderId: "D4", cents: 25_000, note: "Wrong size" };
  const agent = startAgent("ticket-4");
  const ask = async () => (await agent.ask("refund", "call_1", refund)).status;
  show(`The agent asks to refund ${dollars(refund.cents)}:`, await ask(), "awaiting-approval");

  const runtime = createRuntime({
    store: sqliteStore({ path: journalPath, create: false }),
    authenticator: ed25519Authenticator({ [ACTOR]: createPublicKey(approverKey) }),
  });
  const access = tokenAccess({ actor: ACTOR, tenants: "all", roles: ["approve", "resolve"] });
  const signer = { privateKey: approverKey };
  const { url } = await serveConsole({ runtime, signer }, access, { host: "127.0.0.1", port: 0 });
  say("Open this address as the finance lead. Ctrl+C ends the demo and deletes its store.");
  say(url);

  let status = await ask();
  for (; status === "awaiting-approval"; status = await ask()) await sleep(POLL_MS);
  say(`The agent asks again, and is told: ${status}.`);
  showLedger(payments.paymentsFor(refund.orderId), status === "succeeded" ? [refund.cents] : []);
  return new Promise(() => {});
}
