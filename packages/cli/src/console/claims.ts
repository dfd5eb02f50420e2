import type { Identity, Role } from "@onceward/console";
import type { SignIn } from "./sign-in-options.ts";

export type Claims = Record<string, unknown>;

/** Why a person was not let in, in words that they may be shown. */
export class SignInRefusal extends Error {}

/** Who the provider's claims say that a person is. `tenant` is the console's only one, or undefined for all. */
export function identityFrom(claims: Claims, signIn: SignIn, tenant: string | undefined): Identity {
  const names = signIn.claims;
  const actor = claims[names.actor];
  if (typeof actor !== "string" || actor === "") {
    throw new SignInRefusal(`The provider gave no "${names.actor}" claim. Check --actor-claim and --oidc-scope.`);
  }
  // Some providers let people type any address, and an actor's name is what policy trusts.
  if (names.actor === "email" && claims.email_verified !== true) {
    throw new SignInRefusal(`The provider has not verified ${actor}. Verify it there, or use another --actor-claim.`);
  }

  const groups = listOf(claims[names.groups]);
  const roles = (Object.keys(signIn.groups) as Role[]).filter((role) =>
    signIn.groups[role].some((group) => groups.includes(group)),
  );
  if (roles.length === 0) {
    const cause =
      groups.length > 0 ? "" : ` The provider gave no "${names.groups}": check --groups-claim and --oidc-scope.`;
    throw new SignInRefusal(`${actor} is in no group that may use this console.${cause}`);
  }

  if (names.tenants === undefined) return { actor, groups, roles, tenants: tenant === undefined ? "all" : [tenant] };
  const tenants = listOf(claims[names.tenants]).filter((each) => tenant === undefined || each === tenant);
  if (tenants.length === 0) throw new SignInRefusal(`${actor} has no tenant that this console shows.`);
  return { actor, groups, roles, tenants };
}

/** Some providers give a list of one as plain text. */
function listOf(claim: unknown): string[] {
  return [claim].flat().filter((each): each is string => typeof each === "string" && each !== "");
}
