import { QueryCommand, type QueryInput } from "@aws-sdk/client-dynamodb";
import { type Item, number, streamKey } from "./layout.ts";
import type { Table } from "./table.ts";

/** A stream's items from `first` to `last`, both included, read consistently. A page may be empty. */
export async function* streamPages(
  table: Table,
  stream: string,
  { first, last = Number.MAX_SAFE_INTEGER }: { first: number; last?: number },
  options?: Pick<QueryInput, "Limit" | "ProjectionExpression" | "ScanIndexForward">,
): AsyncIterable<Item[]> {
  if (first > last) return;
  let after: Item | undefined;
  do {
    const page = await table.send(
      new QueryCommand({
        TableName: table.name,
        ConsistentRead: true,
        KeyConditionExpression: "pk = :pk AND sk BETWEEN :first AND :last",
        ExpressionAttributeValues: { ":pk": streamKey(stream), ":first": number(first), ":last": number(last) },
        ...options,
        ExclusiveStartKey: after,
      }),
    );
    yield page.Items ?? [];
    after = page.LastEvaluatedKey;
  } while (after);
}
