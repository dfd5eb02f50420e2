import { generatedAgents, releasedSteps } from "@onceward-dev/agent-scenarios/differential";

const driver = new URL("differential-driver.ts", import.meta.url);
generatedAgents(driver);
// Written by this package and core at commit 5699a31.
releasedSteps(driver, new URL("release-1-steps.json.gz", import.meta.url));
