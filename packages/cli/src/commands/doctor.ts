import type { Command } from "commander";
import { ExitCode } from "../exit-code.ts";
import { openStore } from "../store/open-store.ts";
import { type StoreOptions, storeCommand } from "../store/store-options.ts";
import { visible } from "../text/visible.ts";

export function doctorCommand(): Command {
  return storeCommand("doctor")
    .description("check the store's reachability, schema, durability and eviction settings")
    .action(async (options: StoreOptions) => {
      const store = await openStore(options);
      const findings = await store.diagnose().finally(() => store.close());
      for (const { check, status, message } of findings) console.log(`${status} ${check}: ${visible(message)}`);
      if (findings.some(({ status }) => status === "error")) process.exitCode = ExitCode.refused;
    });
}
