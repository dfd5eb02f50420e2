import type { Check } from "../check.ts";
import type { Ledger } from "../ledger.ts";

/** Only a caller's own asking takes a call back to an older version of its tool. Recovery never does. */
export const revisions = (ledger: Ledger): Check => ({
  node({ writer, line, tenant, stream, call }) {
    if (line.kind !== "REVISION" || !call || !(Number(line.version) < Number(call.version))) return undefined;
    const wasAsked = ledger.askings.some(
      ({ host, intent, at, answeredAt = Infinity }) =>
        host === writer &&
        intent.tenant === tenant &&
        intent.runId === stream.id &&
        intent.tool === call.tool &&
        at <= line.at - host.skewMs &&
        line.at - host.skewMs <= answeredAt,
    );
    if (wasAsked || ledger.pardons(writer, "revised a call back in recovery")) return undefined;
    return ["G6", `was revised back from version ${call.version} to ${line.version} by recovery`];
  },
});
