import { featureScenarios } from "@onceward-dev/agent-scenarios/features";
import * as driver from "./driver.ts";

featureScenarios(driver);
