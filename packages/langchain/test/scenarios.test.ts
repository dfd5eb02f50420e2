import { describeFramework, readmeScenario } from "@onceward-dev/agent-scenarios";

describeFramework(new URL("driver.ts", import.meta.url));
readmeScenario(new URL("../README.md", import.meta.url));
