import { type ApprovalRequest, decideApproval, inspectCall, isOncewardError, openTrajectory } from "@onceward/core";
import { Hono } from "hono";
import { z } from "zod";
import { receivedNotices } from "./notice-routes.ts";
import { runtime, signer } from "./shop.ts";

const Approval = z.object({
  runId: z.string(),
  toolCallId: z.string(),
  actionDigest: z.string(),
  // A real shop takes the actor from its sign-in.
  actor: z.enum(["fay", "omar"]),
  decision: z.enum(["approve", "deny"]),
  args: z.object({ order: z.string(), dollars: z.int().positive() }).optional(),
});

/** The open requests that the worker has announced, and that need finance. */
async function inbox(): Promise<ApprovalRequest[]> {
  const announced = receivedNotices().filter(({ type }) => type === "approval-needed");
  const calls = new Map(announced.map((notice) => [JSON.stringify([notice.runId, notice.toolCallId]), notice]));
  const found = await Promise.all(
    [...calls.values()].map(({ runId, toolCallId }) => inspectCall(openTrajectory(runtime, runId), toolCallId)),
  );
  return found.flatMap(({ request }) => (request?.quorum ? [request] : []));
}

export const financeRoutes = new Hono()
  .get("/api/finance", async (context) => context.json(await inbox()))
  .post("/api/finance", async (context) => {
    const parsed = Approval.safeParse(await context.req.json());
    if (!parsed.success) return context.text(z.prettifyError(parsed.error), 400);
    const { runId, toolCallId, ...answer } = parsed.data;
    try {
      await decideApproval(openTrajectory(runtime, runId), toolCallId, { ...answer, ...signer, groups: ["finance"] });
      return context.body(null, 204);
    } catch (error) {
      if (isOncewardError(error, "approval-rejected")) return context.text(error.message, 409);
      throw error;
    }
  });
