import type { CallView } from "../../server/views.ts";
import { OverBudget } from "../parts/budget.tsx";
import { Facts } from "../parts/layout.tsx";
import { RunLink } from "../parts/links.tsx";
import { Standing } from "../parts/standing.tsx";
import { Story } from "../parts/story.tsx";
import { dateAndTime, LiveTime } from "../parts/time.tsx";
import { Difference } from "./difference.tsx";
import { Quorum } from "./quorum.tsx";

export function JsonBlock({ title, value }: { title: string; value: unknown }) {
  if (value === undefined) return null;
  return (
    <>
      <h3>{title}</h3>
      <pre>{JSON.stringify(value, null, 2)}</pre>
    </>
  );
}

/** All that the journal says of a call. */
export function CallFacts({ call }: { call: CallView }) {
  const { request, tenant } = call;
  return (
    <>
      {!request && <Standing call={call} tenant={tenant} />}
      {call.voided && <p class="warning">A worker voided the last approval. {call.voided}</p>}
      {call.budgets && <OverBudget budgets={call.budgets} tenant={tenant} />}
      <JsonBlock title="Arguments" value={call.args} />
      {call.editedBy && (
        <Difference title={`Edited by ${call.editedBy}`} before={call.originalArgs} after={call.args} />
      )}
      <JsonBlock title={call.duplicateOf ? "The other call's result" : "Result"} value={call.result} />
      {request && <Quorum request={request} />}
      <Facts
        values={{
          "Policy says": request?.reason,
          "Last error": call.error?.message,
          "Asked by": call.principal,
          Approvers: request?.approvers?.join(", "),
          Expires: request && (
            <>
              <LiveTime at={request.expiresAt} />, {dateAndTime(request.expiresAt)}
            </>
          ),
          Tenant: tenant,
          Run: <RunLink run={call} />,
          Call: <code>{call.toolCallId}</code>,
          Tool: `version ${call.toolVersion}, ${call.effect}`,
          "Idempotency key": !request && <code>{call.idempotencyKey}</code>,
          Digest: <code>{call.actionDigest}</code>,
        }}
      />
      <details class="history">
        <summary>History</summary>
        <Story moments={call.moments} tenant={tenant} />
      </details>
    </>
  );
}
