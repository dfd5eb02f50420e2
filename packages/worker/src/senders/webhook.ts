import { OncewardError } from "@onceward/core";
import { Webhook } from "standardwebhooks";
import { checkOptions, TEXT } from "../check-options.ts";
import { HTTP_TIMEOUT_MS, HTTP_URL, nameFor, post } from "./post.ts";
import { SENDER_RULES, type Sender, type SenderOptions } from "./sender.ts";

/** The options of {@link webhook}. */
export interface WebhookOptions extends SenderOptions {
  url: string | URL;
  /** `whsec_` and then random bytes in base64. The receiver verifies with the same text. */
  secret: string;
}

/**
 * Posts each notice as a signed Standard Webhook: `{ type: "onceward.settled", timestamp, data: notice }`.
 *
 * @example
 * await watch(runtime, { notify: [webhook({ url: "https://shop.example/hooks/onceward", secret })] });
 */
export function webhook(options: WebhookOptions): Sender {
  checkOptions("webhook", options, { url: HTTP_URL, secret: TEXT, ...SENDER_RULES }, ["url", "secret"]);
  const { url, secret, name = nameFor("webhook", url), timeoutMs = HTTP_TIMEOUT_MS, ...settings } = options;
  const signer = signerFor(secret.trim());
  return {
    ...settings,
    name,
    timeoutMs,
    send(notice, { signal }) {
      const timestamp = new Date(notice.at).toISOString();
      const body = JSON.stringify({ type: `onceward.${notice.type}`, timestamp, data: notice });
      const sentAt = new Date();
      const headers = {
        "webhook-id": notice.id,
        "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1_000)),
        "webhook-signature": signer.sign(notice.id, sentAt, body),
      };
      return post(url, body, headers, signal);
    },
  };
}

function signerFor(secret: string): Webhook {
  try {
    return new Webhook(secret);
  } catch {
    throw new OncewardError(
      "invalid-config",
      'The `secret` of webhook must be "whsec_" and then base64. Make one with: echo "whsec_$(openssl rand -base64 32)"',
    );
  }
}
