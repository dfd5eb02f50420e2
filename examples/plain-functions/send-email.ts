import { randomUUID } from "node:crypto";
import { appendFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

/** Stands in for a mail provider: each line of outbox.txt is a sent email, and the reply comes some time after. */
export async function sendEmail(to: string, body: string): Promise<{ messageId: string }> {
  const messageId = randomUUID();
  await appendFile("outbox.txt", `${messageId} ${to} ${body}\n`);
  console.log(`Sent an email to ${to}.`);
  await sleep(Number(process.env.REPLY_MS ?? 0));
  return { messageId };
}
