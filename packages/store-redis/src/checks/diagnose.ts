import type { Finding } from "@onceward/core/adapter";
import type { Connection } from "../connection/connection.ts";
import { redisError } from "../connection/redis-error.ts";
import { listStreams } from "../journal/list-streams.ts";
import { keyLayout, LAYOUT_VERSION } from "../key-layout.ts";
import type { Settings } from "../options.ts";
import { checkLayoutVersion } from "./layout-version.ts";
import { type ServerFacts, surveyMasters } from "./server-facts.ts";
import { consistencyFinding, durabilityFinding, evictionFinding } from "./server-findings.ts";

const NO_STREAM = "diagnose/";

export async function diagnose(journal: Connection, locks: Connection[], settings: Settings): Promise<Finding[]> {
  const hasOwnLockServers = locks.some((connection) => connection !== journal);
  const [{ findings, masters }, gate] = await Promise.all([
    examine(journal, settings),
    hasOwnLockServers ? gateFinding(locks, settings) : undefined,
  ]);
  if (masters.length > 0) findings.push(durabilityFinding(masters, settings));
  return gate ? [...findings, gate] : findings;
}

async function examine(
  connection: Connection,
  settings: Settings,
): Promise<{ findings: Finding[]; masters: ServerFacts[] }> {
  try {
    await connection.confirmDatabase();
    await checkLayoutVersion(connection, settings.prefix, false);
    // Touches every shard, so a plain client on one node of a Cluster is found out.
    await listStreams(connection, keyLayout(settings.prefix), { prefix: NO_STREAM });
    const masters = (await surveyMasters(connection)).map((result) => {
      if (result.status === "rejected") throw result.reason;
      return result.value;
    });
    const findings: Finding[] = [
      { check: "reachability", status: "ok", message: "Redis answers and runs scripts." },
      { check: "schema", status: "ok", message: `The keys under "${settings.prefix}" fit layout ${LAYOUT_VERSION}.` },
      evictionFinding(masters, settings),
    ];
    const consistency = consistencyFinding(masters);
    return { findings: consistency ? [...findings, consistency] : findings, masters };
  } catch (failure) {
    const { code, message } = redisError(failure);
    const check = code === "format-too-new" ? "schema" : "reachability";
    return { findings: [{ check, status: "error", message }], masters: [] };
  }
}

async function gateFinding(locks: Connection[], settings: Settings): Promise<Finding> {
  const check = "gate";
  const servers = await Promise.all(locks.map((connection) => examine(connection, settings)));
  const runIds = servers.flatMap(({ masters }) => masters.flatMap((facts) => facts.run_id ?? []));
  if (new Set(runIds).size < runIds.length) {
    return { check, status: "error", message: "Two `lockClients` reach the same server. Give each one of its own." };
  }
  const problems = servers.flatMap(({ findings }, index) =>
    findings.filter(({ status }) => status !== "ok").map(({ message }) => `lockClients[${index}]: ${message}`),
  );
  const usable = servers.filter(({ findings }) => findings.every(({ status }) => status !== "error")).length;
  const message = [`${usable} of ${locks.length} lock servers can vote.`, ...problems].join(" ");
  if (usable < locks.length / 2) return { check, status: "error", message };
  return { check, status: problems.length > 0 ? "warning" : "ok", message };
}
