export { DBOS } from "@dbos-inc/dbos-sdk";
export { DrizzleDataSource } from "@dbos-inc/drizzle-datasource";
