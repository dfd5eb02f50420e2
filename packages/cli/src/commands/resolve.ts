import { type Resolution, resolveCall } from "@onceward/core";
import { aftermathOf, parseTypedJson } from "@onceward-dev/operator";
import { type Command, Option } from "commander";
import { actorOption, actorOrUser } from "../keys/actor.ts";
import { type StoreOptions, storeCommand } from "../store/store-options.ts";
import { inRun } from "../store/with-context.ts";
import { noteOption } from "../terminal/note-option.ts";
import { instant, wholeNumber } from "../terminal/option-values.ts";
import { type JsonOption, jsonOption, printJson, safe } from "../terminal/print.ts";

interface Options extends StoreOptions, JsonOption, Pick<Resolution, "status" | "reason" | "lookedUpAt"> {
  attempt: number;
  result?: string;
  actor?: string;
}

export function resolveCommand(): Command {
  return storeCommand("resolve")
    .description("record what became of an attempt whose outcome is unknown")
    .argument("<run>", "the run's id")
    .argument("<call>", "the call's id")
    .requiredOption("--attempt <n>", "the attempt that you looked up", wholeNumber(1))
    .addOption(
      new Option("--status <status>", "not-applied lets the call run again; the others never do")
        .choices(["applied", "not-applied", "abandoned"])
        .makeOptionMandatory(),
    )
    .option("--result <json>", "for applied: what the agent gets as the tool's result")
    .option("--looked-up-at <time>", "when your lookup began (default: now)", instant)
    .addOption(noteOption())
    .addOption(actorOption("your user name"))
    .addOption(jsonOption())
    .action((runId: string, toolCallId: string, options: Options) => {
      const { attempt, status, reason, lookedUpAt } = options;
      const result = options.result === undefined ? undefined : parseTypedJson(options.result, "The result");
      const resolution = { status, actor: actorOrUser(options.actor), result, reason, lookedUpAt };
      return inRun(options, runId, async (run) => {
        const receipt = await resolveCall(run, { toolCallId, attempt }, resolution);
        if (options.json) printJson(receipt);
        else console.log(safe`Attempt ${attempt} is resolved as ${status}. ${await aftermathOf(run, receipt)}`);
      });
    });
}
