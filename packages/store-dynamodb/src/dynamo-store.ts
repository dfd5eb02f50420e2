import { type DiagnosableStore, leaseGate } from "@onceward/core/adapter";
import { diagnose } from "./diagnose.ts";
import { dynamoJournal } from "./dynamo-journal.ts";
import { dynamoLeases } from "./dynamo-leases.ts";
import { OpenMarks } from "./open-marks.ts";
import { type DynamoStoreOptions, Table } from "./table.ts";

/**
 * A journal and a gate in one DynamoDB table, as `createTable` makes it. Nothing is sent until first use.
 * `close()` finishes tidying the index of open runs, so call it before destroying the client.
 *
 * @example
 * createRuntime({ store: dynamoStore({ client: new DynamoDBClient(), table: "onceward" }), policy });
 */
export function dynamoStore(options: DynamoStoreOptions): DiagnosableStore {
  const table = new Table(options);
  const marks = new OpenMarks(table);
  return {
    journal: dynamoJournal(table, marks),
    gate: leaseGate(dynamoLeases(table)),
    diagnose: () => diagnose(table),
    close: () => marks.drain(),
  };
}
