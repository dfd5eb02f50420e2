import { OncewardError } from "@onceward/core";
import type { Connection } from "../connection/connection.ts";
import { script } from "../connection/script.ts";
import { keyLayout, LAYOUT_VERSION } from "../key-layout.ts";

const STORED_VERSION = script(
  `
if ARGV[1] then redis.call('SET', KEYS[1], ARGV[1], 'NX') end
return redis.call('GET', KEYS[1])
`,
  { whenFull: true },
);

/** Rejects if the keys under the prefix are laid out in another way. With `claim`, marks an unused prefix as ours. */
export async function checkLayoutVersion(connection: Connection, prefix: string, claim: boolean): Promise<void> {
  const key = keyLayout(prefix).version;
  const { reply } = await connection.run<string | null>(STORED_VERSION, [key], claim ? [LAYOUT_VERSION] : []);
  if (reply === null || reply === String(LAYOUT_VERSION)) return;
  if (Number(reply) > LAYOUT_VERSION) {
    throw new OncewardError(
      "format-too-new",
      `The keys under "${prefix}" have layout ${reply}, and this release knows ${LAYOUT_VERSION}. Upgrade @onceward/store-redis.`,
    );
  }
  throw new OncewardError(
    "store-misconfigured",
    `Something else uses the key "${key}". Give the store a \`prefix\` of its own.`,
  );
}
