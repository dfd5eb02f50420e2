import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { available } from "@onceward-dev/services";
import { expect, test } from "vitest";

const MAIN = fileURLToPath(new URL("../src/main.ts", import.meta.url));
const runOn = (STORE) =>
  promisify(execFile)(process.execPath, ["--import", "tsx", MAIN], { env: { ...process.env, STORE } });

const ready = {
  sqlite: await available("opa-service"),
  postgres: await available("opa-service", "postgres"),
  redis: await available("opa-service", "redis-server"),
  dynamodb: await available("opa-service", "dynamodb-service"),
};

test.concurrent.for(Object.keys(ready))(
  "on %s, each refund is paid once although a worker is killed",
  async (store, { skip }) => {
    skip(!ready[store]);
    const { stdout } = await runOn(store);
    expect(stdout).toContain(`Paid on ${store}: A1, D4, E5.`);
    expect(stdout.match(/died of SIGKILL/g)).toHaveLength(1);
    expect(stdout).toContain("D4 blocked");

    const lines = stdout.split("\n").map((line) => line.split(" "));
    const survivors = new Set(lines.filter(([, ticket]) => ticket === "ticket-6").map(([worker]) => worker));
    expect(survivors.size).toBe(2);
    for (const survivor of survivors) {
      const lastStatus = new Map(
        lines.filter(([worker]) => worker === survivor).map(([, id, , status]) => [id, status]),
      );
      expect([...lastStatus.values()]).toEqual([
        "succeeded",
        "succeeded",
        "awaiting-approval",
        "denied",
        "succeeded",
        "succeeded",
      ]);
    }
  },
);

test("an unknown store is refused with the names of the known ones", async () => {
  await expect(runOn("mysql")).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining("sqlite, postgres, redis, dynamodb"),
  });
});
