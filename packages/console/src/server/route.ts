import type { Fields } from "./fields.ts";
import type { Role } from "./options.ts";
import type { ConsoleSession } from "./session.ts";

/** One route under `api/`. It cannot be declared without the role that it needs. */
export interface Route {
  role: Role;
  handle(session: ConsoleSession, fields: Fields, signal: AbortSignal): Promise<object>;
}
