import { defineConfig } from "tsdown";

// Thousands of workers start in one run, and a bundle loads several times faster than tsx and the clients' own files.
export default defineConfig({
  entry: { worker: "src/worker/main.ts", "trip-worker": "src/trips/worker.ts" },
  fixedExtension: false,
  dts: false,
  logLevel: "error",
  // The SQLite store finds its native driver from its own folder.
  deps: { neverBundle: ["@onceward/store-sqlite", /^@onceward\/core/], onlyBundle: false },
});
