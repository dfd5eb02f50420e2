import { fullPage } from "@onceward-dev/operator";
import type { Command } from "commander";
import { actorOption, actorOrUser } from "../keys/actor.ts";
import { approversOption } from "../keys/approvers.ts";
import { keyOption, loadSigner, type SignerOptions } from "../keys/signer.ts";
import { allTenantsOption, storeCommand } from "../store/store-options.ts";
import { type ContextOptions, withContext } from "../store/with-context.ts";
import { wholeNumber } from "../terminal/option-values.ts";
import { remark } from "../terminal/print.ts";

export function consoleCommand(): Command {
  return storeCommand("console")
    .description("serve the inbox, the runs and their timelines as a web page, on loopback")
    .addOption(allTenantsOption())
    .option("--port <n>", "the port on 127.0.0.1 (default: any that is free)", wholeNumber(0, 65_535))
    .addOption(keyOption())
    .addOption(actorOption("the key file's name, else your user name"))
    .addOption(approversOption())
    .action(async (options: ContextOptions & Partial<SignerOptions> & { port?: number }) => {
      const { key, port = 0 } = options;
      const signer = key === undefined ? undefined : await loadSigner({ ...options, key });
      const actor = signer?.actor ?? actorOrUser(options.actor);
      const { serveConsole } = await import("../console/serve-console.ts");
      await withContext(
        options,
        async (context) => {
          // A store that cannot be reached is better reported here than in the page.
          await fullPage(context, { limit: 1 });
          const server = await serveConsole({ context, actor, signer }, port);
          const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
          console.log(server.url);
          const rights = signer
            ? `can sign as ${actor}`
            : `can resolve and cancel as ${actor}, but not sign (no --key)`;
          remark(`Open this address. Whoever has it ${rights}. Ctrl+C stops the console.`);
          await stopped;
          await server.close();
        },
        signer?.authenticator,
      );
    });
}
