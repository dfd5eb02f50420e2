import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, it, onTestFinished } from "vitest";
import { readMcpConfig } from "../src/index.ts";
import { host, outcomeOf, pathOf, scratchFolder, textOf } from "./scene.ts";
import { approvers } from "./shop.ts";

const readme = readFileSync(pathOf("../README.md"), "utf8");
const blockOf = (language) => new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "ms").exec(readme)[1];

it("has a server that compiles, and refunds an order once across a restart", async () => {
  // Inside the package, so that the example's imports resolve.
  const built = mkdtempSync(pathOf(".readme-"));
  onTestFinished(() => rmSync(built, { recursive: true }));
  writeFileSync(join(built, "server.ts"), blockOf("ts"));
  const options = { strict: true, skipLibCheck: true, module: ts.ModuleKind.NodeNext, types: ["node"] };
  const program = ts.createProgram([join(built, "server.ts")], options);
  const problems = [...ts.getPreEmitDiagnostics(program), ...program.emit().diagnostics];
  expect(problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"))).toEqual([]);

  const cwd = scratchFolder();
  const refund = { orderId: "A1", cents: 500 };
  const first = await host([join(built, "server.js")], { cwd });
  const paid = textOf(await first.call("refund", refund));
  await first.client.close();

  const { call } = await host([join(built, "server.js")], { cwd });
  expect(paid).toMatch(/^Refunded 500 cents of A1 as [\da-f-]{36}\.$/);
  expect((await call("refund", refund)).content[0].text).toBe(paid);
  expect(outcomeOf(await call("refund", { ...refund, cents: 900 })).status).toBe("conflict");
});

const manual = readFileSync(pathOf("../../../docs/mcp.md"), "utf8");
const configurations = [...(readme + manual).matchAll(/^```jsonc\n(.*?)^```/gms)].map(([, text]) => text);

it.each(configurations)("shows a configuration that is valid (%#)", async (configuration) => {
  const folder = scratchFolder();
  for (const name of ["finance-lead", "shop-admin"])
    writeFileSync(join(folder, `${name}.pub`), approvers["finance-lead"]);
  writeFileSync(join(folder, "guard.jsonc"), configuration);
  expect(await readMcpConfig(join(folder, "guard.jsonc"))).toMatchObject({ name: "shop", approvers });
});
