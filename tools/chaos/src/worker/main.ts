import { createInterface } from "node:readline";
import { openStore } from "../open-store.ts";
import type { Delivery, WorkerSettings } from "../protocol.ts";
import { deliver } from "./agent.ts";
import { guardedAgent } from "./guarded-agent.ts";
import { paymentsClient } from "./payments-client.ts";
import { report } from "./report.ts";
import { unguardedAgent } from "./unguarded-agent.ts";

const { store, paymentsUrl }: WorkerSettings = JSON.parse(process.argv[2] ?? "");
const payments = paymentsClient(paymentsUrl);
const agent = store ? guardedAgent(await openStore(store), payments) : unguardedAgent(payments);

createInterface(process.stdin)
  .on("line", async (line) => {
    const delivery: Delivery = JSON.parse(line);
    report({ is: "delivered", deliveryId: delivery.deliveryId, finished: await deliver(agent, delivery) });
  })
  .on("close", () => process.exit());
report({ is: "ready" });
