import { type ErrorCode, isOncewardError } from "@onceward/core";
import { type SupportAgent, supportAgent } from "./support-agent.ts";

export type Reply = { value: unknown } | { code: ErrorCode; message: string };

const agent = supportAgent(JSON.parse(process.argv[2] as string));

// So that the agent never outlives the demo, however that ends.
process.on("disconnect", () => process.exit());

process.on("message", async ({ action, args }: { action: keyof SupportAgent; args: unknown[] }) => {
  let reply: Reply;
  try {
    reply = { value: await Reflect.apply(agent[action], agent, args) };
  } catch (error) {
    if (!isOncewardError(error)) throw error;
    reply = { code: error.code, message: error.message };
  }
  process.send?.(reply);
});
