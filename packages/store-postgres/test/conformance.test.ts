import { describeStore } from "@onceward/testkit";
import { available, type Service, spawnPgBouncer } from "@onceward-dev/services";
import { afterAll, beforeAll, describe } from "vitest";
import { postgresStore } from "../src/index.ts";
import { newName, newPool, postgres } from "./server.ts";

const hasPgBouncer = postgres && (await available("pgbouncer"));

describe.skipIf(!postgres)("on PostgreSQL", () => {
  const schema = newName();
  describeStore("postgresStore", () => postgresStore({ pool: newPool(), schema }));
});

describe.skipIf(!hasPgBouncer)("through PgBouncer in transaction mode", () => {
  const schema = newName();
  let bouncer: Service;
  beforeAll(async () => {
    bouncer = await spawnPgBouncer(postgres);
  });
  afterAll(() => bouncer?.stop());
  describeStore("postgresStore", () => postgresStore({ pool: newPool({ connectionString: bouncer.url }), schema }));
});

describe.skipIf(!postgres)("in sessions with awkward defaults", () => {
  const schema = newName();
  const options = [
    "default_transaction_isolation=serializable",
    "synchronous_commit=off",
    "bytea_output=escape",
    "search_path=nowhere",
  ].map((setting) => `-c ${setting}`);
  const types = { getTypeParser: () => () => "parsed by the application" };
  describeStore("postgresStore", () => postgresStore({ pool: newPool({ options: options.join(" "), types }), schema }));
});
