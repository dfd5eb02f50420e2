import { sqliteStore } from "../../src/index.ts";
import { report } from "./report.ts";

try {
  const store = sqliteStore({ path: process.argv[2] });
  report((await store.diagnose()).find(({ check }) => check === "log"));
  await store.close();
} catch ({ code, message }) {
  report({ code, message });
}
