import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { dynamoStore } from "../src/index.ts";

// Finishes a call and never closes its store.
const [config, table] = process.argv.slice(2);
const { journal } = dynamoStore({ client: new DynamoDBClient(JSON.parse(config)), table });
await journal.append("finished", 0, "start", true);
await journal.append("finished", 1, "observation", false);
