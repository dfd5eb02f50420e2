import { visible } from "@onceward-dev/operator/text";
import { useEffect, useState } from "preact/hooks";
import type { InboxView, SessionView } from "../server/views.ts";
import { queryText, setServerTime } from "./data/api.ts";
import { type Place, usePlace } from "./data/navigation.ts";
import { finishSignIn } from "./data/sign-in.ts";
import { type Reading, refresh, useReply } from "./data/use-reply.ts";
import { CallDialog } from "./dialog/call-dialog.tsx";
import { Masthead } from "./parts/masthead.tsx";
import { Reports } from "./parts/reports.tsx";
import { type Report, type Shell, ShellContext } from "./parts/shell.ts";
import { BudgetsPage } from "./views/budgets-page.tsx";
import { Entrance } from "./views/entrance.tsx";
import { InboxPage } from "./views/inbox-page.tsx";
import { RunPage } from "./views/run-page.tsx";
import { RunsPage } from "./views/runs-page.tsx";
import { SearchPage } from "./views/search-page.tsx";

export function App() {
  const { reply: session, error } = useReply<SessionView>("session", {}, { pollsAfter: () => false });
  return session ? <Console session={session} /> : <Entrance error={error} />;
}

function Console({ session }: { session: SessionView }) {
  const { query, call, visit } = usePlace();
  const tab = query.runId ? "runs" : (["runs", "calls", "budgets"].find((name) => name === query.view) ?? "inbox");
  const inbox = useReply<InboxView>("inbox", { offset: tab === "inbox" ? query.offset : undefined });
  const [title, setTitle] = useState("");
  const [reports, setReports] = useState<Report[]>([]);
  const [answered, setAnswered] = useState<Shell["answered"]>();
  const totals = inbox.reply?.totals;
  const due = totals ? totals.unknown + totals.approval + totals.stalled + totals.unreadable : 0;

  useEffect(finishSignIn, []);
  useEffect(() => setServerTime(session.now), [session]);
  useEffect(() => {
    const parts = [call && visible(`Call ${call.toolCallId}`), title, "Onceward"].filter(Boolean);
    document.title = (due > 0 ? `(${due}) ` : "") + parts.join(" · ");
  }, [due, title, call?.toolCallId]);

  function report(latest: Report) {
    setReports((earlier) => [...earlier.filter(({ isRefusal }) => isRefusal), latest]);
    setAnswered(latest.call);
    refresh();
  }

  return (
    <ShellContext.Provider value={{ session, visit, answered, setTitle, report }}>
      <Masthead tab={tab} due={due} />
      <Page key={`${visit} ${queryText(query)}`} tab={tab} query={query} inbox={inbox} />
      {call && <CallDialog key={queryText({ ...call })} address={call} />}
      <Reports reports={reports} dismiss={(gone) => setReports((all) => all.filter((each) => each !== gone))} />
    </ShellContext.Provider>
  );
}

function Page({ tab, query, inbox }: { tab: string; query: Place["query"]; inbox: Reading<InboxView> }) {
  if (query.runId) return <RunPage run={{ tenant: query.tenant ?? "default", runId: query.runId }} query={query} />;
  if (tab === "runs") return <RunsPage query={query} />;
  if (tab === "calls") return <SearchPage query={query} />;
  if (tab === "budgets") return <BudgetsPage query={query} />;
  return <InboxPage reading={inbox} offset={Number(query.offset) || 0} />;
}
