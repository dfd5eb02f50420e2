import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { confinedTo } from "../src/confinement.ts";
import { run } from "../src/run.ts";
import { scratchFolder } from "../src/scratch.ts";
import { publishedPackages, ROOT } from "../src/workspace.ts";

const REGISTRY = "http://127.0.0.1:10001/";
const home = scratchFolder();
afterAll(home.remove);

test("a rehearsal has its own registry, and none of the user's settings or tokens", async () => {
  vi.stubEnv("NPM_TOKEN", "the-users-token");
  vi.stubEnv("npm_config_@onceward:registry", "http://127.0.0.1:10002/");
  const env = confinedTo(REGISTRY, publishedPackages(), home.path);
  expect(JSON.stringify(env)).not.toContain("the-users-token");
  const settings = JSON.parse(await run("npm", ["config", "list", "--json"], home.path, env));
  expect(settings).toMatchObject({ registry: REGISTRY, "@onceward:registry": REGISTRY, "https-proxy": REGISTRY });
});

test("a rehearsal refuses any other host, and a package that could name one", () => {
  expect(() => confinedTo("https://registry.invalid/", [], home.path)).toThrow("only to 127.0.0.1");
  const redirected = { manifest: { name: "@onceward/core", publishConfig: {} } };
  expect(() => confinedTo(REGISTRY, [redirected], home.path)).toThrow("publishConfig");
});

test("a release stops at its first step outside the workflow", async () => {
  const step = run(join(ROOT, "node_modules/.bin/tsx"), ["tools/release/src/name-repository.ts"], ROOT, {
    PATH: process.env.PATH,
  });
  await expect(step).rejects.toThrow("Only the Release workflow publishes");
});
