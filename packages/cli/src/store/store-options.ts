import { Command, Option } from "commander";

export const STORE_ADDRESSES =
  "a SQLite path, postgres://…, redis://…, rediss://…, dynamodb://<table> or a module's path";

/** What {@link storeCommand} adds to a command's options. */
export interface StoreOptions {
  store: string;
  tenant: string;
  encryptionKeys?: string;
}

/** A command that works on one tenant of one store. */
export function storeCommand(name: string): Command {
  return commandOn(name, new Option("--tenant <name>", "whose runs").env("ONCEWARD_TENANT").default("default"));
}

/** A command that always works on every tenant, and so takes no `--tenant`. */
export function wholeStoreCommand(name: string): Command {
  return commandOn(name).setOptionValue("allTenants", true);
}

function commandOn(name: string, tenant?: Option): Command {
  const command = new Command(name)
    .optionsGroup("Store:")
    .addOption(new Option("--store <address>", STORE_ADDRESSES).env("ONCEWARD_STORE").makeOptionMandatory());
  if (tenant) command.addOption(tenant);
  return command
    .addOption(
      new Option("--encryption-keys <file>", "id:base64 lines, or put them in ONCEWARD_ENCRYPTION_KEYS").env(
        "ONCEWARD_ENCRYPTION_KEYS_FILE",
      ),
    )
    .optionsGroup("Options:");
}

export function allTenantsOption(): Option {
  return new Option("--all-tenants", "every tenant's runs, whatever --tenant says").helpGroup("Store:");
}
