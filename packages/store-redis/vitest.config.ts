import { defineConfig } from "vitest/config";

// The tests spend most of their time waiting for servers, so more files than cores can run at once.
export default defineConfig({
  test: {
    maxWorkers: 3,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
    projects: [
      { extends: true, test: { name: "ioredis 6" } },
      {
        extends: true,
        resolve: { alias: { ioredis: "ioredis-5" } },
        test: { name: "ioredis 5", include: ["test/{acknowledgement,calls,cluster,sentinel,server-checks}.test.ts"] },
      },
    ],
  },
});
