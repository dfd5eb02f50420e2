import { sqliteStore } from "../../src/index.ts";
import { report } from "./report.ts";

const store = sqliteStore({ path: process.argv[2] });
report(await store.diagnose());
await store.close();
