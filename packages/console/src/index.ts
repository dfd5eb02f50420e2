export { type ConsoleHandler, createConsole } from "./server/create-console.ts";
export type { ConsoleOptions, ConsoleSigner, Identity, Role } from "./server/options.ts";
