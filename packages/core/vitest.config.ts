import { defineConfig } from "vitest/config";

// Each test builds its own store and clock, so the files can share a module graph, which is most of their cost.
export default defineConfig({ test: { isolate: false, maxWorkers: 2, testTimeout: 120_000 } });
