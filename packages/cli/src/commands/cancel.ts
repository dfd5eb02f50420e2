import { cancel } from "@onceward-dev/operator";
import type { Command } from "commander";
import { actorOption, actorOrUser } from "../keys/actor.ts";
import { type StoreOptions, storeCommand } from "../store/store-options.ts";
import { inRun } from "../store/with-context.ts";
import { noteOption } from "../terminal/note-option.ts";
import { type JsonOption, jsonOption, printJson, safe } from "../terminal/print.ts";

export function cancelCommand(): Command {
  return storeCommand("cancel")
    .description("cancel a call that has not started, ask a running one to stop, or dismiss one that pending lists")
    .argument("<run>", "the run's id")
    .argument("<call>", "the call's id")
    .addOption(noteOption())
    .addOption(actorOption("your user name"))
    .addOption(jsonOption())
    .action((runId: string, callId: string, options: StoreOptions & JsonOption & { actor?: string; reason?: string }) =>
      inRun(options, runId, async (run) => {
        const cancellation = { actor: actorOrUser(options.actor), reason: options.reason };
        const { receipt, message } = await cancel(run, callId, cancellation);
        if (options.json) printJson(receipt);
        else console.log(safe`${message}`);
      }),
    );
}
