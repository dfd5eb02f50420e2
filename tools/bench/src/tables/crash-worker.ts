import { writeSync } from "node:fs";
import { openGuard } from "../guards/open-guard.ts";
import { instantEffect } from "../guards/workload.ts";
import type { CrashJob } from "./crash.ts";

const { guard: spec, refund, dies }: CrashJob = JSON.parse(process.argv[2] ?? "");
const say = (line: string) => writeSync(1, `${line}\n`);

const guard = await openGuard(spec, (args) => {
  say("effect");
  if (dies) process.kill(process.pid, "SIGKILL");
  return instantEffect(args);
});
try {
  await guard.run(refund.orderId, async (call) => void (await call(refund)));
  say("answer Succeeded");
} catch (error) {
  say(`answer ${(error as Error).message}`);
}
await guard.close();
