import { describeStore } from "@onceward/testkit";
import { describe } from "vitest";
import { dynamoStore } from "../src/index.ts";
import { dynamo, newClient, newTable } from "./local-table.ts";

describe.skipIf(!dynamo)("on DynamoDB Local", () => {
  describeStore("dynamoStore", async () => dynamoStore({ client: newClient(), table: await newTable() }));
});
