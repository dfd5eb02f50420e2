import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inspectCall } from "@onceward/core";
import { expect, test } from "vitest";
import { inShell, json, onceward } from "./command.ts";
import { refusal } from "./refusal.ts";
import { scratchFolder } from "./scratch-folder.ts";
import { openShop } from "./shop.ts";

const scratch = scratchFolder();
const HUGE = { orderId: "A-17", cents: 900_000 };

async function awaiting() {
  const shop = openShop(scratch);
  await shop.ask("r", "c", HUGE);
  const asLead = (verb, ...flags) => onceward([verb, "r", "c", "--yes", "--key", shop.lead.file, ...flags], shop);
  const asIssuer = (verb, ...flags) => asLead(verb, "--key", shop.issuer.file, "--as-issuer", "shop-admin", ...flags);
  return { shop, asLead, asIssuer, status: async () => (await inspectCall(shop.open("r"), "c")).status };
}

test("a quorum shows its progress, an edit starts it again, and the export proves it all", async () => {
  const { shop, asLead } = await awaiting();
  expect((await asLead("approve")).stdout).toBe(
    "Signed by finance-lead. It has 1 of 2 approvals (finance-lead); still needs someone in finance.\n",
  );
  expect((await onceward(["pending"], shop)).stdout).toMatch(/Progress +1 of 2 approvals/);

  const [{ command }] = (await json(["pending"], shop)).items;
  const filled = command.replace("KEY_FILE", shop.issuer.file).replace("ISSUER", "shop-admin").replace("NAME", "ann");
  const edited = await inShell(`${filled} --group sales --yes --edit '{"cents":600000}'`, shop);
  expect(edited.stderr).toContain("- cents: 900000\n+ cents: 600000");
  expect(edited.stdout).toMatch(/1 of 2 approvals \(ann\); still needs finance-lead/);

  const last = await asLead("approve");
  expect(last.stderr).toContain("Edited by ann\n- cents: 900000\n+ cents: 600000");
  expect(last.stdout).toMatch(/^Approved by finance-lead/);
  await shop.ask("r", "c", HUGE);
  expect(shop.effects).toEqual([{ ...HUGE, cents: 600_000 }]);

  const [{ moments, spans }] = (await json(["show", "r"], shop)).calls;
  expect(moments.slice(1, -2).map(({ text }) => text)).toEqual([
    "Policy shop.refunds 1.0.0 asked for approval from finance-lead, and someone in finance",
    "Approved by finance-lead",
    "The arguments were changed, so earlier approvals no longer count",
    "Edited and approved by ann of finance, through shop-admin",
    "Approved by finance-lead",
    "Policy and the approval were checked again",
  ]);
  expect(spans.map(({ phase }) => phase)).toEqual(["waiting", "approval", "waiting", "running"]);
  expect(spans[1].to).toBe(moments[5].at);

  const file = join(shop.folder, "run.jsonl");
  writeFileSync(file, (await onceward(["export", "r"], shop)).stdout);
  const verify = ["verify", file, "--approvers", shop.lead.pub];
  expect(await json([...verify, "--issuers", dirname(shop.issuer.pub)])).toMatchObject({
    valid: true,
    approvals: { verified: 3 },
  });
  expect(await json(verify)).toMatchObject({ valid: false, reason: expect.stringContaining("shop-admin") });
});

test("a member of a group can deny alone", async () => {
  const { asIssuer, status } = await awaiting();
  expect((await asIssuer("deny", "--actor", "ann", "--group", "finance")).stdout).toMatch(/^Denied by ann/);
  expect(await status()).toBe("denied");
});

test("groups and issuers that would not count are refused before anything is signed", async () => {
  const { shop, asLead, asIssuer } = await awaiting();
  const ann = ["--actor", "ann", "--group", "finance"];
  expect(await asLead("approve", "--group", "finance")).toEqual(refusal(2, /needs --as-issuer/));
  expect(await asIssuer("approve", "--group", "finance")).toEqual(refusal(2, /with --actor/));
  expect(await asIssuer("approve", "--actor", "ann")).toEqual(
    refusal(1, /only from finance-lead or someone in finance/),
  );
  expect(await asIssuer("approve", ...ann, "--issuers", shop.lead.pub)).toEqual(refusal(2, /no key for "shop-admin"/));
  expect(await asIssuer("approve", ...ann, "--issuers", shop.issuer.pub, "--approvers", shop.issuer.pub)).toEqual(
    refusal(2, /in both/),
  );
  expect(await asIssuer("approve", "--actor", "finance-lead", "--approvers", shop.lead.pub)).toEqual(
    refusal(1, /key of their own/),
  );
  expect((await inspectCall(shop.open("r"), "c")).approval.filledBy).toEqual([null, null]);
});

test.each([
  ['{"orderId":"A-18"}', 1, /cents, memo be edited, and not orderId/],
  ['{"cents":"400"}', 2, /cents is a number, and must not become text/],
  ['{"cents":400.00000000000000001}', 2, /would be stored as 400/],
  ["400", 2, /must name its arguments/],
])("the edit %s is refused", async (edit, code, message) => {
  const { shop, asLead } = await awaiting();
  expect(await asLead("approve", "--edit", edit)).toEqual(refusal(code, message));
  expect((await inspectCall(shop.open("r"), "c")).args).toEqual(HUGE);
});

test("a script approves over a budget only if it says so", async () => {
  const shop = openShop(scratch);
  const credit = (id, cents) => shop.ask("r", id, { customer: "c-17", cents }, { name: "goodwill_credit" });
  await credit("first", 4_000);
  const { request } = await credit("c", 2_000);
  const approve = ["approve", "r", "c", "--key", shop.lead.file, "--digest", request.actionDigest];
  expect(await onceward(approve, shop)).toEqual(
    refusal(1, /goodwill\/c-17 has spent 4,000 of 5,000.*add --over-budget/s),
  );
  await onceward([...approve, "--over-budget"], shop);
  expect((await credit("c", 2_000)).status).toBe("succeeded");
  expect((await onceward(["show", "r"], shop)).stdout).toMatch(
    /It would exceed 1 budget.*Approved over budget by finance-lead/s,
  );
});
