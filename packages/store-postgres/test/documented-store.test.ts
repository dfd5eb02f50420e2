import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describeStore } from "@onceward/testkit";
import { beforeAll, describe } from "vitest";
import { newName, newPool, postgres } from "./server.ts";

const page = readFileSync(new URL("../../../docs/stores.md", import.meta.url), "utf8");
const section = page.slice(page.indexOf("### A small whole store"));
const blockOf = (language: string) => section.split(`\`\`\`${language}\n`)[1].split("```")[0];

describe.skipIf(!postgres)("the small store in docs/stores.md", async () => {
  // Inside the package, so that its imports resolve.
  const folder = fileURLToPath(new URL("../.samples/", import.meta.url));
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}.gitignore`, "*\n");
  writeFileSync(`${folder}small-store.ts`, blockOf("ts"));
  const { smallStore, smallLeases } = await import(`${folder}small-store.ts`);

  const schema = newName();
  const poolInSchema = () => newPool({ options: `-c search_path=${schema}` });
  beforeAll(() => poolInSchema().query(`CREATE SCHEMA ${schema}; ${blockOf("sql")}`));

  describeStore("smallStore", () => smallStore(poolInSchema()), {
    secondInstance: () => smallStore(poolInSchema()),
    leases: () => smallLeases(poolInSchema()),
    checksAfter: true,
  });
});
