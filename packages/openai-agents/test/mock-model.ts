import { assistantMessage, functionCall, modelResponder, ScriptedModel } from "@openai/agents/testing";

/** The SDK's mock, which answers as `think` says from the tool results since the user last spoke. */
export function mockModel(think) {
  const responder = modelResponder(({ request: { input } }) => {
    const results = input
      .slice(input.findLastIndex(({ role }) => role === "user"))
      .filter(({ type }) => type === "function_call_result")
      .map(({ output: { text } }) => ({ text, failed: /error|not approved/i.test(text) }));
    const { text, calls } = think(results);
    return calls?.map(({ id, name, args }) => functionCall(name, args, { callId: id })) ?? [assistantMessage(text)];
  });
  return new ScriptedModel(Array(9).fill(responder));
}
