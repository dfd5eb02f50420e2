import { isOncewardError, OncewardError } from "@onceward/core";
import { count } from "@onceward-dev/operator/text";
import { Command, Option } from "commander";
import { type Migration, migrate } from "../migration/migrate.ts";
import { connect } from "../store/open-store.ts";
import { STORE_ADDRESSES } from "../store/store-options.ts";
import { wholeNumber } from "../terminal/option-values.ts";
import { fields, type JsonOption, jsonOption, printJson, remark } from "../terminal/print.ts";
import { withProgress } from "../terminal/progress.ts";
import { withoutPasswords } from "../text/without-passwords.ts";

interface Options extends JsonOption {
  from: string;
  to: string;
  wait: number;
}

export function migrateCommand(): Command {
  const address = (flags: string, description: string, variable: string) =>
    new Option(flags, description).env(variable).makeOptionMandatory();
  return new Command("migrate")
    .description("copy every tenant's history to another store, and verify the copy")
    .addOption(address("--from <address>", STORE_ADDRESSES, "ONCEWARD_MIGRATE_FROM"))
    .addOption(address("--to <address>", "an empty store, or one that this left unfinished", "ONCEWARD_MIGRATE_TO"))
    .option("--wait <seconds>", "how long the source must stay unchanged first", wholeNumber(0, 3_600), 10)
    .addOption(jsonOption())
    .action(async (options: Options) => {
      const migration = await migrateBetween(options).catch((cause) => {
        if (isOncewardError(cause)) throw cause;
        // A store of the user's own may throw anything.
        const message = `A store failed (${withoutPasswords(String(cause))}). Run this again to carry on.`;
        throw new OncewardError("store-unavailable", message, { cause });
      });
      if (options.json) printJson(migration);
      else console.log(describe(migration));
    });
}

async function migrateBetween({ from, to, wait }: Options): Promise<Migration> {
  if (from === to) throw new OncewardError("invalid-request", "--from and --to name the same store.");
  // Neither is decrypted, so records move as they are stored and no key is needed.
  const source = await connect(from, { create: false, setting: "--from" });
  try {
    const target = await connect(to, { create: true, setting: "--to" });
    return await migrate(
      { source: source.journal, target: target.journal },
      {
        watchMs: wait * 1_000,
        pass: (verb, work) => withProgress(verb, "stream", work),
        onWatch: () => remark(`Watching the source for ${count(wait, "second")}, to see that nothing writes to it…`),
      },
    ).finally(() => target.close());
  } finally {
    await source.close();
  }
}

function describe({ streams, records, copied }: Migration): string {
  const { run = 0, key = 0, payload = 0, ...others } = streams;
  const figure = (amount: number) => amount.toLocaleString("en");
  const facts = fields({
    Runs: figure(run),
    "Business keys": figure(key),
    "Large payloads": figure(payload),
    ...Object.fromEntries(Object.entries(others).map(([kind, amount]) => [`Under ${kind}/`, figure(amount)])),
    Records: `${figure(records)}, of which ${figure(copied)} were copied now`,
  });
  return `The target now holds the source's whole history, record for record.\n${facts}\nStart the workers on the target, and never again on the source.`;
}
