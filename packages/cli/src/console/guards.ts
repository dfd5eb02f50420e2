import { hash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";

/** Any port, so that an SSH tunnel may use another. A name that DNS could point here does not pass. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

const SELF = ["'self'"];
const NONE = ["'none'"];

export const browserPolicy = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    connectSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
    // With no policy to make one, no text can become markup.
    requireTrustedTypesFor: ["'script'"],
    trustedTypes: NONE,
  },
  strictTransportSecurity: false,
  xFrameOptions: "DENY",
});

export const neverCached: MiddlewareHandler = async (context, next) => {
  await next();
  context.header("Cache-Control", "no-store");
};

export const sameOriginOnly: MiddlewareHandler = (context, next) => {
  const { host = "", origin = `http://${host}` } = context.req.header();
  if (LOOPBACK_HOST.test(host) && origin === `http://${host}`) return next();
  throw new HTTPException(403, { message: "The console answers only its own page, on loopback." });
};

export function tokenOnly(token: string): MiddlewareHandler {
  const fingerprint = (header: string) => hash("sha256", header, "buffer");
  const expected = fingerprint(`Bearer ${token}`);
  return (context, next) => {
    if (timingSafeEqual(fingerprint(context.req.header("Authorization") ?? ""), expected)) return next();
    const message = "Open the address that `onceward console` printed, whole. It changes each time the console starts.";
    throw new HTTPException(401, { message });
  };
}
