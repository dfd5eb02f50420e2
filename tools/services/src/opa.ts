import { givenService } from "./address.ts";
import { HOST } from "./ports.ts";
import { program } from "./programs.ts";
import { httpStatus, httpUrl, type OwnServer, type Service, spawnServer } from "./server.ts";

/** The OPA that the environment names, else a new one, with the given Rego modules loaded under their ids. */
export async function startOpa({ policies = {} }: { policies?: Record<string, string> } = {}): Promise<Service> {
  const opa = givenService("opa-service") ?? (await spawnOpa());
  for (const [id, body] of Object.entries(policies)) {
    const signal = AbortSignal.timeout(30_000);
    const response = await fetch(`${opa.url}/v1/policies/${encodeURIComponent(id)}`, { method: "PUT", body, signal });
    const answer = await response.text();
    if (response.ok) continue;
    await opa.stop();
    throw new Error(`OPA refused the policy ${id}: ${answer}`);
  }
  return opa;
}

/** A new OPA server. Paths in `args` must be absolute. */
export async function spawnOpa({ args = [] }: { args?: string[] } = {}): Promise<OwnServer> {
  return spawnServer({
    command: await program("opa"),
    args: (port) => ["run", "--server", "--skip-version-check", "--log-level=error", `--addr=${HOST}:${port}`, ...args],
    url: httpUrl,
    isReady: async (port) => (await httpStatus(`${httpUrl(port)}/health`)) < 500,
  });
}
