import { randomBytes } from "node:crypto";
import { encryptedStore } from "@onceward/core";
import { describeStore } from "@onceward/testkit";
import { describe } from "vitest";
import { dynamoStore } from "../src/index.ts";
import { dynamo, newClient, newTable } from "./local-table.ts";

const newStore = async () => dynamoStore({ client: newClient(), table: await newTable() });

describe.skipIf(!dynamo)("on DynamoDB Local", () => {
  describeStore("dynamoStore", newStore);
  describeStore("encryptedStore over dynamoStore", async () =>
    encryptedStore(await newStore(), [{ id: "1", key: randomBytes(32) }]),
  );
});
