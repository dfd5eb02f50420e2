import { randomBytes } from "node:crypto";
import { encryptedStore } from "@onceward/core";
import { describeStore } from "@onceward/testkit";
import { sqliteStore } from "../src/index.ts";
import { scratchPath } from "./scratch.ts";

const newStore = () => sqliteStore({ path: scratchPath() });

describeStore("sqliteStore", newStore);
describeStore("encryptedStore over sqliteStore", () => encryptedStore(newStore(), [{ id: "1", key: randomBytes(32) }]));
