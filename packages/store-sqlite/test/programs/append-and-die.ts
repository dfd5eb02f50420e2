import { sqliteStore } from "../../src/index.ts";
import { report } from "./report.ts";

report(await sqliteStore({ path: process.argv[2] }).journal.append("newer", 0, "paid", false));
process.stdout.write("", () => process.kill(process.pid, "SIGKILL"));
