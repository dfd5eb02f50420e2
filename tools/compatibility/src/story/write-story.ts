import { callTool, pruneRuns, type Store } from "@onceward/core";
import { searchRuns } from "@onceward/search";
import { writeAgencyRuns } from "./agency-runs.ts";
import { stopped, twoDaysAgo } from "./clocks.ts";
import { writeHistoryRun } from "./history-run.ts";
import { mcpServer } from "./mcp-server.ts";
import { ENCRYPTED_TENANT, ORDERS, shop } from "./shop.ts";

export interface Story {
  /** The key that the crashed call gave its provider. */
  crashedKey: string;
  /** The id of a notice that is still to be delivered. */
  owedNotice: string;
}

/** Fills an empty store, through the public API alone. */
export async function writeStory(store: Store): Promise<Story> {
  const { runtime, run, refund } = shop(store);
  const call = { toolCallId: "call-1" };

  // First, while it is the only run that is old enough.
  await callTool(shop(store, { environment: twoDaysAgo }).run("pruned"), refund(), ORDERS.pruned, call);
  await pruneRuns(runtime, { olderThanMs: 60 * 60 * 1000 });

  await writeHistoryRun(store);
  await callTool(run("rival"), refund(), ORDERS.paid, { toolCallId: "same" });
  await callTool(run("rival"), refund(), { ...ORDERS.paid, cents: 600 }, { toolCallId: "other" });
  await callTool(run("rival"), refund(), { orderId: "abandoned", cents: 500 }, { toolCallId: "hopeless" });
  await callTool(run("large"), refund(), ORDERS.large, call);
  await callTool(run("encrypted", ENCRYPTED_TENANT), refund(), ORDERS.encrypted, call);
  await callTool(run("waiting"), refund(), ORDERS.waiting, call);

  const mcp = await mcpServer(store);
  await mcp.call("deploy");
  // One more than the guard's ledger keeps, so the first moves to its waiting list.
  for (let n = 1; n <= 17; n++) await mcp.call("pay", n);
  await mcp.loseReply("send_mail");
  await mcp.disconnect();

  const { owedNotice } = await writeAgencyRuns(store);
  // This writes the index, on a store that has one. It then lags by the last run.
  await searchRuns(shop(store, { limits: { portTimeoutMs: 60_000 } }).runtime);

  return new Promise((resolve, reject) => {
    const hanging = refund({
      execute: (_order, { idempotencyKey }) => new Promise(() => resolve({ crashedKey: idempotencyKey, owedNotice })),
    });
    callTool(shop(store, { environment: stopped }).run("blocked"), hanging, ORDERS.crashed, call).catch(reject);
  });
}
