import { count } from "@onceward-dev/operator/text";
import type { ComponentChildren } from "preact";
import type { SearchPage } from "../../server/views.ts";
import type { Query } from "../data/api.ts";
import { address } from "../data/navigation.ts";
import { Pages } from "./links.tsx";

interface Props {
  page: SearchPage;
  query: Query;
  noun: string;
  children: ComponentChildren;
}

const FAILURES_NAMED = 3;

/** One page of a search, with its count, what it had to leave out, and the way to the pages beside it. */
export function SearchResults({ page, query, noun, children }: Props) {
  const { total, cursor, previousCursor, failures, warning } = page;
  return (
    <>
      <p class="lead tally">{count(total, noun)}, newest first</p>
      {warning && <p class="warning">{warning}</p>}
      {failures.length > 0 && (
        <p class="warning">
          {count(failures.length, "run")} could not be read, so this list may have gaps.{" "}
          {failures.slice(0, FAILURES_NAMED).map(({ runId, error }) => `${runId}: ${error.message} `)}
        </p>
      )}
      {children}
      <Pages
        links={{
          Newer: previousCursor && address({ ...query, cursor: previousCursor }),
          Older: cursor && address({ ...query, cursor }),
        }}
      />
    </>
  );
}
