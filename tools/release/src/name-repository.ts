// Provenance is refused unless each manifest names the repository that built it, which the workflow knows.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { publishedPackages } from "./workspace.ts";

const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: name } = process.env;
if (!server || !name) throw new Error("Only the Release workflow publishes. To try a release, run `npm run rehearse`.");

for (const { folder, path, manifest } of publishedPackages()) {
  const repository = { type: "git", url: `git+${server}/${name}.git`, directory: `packages/${folder}` };
  writeFileSync(join(path, "package.json"), `${JSON.stringify({ ...manifest, repository }, null, 2)}\n`);
}
