import { once } from "node:events";
import { createServer } from "node:http";
import { inspect } from "node:util";
import { freePort } from "@onceward-dev/services";
import { expect, onTestFinished, test } from "vitest";
import { opaPolicy } from "../src/index.ts";
import { refundRequest } from "./refund-request.ts";

/** Stands for a gateway in front of OPA, which can answer in ways that OPA never does. */
async function gateway(respond) {
  const server = createServer(respond).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const ask = (url, options = {}) =>
  opaPolicy({ url, path: "shop/allow", timeoutMs: 60_000, ...options }).evaluate(refundRequest());

test("a server that is down is named, with the reason", async () => {
  const url = `http://127.0.0.1:${await freePort()}`;
  await expect(ask(url)).rejects.toThrow(new RegExp(`${url}.*ECONNREFUSED`));
});

test("the deadline covers the headers, the body and a fetch that ignores its signal", async () => {
  const silent = await gateway(() => {});
  const stalling = await gateway((_, response) => response.write('{"result":true'));
  for (const [url, fetch] of [[silent], [stalling], [silent, () => new Promise(() => {})]]) {
    await expect(ask(url, { timeoutMs: 100, fetch })).rejects.toThrow("timed out after 100 ms");
  }
});

test("a redirect is not followed", async () => {
  const elsewhere = await gateway((_, response) => response.end('{"result":true}'));
  const url = await gateway((_, response) => response.writeHead(307, { location: elsewhere }).end());
  await expect(ask(url)).rejects.toThrow(/HTTP 307\. Redirects are not followed/);
});

test.each(["<html>Sign in</html>", "", "true"])("the body %j denies as malformed", async (body) => {
  const url = await gateway((_, response) => response.end(body));
  expect(await ask(url)).toMatchObject({ decision: "deny", reason: expect.stringContaining("not a JSON object") });
});

test("an answer that never ends is cut off", async () => {
  const url = await gateway((_, response) => {
    const more = () => response.write(" ".repeat(100_000));
    response.on("drain", more);
    more();
  });
  expect(await ask(url)).toMatchObject({ decision: "deny", reason: expect.stringContaining("too large") });
});

test("a path prefix and headers reach the gateway, and several bundles are all named", async () => {
  const url = await gateway(({ url, headers }, response) => {
    const result =
      url === "/opa/v1/data/shop/allow?provenance=true&strict-builtin-errors=true" && headers["x-api-key"] === "key";
    response.end(JSON.stringify({ result, provenance: { bundles: { a: { revision: "1" }, b: { revision: "2" } } } }));
  });
  expect(await ask(`${url}/opa`, { headers: { "X-Api-Key": "key" } })).toMatchObject({
    decision: "allow",
    revision: "a=1,b=2",
  });
});

test("no secret appears in an error, whoever repeats it", async () => {
  const options = { token: "s3cret-token", headers: { "x-api-key": "s3cret-key", cookie: "id=s3cret-id; zone=eu" } };
  const url = await gateway(({ headers }, response) => response.writeHead(403).end(JSON.stringify(headers)));
  const careless = (_, init) => Promise.reject(new Error(`failed with ${JSON.stringify(init.headers)}`));
  for (const fetch of [undefined, careless]) {
    const error = inspect(await ask(url, { ...options, fetch }).catch((thrown) => thrown));
    expect(error).toContain("[redacted]");
    expect(error).not.toContain("s3cret");
  }
});

test.each([
  [{ url: undefined }, "`url`"],
  [{ url: "localhost:8181" }, "`url`"],
  [{ url: "http://user:s3cret@127.0.0.1:8181" }, "no credentials"],
  [{ url: "http://127.0.0.1:8181/v1/data" }, "before /v1/data"],
  [{ path: "data.shop.allow" }, "with slashes"],
  [{ path: "/v1/data/shop/allow" }, "with slashes"],
  [{ path: "../policies" }, "with slashes"],
  [{ token: "" }, "`token`"],
  [{ token: "s3cret\nmore" }, "`token`"],
  [{ timeoutMs: "2000" }, "`timeoutMs`"],
  [{ args: ["cents"] }, "`args`"],
  [{ arguments: () => ({}) }, "`arguments` is not an option"],
  [{ policyId: "" }, "`policyId`"],
  [{ policyVersion: "v1" }, "not a version"],
])("the option %j is refused at once", (option, advice) => {
  const make = () => opaPolicy({ url: "http://127.0.0.1:8181", path: "shop/allow", ...option });
  expect(make).toThrow(advice);
  expect(make).toThrow(
    expect.objectContaining({ code: "invalid-config", message: expect.not.stringContaining("s3cret") }),
  );
});
