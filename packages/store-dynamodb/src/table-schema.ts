import type { CreateTableInput, KeySchemaElement, TableDescription } from "@aws-sdk/client-dynamodb";
import { INDEXES } from "./layout.ts";

const keySchema = (hash: string, range: string): KeySchemaElement[] => [
  { AttributeName: hash, KeyType: "HASH" },
  { AttributeName: range, KeyType: "RANGE" },
];

export const TABLE_SCHEMA = {
  KeySchema: keySchema("pk", "sk"),
  AttributeDefinitions: [
    { AttributeName: "pk", AttributeType: "S" },
    { AttributeName: "sk", AttributeType: "N" },
    ...INDEXES.map(({ attribute }) => ({ AttributeName: attribute, AttributeType: "N" as const })),
  ],
  GlobalSecondaryIndexes: INDEXES.map(({ name, attribute }) => ({
    IndexName: name,
    KeySchema: keySchema(attribute, "pk"),
    Projection: { ProjectionType: "KEYS_ONLY" as const },
  })),
} satisfies Partial<CreateTableInput>;

/** Says how an existing table differs from what the store needs, if it does. */
export function schemaProblem(table: TableDescription): string | undefined {
  const needs = [
    { what: "the table", needed: TABLE_SCHEMA.KeySchema, found: table.KeySchema },
    ...TABLE_SCHEMA.GlobalSecondaryIndexes.map(({ IndexName, KeySchema }) => ({
      what: `a global index "${IndexName}"`,
      needed: KeySchema,
      found: table.GlobalSecondaryIndexes?.find((index) => index.IndexName === IndexName)?.KeySchema,
    })),
  ];
  const unmet = needs
    .filter(({ needed, found }) => describeKeys(needed, TABLE_SCHEMA) !== describeKeys(found ?? [], table))
    .map(({ what, needed }) => `${what} keyed by ${describeKeys(needed, TABLE_SCHEMA)}`);
  if (unmet.length === 0) return undefined;
  return `The DynamoDB table "${table.TableName}" does not fit. It needs ${unmet.join("; ")}. Change it, or let createTable make another.`;
}

function describeKeys(keys: KeySchemaElement[], table: Pick<TableDescription, "AttributeDefinitions">): string {
  const typeOf = (name?: string) =>
    table.AttributeDefinitions?.find((one) => one.AttributeName === name)?.AttributeType;
  return keys.map(({ AttributeName }) => `${AttributeName} (${typeOf(AttributeName)})`).join(" and ");
}
