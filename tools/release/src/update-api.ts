import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { apiReports, REPORTS } from "./api-reports.ts";

const reports = await apiReports();
rmSync(REPORTS, { recursive: true, force: true });
mkdirSync(REPORTS);
for (const [file, text] of reports) writeFileSync(join(REPORTS, file), text);
console.log(`Wrote ${reports.size} reports to api/. Read \`git diff api\`: a line that is gone may break a user.`);
