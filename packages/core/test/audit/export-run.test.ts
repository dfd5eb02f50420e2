import { expect, test } from "vitest";
import { readHistory, verifyExport } from "../../src/audit.ts";
import { callTool, defineTool, inspect, memoryStore } from "../../src/index.ts";
import { approvedRun, collect, exportedLines, openRun, refund, sha256 } from "./audited-run.ts";

test("an export is JSON Lines whose node lines hash to the run's head", async () => {
  const run = await approvedRun();
  const nodes = (await exportedLines(run)).filter((line) => JSON.parse(line).kind);
  expect(nodes.map((line) => JSON.parse(line).prev).slice(1)).toEqual(nodes.slice(0, -1).map((l) => sha256(l.trim())));
  expect(sha256(nodes.at(-1).trim())).toBe((await inspect(run)).head);
});

test("without payloads it holds no argument, result or reason, and has the same head", async () => {
  const run = await approvedRun();
  const whole = await verifyExport(await exportedLines(run));
  const lines = await exportedLines(run, { payloads: false });
  expect(lines.join("")).not.toMatch(/cents|Over the limit|salt/);
  expect(await verifyExport(lines)).toEqual({ ...whole, payloads: { verified: 0, omitted: whole.payloads.verified } });
});

test("a payload that is stored in chunks is exported on one line", async () => {
  const run = openRun();
  const note = "é".repeat(300_000);
  await callTool(run, refund, { cents: 1, note });
  const lines = await exportedLines(run);
  expect(lines.filter((line) => line.includes(note))).toHaveLength(2);
  expect(await verifyExport(lines)).toMatchObject({ valid: true, payloads: { verified: 2, omitted: 0 } });
});

test("a run that does not exist has no lines and no history", async () => {
  expect(await exportedLines(openRun())).toEqual([]);
  expect(await collect(readHistory(openRun()))).toEqual([]);
});

test("a misspelt option does not export payloads by accident", async () => {
  await expect(exportedLines(await approvedRun(), { payload: false })).rejects.toMatchObject({
    code: "invalid-request",
  });
});

test("a changed record stops the export", async () => {
  const store = memoryStore();
  await approvedRun(openRun({ store }));
  async function* read(stream, from) {
    for await (const entry of store.journal.read(stream, from)) {
      yield { ...entry, record: entry.record.replace('"cents":900', '"cents":9') };
    }
  }
  const changed = openRun({ store: { ...store, journal: { ...store.journal, read } } });
  await expect(exportedLines(changed)).rejects.toMatchObject({ code: "journal-corrupt" });
});

test("the history has reasons and errors, and no arguments or results", async () => {
  const run = await approvedRun();
  const execute = () => Promise.reject(new Error("socket hang up"));
  await callTool(run, defineTool({ name: "send", effect: "NON_IDEMPOTENT_WRITE", execute }), {}, { toolCallId: "s" });
  const history = await collect(readHistory(run));
  expect(history.find(({ decision }) => decision === "require-approval").reason).toBe("Over the limit");
  expect(history.at(-1)).toEqual({
    kind: "UNKNOWN",
    call: "s",
    attempt: 1,
    at: expect.any(Number),
    hash: (await inspect(run)).head,
    error: { code: "threw", message: expect.stringContaining("socket hang up") },
  });
  expect(JSON.stringify(history)).not.toContain("cents");
});
