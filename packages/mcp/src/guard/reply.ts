import { isOncewardError, type Outcome, type Trajectory } from "@onceward/core";
import { messageOf } from "@onceward/core/adapter";
import type { Ask } from "../session/ask.ts";
import { taskIdOf } from "../session/followed-task.ts";
import {
  errorResponse,
  type Fields,
  type Frame,
  fieldsOf,
  hasEnvelope,
  type Message,
  RpcError,
  withNote,
} from "../wire/message.ts";
import { type Action, editNote } from "./action.ts";
import { adviceFor } from "./advice.ts";
import type { Exchange } from "./exchange.ts";

const META_KEY = "onceward/outcome";

interface Scope {
  action: Action;
  trajectory: Trajectory;
  storeFlags: readonly string[];
}

/** The server's own response if this request caused it. Otherwise a copy, or the reason why there is none. */
export function replyFor(ask: Ask, outcome: Outcome, sent: Exchange["sent"], scope: Scope): Frame | Message {
  const { action, trajectory, storeFlags } = scope;
  const { status, toolCallId } = outcome;
  const editedArgs = "editedArgs" in outcome ? outcome.editedArgs : undefined;
  const isEdited = editedArgs !== undefined;
  const about = {
    status,
    tenant: trajectory.tenant,
    runId: trajectory.runId,
    toolCallId,
    ...(isEdited && { editedArgs }),
  };
  const withEditNote = (reply: Message): Message =>
    isEdited && reply.result ? { ...reply, result: withNote(fieldsOf(reply.result), editNote(editedArgs)) } : reply;
  if (sent?.response && status !== "blocked") {
    const { result } = sent.response.message;
    if (ask === sent.ask && isEdited && result) return withEditNote(resultResponse(ask, fieldsOf(result), about));
    if (ask === sent.ask) return sent.response;
    if (status === "failed") return sent.response.message;
  }
  if (outcome.status !== "succeeded" && outcome.status !== "unrecorded") {
    const blockers = outcome.status === "blocked" && { blockedBy: outcome.blockedBy };
    return refusal(ask, adviceFor(outcome, trajectory, storeFlags), { ...about, ...blockers });
  }
  return withEditNote(replay(ask, outcome.result, action, { ...about, replayed: true }));
}

/** For a call that was stopped by a fault of the store or the configuration. */
export function faultReply(ask: Ask, error: unknown): Message {
  const text = `Onceward did not run this call. ${messageOf(error)}`;
  return refusal(ask, text, { status: "error", ...(isOncewardError(error) && { code: error.code }) });
}

/** A tool error, which the model gets to read. A request for a task can only take a protocol error. */
function refusal(ask: Ask, text: string, about: Fields): Message {
  if (ask.params.task) return errorResponse(undefined, RpcError.internal, text, { [META_KEY]: about });
  return resultResponse(ask, { content: [{ type: "text", text }], isError: true }, about);
}

function replay(ask: Ask, stored: unknown, action: Action, about: Fields): Message {
  const note =
    action.once || action.key
      ? "Onceward: this call had been made before, and its tool runs only once for it. It was not repeated."
      : "Onceward: this call had been made before, and its reply had not arrived. It was not repeated. Making it again now would repeat it.";
  const { jsonrpc, result, error } = fieldsOf(stored);
  if (jsonrpc && error !== undefined) return { jsonrpc, error };

  // Release 1 recorded a task's handle, and not how the task ended.
  if (jsonrpc && taskIdOf(result) !== undefined) {
    const text = `${note} It was started as the task ${taskIdOf(result)}, whose result is not on record.`;
    return resultResponse(ask, { content: [{ type: "text", text }], isError: true }, about);
  }

  // An operator's result may be a tool result, any other JSON, or missing.
  const given = fieldsOf(jsonrpc ? result : stored);
  if (Array.isArray(given.content)) {
    return resultResponse(ask, withNote(given, note), about);
  }
  if (jsonrpc) return resultResponse(ask, given, about);
  const text = `${note} It took effect${stored === undefined ? ", but its result is not on record." : `: ${JSON.stringify(stored)}`}`;
  // Clients reject a success that lacks the structured content that the tool promises.
  const flag = action.hasOutputSchema && { isError: true };
  return resultResponse(ask, { content: [{ type: "text", text }], ...flag }, about);
}

function resultResponse(ask: Ask, result: Fields, about: Fields): Message {
  const isTyped = hasEnvelope(ask.frame.message);
  const _meta = { ...fieldsOf(result._meta), [META_KEY]: about };
  return { jsonrpc: "2.0", result: { ...(isTyped && { resultType: "complete" }), ...result, _meta } };
}
