import { DescribeTableCommand, type TableDescription } from "@aws-sdk/client-dynamodb";
import type { Finding } from "@onceward/core/adapter";
import { LAYOUT_VERSION } from "./layout.ts";
import type { Table } from "./table.ts";
import { schemaProblem } from "./table-schema.ts";

export async function diagnose(table: Table): Promise<Finding[]> {
  let found: TableDescription;
  try {
    found = (await table.sendUnchecked(new DescribeTableCommand({ TableName: table.name }))).Table ?? {};
  } catch (error) {
    return [{ check: "reachability", status: "error", message: (error as Error).message }];
  }
  return [
    { check: "reachability", status: "ok", message: `The DynamoDB table "${table.name}" is ${found.TableStatus}.` },
    await checkSchema(table, found),
    checkDurability(found),
  ];
}

async function checkSchema(table: Table, found: TableDescription): Promise<Finding> {
  const problem = schemaProblem(found) ?? (await table.checkLayout().catch((error: Error) => error.message));
  if (problem) return { check: "schema", status: "error", message: problem };
  return { check: "schema", status: "ok", message: `Keys and indexes are those of layout ${LAYOUT_VERSION}.` };
}

function checkDurability({ Replicas = [] }: TableDescription): Finding {
  if (Replicas.length === 0) {
    return { check: "durability", status: "ok", message: "The table is in one region, which orders all its writes." };
  }
  const regions = Replicas.map(({ RegionName }) => RegionName).join(", ");
  return {
    check: "durability",
    status: "warning",
    message: `This is a global table (${regions}). Two regions can both grant the same start, so keep all workers in one.`,
  };
}
