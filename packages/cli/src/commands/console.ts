import { OncewardError } from "@onceward/core";
import { fullPage } from "@onceward-dev/operator";
import { type Command, Option } from "commander";
import type { Access } from "../console/serve-console.ts";
import { type SignIn, type SignInOptions, signInFrom, signInOptions } from "../console/sign-in-options.ts";
import { actorOption, actorOrUser } from "../keys/actor.ts";
import { approversOption, issuersOption } from "../keys/approvers.ts";
import { keyOption, loadSigner, type Signer, type SignerOptions } from "../keys/signer.ts";
import { allTenantsOption, storeCommand } from "../store/store-options.ts";
import { type ContextOptions, withContext } from "../store/with-context.ts";
import { wholeNumber } from "../terminal/option-values.ts";
import { remark } from "../terminal/print.ts";

type Options = ContextOptions & Partial<SignerOptions> & SignInOptions;

/** The way in, and what to tell whoever started the console. */
type Entrance = { access: Access; advice: string };

export function consoleCommand(): Command {
  const command = storeCommand("console")
    .description("serve the inbox, search and timelines as a web page: on loopback, or to a team with sign-in")
    .addOption(allTenantsOption())
    .option("--port <n>", "the port (default: any that is free)", wholeNumber(0, 65_535))
    .addOption(keyOption())
    .addOption(actorOption("the key file's name, else your user name"))
    .addOption(approversOption())
    .addOption(issuersOption());
  const asIssuer = new Option("--as-issuer <name>", "the name under which workers know --key (default: the file's)");
  for (const option of [...signInOptions(), asIssuer.helpGroup("Sign-in:")]) command.addOption(option);
  return command.action(serve);
}

async function serve(options: Options): Promise<void> {
  const { key, host, port = 0 } = options;
  const signIn = signInFrom(options);
  if (options.asIssuer && !signIn) throw new OncewardError("invalid-config", "--as-issuer needs --oidc-issuer.");
  const asIssuer = signIn && (options.asIssuer ?? true);
  const signer = key === undefined ? undefined : await loadSigner({ ...options, key, asIssuer });
  // Loaded late, so that no other command pays for the server.
  const { serveConsole } = await import("../console/serve-console.ts");
  await withContext(
    options,
    async (context) => {
      // A store that cannot be reached is better reported here than in the page.
      await fullPage(context, { limit: 1 });
      const { access, advice } = await (signIn
        ? forTeam(signIn, context.tenant, signer)
        : forOnePerson(options, context.tenant, signer));
      const signing = signer && {
        issuer: signer.isIssuer ? signer.name : undefined,
        privateKey: signer.privateKey,
        unchecked: !signer.isKnown,
      };
      const server = await serveConsole({ runtime: context.runtime, signer: signing }, access, { host, port });
      const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
      console.log(server.url);
      remark(`Open this address. ${advice} Ctrl+C stops the console.`);
      await stopped;
      await server.close();
    },
    signer?.authenticator,
  );
}

async function forOnePerson(options: Options, tenant: string | undefined, signer?: Signer): Promise<Entrance> {
  const { tokenAccess } = await import("../console/token-access.ts");
  const actor = signer?.name ?? actorOrUser(options.actor);
  const rights = signer ? `can sign as ${actor}` : `can resolve and cancel as ${actor}, but not sign (no --key)`;
  return {
    access: tokenAccess({ actor, tenants: tenant === undefined ? "all" : [tenant], roles: ["approve", "resolve"] }),
    advice: `Whoever has it ${rights}.`,
  };
}

async function forTeam(signIn: SignIn, tenant: string | undefined, signer?: Signer): Promise<Entrance> {
  const { oidcAccess } = await import("../console/oidc-access.ts");
  const signing = signer ? `Decisions are signed by the issuer ${signer.name}.` : "Nobody can sign (no --key).";
  return {
    access: await oidcAccess(signIn, tenant),
    advice: `The provider must allow the redirect URI ${signIn.redirectUri} for this client. ${signing}`,
  };
}
