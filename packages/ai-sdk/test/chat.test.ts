import { streamChat } from "@onceward/ai-sdk";
import { defineTool, inspectCall, NotAppliedError, undoRun } from "@onceward/core";
import { describe, expect, test } from "vitest";
import { newShop } from "./chat-client.ts";

const asks = (...approvers) => ({ verdict: () => ({ decision: "require-approval", approvers }) });
const hangUp = () => Promise.reject(new Error("socket hang up"));
const OPERATORS_WORDS = /onceward|resume\(|reconcile|outcome\.|attempt \d/i;

test("a plain turn pays, shows its result, and adds nothing to later messages", async () => {
  const shop = newShop();
  const chat = shop.open();
  await chat.sendMessage({ text: "Refund $20." });
  await chat.sendMessage({ text: "Thanks." });
  expect([shop.paid, chat.shown, shop.errors]).toEqual([[20], ["20 output-available"], []]);
  expect(chat.lastMessage.parts.map(({ type }) => type)).toEqual(["step-start", "text"]);
  expect(shop.prompt()[2].content[0].output).toEqual({ type: "json", value: { refunded: 20 } });
});

test("the same words twice are two turns, even from a page that sends only its last message", async () => {
  const shop = newShop();
  const [first, second] = [shop.open(), shop.open()];
  await first.sendMessage({ text: "Yes." });
  await second.sendMessage({ text: "Yes." });
  expect([first.answer, second.answer]).toEqual(["Answer 1.", "Answer 2."]);
});

describe.each([
  ["policy names the user", asks("ann")],
  ["the tool has needsApproval", { needsApproval: true }],
])("a confirmation, where %s", (_, options) => {
  async function asked() {
    const shop = newShop(options);
    const chat = shop.open();
    await chat.sendMessage({ text: "Refund $900." });
    expect(chat.shown).toEqual(["900 approval-requested"]);
    return { shop, chat };
  }

  test("pays once, though two tabs give it", async () => {
    const { shop, chat } = await asked();
    const tab = shop.open(chat.messages);
    await chat.confirm();
    await tab.confirm();
    expect([shop.paid, chat.shown, tab.shown]).toEqual([[900], ["900 output-available"], ["900 output-available"]]);
    expect(tab.answer).toBe(chat.answer);
  });

  test("that is refused pays nothing, and cannot be given afterwards", async () => {
    const { shop, chat } = await asked();
    const tab = shop.open(chat.messages);
    await chat.confirm(false);
    await tab.confirm();
    expect([shop.paid, chat.shown, shop.errors]).toEqual([[], ["900 output-denied"], []]);
  });

  test.each(["edits", "removes"])("is withdrawn when the user %s the message", async (how) => {
    const { shop, chat } = await asked();
    const stale = shop.open(chat.messages);
    const messageId = how === "edits" ? chat.messages[0].id : undefined;
    if (!messageId) chat.messages = [];
    await chat.sendMessage({ text: "Refund $800.", messageId });
    await stale.confirm();
    await chat.confirm();
    expect(shop.paid).toEqual([800]);
    expect(stale.calls[0].errorText).toBe("This was cancelled.");
  });

  test("is withdrawn when the user types on", async () => {
    const { shop, chat } = await asked();
    const stale = shop.open(chat.messages);
    await chat.sendMessage({ text: "Never mind." });
    expect(chat.shown).toEqual(["900 cancelled"]);
    expect(shop.heard()).toContain("was cancelled before it started");
    await stale.confirm();
    expect(shop.paid).toEqual([]);
  });

  test("does not cover an amount that the browser changed", async () => {
    const { shop, chat } = await asked();
    chat.calls[0].input.dollars = 9_000;
    await chat.confirm();
    expect([shop.paid, chat.shown]).toEqual([[], ["9000 output-error"]]);
  });

  test("whose reply was lost shows as paid, and leaves later messages alone", async () => {
    const { shop, chat } = await asked();
    await chat.addToolApprovalResponse({ id: chat.calls[0].approval.id, approved: true });
    const reloaded = shop.open(chat.messages);
    await chat.sendMessage();
    await reloaded.sendMessage({ text: "Hello?" });
    const later = structuredClone(reloaded.messages.slice(2));
    await reloaded.sendMessage();
    expect([shop.paid, reloaded.shown, reloaded.messages.slice(2)]).toEqual([[900], ["900 succeeded"], later]);
    expect(reloaded.messages[1].parts.at(-1).state).toBe("output-available");
  });

  test("stays open through a request with no new message", async () => {
    const { shop, chat } = await asked();
    await chat.sendMessage();
    await chat.confirm();
    expect([shop.paid, shop.errors]).toEqual([[900], []]);
  });
});

test.each([
  [true, "approve"],
  [false, "deny"],
])("the user's answer %s is a signed decision", async (approved, decision) => {
  const shop = newShop(asks("ann"));
  const chat = shop.open();
  await chat.sendMessage({ text: "Refund $900." });
  await chat.confirm(approved);
  expect((await inspectCall(shop.newRun(), "call_1")).approval).toMatchObject({ actor: "ann", decision });
});

test("a new version of the tool asks the user again", async () => {
  const shop = newShop(asks("ann"));
  const chat = shop.open();
  await chat.sendMessage({ text: "Refund $900." });
  shop.settings = { version: "2" };
  await chat.confirm();
  expect([shop.paid, chat.shown, chat.error, shop.errors]).toEqual([[], ["900 approval-requested"], undefined, []]);
  await chat.confirm();
  expect(shop.paid).toEqual([900]);
});

describe.each([
  ["finance", asks("finance")],
  ["anyone", { verdict: () => "require-approval" }],
])("a request to %s", (_, options) => {
  async function waiting() {
    const shop = newShop(options);
    const chat = shop.open();
    await chat.sendMessage({ text: "Refund $900." });
    return { shop, chat };
  }

  test("is not the user's to confirm, outlasts their next message, and shows its outcome", async () => {
    const { shop, chat } = await waiting();
    expect([chat.shown, chat.error]).toEqual([["900 awaiting-approval"], undefined]);
    expect(shop.prompt()[2].content[0].output).toEqual({ type: "text", value: expect.stringMatching(/^Pending/) });
    await chat.sendMessage({ text: "Any news?" });
    expect(shop.prompt()[2].content[0].output).toEqual({ type: "text", value: expect.stringMatching(/^Pending/) });
    await shop.finance("call_1");
    await chat.sendMessage();
    expect([shop.paid, chat.shown]).toEqual([[900], ["900 succeeded"]]);
    expect(shop.prompt().at(-1).content[0].text).toMatch(
      /have now ended.*\n- refund {"dollars":900}: This action took effect/,
    );
    const asked = shop.model.doStreamCalls.length;
    await chat.sendMessage();
    expect(shop.model.doStreamCalls).toHaveLength(asked);
    await chat.sendMessage({ text: "And now?" });
    expect(shop.prompt()[2].content[0].output).toEqual({ type: "json", value: { refunded: 900 } });
  });

  test("is cancelled by an edit, though it was signed meanwhile", async () => {
    const { shop, chat } = await waiting();
    await shop.finance("call_1");
    await chat.sendMessage({ text: "Refund $800.", messageId: chat.messages[0].id });
    expect([shop.paid, await shop.statuses()]).toEqual([[], ["cancelled", "awaiting-approval"]]);
  });

  test("is cancelled by a regeneration", async () => {
    const { shop, chat } = await waiting();
    await chat.regenerate();
    expect(await shop.statuses()).toEqual(["cancelled"]);
    expect(chat.answer).toContain("regenerated the message");
  });

  test("outlasts a history that is cut short", async () => {
    const { shop, chat } = await waiting();
    await chat.sendMessage({ text: "Any news?" });
    const windowed = shop.open(chat.messages.slice(2));
    await windowed.sendMessage({ text: "Hello?" });
    expect([await shop.statuses(), windowed.shown]).toEqual([["awaiting-approval"], ["900 awaiting-approval"]]);
  });
});

describe("a quorum of the user and finance", () => {
  const verdict = () => ({ decision: "require-approval", approvers: [["ann"], ["finance"]], editable: ["dollars"] });
  async function confirmed() {
    const shop = newShop({ verdict });
    const chat = shop.open();
    await chat.sendMessage({ text: "Refund $900." });
    await chat.confirm();
    await chat.sendMessage({ text: "Any news?" });
    expect([shop.paid, chat.shown]).toEqual([[], ["900 awaiting-approval"]]);
    return { shop, chat };
  }

  test("asks the user once, and pays when finance has signed", async () => {
    const { shop, chat } = await confirmed();
    await shop.finance("call_1");
    await chat.sendMessage();
    expect([shop.paid, chat.shown]).toEqual([[900], ["900 succeeded"]]);
  });

  test.each([undefined, { text: "Hello?" }])(
    "asks the user again after an edit, on the request %j",
    async (message) => {
      const { shop, chat } = await confirmed();
      await shop.finance("call_1", { args: { dollars: 700 } });
      await chat.sendMessage(message);
      expect([shop.paid, chat.shown]).toEqual([[], ["700 approval-requested"]]);
      await chat.confirm();
      expect([shop.paid, chat.shown, shop.errors]).toEqual([[700], ["700 output-available"], []]);
      expect(shop.heard()).toContain("An approver changed the arguments");
      expect(shop.heard().match(/"tool-call"/g)).toHaveLength(1);
    },
  );

  test("does not take a confirmation of the old amount for one of the new", async () => {
    const shop = newShop({ verdict });
    const chat = shop.open();
    await chat.sendMessage({ text: "Refund $900." });
    await shop.finance("call_1", { args: { dollars: 700 } });
    await chat.confirm();
    expect([shop.paid, chat.shown, shop.errors]).toEqual([[], ["700 approval-requested"], []]);
    await chat.confirm();
    expect(shop.paid).toEqual([700]);
  });
});

test("a tool with needsApproval is confirmed again after finance has edited its call", async () => {
  const verdict = () => ({ decision: "require-approval", approvers: ["finance"], editable: ["dollars"] });
  const shop = newShop({ verdict, needsApproval: true });
  const chat = shop.open();
  await chat.sendMessage({ text: "Refund $900." });
  await chat.confirm();
  await shop.finance("call_1", { args: { dollars: 700 } });
  await chat.sendMessage();
  expect([shop.paid, chat.shown]).toEqual([[], ["700 approval-requested"]]);
  await chat.confirm();
  expect([shop.paid, shop.errors]).toEqual([[700], []]);
});

test("a call over its budget asks the user, if policy names them", async () => {
  const budgets = ({ dollars }) => [{ name: "refunds", amount: dollars, limit: 100, windowMs: 3_600_000 }];
  const shop = newShop({
    verdict: (args) => ({
      decision: "allow",
      budgets: budgets(args),
      overBudget: "require-approval",
      approvers: ["ann"],
    }),
  });
  const chat = shop.open();
  await chat.sendMessage({ text: "Refund $900." });
  expect([shop.paid, chat.shown]).toEqual([[], ["900 approval-requested"]]);
  await chat.confirm();
  expect([shop.paid, shop.errors]).toEqual([[900], []]);
});

test("an edit of an earlier message cancels what later ones led to", async () => {
  const shop = newShop(asks("finance"));
  const chat = shop.open();
  for (const text of ["Refund $100.", "Hello.", "Refund $900."]) await chat.sendMessage({ text });
  await chat.sendMessage({ text: "Good day.", messageId: chat.messages[2].id });
  expect(await shop.statuses()).toEqual(["awaiting-approval", "cancelled"]);
});

test("the model and the page hear of a refund whose message was edited away", async () => {
  const shop = newShop();
  const chat = shop.open();
  await chat.sendMessage({ text: "Refund $90." });
  await chat.sendMessage({ text: "Hello.", messageId: chat.messages[0].id });
  expect(shop.prompt()[0].content[0].text).toContain('refund {"dollars":90}: This action took effect');
  await chat.sendMessage({ text: "Well?" });
  expect(chat.shown).toEqual(["90 succeeded"]);
});

test("each regeneration gets a new answer, and keeps the refund", async () => {
  const shop = newShop();
  const chat = shop.open();
  await chat.sendMessage({ text: "Refund $20." });
  const answers = new Set([chat.answer]);
  for (const _ of [1, 2]) {
    await chat.regenerate();
    answers.add(chat.answer);
  }
  expect([answers.size, shop.paid, chat.shown]).toEqual([3, [20], ["20 output-available"]]);
});

test.each([1, 5])("an unknown outcome is an error part in a loop of %i steps, and the chat goes on", async (steps) => {
  const shop = Object.assign(newShop(), { afterPaying: hangUp, steps });
  const chat = shop.open();
  await chat.sendMessage({ text: "Refund $20." });
  expect([chat.shown, shop.errors.map(({ code }) => code)]).toEqual([["20 unknown"], ["blocked"]]);
  expect(JSON.stringify([chat.error.message, chat.messages])).not.toMatch(OPERATORS_WORDS);

  await chat.sendMessage({ text: "Hello?" });
  expect(shop.heard()).toContain("may have taken effect");
  await chat.sendMessage({ text: "Then refund $21." });
  shop.settings = { reconcile: () => ({ status: "applied", result: { refunded: 20 } }) };
  await chat.sendMessage({ text: "And now?" });
  expect([shop.paid, chat.shown]).toEqual([[20], ["20 succeeded", "21 cancelled"]]);
  expect(shop.prompt()[2].content[0].output).toEqual({ type: "json", value: { refunded: 20 } });
});

test("a refund that was undone is shown so, and the model is told", async () => {
  const shop = newShop();
  const chat = shop.open();
  await chat.sendMessage({ text: "Refund $20." });
  const refund = defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", execute() {}, undo: { execute() {} } });
  await undoRun(shop.newRun(), { id: "back", actor: "lead", tools: [refund] });
  await chat.sendMessage({ text: "Is it paid?" });
  expect([chat.shown, shop.heard()]).toEqual([["20 undone"], expect.stringContaining("was then undone")]);
});

test("a refund that ends after Stop is shown with the next message", async () => {
  const shop = newShop();
  const chat = shop.open();
  shop.afterPaying = () => chat.stop();
  await chat.sendMessage({ text: "Refund $20." });
  await chat.sendMessage({ text: "Did it go through?" });
  expect([shop.paid, chat.shown, chat.error]).toEqual([[20], ["20 succeeded"], undefined]);
});

test("a double submit pays once, and neither stream rejects", async () => {
  const shop = newShop();
  const body = JSON.stringify({
    messages: [{ id: "m", role: "user", parts: [{ type: "text", text: "Refund $20." }] }],
  });
  const streams = await Promise.all([1, 2].map(async () => (await shop.route("", { body })).text()));
  expect(shop.paid).toEqual([20]);
  expect(streams.join()).toContain("tool-output-available");
  expect(streams.join()).not.toMatch(OPERATORS_WORDS);
  for (const stream of streams) expect(stream).toMatch(/\[DONE\]\s*$/);
});

test("a result that the browser changed or made up is not believed", async () => {
  const shop = newShop();
  const chat = shop.open();
  await chat.sendMessage({ text: "Refund $20." });
  const [paid] = chat.calls;
  paid.output = { refunded: 0 };
  chat.lastMessage.parts.splice(1, 0, { ...paid, toolCallId: "made-up" });
  await chat.sendMessage({ text: "I got nothing." });
  expect(shop.prompt()[2].content.map(({ output }) => output.value)).toEqual([
    { note: expect.stringContaining("no record of this call"), result: { refunded: 0 } },
    { refunded: 20 },
  ]);
});

test("a tool's own failure reaches the page and the model in its own words", async () => {
  const shop = Object.assign(newShop(), {
    afterPaying: () => Promise.reject(new NotAppliedError("The card expired.")),
  });
  const chat = shop.open();
  await chat.sendMessage({ text: "Refund $20." });
  await chat.sendMessage({ text: "Why?" });
  expect(chat.calls[0].errorText).toContain("The card expired.");
  expect(shop.heard()).toContain("The card expired.");
});

test.each([
  [{}],
  [null],
  [{ messages: [] }],
  [{ messages: [null] }],
  [{ messages: [{ role: "user", content: "Hi." }] }],
])("the body %j gets an error part", async (request) => {
  const shop = newShop();
  const text = await (await shop.route("", { body: JSON.stringify(request) })).text();
  expect(text).toContain('{"type":"error","errorText":"Something went wrong. Please try again."}');
  expect(shop.errors.map(({ code }) => code)).toEqual(["invalid-request"]);
});

test("a signer with nobody to sign for is refused", () => {
  const shop = newShop();
  const anonymous = { ...shop.newRun(), principal: undefined };
  const options = { request: { messages: [] }, model: shop.model, tools: {}, signer: { privateKey: "" } };
  expect(() => streamChat(anonymous, options, () => {})).toThrow("`principal`");
});
