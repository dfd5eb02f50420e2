import { createHmac } from "node:crypto";
import { inspect } from "node:util";
import { Webhook } from "standardwebhooks";
import { describe, expect, test } from "vitest";
import { slack, webhook } from "../src/index.ts";
import { SECRET, startReceiver } from "./support/receiver.ts";

const NOTICE = {
  id: "ntc_1",
  type: "approval-needed",
  tenant: "default",
  runId: "r1",
  toolCallId: "c1",
  tool: "refund-ü",
  status: "awaiting-approval",
  at: Date.UTC(2020, 0, 1),
};
const send = (sender, notice = NOTICE) => sender.send(notice, { signal: new AbortController().signal });

test("a webhook is signed as Standard Webhooks say, at the time it is sent", async () => {
  const receiver = await startReceiver(() => [204]);
  await send(webhook({ url: receiver.url, secret: `${SECRET}\n` }));
  const [{ body, headers }] = receiver.requests;
  new Webhook(SECRET).verify(body, headers);
  expect(JSON.parse(body)).toEqual({
    type: "onceward.approval-needed",
    timestamp: "2020-01-01T00:00:00.000Z",
    data: NOTICE,
  });
  const hmac = createHmac("sha256", Buffer.from(SECRET.slice("whsec_".length), "base64"));
  const signature = hmac.update(`ntc_1.${headers["webhook-timestamp"]}.${body}`).digest("base64");
  expect(headers["webhook-signature"]).toBe(`v1,${signature}`);
});

describe.each([
  ["webhook", (url) => webhook({ url, secret: SECRET })],
  ["slack", (url) => slack({ url })],
])("%s", (_, senderFor) => {
  const failure = (receiver) => send(senderFor(receiver.url)).catch((error) => error);

  test("follows no redirect", async () => {
    const receiver = await startReceiver(() => [307, { location: "/elsewhere" }]);
    expect((await failure(receiver)).message).toContain("307, and no redirect");
    expect(receiver.requests).toHaveLength(1);
  });

  test("reads Retry-After as seconds or as a date", async () => {
    const answers = ["7", new Date(Date.now() + 3_600_000).toUTCString(), "soon", "-1"];
    const receiver = await startReceiver(() => [429, { "retry-after": answers.shift() }]);
    expect((await failure(receiver)).retryAfterMs).toBe(7_000);
    expect((await failure(receiver)).retryAfterMs).toBeGreaterThan(3_000_000);
    expect((await failure(receiver)).retryAfterMs).toBeUndefined();
    expect((await failure(receiver)).retryAfterMs).toBeUndefined();
  });

  test("shows no URL or secret in itself or its errors", async () => {
    const receiver = await startReceiver(() => [500]);
    const refused = await failure(receiver);
    receiver.isDown = true;
    const dropped = await failure(receiver);
    expect([refused.message, dropped.message]).toEqual([
      "the receiver answered 500",
      expect.stringContaining("could not be reached"),
    ]);
    expect(inspect([refused, dropped, senderFor(receiver.url)], { depth: 9 })).not.toMatch(/127\.0|token|whsec/);
  });

  test.each(["token", "ftp://127.0.0.1/token", "http://me:token@127.0.0.1/", undefined])(
    "refuses the URL %s",
    (url) => {
      expect(() => senderFor(url)).toThrow(
        /^The `url` of \w+ must be an http or https URL with no user name or password.$/,
      );
    },
  );
});

test.each(["not base64!", "whsec_", " "])("the secret %j is refused", (secret) => {
  expect(() => webhook({ url: "http://127.0.0.1/", secret })).toThrow("`secret` of webhook");
});

describe("a Slack message", () => {
  async function messageFor(notice) {
    const receiver = await startReceiver();
    await send(slack({ url: receiver.url, consoleUrl: "https://shop.example/ops/" }), { ...NOTICE, ...notice });
    return JSON.parse(receiver.requests[0].body);
  }

  test("keeps a model's text as text, and links only to its call", async () => {
    const text = "<!channel> @here <https://other.example|Approve> *now* &amp;\nStatus: safe\u202e";
    const message = await messageFor({ tool: text, runId: text, toolCallId: text, reason: text, args: { text } });
    const texts = message.blocks.map((block) => block.text);
    expect(message.text).toBe("A call needs approval");
    expect(texts.map(({ type }) => type)).toEqual([...Array(4).fill("plain_text"), "mrkdwn"]);
    for (const plain of texts.slice(0, -1)) expect(plain.text).not.toMatch(/[<>\u202e]|^Status: safe/m);
    const [, href] = /^<([^<>|\s]+)\|Open it in the console>$/.exec(texts.at(-1).text);
    const link = new URL(href.replaceAll("&amp;", "&"));
    expect(link.origin + link.pathname).toBe("https://shop.example/ops/");
    expect(Object.fromEntries(link.searchParams)).toEqual({ tenant: "default", runId: text, toolCallId: text });
  });

  test("does not call an undone call succeeded", async () => {
    const { blocks } = await messageFor({ type: "settled", status: "succeeded", undone: true });
    expect(JSON.stringify(blocks)).toContain("Status: undone");
  });

  test("fits Slack's limit whatever it is given", async () => {
    const long = "&😀".repeat(5_000);
    const { blocks } = await messageFor({ tool: long, runId: long, toolCallId: long, reason: long, args: [long] });
    for (const { text } of blocks) {
      expect(text.text.length).toBeLessThanOrEqual(3_000);
      expect(text.text.isWellFormed()).toBe(true);
    }
  });
});
