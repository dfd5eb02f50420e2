import { generatedAgents } from "@onceward-dev/agent-scenarios/differential";

generatedAgents(new URL("differential-driver.ts", import.meta.url));
