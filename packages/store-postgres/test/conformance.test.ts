import { describeStore } from "@onceward/testkit";
import { available, type Service, spawnPgBouncer } from "@onceward-dev/services";
import { afterAll, beforeAll, describe } from "vitest";
import { openDatabase } from "../src/database.ts";
import { postgresStore } from "../src/index.ts";
import { postgresLeases } from "../src/postgres-leases.ts";
import { awaitingEachQuery, newName, newPool, postgres } from "./server.ts";

const hasPgBouncer = postgres && (await available("pgbouncer"));

function describeOn(config: () => object) {
  const schema = newName();
  describeStore("postgresStore", () => postgresStore({ pool: newPool(config()), schema }), {
    secondInstance: (beforeRequest) =>
      postgresStore({ pool: awaitingEachQuery(newPool(config()), beforeRequest), schema }),
    leases: () => postgresLeases(openDatabase(newPool(config()), { schema, create: true })),
    checksAfter: true,
  });
}

describe.skipIf(!postgres)("on PostgreSQL", () => describeOn(() => ({})));

describe.skipIf(!hasPgBouncer)("through PgBouncer in transaction mode", () => {
  let bouncer: Service;
  beforeAll(async () => {
    bouncer = await spawnPgBouncer(postgres);
  });
  afterAll(() => bouncer?.stop());
  describeOn(() => ({ connectionString: bouncer.url }));
});

describe.skipIf(!postgres)("in sessions with awkward defaults", () => {
  const settings = [
    "default_transaction_isolation=serializable",
    "synchronous_commit=off",
    "bytea_output=escape",
    "search_path=nowhere",
  ];
  describeOn(() => ({
    options: settings.map((setting) => `-c ${setting}`).join(" "),
    types: { getTypeParser: () => () => "parsed by the application" },
  }));
});
