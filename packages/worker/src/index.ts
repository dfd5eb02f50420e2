export type { Notice, NoticeType } from "./notice.ts";
export type { WatchOptions } from "./options.ts";
export type { Send, Sender, SenderOptions } from "./senders/sender.ts";
export { type SlackOptions, slack } from "./senders/slack.ts";
export { type WebhookOptions, webhook } from "./senders/webhook.ts";
export { type WatchSummary, watch } from "./watch.ts";
export type { WatchError, WatchErrorCode } from "./watch-error.ts";
