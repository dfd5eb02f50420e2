import type { CallDetails, Receipt } from "@onceward/core";
import { isWrite } from "@onceward/core/adapter";
import { decodeValue, journalId, noteOnFound } from "@onceward-dev/agent-guard";
import { getToolName, isToolUIPart, type UIMessage } from "ai";
import { type CallUpdate, callStatus, type ToolPart, withOutcomes } from "../client.ts";
import { type ChatContext, isUnstarted } from "./settle-calls.ts";
import { cancelledUpdate, isPending, toModel, UNRECORDED, updateOf } from "./wording.ts";

export interface MendedHistory {
  /** For the model: each guarded call has the outcome that the journal holds. */
  messages: UIMessage[];
  /** What became of each call, by its id. */
  outcomes: Map<string, CallUpdate>;
  /** The calls that the page shows wrongly, or not at all. */
  updates: CallUpdate[];
  /** The writes that may have had an effect, or still may, and that the history lacks. */
  missing: CallUpdate[];
  /** The calls whose outcome is still to come. */
  pending: Set<string>;
  /** The calls that the page shows as pending, and that have ended since. */
  ended: CallUpdate[];
}

const NO_EFFECT: CallUpdate["status"][] = ["failed", "denied", "cancelled", "conflict"];

export const toolPartsOf = (messages: UIMessage[]) => messages.flatMap(({ parts }) => parts.filter(isToolUIPart));

/** A browser's history is neither trusted nor complete, so the journal has the last word on each call. */
export async function mendHistory(
  chat: ChatContext,
  messages: UIMessage[],
  receipts: Receipt[],
): Promise<MendedHistory> {
  const { calls, steps } = chat.run;
  const shown = new Map(toolPartsOf(withOutcomes(messages)).map((part) => [part.toolCallId, part]));
  const mended: MendedHistory = {
    messages: [],
    outcomes: new Map(),
    updates: [],
    missing: [],
    pending: new Set(),
    ended: [],
  };
  const report = (update: CallUpdate) => {
    mended.outcomes.set(update.toolCallId, update);
    const part = shown.get(update.toolCallId);
    if (isShown(part, update)) return;
    mended.updates.push(update);
    const before = part && callStatus(part);
    if (before && isPending(before) && !isPending(update.status)) mended.ended.push(update);
  };

  async function mend(part: ToolPart, isLast: boolean): Promise<ToolPart> {
    const id = part.toolCallId;
    if (part.providerExecuted || (isLast && part.state === "approval-responded")) return part;
    const call = await calls.find(id);
    const isGuarded = call !== undefined || chat.tools.has(getToolName(part));
    if (isLast && part.state === "approval-requested" && (!call || isUnstarted(call))) return part;
    if (!call && hasEnded(part)) {
      if (isGuarded && part.state === "output-available") calls.accountFor(id, UNRECORDED);
      return part;
    }
    // The browser may yet answer a tool that runs there. Anywhere else, a call with no result fails every request.
    if (!isGuarded) return isLast ? part : ended(part, { state: "output-error", errorText: "The call was cut off." });

    if (!call) await calls.close(id);
    const update = call ? updateOf(id, call) : cancelledUpdate(id, getToolName(part), part.input ?? {});
    const { status, input } = update;
    report(update);
    calls.accountFor(id, call && status === "succeeded" ? noteOnFound(id, call) : undefined);
    if (isPending(status)) mended.pending.add(id);
    if (status === "succeeded")
      return ended(part, { state: "output-available", input, output: decodeValue(call?.result) ?? null });
    if (isShown(part, update) && !callStatus(shown.get(id) ?? part)) return part;
    return ended(part, { state: "output-error", input, errorText: [toModel(status), reasonOf(call)].join(" ").trim() });
  }

  // All at once, so that the look-ups share one read of the run.
  mended.messages = await Promise.all(
    withLatestAsks(messages).map(async (message, index) => {
      const isLast = index === messages.length - 1;
      const parts = message.parts.map((part) => (isToolUIPart(part) ? mend(part, isLast) : part));
      return { ...message, parts: await Promise.all(parts) };
    }),
  );

  const inHistory = new Set(toolPartsOf(messages).map(({ toolCallId }) => journalId(toolCallId)));
  const missing = receipts.filter(
    ({ toolCallId, duplicates, effect, status, undoes }) =>
      isWrite(effect) &&
      undoes === undefined &&
      ![toolCallId, ...duplicates].some((id) => inHistory.has(id)) &&
      (!NO_EFFECT.includes(status) || shown.has(toolCallId)),
  );
  const lookUp = (id: string) => Promise.all([calls.find(id), steps.originOf(id)]);
  for (const [call, origin] of await Promise.all(missing.map(({ toolCallId }) => lookUp(toolCallId)))) {
    const update = updateOf((call as CallDetails).toolCallId, call as CallDetails);
    mended.missing.push(update);
    const willReplay = messages.at(-1)?.role === "user" && chat.turn.same.includes(origin as number);
    if (!willReplay) report(update);
  }
  return mended;
}

/** A call that the user was asked about again has two parts. The later one stands, with the provider's metadata. */
function withLatestAsks(messages: UIMessage[]): UIMessage[] {
  const parts = toolPartsOf(messages);
  const asks = new Map(parts.filter(({ approval }) => approval).map((part) => [part.toolCallId, part]));
  const firsts = new Map(parts.toReversed().map((part) => [part.toolCallId, part]));
  function latest(part: UIMessage["parts"][number]): UIMessage["parts"] {
    if (!isToolUIPart(part) || !asks.has(part.toolCallId)) return [part];
    const { callProviderMetadata } = firsts.get(part.toolCallId) ?? part;
    return asks.get(part.toolCallId) === part ? [{ ...part, callProviderMetadata }] : [];
  }
  return messages.map((message) => ({ ...message, parts: message.parts.flatMap(latest) }));
}

function isShown(part: ToolPart | undefined, { status, input }: CallUpdate): boolean {
  if (!part || !hasEnded(part)) return false;
  if (status === "succeeded" && JSON.stringify(part.input) !== JSON.stringify(input)) return false;
  if (callStatus(part)) return callStatus(part) === status;
  const isSuccess = part.state === "output-available" && Object(part.output).isError !== true;
  return isSuccess ? status === "succeeded" : NO_EFFECT.includes(status);
}

function hasEnded(part: ToolPart): boolean {
  return part.state.startsWith("output-") && !("preliminary" in part && part.preliminary);
}

function ended(part: ToolPart, ending: object): ToolPart {
  return { ...part, approval: undefined, preliminary: undefined, input: part.input ?? {}, ...ending } as ToolPart;
}

const reasonOf = (call: CallDetails | undefined) => (call?.status === "failed" ? call.error?.message : undefined);
