import { hash, randomBytes, timingSafeEqual } from "node:crypto";
import type { Identity } from "@onceward/console";
import { Hono } from "hono";
import type { Access } from "./serve-console.ts";

/** Any port, so that an SSH tunnel may use another. A name that DNS could point here does not pass. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

const fingerprint = (header: string) => hash("sha256", header, "buffer");

/**
 * Lets in whoever has the printed address, as one person. The token is in the URL's fragment, which a browser sends to
 * nobody. A cookie would go to every port of the host.
 */
export function tokenAccess(identity: Identity): Access {
  const token = randomBytes(32).toString("base64url");
  const expected = fingerprint(`Bearer ${token}`);
  const hasToken = ({ headers }: Request) => timingSafeEqual(fingerprint(headers.get("Authorization") ?? ""), expected);

  const routes = new Hono()
    .use(async ({ req, json }, next) => {
      const { host = "", origin = `http://${host}` } = req.header();
      if (LOOPBACK_HOST.test(host) && origin === `http://${host}`) return next();
      return json({ message: "The console answers only its own page, on loopback." }, 403);
    })
    .use("/api/*", async ({ req, json }, next) => {
      if (hasToken(req.raw)) return next();
      const message =
        "Open the address that `onceward console` printed, whole. It changes each time the console starts.";
      return json({ message }, 401);
    });

  return {
    routes,
    options: { identify: (request) => (hasToken(request) ? identity : undefined) },
    address: (origin) => `${origin}/#token=${token}`,
  };
}
