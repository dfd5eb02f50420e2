import type { RunRef } from "@onceward/core";
import type { ComponentChildren } from "preact";
import { address, type CallAddress, callAddress, go, openCall } from "../data/navigation.ts";

interface LinkProps {
  to: string;
  children: ComponentChildren;
  isCurrent?: boolean;
  follow?(): void;
}

/** A link within the console. With a modifier key it opens as any other link does. */
export function Link({ to, children, isCurrent, follow = () => go(to) }: LinkProps) {
  function onClick(event: MouseEvent) {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    follow();
  }
  return (
    <a href={to} onClick={onClick} aria-current={isCurrent ? "page" : undefined}>
      {children}
    </a>
  );
}

export function RunLink({ run: { tenant, runId } }: { run: RunRef }) {
  return <Link to={address({ tenant, runId })}>{runId}</Link>;
}

/** Opens the call's dialog over the present view. */
export function CallLink({ call, children }: { call: CallAddress; children?: ComponentChildren }) {
  return (
    <Link to={callAddress(call)} follow={() => openCall(call)}>
      {children ?? `call ${call.toolCallId} of run ${call.runId}`}
    </Link>
  );
}

/** Links to the pages before and after this one, where there are any. */
export function Pages({ links }: { links: Record<string, string | false | undefined> }) {
  const present = Object.entries(links).filter((pair): pair is [string, string] => !!pair[1]);
  if (present.length === 0) return null;
  return (
    <nav class="pages" aria-label="Pages">
      {present.map(([text, to]) => (
        <Link key={text} to={to}>
          {text}
        </Link>
      ))}
    </nav>
  );
}
