import { OncewardError } from "@onceward/core";
import { type Notice, type Send, type Sender, slack, webhook } from "@onceward/worker";
import { visible } from "@onceward-dev/operator/text";
import { timestamp } from "../terminal/print.ts";
import { readText } from "../text/read-text.ts";

export interface SenderFlags {
  webhook?: string;
  webhookSecretFile?: string;
  slack?: string;
  consoleUrl?: string;
  includeArgs?: boolean;
  json?: boolean;
}

/** The senders that the flags name, after those of the tools' module. */
export async function sendersFor(flags: SenderFlags, hosted: readonly (Sender | Send)[]): Promise<(Sender | Send)[]> {
  const { includeArgs, consoleUrl, json } = flags;
  const senders = [...hosted];
  if (flags.webhook !== undefined)
    senders.push(webhook({ url: flags.webhook, secret: await secretOf(flags), includeArgs }));
  if (flags.slack !== undefined) senders.push(slack({ url: flags.slack, consoleUrl, includeArgs }));
  if (json || senders.length === 0) {
    const send = (notice: Notice) => console.log(visible(json ? JSON.stringify(notice) : lineOf(notice)));
    senders.push({ name: json ? "onceward-json" : "onceward-terminal", includeArgs, send });
  }
  return senders;
}

/** There is no flag for the secret itself, since other users of a machine can read a command line. */
async function secretOf({ webhookSecretFile }: SenderFlags): Promise<string> {
  if (webhookSecretFile !== undefined) return readText("the webhook's secret", webhookSecretFile);
  const secret = process.env.ONCEWARD_WEBHOOK_SECRET;
  if (secret) return secret;
  const advice = "Set ONCEWARD_WEBHOOK_SECRET, or give --webhook-secret-file.";
  throw new OncewardError("invalid-config", `A webhook is signed, and there is no secret. ${advice}`);
}

function lineOf({ at, type, tool, tenant, runId, toolCallId, status, undone, args }: Notice): string {
  const call = `tenant ${tenant}, run ${runId}, call ${toolCallId}`;
  return [timestamp(at), type, tool, undone ? "undone" : status, call, JSON.stringify(args)].join("  ").trimEnd();
}
