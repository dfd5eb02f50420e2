import { defineConfig } from "vitest/config";

// The tests spend most of their time waiting for locks and leases, so more files than cores can run at once.
export default defineConfig({ test: { maxWorkers: 4, testTimeout: 120_000 } });
