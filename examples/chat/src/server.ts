import { readFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { csrf } from "hono/csrf";
import { chatRoute } from "./chat-route.ts";
import { dataFile } from "./data-folder.ts";
import { financeRoutes } from "./finance-routes.ts";
import { noticeRoutes } from "./notice-routes.ts";

// This example has no sign-in: whoever opens the chat is Ann.
const CUSTOMER = "ann";

const page = readFileSync(join(import.meta.dirname, "page/index.html"), "utf8");
const script = readFileSync(dataFile("page.js"), "utf8");

const app = new Hono()
  .use(csrf(), bodyLimit({ maxSize: 1_000_000 }))
  .on("GET", ["/", "/finance"], (context) => context.html(page))
  .get("/page.js", (context) => context.body(script, 200, { "content-type": "text/javascript" }))
  .post("/api/chat", (context) => chatRoute(context.req.raw, CUSTOMER))
  .route("/", noticeRoutes(CUSTOMER))
  .route("/", financeRoutes);

serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(process.env.PORT) }, ({ port }) => {
  console.log(`The server is process ${process.pid}. Open http://127.0.0.1:${port}/`);
});
process.once("disconnect", () => process.exit());
