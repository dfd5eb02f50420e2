import { inspectCall } from "@onceward/core";
import { available, freePort } from "@onceward-dev/services";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { SESSION_SECONDS, Sessions } from "../src/console/sessions.ts";
import { onceward } from "./command.ts";
import { launchChromium, startConsole } from "./console-process.ts";
import { CLIENT, startProvider } from "./identity-provider.ts";
import { refusal } from "./refusal.ts";
import { scratchFolder } from "./scratch-folder.ts";
import { openShop } from "./shop.ts";

const shop = openShop(scratchFolder());
const person = (name, groups, more = {}) => ({
  email: `${name}@shop.example`,
  email_verified: true,
  groups,
  shops: ["acme"],
  ...more,
});
const ACCOUNTS = {
  ann: person("ann", ["finance"]),
  olga: person("olga", ["on-call"]),
  vic: person("vic", "support"),
  stranger: person("stranger", ["sales"]),
  unverified: person("ann", ["finance"], { email_verified: false }),
};
const [port, securePort] = [await freePort(), await freePort()];
const SECURE = "https://console.shop.example/agents/";
const provider = await startProvider(ACCOUNTS, [`http://127.0.0.1:${port}/auth/callback`, `${SECURE}auth/callback`]);
afterAll(provider.stop);

const env = { ...shop.env, ONCEWARD_OIDC_CLIENT_SECRET: CLIENT.secret };
const SIGN_IN = ["--oidc-issuer", provider.issuer, "--oidc-client-id", CLIENT.id];
const GROUPS = ["--view-group", "support", "--approve-group", "finance", "--resolve-group", "on-call"];

test.each([
  [["--host", "0.0.0.0"], /beyond loopback/],
  [["--host", "0.0.0.0", ...SIGN_IN, ...GROUPS, "--port", `${port}`], /beyond loopback/],
  [[...SIGN_IN, ...GROUPS, "--public-url", "http://console.shop.example"], /only for loopback/],
  [GROUPS, /need --oidc-issuer/],
  [[...SIGN_IN, "--port", `${port}`], /Nobody could get in/],
  [[...SIGN_IN, ...GROUPS], /fixed --port/],
  [[...SIGN_IN, ...GROUPS, "--port", `${port}`, "--oidc-issuer", `${provider.issuer}/typo`], /Check --oidc-issuer/],
])("set-up %# is refused before it listens", async (flags, message) => {
  expect(await onceward(["console", ...flags], { env })).toEqual(refusal(2, message));
});

test("behind a proxy that ends TLS, it uses the public address and secure cookies", async () => {
  const served = await startConsole(env, [...SIGN_IN, ...GROUPS, "--port", `${securePort}`, "--public-url", SECURE]);
  onTestFinished(served.stop);
  expect(served.url).toBe(SECURE);
  const local = `http://127.0.0.1:${securePort}`;
  expect(await (await fetch(`${local}/agents/api/inbox`)).json()).toMatchObject({ signInUrl: "/agents/auth/sign-in" });
  for (const path of ["/agents/auth/sign-in", "/auth/sign-in"]) {
    const { headers } = await fetch(local + path, { redirect: "manual" });
    expect(new URL(headers.get("location")).searchParams.get("redirect_uri")).toBe(`${SECURE}auth/callback`);
    expect(headers.get("set-cookie")).toMatch(/^__Host-.*HttpOnly; Secure; SameSite=Lax/);
  }
  expect((await fetch(`${local}/auth/callback?state=unasked&code=x`)).status).toBe(403);
});

test("a session ends after its hour", () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const sessions = new Sessions();
  const id = sessions.open({ actor: "ann" });
  vi.advanceTimersByTime(SESSION_SECONDS * 1_000 - 1);
  expect(sessions.find(id)).toEqual({ actor: "ann" });
  vi.advanceTimersByTime(1);
  expect(sessions.find(id)).toBeUndefined();
});

describe.skipIf(!(await available("chromium")))("signing in with Chromium", () => {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  let served: Awaited<ReturnType<typeof startConsole>>;
  beforeAll(async () => {
    await shop.lose("lost", "c", { cents: 5 }, { tenant: "acme" });
    await shop.lose("elsewhere", "c", { cents: 5 }, { tenant: "globex" });
    browser = await launchChromium();
    served = await startConsole(env, [
      ...SIGN_IN,
      ...GROUPS,
      "--port",
      `${port}`,
      "--key",
      shop.issuer.file,
      "--all-tenants",
      "--tenants-claim",
      "shops",
    ]);
  });
  afterAll(() => Promise.all([browser?.close(), served?.stop()]));

  async function signIn(login, link = "") {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    page.setDefaultTimeout(60_000);
    await page.goto(served.url + link);
    await page.getByLabel("Login").fill(login);
    await page.getByRole("button", { name: "Go on" }).click();
    const sees = (text) => page.getByText(text).first().waitFor();
    const press = (name) => page.getByRole("button", { name }).click();
    return { page, sees, press };
  }

  test("a viewer sees only their tenant, cannot answer, and is out for good after signing out", async () => {
    const { page, sees, press } = await signIn("vic");
    await sees("vic@shop.example · acme");
    await sees("Unknown outcomes");
    expect(await page.locator(".items a").allTextContents()).toEqual(["lost"]);
    const data = { tenant: "acme", runId: "lost", toolCallId: "c" };
    expect((await page.request.post(`${served.url}api/cancel`, { data })).status()).toBe(403);

    const { name, value } = (await page.context().cookies()).find((cookie) => cookie.name === "onceward-session");
    const withCookie = async () =>
      (await fetch(`${served.url}api/inbox`, { headers: { Cookie: `${name}=${value}` } })).status;
    expect(await withCookie()).toBe(200);
    await press("Sign out");
    await sees("Not signed in");
    expect(await withCookie()).toBe(401);
  });

  test("a link to a call survives signing in, and the answer is recorded under the person's name", async () => {
    const { sees, press } = await signIn("olga", "?tenant=acme&runId=lost&toolCallId=c");
    await press("Forbid a retry");
    await press("Yes, forbid");
    await sees("Cancelled by olga@shop.example");
    expect((await inspectCall(shop.open("lost", "acme"), "c")).status).toBe("unknown");
  });

  test("an approver signs through the console's key, as themselves and with their group", async () => {
    await shop.ask("huge", "c", { cents: 900_000 }, { tenant: "acme" });
    const { sees, press } = await signIn("ann", "?tenant=acme&runId=huge&toolCallId=c");
    await press("Approve…");
    await press("Yes, approve");
    await sees("Approved by ann@shop.example of finance, through shop-admin");
    expect((await inspectCall(shop.open("huge", "acme"), "c")).approval.filledBy).toEqual([null, "ann@shop.example"]);
  });

  test("a link cannot send a person on to another site", async () => {
    const { page, sees } = await signIn(
      "ann",
      `auth/sign-in?returnTo=${encodeURIComponent(`${provider.issuer}/x?view=runs`)}`,
    );
    await sees("Part of a run id");
    expect(page.url()).toBe(`${served.url}?view=runs`);
  });

  test.each([
    ["stranger", "is in no group that may use this console"],
    ["unverified", "has not verified ann@shop.example"],
    ["nobody", "did not confirm who you are"],
  ])("%s is told why they cannot get in", async (login, reason) => {
    const { page, sees } = await signIn(login);
    await sees(reason);
    expect((await page.request.get(`${served.url}api/inbox`)).status()).toBe(401);
  });
});
