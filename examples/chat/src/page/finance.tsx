import type { ApprovalRequest } from "@onceward/core";
import { useEffect, useState } from "react";

const PEOPLE = ["fay", "omar"];
const POLL_MS = 1_000;

export function Finance() {
  const [requests, setRequests] = useState<ApprovalRequest[]>([]);
  const [isAway, setIsAway] = useState(false);

  useEffect(() => {
    async function load() {
      const inbox = await fetch("/api/finance")
        .then((response) => response.json())
        .catch(() => undefined);
      setIsAway(!inbox);
      if (inbox) setRequests(inbox);
    }
    void load();
    const timer = setInterval(load, POLL_MS);
    return () => clearInterval(timer);
  }, []);

  return (
    <>
      <h1>Finance</h1>
      {isAway && <p role="alert">The server is not answering.</p>}
      {requests.length === 0 && <p className="hint">No refund is waiting.</p>}
      {requests.map((request) => (
        <RequestCard key={request.actionDigest} request={request} />
      ))}
    </>
  );
}

function RequestCard({ request }: { request: ApprovalRequest }) {
  const { runId, toolCallId, actionDigest, principal, filledBy = [] } = request;
  const asked = request.args as { order: string; dollars: number };
  const [dollars, setDollars] = useState(String(asked.dollars));
  const [refusal, setRefusal] = useState("");

  async function decide(actor: string, decision: "approve" | "deny") {
    const isEdit = decision === "approve" && Number(dollars) !== asked.dollars;
    const args = isEdit ? { ...asked, dollars: Number(dollars) } : undefined;
    const body = JSON.stringify({ runId, toolCallId, actionDigest, actor, decision, args });
    const sent = fetch("/api/finance", { method: "POST", headers: { "content-type": "application/json" }, body });
    setRefusal(await sent.then((response) => response.text()).catch(String));
  }

  return (
    <section className="card">
      <strong>
        Refund of ${asked.dollars} on order {asked.order}, for {principal}
      </strong>
      <p>Signed by: {filledBy.filter(Boolean).join(", ") || "nobody"}</p>
      <label>
        Dollars <input type="number" min="1" value={dollars} onChange={({ target }) => setDollars(target.value)} />
      </label>
      {PEOPLE.filter((name) => !filledBy.includes(name)).map((name) => (
        <p key={name}>
          <button type="button" onClick={() => decide(name, "approve")}>
            Approve as {name}
          </button>
          <button type="button" onClick={() => decide(name, "deny")}>
            Deny as {name}
          </button>
        </p>
      ))}
      {refusal && <p role="alert">{refusal}</p>}
    </section>
  );
}
