import { clip, visible } from "@onceward-dev/operator/text";
import { SECOND } from "../backoff.ts";
import { checkOptions } from "../check-options.ts";
import type { Notice, NoticeType } from "../notice.ts";
import { HTTP_TIMEOUT_MS, HTTP_URL, nameFor, post } from "./post.ts";
import { SENDER_RULES, type Sender, type SenderOptions } from "./sender.ts";

/** The options of {@link slack}. */
export interface SlackOptions extends SenderOptions {
  /** The URL of an incoming webhook, which is itself a secret. */
  url: string | URL;
  /** Where the console is served. Each message then links to its call there. */
  consoleUrl?: string | URL;
}

const HEADLINES: Record<NoticeType, string> = {
  "approval-needed": "A call needs approval",
  unknown: "A call's outcome is unknown",
  stalled: "A call has stalled",
  settled: "A call's wait has ended",
};
const MAX_SECTION_LENGTH = 3_000;
const MAX_FIELD_LENGTH = 300;
const MAX_ARGS_LENGTH = 2_000;

/**
 * Posts each notice to a Slack channel, about one a second.
 *
 * @example
 * await watch(runtime, { notify: [slack({ url, consoleUrl: "https://shop.example/onceward/" })] });
 */
export function slack(options: SlackOptions): Sender {
  checkOptions("slack", options, { url: HTTP_URL, consoleUrl: HTTP_URL, ...SENDER_RULES }, ["url"]);
  const { url, consoleUrl, name = nameFor("slack", url), timeoutMs = HTTP_TIMEOUT_MS, ...settings } = options;
  return {
    ...settings,
    name,
    timeoutMs,
    gapMs: SECOND,
    send: (notice, { signal }) => post(url, JSON.stringify(messageFor(notice, consoleUrl)), {}, signal),
  };
}

/** Whatever comes from the journal goes in `plain_text` blocks, where Slack looks for no mention, link or markup. */
function messageFor(notice: Notice, consoleUrl: string | URL | undefined) {
  const { type, tool, status, tenant, runId, toolCallId, principal, reason, nextStep, expiresAt, args } = notice;
  const fields = {
    Tool: tool,
    Status: notice.undone ? "undone" : status,
    Tenant: tenant,
    Run: runId,
    Call: toolCallId,
    For: principal,
    Expires: expiresAt === undefined ? undefined : new Date(expiresAt).toJSON(),
  };
  const lines = Object.entries(fields).flatMap(([label, value]) =>
    value ? `${label}: ${clip(visible(value), MAX_FIELD_LENGTH)}` : [],
  );
  const link = consoleUrl && `<${escaped(linkTo(notice, consoleUrl))}|Open it in the console>`;
  const blocks = [
    { type: "header", text: { type: "plain_text", text: HEADLINES[type] } },
    plainSection(lines.join("\n")),
    reason && plainSection(visible(`${reason} ${nextStep ?? ""}`.trim())),
    args !== undefined && plainSection(`Arguments: ${clip(visible(JSON.stringify(args)), MAX_ARGS_LENGTH)}`),
    link &&
      link.length <= MAX_SECTION_LENGTH && { type: "section", text: { type: "mrkdwn", text: link, verbatim: true } },
  ];
  // Slack reads `text` as markup, so it holds only fixed words.
  return { text: HEADLINES[type], blocks: blocks.filter(Boolean), unfurl_links: false, unfurl_media: false };
}

function plainSection(text: string) {
  const fitted = clip(escaped(text), MAX_SECTION_LENGTH - 1).replace(/&\w*…$/, "…");
  return { type: "section", text: { type: "plain_text", text: fitted, emoji: false } };
}

const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function linkTo({ tenant, runId, toolCallId }: Notice, consoleUrl: string | URL): string {
  const link = new URL(consoleUrl);
  for (const [name, value] of Object.entries({ tenant, runId, toolCallId })) link.searchParams.set(name, value);
  return link.href;
}
