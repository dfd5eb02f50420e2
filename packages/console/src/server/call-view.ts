import { hash } from "node:crypto";
import type { Trajectory } from "@onceward/core";
import { oneCall, reviewCall, runTimeline } from "@onceward-dev/operator";
import type { CallView } from "./views.ts";

export async function callView(run: Trajectory, toolCallId: string): Promise<CallView> {
  // First, so that a change between the two reads makes the version stale and never the other way round.
  const [timeline] = (await runTimeline(run, oneCall(toolCallId))).calls;
  const review = await reviewCall(run, toolCallId);
  const moments = timeline?.moments ?? [];
  // An agent that keeps asking changes nothing that a person would weigh.
  const news = moments.filter(({ kind }) => kind !== "DUPLICATE" && kind !== "POLICY_DECISION");
  const version = hash("sha256", JSON.stringify([timeline?.status, timeline?.actionDigest, news.length]), "base64url");
  return { ...review, moments, expired: timeline?.expired, version };
}
