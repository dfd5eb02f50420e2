import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { globalSetup: "test/start-server.ts", maxWorkers: 3, testTimeout: 120_000, hookTimeout: 180_000 },
});
