import {
  allowAll,
  commitStep,
  createRuntime,
  EffectClass,
  execTool,
  openTrajectory,
  resume,
  sealDecision,
} from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import { sendEmail } from "./send-email.ts";

const store = sqliteStore({ path: "agent.db" });
// After a crash, `resume` waits for the dead worker's lease. The default is 15 s.
const runtime = createRuntime({ store, policy: allowAll, leaseMs: 5_000 });
const trajectory = openTrajectory(runtime, "signup-17");

const { status, blockedBy } = await resume(trajectory);
if (status === "READY") {
  const to = "customer@example.com";
  const body = "Welcome aboard.";
  const seal = await sealDecision(
    trajectory,
    { tool: "send_email", args: { to, body } },
    EffectClass.NON_IDEMPOTENT_WRITE,
  );
  const result = await execTool(trajectory, seal, sendEmail, to, body);
  const observation = await commitStep(trajectory, seal, result);
  console.log(`Message ${result.messageId} is committed as ${observation}.`);
} else {
  console.log(`The run is ${status}, so nothing is sent. In doubt: ${JSON.stringify(blockedBy)}`);
  process.exitCode = 1;
}
await store.close();
