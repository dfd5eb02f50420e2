export { default } from "@onceward-dev/agent-scenarios/vitest-config";
