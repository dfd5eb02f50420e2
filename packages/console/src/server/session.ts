import { OncewardError, type Runtime, type Trajectory } from "@onceward/core";
import { type OperatorContext, trajectoryOf } from "@onceward-dev/operator";
import { HTTPException } from "hono/http-exception";
import { type Fields, optionalTextIn, textIn } from "./fields.ts";
import type { Identity, Role } from "./options.ts";

const ROLES: Role[] = ["view", "approve", "resolve"];

const REFUSALS: Record<Role, string> = {
  view: "use this console",
  approve: "approve or deny calls",
  resolve: "resolve or cancel calls",
};

/** One person's way to the store. Routes reach runs only through it, so none can forget the tenant. */
export class ConsoleSession {
  readonly identity: Required<Identity>;
  readonly #runtime: Runtime;

  constructor(runtime: Runtime, identity: Identity) {
    this.identity = checked(identity);
    this.#runtime = runtime;
  }

  require(role: Role): void {
    const { actor, roles, tenants } = this.identity;
    if (tenants.length > 0 && (role === "view" ? roles.length > 0 : roles.includes(role))) return;
    throw new HTTPException(403, { message: `${actor} may not ${REFUSALS[role]}. Ask whoever runs it for access.` });
  }

  /** The run that a request names. */
  run(fields: Fields): Trajectory {
    const tenant = textIn(fields, "tenant");
    return trajectoryOf(this.#contextOf(tenant), { tenant, runId: textIn(fields, "runId") });
  }

  /** The tenant that a request names. Otherwise all of them, or the first of the person's own. */
  context(fields: Fields): OperatorContext {
    const tenant = optionalTextIn(fields, "tenant");
    return tenant === undefined ? (this.contexts()[0] as OperatorContext) : this.#contextOf(tenant);
  }

  /** For a search: the tenant that a request names, or else all that the person may see. */
  scope(fields: Fields): { runtime: Runtime; tenant: string | string[] | undefined } {
    const { tenants } = this.identity;
    if (tenants === "all" || optionalTextIn(fields, "tenant") !== undefined) return this.context(fields);
    return { runtime: this.#runtime, tenant: [...tenants] };
  }

  /** Together, all that the person may see. */
  contexts(): OperatorContext[] {
    const { tenants } = this.identity;
    return (tenants === "all" ? [undefined] : tenants).map((tenant) => ({ runtime: this.#runtime, tenant }));
  }

  #contextOf(tenant: string): OperatorContext {
    const { actor, tenants } = this.identity;
    if (tenants === "all" || tenants.includes(tenant)) return { runtime: this.#runtime, tenant };
    throw new HTTPException(403, { message: `${actor} has no access to the tenant ${JSON.stringify(tenant)}.` });
  }
}

/** Text has `includes` too, so `tenants: "acme-eu"` would otherwise let its user into "acme". */
function checked({ actor, groups = [], tenants, roles }: Identity): Required<Identity> {
  const refuse = (name: string, what: string) => {
    throw new OncewardError("invalid-config", `\`identify\` must give \`${name}\` as ${what}.`);
  };
  if (!isName(actor)) refuse("actor", "text");
  if (!isList(groups)) refuse("groups", "a list of names");
  if (tenants !== "all" && !isList(tenants)) refuse("tenants", 'a list of names, or "all"');
  if (!isList(roles) || roles.some((role) => !ROLES.includes(role))) refuse("roles", `a list of ${ROLES.join(", ")}`);
  return { actor, groups, roles, tenants: tenants === "all" ? tenants : [...new Set(tenants)] };
}

const isName = (value: unknown) => typeof value === "string" && value !== "";
const isList = (value: unknown) => Array.isArray(value) && value.every(isName);
