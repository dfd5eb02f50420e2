import { isOncewardError } from "@onceward/core";
import type { Redis } from "ioredis";
import type { Connection } from "../connection/connection.ts";

/** A master's `host`, its `INFO` fields and its settings on syncing, by name. What the server hides is absent. */
export type ServerFacts = Partial<Record<string, string>>;

/** The facts of each master, or why it could not be asked. */
export function surveyMasters(connection: Connection): Promise<PromiseSettledResult<ServerFacts>[]> {
  return Promise.allSettled(connection.masters().map((master) => factsOf(connection, master)));
}

async function factsOf(connection: Connection, master: Redis): Promise<ServerFacts> {
  const [info, config] = await Promise.all([
    connection.ask<string>(master, "info", []).catch(unlessUnreachable),
    connection
      .ask<string[] | ServerFacts>(master, "config", ["get", "appendfsync", "no-appendfsync-on-rewrite"])
      // Managed services refuse CONFIG in many words, and INFO already tells whether the server is reachable.
      .catch(() => undefined),
  ]);
  const facts: ServerFacts = { host: master.options.host };
  for (const [, name = "", value] of info?.reply.matchAll(/^(\w+):(.*)$/gm) ?? []) facts[name] = value;
  // A flat list of names and values, or an object from a client with `replyMapping: "resp3"`.
  const settings = Array.isArray(config?.reply) ? config.reply : Object.entries(config?.reply ?? {}).flat();
  for (let index = 0; index < settings.length; index += 2) facts[String(settings[index])] = settings[index + 1];
  return facts;
}

function unlessUnreachable(error: unknown): undefined {
  if (!isOncewardError(error, "store-misconfigured")) throw error;
}
