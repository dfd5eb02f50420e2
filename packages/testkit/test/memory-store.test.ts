import { randomBytes } from "node:crypto";
import { encryptedStore, memoryStore } from "@onceward/core";
import { describeStore } from "../src/index.ts";

describeStore("memoryStore", memoryStore);
describeStore("encryptedStore over memoryStore", () =>
  encryptedStore(memoryStore(), [{ id: "1", key: randomBytes(32) }]),
);
