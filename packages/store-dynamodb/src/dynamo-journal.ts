import { PutItemCommand } from "@aws-sdk/client-dynamodb";
import { OncewardError } from "@onceward/core";
import type { Journal } from "@onceward/core/adapter";
import { positionOf, recordItem } from "./layout.ts";
import { listStreams } from "./list-streams.ts";
import type { OpenMarks } from "./open-marks.ts";
import { pruneStream } from "./prune-stream.ts";
import { streamPages } from "./stream-pages.ts";
import type { Table } from "./table.ts";

export function dynamoJournal(table: Table, marks: OpenMarks): Journal {
  return {
    async append(stream, position, record, open) {
      const { written } = await table.writeIf(
        new PutItemCommand({
          TableName: table.name,
          Item: recordItem(stream, position, record, open),
          ConditionExpression: "attribute_not_exists(pk)",
        }),
      );
      // Also when taken: the SDK's retry may have met its own first attempt.
      marks.sawRecord(stream, position, open);
      return written ? "appended" : "taken";
    },

    async *read(stream, from) {
      for await (const items of streamPages(table, stream, { first: from })) {
        for (const item of items) {
          const [position, record] = [positionOf(item), item.record?.S];
          if (record === undefined) {
            const problem = `Item ${position} of ${stream} in the DynamoDB table "${table.name}" holds no record.`;
            throw new OncewardError("journal-corrupt", `${problem} Restore it from a backup.`);
          }
          yield { position, record };
        }
      }
    },

    list: (query) => listStreams(table, marks, query),

    prune: (stream, last, tombstone) => pruneStream(table, stream, last, tombstone),
  };
}
