import type { BackendKind } from "../backends.ts";
import type { GuardSpec } from "../guards/open-guard.ts";

export interface Contender {
  title: string;
  name: GuardSpec["name"];
  kind: BackendKind;
}

/** Each guard on each backend that it supports. */
export const CONTENDERS: Contender[] = [
  { title: "Onceward on SQLite", name: "onceward", kind: "sqlite" },
  { title: "Onceward on PostgreSQL", name: "onceward", kind: "postgres" },
  { title: "Onceward on Redis", name: "onceward", kind: "redis" },
  { title: "Onceward on DynamoDB", name: "onceward", kind: "dynamodb" },
  { title: "Powertools on Redis", name: "powertools", kind: "redis" },
  { title: "Powertools on DynamoDB", name: "powertools", kind: "dynamodb" },
  { title: "DBOS on PostgreSQL", name: "dbos", kind: "postgres" },
];
