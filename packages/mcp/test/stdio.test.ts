import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { describe, expect, it, onTestFinished } from "vitest";
import { pathOf, proxied, scratchFolder } from "./scene.ts";

const MIRROR = [pathOf("fixtures/mirror-server.mjs")];
const callLine = (id, args, name = "mirror") =>
  `{"jsonrpc":"2.0", "id":${id},"method":"tools/call","params":{"name":"${name}","arguments":${args}}}`;

/** Sends the lines, closes the input at once as a shell pipe does, and collects all that comes back. */
function pipe(args, lines) {
  const { stdout, stderr, status } = spawnSync(process.execPath, args, {
    input: `${lines.join("\n")}\n`,
    encoding: "utf8",
    timeout: 100_000,
  });
  return { lines: stdout.split("\n").slice(0, -1), stderr, status };
}

describe("bytes", () => {
  it("go both ways unchanged, whatever strict JSON would refuse, and in the order sent", () => {
    const calls = [
      '{"id":9007199254740993}',
      '{"id":9007199254740992}',
      '{"huge":1e999,"fine":0.10000000000000001,"zero":-0,"one":1.0}',
      '{"half":"\\ud83d","\\udc00":1}',
      '{"__proto__":{"a":1},"text":"\u00e9\\u00e9"}',
      `{"deep":${"[".repeat(300)}${"]".repeat(300)}}`,
      "null",
    ].map((args, index) => callLine(index, args));
    const lines = [
      '{"jsonrpc":"2.0","id":"a","method":"vendor/thing","params":{"n":12345678901234567890}}',
      ...calls,
      callLine("90071992547409931", "{}"),
      callLine('"b"', "{}", "missing"),
    ];
    const plain = pipe(MIRROR, lines);
    expect(plain.lines).toHaveLength(lines.length + 1);
    expect(pipe(proxied(scratchFolder(), MIRROR), lines)).toMatchObject({ ...plain, stderr: expect.any(String) });
  });

  it("of a large number survive a replay, and tell two keys apart", () => {
    const args = proxied(scratchFolder(), MIRROR, { tools: { mirror: { key: "order" } } });
    pipe(args, [callLine(1, '{"order":9007199254740993}')]);
    const again = [
      callLine("90071992547409931", '{"order":9007199254740993}'),
      callLine(2, '{"order":9007199254740992}'),
    ];
    const { lines } = pipe(args, again);
    const replay = lines.find((line) => line.includes('"replayed":true'));
    expect(replay).toContain('"ticket":18446744073709551617');
    expect(replay).toContain('"id":90071992547409931');
    expect(lines.filter((line) => line.startsWith('{ "id":2,'))).toHaveLength(1);
  });
});

it("runs the same piped call each time", () => {
  const args = proxied(scratchFolder(), MIRROR);
  expect(pipe(args, [callLine(1, "{}")]).lines).toEqual(pipe(args, [callLine(1, "{}")]).lines);
});

it("lets no call past the guard in a batch, a notification or a line that is not JSON", () => {
  const { lines } = pipe(proxied(scratchFolder(), MIRROR), [
    `[${callLine(1, "{}")}]`,
    callLine(2, '{"n":NaN}'),
    '{"jsonrpc":"2.0","method":"tools/call","params":{"name":"mirror"}}',
    '{"jsonrpc":"2.0","id":3,"method":"tools/call"}',
    callLine(4, `{"deep":${"[".repeat(600)}${"]".repeat(600)}}`),
    callLine(5, "{}"),
  ]);
  const replies = lines.filter((line) => !line.startsWith("starting")).flatMap((line) => JSON.parse(line));
  const replyTo = (wanted) => replies.find(({ id }) => id === wanted);
  expect([1, null, 3].map((id) => replyTo(id).error.code)).toEqual([-32600, -32700, -32602]);
  expect(replyTo(4).result.content[0].text).toContain("more than 500 levels deep");
  expect(replyTo(5).result.calls).toBe(1);
});

describe("the process", () => {
  async function started() {
    const proxy = spawn(process.execPath, proxied(scratchFolder(), MIRROR), { stdio: ["pipe", "pipe", "ignore"] });
    onTestFinished(() => void proxy.kill("SIGKILL"));
    const lines = createInterface({ input: proxy.stdout })[Symbol.asyncIterator]();
    proxy.stdin.write('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
    await lines.next();
    await lines.next();
    return proxy;
  }

  it("shares the server's standard error", () => {
    expect(pipe(proxied(scratchFolder(), MIRROR), []).stderr).toContain("a word on standard error\n");
  });

  it("ends with the server's code, while its own input is still open", async () => {
    const proxy = await started();
    proxy.stdin.write('{"jsonrpc":"2.0","method":"exit","params":{"code":7}}\n');
    expect(await once(proxy, "exit")).toEqual([7, null]);
  });

  it.each([
    ["SIGINT", [42, null]],
    ["SIGTERM", [null, "SIGTERM"]],
  ])("passes on %s, and ends as the server does", async (signal, exit) => {
    const proxy = await started();
    proxy.kill(signal);
    expect(await once(proxy, "exit")).toEqual(exit);
  });

  it("says so when the server cannot be started", () => {
    const folder = scratchFolder();
    const { stderr, status } = pipe([pathOf("fixtures/proxy.mjs"), join(folder, "db"), "{}", join(folder, "none")], []);
    expect(stderr).toMatch(/The server ".*none" cannot be started/);
    expect(status).toBe(1);
  });

  it("hands a .cmd file to the command interpreter, where the platform says that it is Windows", () => {
    const folder = scratchFolder();
    const [npx, interpreter, pretence] = ["npx.cmd", "cmd.exe", "pretence.cjs"].map((name) => join(folder, name));
    writeFileSync(npx, "@echo off");
    writeFileSync(interpreter, '#!/bin/sh\nprintf "%s\\n" "$*"', { mode: 0o755 });
    // The library asks once, as it loads. Nothing else in the process may be misled.
    writeFileSync(
      pretence,
      `const real = Object.getOwnPropertyDescriptor(process, "platform");
      Object.defineProperty(process, "platform", { value: "win32" });
      require(${JSON.stringify(createRequire(import.meta.url).resolve("cross-spawn"))});
      Object.defineProperty(process, "platform", real);
      process.env.comspec = ${JSON.stringify(interpreter)};`,
    );
    const proxy = [pathOf("fixtures/proxy.mjs"), join(folder, "db"), "{}", npx, "-y", "a&b"];
    const [line] = pipe(["--require", pretence, ...proxy], []).lines;
    expect(line.replaceAll("^", "")).toMatch(/ \/c "+\S+npx\.cmd"? "-y" "a&b""$/);
  });

  it("stops at a message over the limit", () => {
    const { stderr, status } = pipe(proxied(scratchFolder(), MIRROR), ["x".repeat(64 * 1024 * 1024)]);
    expect(stderr).toContain("A message is larger than 67108864 bytes");
    expect(status).toBe(1);
  });
});
