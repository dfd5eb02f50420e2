import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { sqliteStore } from "@onceward/store-sqlite";
import { expect, it, onTestFinished } from "vitest";
import { linesIn, outcomeOf, pathOf, proxied, scratchFolder, textOf } from "./scene.ts";
import { approvers, operatorOf } from "./shop.ts";

/** The client of SDK 2, on protocol 2026-07-28, which says yes to every question. */
function deployments(config, by = "proxy") {
  const folder = scratchFolder();
  const server = [pathOf("fixtures/deploy-server.mjs"), join(folder, "done")];
  const args =
    by === "proxy" ? proxied(folder, server, { name: "shop", ...config }) : [...server, JSON.stringify(config)];
  async function start() {
    const options = {
      capabilities: { elicitation: { form: {} } },
      versionNegotiation: { mode: { pin: "2026-07-28" } },
    };
    const client = new Client({ name: "host", version: "1.0.0" }, options);
    client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { sure: true } }));
    await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }));
    onTestFinished(() => client.close());
    return { client, deploy: (more?) => client.callTool({ name: "deploy", arguments: { to: "staging" } }, more) };
  }
  function approve(reply) {
    const store = sqliteStore({ path: join(folder, "store.db") });
    return operatorOf(store).decide(outcomeOf(reply), "approve").finally(store.close);
  }
  return { start, approve, done: () => linesIn(join(folder, "done")) };
}

it.each(["proxy", "wrapper"])("as a %s, does not take input_required for a once-only result", async (by) => {
  const { start, done } = deployments({ tools: { deploy: { once: true } } }, by);
  const { deploy } = await start();
  expect(textOf(await deploy())).toBe("deployed to staging");
  expect(textOf(await deploy())).toMatch(/^deployed to staging\nOnceward: .* not repeated/);
  expect(done()).toHaveLength(1);
});

it("lets one approval cover all the rounds of one call, and keeps it from blocking when the host drops out", async () => {
  const { start, approve, done } = deployments({ approvers, writes: "require-approval" });
  const { client, deploy } = await start();
  expect((await client.callTool({ name: "status" })).isError).toBeUndefined();
  await approve(await deploy());
  expect(textOf(await deploy())).toBe("deployed to staging");

  await approve(await deploy());
  expect((await deploy({ allowInputRequired: true })).inputRequests).toHaveProperty("confirm");
  await client.close();
  expect(outcomeOf(await (await start()).deploy()).status).toBe("awaiting-approval");
  expect(done()).toHaveLength(1);
});
