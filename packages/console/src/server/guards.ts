import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";

const SELF = ["'self'"];
const NONE = ["'none'"];
const MAX_BODY_BYTES = 1024 * 1024;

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
  // It would bind the host's whole domain, which is the host's to decide.
  strictTransportSecurity: false,
  xFrameOptions: "DENY",
});

export const neverCached: MiddlewareHandler = async (context, next) => {
  await next();
  context.header("Cache-Control", "no-store");
};

/**
 * A browser sends the host's cookie with another site's request too. `Sec-Fetch-Site` comes first because a proxy may
 * rewrite `Host`. A request with neither that nor `Origin` is no browser's, and so carries nobody else's cookie.
 */
export const ownPageOnly: MiddlewareHandler = ({ req }, next) => {
  const { "sec-fetch-site": site, origin, host = new URL(req.url).host } = req.header();
  const isOwn = site ? site === "same-origin" : origin === undefined || origin.replace(/^https?:\/\//, "") === host;
  if (isOwn) return next();
  throw new HTTPException(403, { message: "The console takes requests only from its own page." });
};

export const smallBodyOnly = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError() {
    throw new HTTPException(413, { message: "This answer is over the limit of 1 MiB." });
  },
});
