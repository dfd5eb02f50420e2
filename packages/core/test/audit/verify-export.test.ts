import { generateKeyPairSync } from "node:crypto";
import { describe, expect, test } from "vitest";
import { verifyExport } from "../../src/audit.ts";
import { callTool, defineTool, ed25519Authenticator, inspect, memoryStore, pruneRuns } from "../../src/index.ts";
import { systemEnvironment } from "../../src/time/environment.ts";
import {
  approve,
  approvedRun,
  authenticator,
  exportedLines,
  indexOfNode,
  openRun,
  rechained,
  refund,
} from "./audited-run.ts";

const run = await approvedRun();
const lines = await exportedLines(run);
const { head } = await inspect(run);
const verify = (source, options) => verifyExport(source, { authenticator, ...options });
const edited = (index, from, to) => lines.with(index, lines[index].replace(from, to));
const badAt = (index, reason) => ({ valid: false, line: index + 1, reason: expect.stringMatching(reason) });
const approval = indexOfNode(lines, "APPROVAL");
const args = indexOfNode(lines, "DECISION_SEAL") + 1;

test("a whole export verifies, and says what was checked", async () => {
  const nodes = lines.filter((line) => JSON.parse(line).kind).length;
  expect(await verify(lines, { expectHead: head })).toEqual({
    valid: true,
    tenant: "acme",
    runId: "ticket/42",
    head,
    nodes,
    nodesAfterExpectedHead: 0,
    payloads: { verified: lines.length - nodes, omitted: 0 },
    approvals: { verified: 1, unchecked: 0, voided: 0 },
    pruned: false,
  });
  expect((await verifyExport(lines)).approvals).toEqual({ verified: 0, unchecked: 1, voided: 0 });
});

describe("as it was saved", () => {
  const text = lines.join("");
  test.each([
    ["with a byte-order mark, CRLF and blank lines", `\ufeff${text.replaceAll("\n", "\r\n\r\n")}`],
    ["without its last line feed", text.trimEnd()],
    ["read a byte at a time", Array.from(Buffer.from(text), (byte) => Uint8Array.of(byte))],
  ])("%s it gives the same result", async (_, source) => {
    expect(await verify(source)).toEqual(await verify(text));
  });

  test.each([
    ["as UTF-16", Buffer.from(`\ufeff${text}`, "utf16le"), 0, /not UTF-8/],
    ["with CR alone", text.replaceAll("\n", "\r"), 0, /CR alone/],
    ["empty", "\n", 0, /empty/],
    ["twice over", text + text, lines.length, /only once/],
    ["cut inside a line", lines[0] + lines[1].slice(0, 40), 1, /not a node/],
  ])("%s it is refused with the cause", async (_, source, index, reason) => {
    expect(await verify(source)).toEqual(badAt(index, reason));
  });

  test("a line with no end is refused at the limit", async () => {
    function* endless() {
      for (const chunk = Buffer.alloc(1 << 20, "x"); ; ) yield chunk;
    }
    expect(await verify(endless())).toEqual(badAt(0, /limit of 128 MiB/));
  });
});

describe("an edit", () => {
  test("of any line is found on that line or at the next node", async () => {
    for (const [index, line] of lines.entries()) {
      const found = await verify(lines.with(index, line.replace(/}\n$/, ',"x":1}\n')), { expectHead: head });
      expect(found.valid).toBe(false);
      expect(found.line - (index + 1)).toBeOneOf(JSON.parse(line).kind ? [0, 1, 2] : [0]);
    }
  });

  test("that removes any node is found", async () => {
    const bare = await exportedLines(run, { payloads: false });
    for (const index of bare.keys()) {
      const found = await verify(bare.toSpliced(index, 1), { expectHead: head });
      expect(found).toMatchObject({ valid: false, line: Math.min(index + 1, bare.length - 1) });
    }
  });

  test("that repeats a payload is found", async () => {
    expect(await verify(lines.toSpliced(args, 0, lines[args]))).toEqual(badAt(args + 1, /payload of no node/));
  });

  test("that cuts the end is found only against the head", async () => {
    const cut = lines.slice(0, approval);
    const { valid, head: earlier } = await verify(cut);
    expect(valid).toBe(true);
    expect(await verify(cut, { expectHead: head })).toEqual(badAt(approval - 1, /expected head/));
    const later = lines.slice(approval).filter((line) => JSON.parse(line).kind);
    expect((await verify(lines, { expectHead: earlier })).nodesAfterExpectedHead).toBe(later.length);
  });
});

describe("a history whose hashes were all mended", () => {
  test.each([
    ["other arguments", () => edited(args, "900", "9000"), args, /do not match its digest/],
    ["another run", () => edited(0, "%2F42", "%2F43"), approval, /not authentic/],
    ["a longer approval", () => edited(approval, '"expiresAt":', '"expiresAt":9'), approval, /not authentic/],
    ["another approver", () => edited(approval, "finance-lead", "intern"), approval, /did not name/],
    ["another digest", () => edited(approval, '"digest":"', '"digest":"0'), approval, /another action/],
    ["no proof", () => edited(approval, /"proof":"[^"]+"/, '"proof":1'), approval, /malformed/],
    ["no approval", () => lines.toSpliced(approval, 1), indexOfNode(lines, "START") - 1, /without its approval/],
  ])("cannot show %s", async (_, change, index, reason) => {
    expect(await verify(rechained(change()))).toEqual(badAt(index, reason));
  });

  test("cannot show a start after a denial", async () => {
    const denied = rechained(edited(approval, '"approve"', '"deny"'));
    expect(await verifyExport(denied)).toEqual(badAt(indexOfNode(lines, "START"), /after it was denied/));
  });
});

test("an approval that fails is a fault until a worker voids it", async () => {
  const store = memoryStore();
  const stranger = generateKeyPairSync("ed25519");
  const careless = openRun({ store, authenticator: ed25519Authenticator({ "finance-lead": stranger.publicKey }) });
  await approve(careless, { cents: 900 }, stranger.privateKey);
  expect(await verify(await exportedLines(careless))).toMatchObject({
    valid: false,
    reason: expect.stringMatching(/not authentic/),
  });

  await callTool(openRun({ store }), refund, { cents: 900 }, { toolCallId: "big" });
  expect((await verify(await exportedLines(careless))).approvals).toEqual({ verified: 0, unchecked: 0, voided: 1 });
});

test("the digest of a revised call is recomputed", async () => {
  const revised = openRun();
  await approve(revised, { cents: 900 });
  await callTool(revised, defineTool({ ...refund, version: "2" }), { cents: 900 }, { toolCallId: "big" });
  const all = await exportedLines(revised);
  const index = indexOfNode(all, "REVISION");
  expect((await verify(all)).valid).toBe(true);
  const changed = all.with(index, all[index].replace('"version":"2"', '"version":"3"'));
  expect(await verify(rechained(changed))).toEqual(badAt(index, /do not match its digest/));
});

test("a pruned run verifies against its last head, and says that it is pruned", async () => {
  const store = memoryStore();
  const old = await approvedRun(openRun({ store }));
  const before = await inspect(old);
  const environment = { ...systemEnvironment, now: () => Date.now() + 7_200_000 };
  await pruneRuns(openRun({ store, environment }).runtime, { olderThanMs: 3_600_000 });
  const stub = await exportedLines(old);
  expect(await verify(stub, { expectHead: before.head })).toMatchObject({ valid: true, pruned: true, nodes: 2 });
  expect(await verify(stub, { expectHead: head })).toEqual(badAt(1, /expected head/));
  expect(await verify(stub.slice(0, 1))).toEqual(badAt(0, /closing node/));
});

test("a newer format is refused as such, and not as a bad line", async () => {
  await expect(verify(edited(0, '"format":1', '"format":2'))).rejects.toMatchObject({ code: "format-too-new" });
});
