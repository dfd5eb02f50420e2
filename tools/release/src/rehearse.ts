// Versions, publishes and installs a scratch copy of the checkout, against a registry on loopback.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { confinedTo } from "./confinement.ts";
import { startRegistry } from "./loopback-registry.ts";
import { run } from "./run.ts";
import { copyCheckout, scratchFolder } from "./scratch.ts";
import { readmeExample, UserProject } from "./user-project.ts";
import { manifestIn, publishedPackages } from "./workspace.ts";

async function release(copy: string, registry: string, home: string): Promise<string> {
  const env = confinedTo(registry, publishedPackages(copy), home);
  await run("pnpm", ["run", "run:version"], copy, env);
  const workflow = { GITHUB_SERVER_URL: new URL(registry).origin, GITHUB_REPOSITORY: "rehearsal/onceward" };
  await run("pnpm", ["run", "release"], copy, { ...env, ...workflow });

  const { version } = manifestIn(join(copy, "packages/core"));
  for (const { folder, manifest } of publishedPackages(copy)) {
    const published = JSON.parse(await run("npm", ["view", "--json", manifest.name], home, env));
    assert.equal(published.version, version, `the version of ${manifest.name}`);
    assert.equal(published.repository.directory, `packages/${folder}`);
    if (folder !== "core") assert.equal(published.peerDependencies["@onceward/core"], `^${version}`);
    console.log(`Published ${manifest.name}@${version}`);
  }
  return version;
}

async function installAndUse(project: UserProject, registry: string, version: string): Promise<void> {
  const names = ["@onceward/core", "@onceward/store-sqlite", "@onceward/cli", "zod"];
  await project.install(`--@onceward:registry=${registry}`, "--ignore-scripts", ...names);
  project.borrowSqliteDriver();
  assert.equal((await project.onceward("--version")).trim(), version);
  await project.compile("example", readmeExample());
  await project.run(process.execPath, "example.js");
  await project.onceward("demo");
  console.log("Installed them, and ran the README's example and the demo");
}

/** Left to its defaults, changesets gives a major version to whatever has a peer that gained a minor one. */
async function checkNextMinor(copy: string, version: string): Promise<void> {
  writeFileSync(join(copy, ".changeset/next.md"), '---\n"@onceward/core": minor\n---\n\nA feature.\n');
  await run("pnpm", ["run", "run:version"], copy);
  const [major, minor] = version.split(".").map(Number) as [number, number];
  const next = `${major}.${minor + 1}.0`;
  for (const { manifest } of publishedPackages(copy)) assert.equal(manifest.version, next, manifest.name);
  console.log(`A minor change to core would make every package ${next}`);
}

const scratch = scratchFolder();
const within = (name: string) => join(scratch.path, name);
try {
  await copyCheckout(within("copy"));
  await run("pnpm", ["install", "--frozen-lockfile", "--ignore-scripts"], within("copy"));
  const registry = await startRegistry(within("registry"));
  try {
    const version = await release(within("copy"), registry.url, within("home"));
    await installAndUse(new UserProject(within("project")), registry.url, version);
    await checkNextMinor(within("copy"), version);
  } finally {
    await registry.stop();
  }
} finally {
  scratch.remove();
}
