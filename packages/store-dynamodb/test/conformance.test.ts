import { randomBytes } from "node:crypto";
import { encryptedStore } from "@onceward/core";
import { describeStore } from "@onceward/testkit";
import { beforeAll, describe } from "vitest";
import { dynamoLeases } from "../src/dynamo-leases.ts";
import { dynamoStore } from "../src/index.ts";
import { Table } from "../src/table.ts";
import { dynamo, intercept, newClient, newTable } from "./local-table.ts";

describe.skipIf(!dynamo)("on DynamoDB Local", () => {
  let table: string;
  beforeAll(async () => {
    table = await newTable();
  });

  describeStore("dynamoStore", () => dynamoStore({ client: newClient(), table }), {
    secondInstance(beforeRequest) {
      const client = newClient();
      intercept(client, (_command, input, send) => beforeRequest().then(() => send(input)));
      return dynamoStore({ client, table });
    },
    leases: () => dynamoLeases(new Table({ client: newClient(), table })),
  });
  describeStore("encryptedStore over dynamoStore", async () =>
    encryptedStore(dynamoStore({ client: newClient(), table: await newTable() }), [{ id: "1", key: randomBytes(32) }]),
  );
});
