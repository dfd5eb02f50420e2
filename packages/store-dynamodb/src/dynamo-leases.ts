import { DeleteItemCommand, PutItemCommand, UpdateItemCommand } from "@aws-sdk/client-dynamodb";
import type { LeaseRequest, LeaseStore } from "@onceward/core/adapter";
import { type Item, leaseKey, number } from "./layout.ts";
import type { Table } from "./table.ts";

/** A bid goes round again only when a rival changed the item between two of its requests. */
const MAX_ROUNDS = 8;

const holdersOf = (item: Item | undefined) => Object.entries(item?.holders?.M ?? {});

/**
 * One item for each held resource, with a map from holder to expiry. Every write carries its whole rule as its
 * condition, so shared holders never contend over a version number. DynamoDB has no clock: the workers' are used.
 */
export function dynamoLeases(table: Table): LeaseStore {
  const itemOf = (resource: string) => ({ TableName: table.name, Key: leaseKey(resource) });

  function takeIfEmpty({ resource, holder, mode, ttlMs }: LeaseRequest) {
    return table.writeIf(
      new PutItemCommand({
        TableName: table.name,
        Item: { ...leaseKey(resource), heldAs: { S: mode }, holders: { M: { [holder]: number(Date.now() + ttlMs) } } },
        ConditionExpression: "attribute_not_exists(pk) OR size(holders) = :none",
        ExpressionAttributeValues: { ":none": number(0) },
        ReturnValuesOnConditionCheckFailure: "ALL_OLD",
      }),
    );
  }

  function joinIfRoom({ resource, holder, limit, ttlMs }: LeaseRequest) {
    return table.writeIf(
      new UpdateItemCommand({
        ...itemOf(resource),
        ConditionExpression: "heldAs = :shared AND size(holders) < :limit",
        UpdateExpression: "SET holders.#holder = :expiry",
        ExpressionAttributeNames: { "#holder": holder },
        ExpressionAttributeValues: {
          ":shared": { S: "shared" },
          ":limit": number(limit),
          ":expiry": number(Date.now() + ttlMs),
        },
      }),
    );
  }

  function evictIfExpired(resource: string, holders: string[], now: number) {
    const paths = holders.map((_, index) => `holders.#${index}`);
    return table.writeIf(
      new UpdateItemCommand({
        ...itemOf(resource),
        ConditionExpression: paths.map((path) => `${path} <= :now`).join(" AND "),
        UpdateExpression: `REMOVE ${paths.join(", ")}`,
        ExpressionAttributeNames: Object.fromEntries(holders.map((holder, index) => [`#${index}`, holder])),
        ExpressionAttributeValues: { ":now": number(now) },
      }),
    );
  }

  async function renew(resource: string, holder: string, ttlMs: number) {
    const now = Date.now();
    const { written } = await table.writeIf(
      new UpdateItemCommand({
        ...itemOf(resource),
        ConditionExpression: "holders.#holder > :now",
        UpdateExpression: "SET holders.#holder = :expiry",
        ExpressionAttributeNames: { "#holder": holder },
        ExpressionAttributeValues: { ":now": number(now), ":expiry": number(now + ttlMs) },
      }),
    );
    return written;
  }

  /** Deletes the item if this is its only holder, so that a free resource takes no space. */
  function leaveIfLast(resource: string, holder: string) {
    return table.writeIf(
      new DeleteItemCommand({
        ...itemOf(resource),
        ConditionExpression: "attribute_exists(holders.#holder) AND size(holders) = :one",
        ExpressionAttributeNames: { "#holder": holder },
        ExpressionAttributeValues: { ":one": number(1) },
        ReturnValuesOnConditionCheckFailure: "ALL_OLD",
      }),
    );
  }

  function leaveIfNotLast(resource: string, holder: string) {
    return table.writeIf(
      new UpdateItemCommand({
        ...itemOf(resource),
        ConditionExpression: "attribute_exists(holders.#holder) AND size(holders) > :one",
        UpdateExpression: "REMOVE holders.#holder",
        ExpressionAttributeNames: { "#holder": holder },
        ExpressionAttributeValues: { ":one": number(1) },
      }),
    );
  }

  return {
    async tryAcquire(lease) {
      const { resource, holder, limit, ttlMs } = lease;
      for (let round = 0; round < MAX_ROUNDS; round++) {
        const { written, found } = await takeIfEmpty(lease);
        if (written) return true;
        const now = Date.now();
        const holders = holdersOf(found);
        const expired = holders.filter(([, expiry]) => Number(expiry.N) <= now).map(([name]) => name);
        if (expired.length > 0) await evictIfExpired(resource, expired, now);
        else if (holders.some(([name]) => name === holder)) return renew(resource, holder, ttlMs);
        else if (holders.length >= limit || found?.heldAs?.S !== "shared") return false;
        else if ((await joinIfRoom(lease)).written) return true;
      }
      return false;
    },

    renew,

    async release(resource, holder) {
      for (let round = 0; round < MAX_ROUNDS; round++) {
        const { found } = await leaveIfLast(resource, holder);
        if (!holdersOf(found).some(([name]) => name === holder)) return;
        if ((await leaveIfNotLast(resource, holder)).written) return;
      }
    },
  };
}
