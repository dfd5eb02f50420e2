import { visible } from "@onceward-dev/operator/text";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { restorePlace } from "../data/navigation.ts";
import { signInAddress } from "../data/sign-in.ts";
import type { Reading } from "../data/use-reply.ts";
import { EmptyState, Heading } from "./layout.tsx";
import { useShell } from "./shell.ts";
import { timeOfDay } from "./time.tsx";

interface ViewProps<Reply> {
  /** For the browser's tab and history. */
  title: string;
  reading: Reading<Reply>;
  /** What stands above the reply, also while there is none. Default: the title. */
  top?: ComponentChildren;
  children(reply: Reply): ComponentChildren;
}

/** One page: its title, the wait for its reply, and the warning when that is out of date. */
export function View<Reply>({ title, reading, top = <Heading title={title} />, children }: ViewProps<Reply>) {
  const { reply, error, isLate } = reading;
  const { setTitle } = useShell();
  const element = useRef<HTMLElement>(null);
  const hasReply = reply !== undefined;
  useLayoutEffect(() => setTitle(visible(title)), [title]);
  useLayoutEffect(() => {
    // Someone who began to type while the page loaded keeps the caret.
    const isTyping = element.current?.querySelector(":is(input, select):focus");
    if (element.current && hasReply && !isTyping) restorePlace(element.current);
  }, [hasReply]);

  return (
    <main ref={element}>
      <OutOfDate reading={reading} />
      {top}
      {hasReply && children(reply)}
      {!hasReply && error && <EmptyState title="This cannot be shown">{error.message}</EmptyState>}
      {!hasReply && !error && (
        <p class="loading" role="status">
          {isLate ? "Still loading. The console or its store is slow to answer." : "Loading…"}
        </p>
      )}
    </main>
  );
}

/** It floats over the page, so that it moves nothing by appearing. */
function OutOfDate({ reading: { repliedAt, error, isLate } }: { reading: Reading<unknown> }) {
  return (
    <p class="stale" role="alert">
      {repliedAt !== undefined && (error || isLate) && (
        <>
          Not updated since {timeOfDay(repliedAt)}. {error?.message ?? "The console is slow to answer."}{" "}
          {error?.signInUrl && <a href={signInAddress(error.signInUrl)}>Sign in</a>}
        </>
      )}
    </p>
  );
}
