import { inspect } from "node:util";
import { expect, test } from "vitest";
import { storeError } from "../src/store-error.ts";

const refused = (name, message) => storeError(Object.assign(new Error(message), { name }), "journal");

test("a refused signature does not repeat the request that AWS quotes", () => {
  const error = refused("InvalidSignatureException", "No match.\n\nx-amz-security-token:s3cret");
  expect(error.message).toContain("No match.");
  expect(inspect(error, { depth: null })).not.toContain("s3cret");
});

test("an expired token is worth another try, and names the credentials", () => {
  expect(refused("ExpiredTokenException", "Expired")).toMatchObject({
    code: "store-unavailable",
    message: expect.stringContaining("credentials"),
  });
});
