import { useState } from "preact/hooks";
import { address } from "../data/navigation.ts";
import { signOut } from "../data/sign-in.ts";
import { Link } from "./links.tsx";
import { useShell } from "./shell.ts";

export function Masthead({ tab, due }: { tab: string; due: number }) {
  const { actor, tenant, tenants, signOutUrl } = useShell().session;
  const [hasFailed, setFailed] = useState(false);
  return (
    <header class="masthead">
      <div>
        <span class="brand">
          <img src={`${location.pathname}?file=icon`} alt="" width="22" height="22" /> Onceward
        </span>
        <nav aria-label="Views">
          <Link to={address({})} isCurrent={tab === "inbox"}>
            Inbox <span class="count due">{due > 0 && due.toLocaleString()}</span>
          </Link>
          <Link to={address({ view: "runs" })} isCurrent={tab === "runs"}>
            Runs
          </Link>
          <Link to={address({ view: "calls" })} isCurrent={tab === "calls"}>
            Search
          </Link>
          <Link to={address({ view: "budgets" })} isCurrent={tab === "budgets"}>
            Budgets
          </Link>
        </nav>
        <span class="person">
          <span>
            {actor} · {tenant ?? (tenants === "all" ? "all tenants" : `${tenants.length} tenants`)}
          </span>
          {signOutUrl && (
            <button type="button" class="quiet" onClick={() => signOut(signOutUrl).catch(() => setFailed(true))}>
              {hasFailed ? "Still signed in. Try again" : "Sign out"}
            </button>
          )}
        </span>
      </div>
    </header>
  );
}
