import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { expect, it } from "vitest";

it("the built types resolve under NodeNext, infer arguments and results, and refuse mistakes", () => {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const cwd = new URL("fixtures", import.meta.url);
  const { status, stdout } = spawnSync(process.execPath, [tsc], { cwd, encoding: "utf8", timeout: 110_000 });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
