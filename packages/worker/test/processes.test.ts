import { spawn } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import {
  callTool,
  createRuntime,
  defineTool,
  ed25519Authenticator,
  openTrajectory,
  policy,
  signApproval,
  submitApproval,
} from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test, vi } from "vitest";
import { SECRET, startReceiver } from "./support/receiver.ts";

const PROGRAM = fileURLToPath(new URL("support/worker-process.mjs", import.meta.url));
const eventually = (check) => vi.waitFor(check, { timeout: 90_000, interval: 100 });
const idOf = ({ headers }) => headers["webhook-id"];
const idsOf = (requests) => new Set(requests.map(idOf));

function openShop(receiver) {
  const folder = mkdtempSync(join(tmpdir(), "onceward-worker-"));
  const path = join(folder, "agent.db");
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const store = sqliteStore({ path });
  const runtime = createRuntime({
    store,
    policy: policy("shop", "1.0.0", () => ({ decision: "require-approval", approvers: ["lead"] })),
    authenticator: ed25519Authenticator({ lead: publicKey }),
    notices: true,
  });
  const refund = defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", execute: () => expect.unreachable() });
  onTestFinished(() => store.close().then(() => rmSync(folder, { recursive: true, force: true })));

  return {
    effects: () => readFileSync(`${path}.effects`, "utf8").trim().split("\n").sort(),
    ask: (order) => callTool(openTrajectory(runtime, order), refund, { order }),
    approve: ({ request }) =>
      submitApproval(
        openTrajectory(runtime, request.runId),
        signApproval(request, { decision: "approve", actor: "lead", privateKey }),
      ),
    async worker(options = {}) {
      const pem = publicKey.export({ type: "spki", format: "pem" });
      const job = {
        path,
        publicKey: pem,
        url: receiver.url,
        secret: SECRET,
        claimMs: 120_000,
        timeoutMs: 120_000,
        ...options,
      };
      const child = spawn(process.execPath, [PROGRAM, JSON.stringify(job)]);
      onTestFinished(() => child.kill("SIGKILL"));
      const ended = Promise.all([once(child, "exit"), text(child.stderr)]).then(([[code, signal], stderr]) => ({
        code,
        signal,
        stderr,
      }));
      await Promise.race([once(child.stdout, "data"), ended]);
      return { ended, stop: () => child.kill("SIGTERM") && ended };
    },
  };
}

test("of three workers, one dies between a delivery and its record: that notice alone comes twice", async () => {
  const receiver = await startReceiver();
  const shop = openShop(receiver);
  const orders = ["A1", "A2", "A3", "A4", "A5", "A6"];
  const asked = [await shop.ask(orders[0])];
  const doomed = await shop.worker({ dies: true, claimMs: 1_000 });
  expect(await doomed.ended).toMatchObject({ signal: "SIGKILL" });
  expect(receiver.requests).toHaveLength(1);

  const workers = await Promise.all([shop.worker(), shop.worker(), shop.worker()]);
  for (const order of orders.slice(1)) asked.push(await shop.ask(order));
  await eventually(() => expect(receiver.requests).toHaveLength(7));
  for (const each of asked) await shop.approve(each);
  await eventually(() => expect(idsOf(receiver.requests).size).toBe(12));
  for (const worker of workers) expect(await worker.stop()).toMatchObject({ code: 0 });

  const [first] = receiver.requests;
  expect(receiver.requests).toHaveLength(13);
  expect(receiver.requests.filter((each) => idOf(each) === idOf(first)).map(({ body }) => body)).toEqual([
    first.body,
    first.body,
  ]);
  for (const { body, headers } of receiver.requests) new Webhook(SECRET).verify(body, headers);
  expect(shop.effects()).toEqual(orders);
});

test("three workers outlast a receiver that is down, then slow, then answers 429", async () => {
  const answers = [() => new Promise(() => {}), () => [429, { "retry-after": "5" }]];
  const accepted = [];
  const receiver = await startReceiver((request) => {
    return answers.shift()?.() ?? (accepted.push(request) && [200]);
  });
  receiver.isDown = true;
  const shop = openShop(receiver);
  const workers = await Promise.all([1, 2, 3].map(() => shop.worker({ timeoutMs: 4_000 })));
  await shop.approve(await shop.ask("B1"));
  await eventually(() => expect(shop.effects()).toEqual(["B1"]));
  await eventually(() => expect(receiver.dropped).toBeGreaterThan(0));
  receiver.isDown = false;
  await eventually(() => {
    expect(accepted.map(({ body }) => JSON.parse(body).type)).toContain("onceward.settled");
    expect(idsOf(accepted)).toEqual(idsOf(receiver.requests));
  });

  const limited = receiver.requests[1];
  const retry = accepted.find((request) => idOf(request) === idOf(limited));
  expect(retry.at - limited.at).toBeGreaterThanOrEqual(5_000);
  const ends = await Promise.all(workers.map((worker) => worker.stop()));
  const printed = ends.map(({ stderr }) => stderr).join("");
  expect(ends.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(printed).toMatch(/could not be reached/);
  expect(printed).toMatch(/took over 4000 ms/);
  expect(printed).toMatch(/answered 429/);
  expect(printed).not.toMatch(/127\.0|token|whsec/);
});
