import { randomBytes } from "node:crypto";
import { encryptedStore } from "@onceward/core";
import { describeStore } from "@onceward/testkit";
import { sqliteStore } from "../src/index.ts";
import { sqliteLeases } from "../src/sqlite-leases.ts";
import { leaseConnection } from "./lease-connection.ts";
import { scratchPath } from "./scratch.ts";

const path = scratchPath();
const open = () => sqliteStore({ path });

describeStore("sqliteStore", open, {
  secondInstance: open,
  leases: () => sqliteLeases(leaseConnection(path)),
  checksAfter: true,
});
describeStore("encryptedStore over sqliteStore", () =>
  encryptedStore(sqliteStore({ path: scratchPath() }), [{ id: "1", key: randomBytes(32) }]),
);
