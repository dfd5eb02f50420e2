import { randomUUID } from "node:crypto";
import { DynamoDBClient, ScanCommand } from "@aws-sdk/client-dynamodb";
import { inject, onTestFinished } from "vitest";
import { createTable, dynamoStore } from "../src/index.ts";

export const dynamo = inject("dynamo");

export const newClient = (config = {}) => new DynamoDBClient({ ...dynamo.clientConfig, ...config });

export const newName = () => `test-${randomUUID()}`;

export async function newTable() {
  const table = newName();
  await createTable({ client: newClient(), table });
  return table;
}

/** A store with a client of its own, and the commands that it has sent. */
export function openStore(table, config = {}) {
  const client = newClient(config);
  const sent = [];
  intercept(client, (command, input, send) => {
    sent.push(command);
    return send(input);
  });
  const store = dynamoStore({ client, table });
  onTestFinished(() => store.close().then(() => client.destroy()));
  return { ...store, client, sent };
}

/** Puts `handle(command, input, send)` between the store and the SDK, outside the SDK's retries. */
export function intercept(client, handle) {
  client.middlewareStack.add(
    (next, { commandName }) =>
      async (args) => {
        const send = async (input) => (await next({ ...args, input })).output;
        return { output: await handle(commandName.replace("Command", ""), args.input, send) };
      },
    { step: "initialize" },
  );
}

/** Has DynamoDB seem to answer the next `times` HTTP requests with an error, which the SDK then handles as usual. */
export function failRequests(client, type, times = Number.POSITIVE_INFINITY) {
  const handler = client.config.requestHandler;
  const handle = handler.handle.bind(handler);
  const body = Buffer.from(JSON.stringify({ __type: `com.amazonaws.dynamodb.v20120810#${type}`, message: "injected" }));
  let left = times;
  handler.handle = async (...args) =>
    left-- > 0 ? { response: { statusCode: 400, headers: {}, body } } : handle(...args);
}

export async function scan(table, IndexName = undefined) {
  return (await newClient().send(new ScanCommand({ TableName: table, IndexName }))).Items;
}

/** What the open index really holds, as "stream@position". */
export async function marksIn(table) {
  return (await scan(table, "open")).map(({ pk, sk }) => `${pk.S.replace("stream#", "")}@${sk.N}`).sort();
}

export async function appendAll(journal, stream, opens, from = 0) {
  for (const [index, open] of opens.entries()) await journal.append(stream, from + index, `r${from + index}`, open);
}

export async function listAll(journal, query = {}) {
  const streams = [];
  let cursor: string | undefined;
  do {
    const page = await journal.list({ prefix: "", ...query, cursor });
    streams.push(...page.streams);
    cursor = page.cursor;
  } while (cursor);
  return streams.sort();
}

export async function readAll(journal, stream) {
  const records = [];
  for await (const { record } of journal.read(stream, 0)) records.push(record);
  return records;
}
