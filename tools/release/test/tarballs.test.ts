import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { run } from "../src/run.ts";
import { scratchFolder } from "../src/scratch.ts";
import { readmeExample, UserProject } from "../src/user-project.ts";
import { pack, publishedPackages, ROOT } from "../src/workspace.ts";

const scratch = scratchFolder();
const packages = publishedPackages();
const tarballs = {};
const tool = (name, ...args) => run(join(ROOT, "tools/release/node_modules/.bin", name), args, scratch.path);

beforeAll(() => Promise.all(packages.map(async (each) => (tarballs[each.folder] = await pack(each, scratch.path)))));
afterAll(scratch.remove);

describe.each(packages.map(({ folder }) => folder))("the tarball of %s", (folder) => {
  const read = (file) => run("tar", ["-xzOf", tarballs[folder], `package/${file}`], scratch.path);

  test("has a README, the licence and the build, and no sources or tests", async () => {
    const files = await run("tar", ["-tzf", tarballs[folder]], scratch.path);
    expect(files).toMatch(/^package\/README\.md$/m);
    expect(files).toMatch(/^package\/dist\/.*\.js$/m);
    expect(files).not.toMatch(/^package\/(src|test)\//m);
    expect(await read("LICENSE")).toBe(readFileSync(join(ROOT, "LICENSE"), "utf8"));
  });

  test("says what it needs, and shares the user's core", async () => {
    const manifest = JSON.parse(await read("package.json"));
    expect(manifest).toMatchObject({
      name: `@onceward/${folder}`,
      description: expect.any(String),
      license: "MIT",
      type: "module",
      engines: { node: expect.stringMatching(/^>=2\d/) },
      files: expect.arrayContaining(["dist"]),
    });
    const { "./package.json": _, ...entryPoints } = manifest.exports;
    for (const target of Object.values(entryPoints)) expect(Object.keys(target)).toEqual(["types", "default"]);

    const needs = { ...manifest.dependencies, ...manifest.optionalDependencies, ...manifest.peerDependencies };
    expect(JSON.stringify(needs)).not.toMatch(/@onceward-dev|workspace:/);
    expect(manifest.dependencies?.["@onceward/core"]).toBeUndefined();
    if (folder === "core") expect(needs).toEqual({});
    else expect(manifest.peerDependencies["@onceward/core"]).toBe(`^${manifest.version}`);
  });

  test("imports no package that is never published", async () => {
    expect(await run("tar", ["-xzOf", tarballs[folder]], scratch.path)).not.toMatch(
      /(from |import\()["']@onceward-dev/,
    );
  });

  test("passes publint and Are The Types Wrong", async () => {
    const checks = [
      tool("publint", "--strict", tarballs[folder]),
      tool("attw", "--profile=esm-only", tarballs[folder]),
    ];
    await expect(Promise.all(checks)).resolves.toHaveLength(2);
  });
});

describe("installed with npm outside the checkout", () => {
  let project: UserProject;

  beforeAll(async () => {
    project = new UserProject(join(scratch.path, "all"));
    // The frameworks and store clients are large, and each package's own tests run against them.
    await project.install("--ignore-scripts", "--legacy-peer-deps", "zod@4", ...Object.values<string>(tarballs));
    expect(existsSync(join(project.path, "node_modules/better-sqlite3"))).toBe(true);
    project.borrowSqliteDriver();
  });

  test("the README's example type-checks, pays once, and pays nothing when it runs again", async () => {
    const mistake = `// @ts-expect-error: it would compile without the types.\nexport const f = () => sqliteStore(42);`;
    await project.compile("example", readmeExample() + mistake);
    const outcomes = "call_1 succeeded\ncall_2 succeeded\n";
    expect(await project.run(process.execPath, "example.js")).toBe(`Paid 500 cents on A1\n${outcomes}`);
    expect(await project.run(process.execPath, "example.js")).toBe(outcomes);
  });

  test("the demo passes", async () => {
    await expect(project.onceward("demo")).resolves.toMatch(/refund/i);
  });

  test("a package loads unless it is for a framework or client that is not installed", async () => {
    for (const { manifest } of packages.filter((each) => each.manifest.exports["."])) {
      const load = `import("${manifest.name}").then(() => "loaded", String).then(console.log)`;
      const peers = Object.keys(manifest.peerDependencies ?? {}).filter((name) => !name.startsWith("@onceward/"));
      const said = await project.run(process.execPath, "--eval", load);
      const missing = /Cannot find package '(.*?)'/.exec(said)?.[1];
      expect(["loaded", ...peers], manifest.name).toContain(missing ?? said.trim());
    }
  });
});

describe("core", () => {
  test("installs exactly one package", async () => {
    const project = new UserProject(join(scratch.path, "alone"));
    await project.install(tarballs.core);
    const installed = readdirSync(join(project.path, "node_modules"), { recursive: true, encoding: "utf8" });
    expect(installed.filter((file) => file.endsWith("package.json"))).toEqual(["@onceward/core/package.json"]);
  });

  test("knows the errors of a second copy by their code", async () => {
    const project = new UserProject(join(scratch.path, "twice"));
    await project.install(`one@file:${tarballs.core}`, `two@file:${tarballs.core}`);
    project.write(
      "copies.js",
      `import * as one from "one";
       import * as two from "two";
       const error = new two.OncewardError("store-full", "The store has no room.");
       const runtime = one.createRuntime({ store: one.memoryStore(), policy: one.allowAll });
       const execute = () => Promise.reject(new two.NotAppliedError("The card was declined."));
       const charge = one.defineTool({ name: "charge", effect: "NON_IDEMPOTENT_WRITE", execute });
       const outcome = await one.callTool(one.openTrajectory(runtime, "run"), charge, {});
       console.log(JSON.stringify({
         sameClass: one.OncewardError === two.OncewardError,
         itsCode: one.isOncewardError(error, "store-full"),
         otherCode: one.isOncewardError(error, "run-closed"),
         outcome: [outcome.status, outcome.error.code],
       }));`,
    );
    expect(JSON.parse(await project.run(process.execPath, "copies.js"))).toEqual({
      sameClass: false,
      itsCode: true,
      otherCode: false,
      outcome: ["failed", "not-applied"],
    });
  });
});
