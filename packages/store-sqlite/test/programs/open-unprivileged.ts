import { loadDriver } from "../../src/driver.ts";
import { sqliteStore } from "../../src/index.ts";
import { failure, report } from "./report.ts";

// Permissions do not bind root. The driver is loaded first, because another user may not be able to read it.
loadDriver();
if (process.getuid() === 0) process.setuid(65_534);
for (const path of process.argv.slice(2)) {
  try {
    sqliteStore({ path });
    report("opened");
  } catch (error) {
    report(failure(error));
  }
}
