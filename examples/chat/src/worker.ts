import { recoveryTools } from "@onceward/ai-sdk";
import { watch, webhook } from "@onceward/worker";
import { runtime, secrets, settings, tools } from "./shop.ts";

process.once("disconnect", () => process.exit());
console.log(`The worker is process ${process.pid}.`);

await watch(runtime, {
  tools: recoveryTools({ tools, settings }),
  notify: [webhook({ url: `http://127.0.0.1:${process.env.PORT}/hooks/onceward`, secret: secrets.webhookSecret })],
  intervalMs: 300,
  claimMs: 2_000,
  onError: ({ message }) => console.log(`The worker will try again: ${message}`),
});
