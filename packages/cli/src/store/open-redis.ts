import { isIP } from "node:net";
import { unescape as percentDecode } from "node:querystring";
import { checkServerIdentity as checkIdentity } from "node:tls";
import type { DiagnosableStore } from "@onceward/core/adapter";
import type { Cluster, ClusterOptions, Redis } from "ioredis";
import { loadAdapter } from "./load-adapter.ts";
import { badUrl, booleanParameter, parseStoreUrl } from "./store-url.ts";

const PARAMETERS = [
  "prefix",
  "cluster",
  "sentinel",
  "sentinelUsername",
  "sentinelPassword",
  "replicas",
  "fsync",
  "allowEviction",
];

export async function openRedis(address: string): Promise<DiagnosableStore> {
  const url = parseStoreUrl(address, PARAMETERS);
  const [{ redisStore }, ioredis] = await loadAdapter("@onceward/store-redis ioredis", () =>
    Promise.all([import("@onceward/store-redis"), import("ioredis")]),
  );
  const settings = {
    prefix: url.searchParams.get("prefix") ?? undefined,
    allowEviction: booleanParameter(url, "allowEviction"),
    durability: { replicas: Number(url.searchParams.get("replicas")), fsync: booleanParameter(url, "fsync") },
    onWarning: (message: string) => console.error(`onceward: warning: ${message}`),
  };
  const client = clientFor(url, ioredis);
  try {
    const store = redisStore({ client, ...settings });
    return { ...store, close: () => store.close().finally(() => client.disconnect()) };
  } catch (error) {
    client.disconnect();
    throw error;
  }
}

function clientFor(url: URL, ioredis: { Redis: typeof Redis; Cluster: typeof Cluster }): Redis | Cluster {
  if (!/^\/?\d*$/.test(url.pathname)) throw badUrl("has a path that is not a database's number");
  const server = { host: url.hostname.replace(/^\[|\]$/g, ""), port: Number(url.port || 6379) };
  const tls = url.protocol === "rediss:" ? {} : undefined;
  const options = {
    username: percentDecode(url.username),
    password: percentDecode(url.password),
    db: Number(url.pathname.slice(1)),
    tls,
    // How long a socket that never connected may keep the process alive after `disconnect()`.
    disconnectTimeout: 100,
  };
  // Node sends no server name unless told to, and a shared TLS endpoint routes by it.
  const named = tls && !isIP(server.host) ? { servername: server.host } : tls;
  if (booleanParameter(url, "cluster")) {
    // ioredis would connect to the address that a name resolves to, and check the certificate against that.
    const dnsLookup: ClusterOptions["dnsLookup"] = (host, callback) => callback(null, host);
    const checkServerIdentity: typeof checkIdentity = (host, certificate) =>
      // A node that announces only its address may instead prove the name that was given.
      checkIdentity(host, certificate) && checkIdentity(isIP(host) ? server.host : host, certificate);
    const redisOptions = { ...options, tls: tls && { checkServerIdentity } };
    return new ioredis.Cluster([server], { redisOptions, ...(tls && { dnsLookup }) });
  }
  const name = url.searchParams.get("sentinel");
  if (name === null) return new ioredis.Redis({ ...server, ...options, tls: named });
  return new ioredis.Redis({
    ...options,
    name,
    sentinels: [server],
    sentinelUsername: url.searchParams.get("sentinelUsername") ?? undefined,
    sentinelPassword: url.searchParams.get("sentinelPassword") ?? undefined,
    sentinelTLS: tls,
    enableTLSForSentinelMode: !!tls,
  });
}
