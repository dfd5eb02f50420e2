import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { chmod, mkdir, mkdtemp, realpath, rm, symlink } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const INSTALLS = fileURLToPath(new URL("../../../.services", import.meta.url));
const INSTALL_TIMEOUT_MS = 10 * 60_000;

export async function run(command: string, args: string[], cwd?: string, env?: NodeJS.ProcessEnv): Promise<string> {
  const options = { cwd, env: { ...process.env, ...env }, timeout: INSTALL_TIMEOUT_MS, maxBuffer: 2 ** 26 };
  return (await promisify(execFile)(command, args, options)).stdout;
}

/**
 * Returns the folder of a finished install. Each attempt fills a folder of its own and then publishes it with one
 * symlink, which is atomic. So racing processes need no lock, and nobody sees what an interrupted one left.
 */
export async function installOnce(name: string, fill: (folder: string) => Promise<void>, root = INSTALLS) {
  const link = join(root, name);
  if (!existsSync(link)) {
    await mkdir(root, { recursive: true });
    // Conda writes the folder's path into what it installs, so that path must be the lasting one.
    const folder = await mkdtemp(join(await realpath(root), `${name}.`));
    try {
      // A server may run as another user.
      await chmod(folder, 0o755);
      await fill(folder);
      await symlink(basename(folder), link);
    } catch (error) {
      await rm(folder, { recursive: true, force: true });
      if (!existsSync(link)) throw error;
    }
  }
  return realpath(link);
}

/** Installs a conda-forge package, and returns the path of one of its programs. */
export async function fromCondaForge(spec: string, executable: string): Promise<string> {
  const installed = await installOnce(spec.replace("=", "-"), async (folder) => {
    // A cache of its own, which no other install can leave locked or half written.
    const cache = join(folder, "cache");
    const args = ["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
    await run("micromamba", [...args, "--prefix", join(folder, "env"), spec], folder, { CONDA_PKGS_DIRS: cache });
    await rm(cache, { recursive: true, force: true });
  });
  return join(installed, "env", "bin", executable);
}

/** Unpacks one folder of an npm package, without the package's dependencies. */
export function fromNpmTarball(spec: string, subfolder: string): Promise<string> {
  return installOnce(spec.replace("@", "-"), async (folder) => {
    const tarball = (await run("npm", ["pack", "--silent", spec], folder)).trim();
    await run("tar", ["-xzf", tarball, "--strip-components=2", `package/${subfolder}`], folder);
    await rm(join(folder, tarball));
  });
}

/** Installs a Debian package for the whole machine, and returns the path of its program of the same name. */
export async function fromDebian(name: string, folder = "/usr/bin"): Promise<string> {
  if (process.getuid?.() !== 0) throw new Error("only root can run apt-get");
  // apt-get does not wait for the lock on its lists. dpkg first finishes any install that was interrupted.
  const script = 'dpkg --configure -a && apt-get update -qq && apt-get install -qq --no-install-recommends "$0"';
  await mkdir(INSTALLS, { recursive: true });
  await run("flock", ["apt.lock", "sh", "-c", script, name], INSTALLS, { DEBIAN_FRONTEND: "noninteractive" });
  return join(folder, name);
}
