import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { available, startRedis } from "../src/index.ts";
import { installOnce } from "../src/install.ts";

let root: string;
beforeEach(async () => {
  root = await mkdtemp(join(tmpdir(), "onceward-installs-"));
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  return rm(root, { recursive: true });
});

const fill = (folder) => writeFile(join(folder, "program"), "whole");

test("racing installs agree on one folder and leave no other", async () => {
  const folders = await Promise.all(Array.from({ length: 8 }, () => installOnce("tool", fill, root)));
  expect(new Set(folders).size).toBe(1);
  expect(await readdir(root)).toHaveLength(2);
});

test("an interrupted or failed install is never used", async () => {
  await mkdir(join(root, "tool.interrupted"));
  await expect(installOnce("tool", () => Promise.reject(new Error("cut off")), root)).rejects.toThrow("cut off");
  expect(await readFile(join(await installOnce("tool", fill, root), "program"), "utf8")).toBe("whole");
});

test("an address from the environment is used only if it is on loopback", async () => {
  vi.stubEnv("ONCEWARD_TEST_REDIS_URL", "redis://localhost:7000");
  expect(await startRedis()).toMatchObject({ host: "localhost", port: 7000 });
  vi.stubEnv("ONCEWARD_TEST_REDIS_URL", "redis://redis.invalid:7000");
  await expect(startRedis()).rejects.toThrow("ONCEWARD_TEST_REDIS_URL must be");
});

test("a missing server fails under CI, and elsewhere skips with one line of advice", async () => {
  vi.stubEnv("PATH", root).stubEnv("ONCEWARD_TEST_DYNAMODB_URL", "").stubEnv("CI", "true");
  await expect(available("dynamodb-service")).rejects.toThrow("java is not on the PATH");
  vi.stubEnv("CI", "");
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  expect(await available("dynamodb-service")).toBe(false);
  expect(write.mock.calls).toEqual([[expect.stringMatching(/^Skipping.*Java.*ONCEWARD_TEST_DYNAMODB_URL\.\n$/)]]);
});
