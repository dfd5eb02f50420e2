import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "./run.ts";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

/** The fields of a package.json that these tools read. */
export interface Manifest {
  name: string;
  version: string;
  private?: boolean;
  exports: Record<string, string | { types: string }>;
  dependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  publishConfig?: unknown;
}

export interface Package {
  /** Its name in packages/. */
  folder: string;
  path: string;
  manifest: Manifest;
}

export const manifestIn = (path: string): Manifest => JSON.parse(readFileSync(join(path, "package.json"), "utf8"));

export function publishedPackages(root = ROOT): Package[] {
  return readdirSync(join(root, "packages"))
    .sort()
    .map((folder) => ({ folder, path: join(root, "packages", folder) }))
    .filter(({ path }) => existsSync(join(path, "package.json")))
    .map((found) => ({ ...found, manifest: manifestIn(found.path) }))
    .filter(({ manifest }) => !manifest.private);
}

export interface EntryPoint {
  /** As it is imported. */
  name: string;
  packagePath: string;
  types: string;
  /** The name of its file in api/. */
  report: string;
}

export function entryPoints(): EntryPoint[] {
  return publishedPackages().flatMap(({ path, manifest }) =>
    Object.entries(manifest.exports).flatMap(([subpath, target]) => {
      if (typeof target === "string") return [];
      const name = manifest.name + subpath.slice(1);
      const report = `${name.replace("@onceward/", "").replaceAll("/", ".")}.d.ts`;
      return [{ name, packagePath: path, types: join(path, target.types), report }];
    }),
  );
}

/** A package, and the published ones that it needs or can use, however indirectly. */
export function withItsNeeds(name: string): Package[] {
  const all = publishedPackages();
  const named = (wanted: string) => all.filter(({ manifest }) => manifest.name === wanted);
  const found = new Set(named(name));
  for (const { manifest } of found) {
    const needs = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
    for (const need of needs.flatMap(named)) found.add(need);
  }
  return [...found];
}

/** Packs a built package as a release would, and returns the tarball's path. */
export async function pack({ folder, path }: Package, destination: string): Promise<string> {
  const tarball = join(destination, `${folder}.tgz`);
  await run("pnpm", ["pack", "--out", tarball], path);
  return tarball;
}
