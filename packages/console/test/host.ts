import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { createConsole } from "@onceward/console";

export const PEOPLE = {
  lead: { actor: "finance-lead", tenants: ["default"], roles: ["approve", "resolve"] },
  approver: { actor: "finance-lead", tenants: ["default"], roles: ["approve"] },
  "on-call": { actor: "on-call", tenants: ["default"], roles: ["resolve"] },
  viewer: { actor: "vic", tenants: ["default"], roles: ["view"] },
  stranger: { actor: "sam", tenants: ["default"], roles: [] },
  neighbour: { actor: "finance-lead", tenants: ["acme", "globex"], roles: ["approve", "resolve"] },
  ann: { actor: "ann@shop.example", groups: ["finance", "choir"], tenants: ["default"], roles: ["approve"] },
  sid: { actor: "sid@shop.example", groups: ["sales"], tenants: ["default"], roles: ["approve"] },
  admin: { actor: "root", tenants: "all", roles: ["view"] },
};

/** A console whose host knows people by the cookie `user`. */
export function consoleOf(shop, options = {}) {
  return createConsole({
    runtime: shop.newRuntime(),
    signer: { privateKey: shop.lead.privateKey },
    identify: ({ headers }) => PEOPLE[/user=([\w-]+)/.exec(headers.get("Cookie") ?? "")?.[1]],
    ...options,
  });
}

export const asIssuer = (shop) => ({ signer: { issuer: "shop-admin", privateKey: shop.issuer.privateKey } });

/** Asks a handler directly. With a body it is a POST. */
export async function ask(handler, user, route, body?, headers = {}) {
  const request = {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: { Cookie: `user=${user}`, ...headers },
  };
  const response = await handler(new Request(`http://127.0.0.1/admin/api/${route}`, request));
  return { status: response.status, reply: await response.json() };
}

export async function listen(listener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { origin: `http://127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}

export const serve = (handler) => listen(getRequestListener(handler));
