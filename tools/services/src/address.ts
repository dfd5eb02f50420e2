import type { ProgramName } from "./programs.ts";
import type { Service } from "./server.ts";

/** The servers that the environment may supply, each with the program that runs it otherwise. */
export const SERVICES = {
  "redis-service": { variable: "ONCEWARD_TEST_REDIS_URL", program: "redis-server" },
  "opa-service": { variable: "ONCEWARD_TEST_OPA_URL", program: "opa" },
  "postgres-service": { variable: "ONCEWARD_TEST_POSTGRES_URL", program: "postgres" },
  "dynamodb-service": { variable: "ONCEWARD_TEST_DYNAMODB_URL", program: "dynamodb-local" },
} satisfies Record<string, { variable: string; program: ProgramName }>;

export type ServiceName = keyof typeof SERVICES;

const LOOPBACK = new Set(["127.0.0.1", "localhost", "[::1]"]);

/** The server that the environment names, if it names one. It is not ours to stop. */
export function givenService(name: ServiceName): Service | undefined {
  const { variable } = SERVICES[name];
  const url = process.env[variable];
  if (!url) return undefined;
  const parsed = URL.parse(url);
  if (!parsed?.port || !LOOPBACK.has(parsed.hostname)) {
    throw new Error(`${variable} must be a URL with a port on 127.0.0.1, localhost or [::1]: tests write to it.`);
  }
  const host = parsed.hostname.replace(/^\[|\]$/g, "");
  return { url: url.replace(/\/$/, ""), host, port: Number(parsed.port), stop: async () => {} };
}
