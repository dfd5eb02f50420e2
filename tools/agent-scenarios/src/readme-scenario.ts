import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";

const TSC = createRequire(import.meta.url).resolve("typescript/bin/tsc");

/** Runs a README's first example as it stands, through the provider's real client, against a stand-in for its server. */
export function readmeScenario(readme: URL) {
  test("the README's example compiles, and refunds once when it is run twice", async () => {
    // Inside the package, so that it imports what the package has installed.
    const parent = fileURLToPath(new URL(".turbo", readme));
    mkdirSync(parent, { recursive: true });
    const cwd = mkdtempSync(join(parent, "readme-"));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    writeFileSync(join(cwd, "example.ts"), /```ts\n(.*?)```/s.exec(readFileSync(readme, "utf8"))[1]);

    const requests = [];
    const server = createServer(async (request, response) => {
      requests.push(await json(request));
      response.setHeader("content-type", "application/json").end(JSON.stringify(replyTo(requests.at(-1))));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const env = {
      ...process.env,
      OPENAI_API_KEY: "unused",
      OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`,
    };
    const node = (...args) =>
      promisify(execFile)(process.execPath, args, { cwd, env }).then(
        ({ stdout }) => stdout,
        ({ stdout, stderr }) => `failed: ${stdout}${stderr}`,
      );

    const flags = "--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --types node".split(" ");
    expect(await node(TSC, ...flags, "example.ts")).toBe("");
    expect(await node("example.ts")).toMatch(/^Refunding 500 cents on A1 under [0-9a-f-]{36}\nDone\.\n$/);
    expect(await node("example.ts")).toBe("Done.\n");
    expect(requests).toHaveLength(2);
    expect(requests[1].input.at(-1)).toMatchObject({ call_id: "call_from_provider", output: '{"refunded":500}' });
  });
}

/** A reply in the form of OpenAI's Responses API. */
function replyTo({ model, input }) {
  const content = [{ type: "output_text", text: "Done.", annotations: [] }];
  const item = input.some(({ type }) => type === "function_call_output")
    ? { type: "message", id: "msg_1", role: "assistant", content }
    : {
        type: "function_call",
        id: "fc_1",
        call_id: "call_from_provider",
        name: "refund",
        arguments: '{"orderId":"A1","cents":500}',
      };
  return {
    id: `resp_${input.length}`,
    object: "response",
    created_at: 1,
    status: "completed",
    model,
    output: [{ ...item, status: "completed" }],
    usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 },
  };
}
