import { convertArrayToReadableStream, MockLanguageModelV4 } from "ai/test";

export const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };

/** The SDK's mock, which answers as `think` says from the tool results since the user last spoke. */
export function mockModel(think) {
  function reply({ prompt }) {
    const results = prompt
      .slice(prompt.findLastIndex(({ role }) => role === "user"))
      .flatMap(({ role, content }) => (role === "tool" ? content : []))
      .map(({ output: { type, value } }) => ({
        text: typeof value === "string" ? value : JSON.stringify(value),
        failed: /error|denied/.test(type),
      }));
    const { text, calls } = think(results);
    const content = calls?.map(({ id, name, args }) => ({
      type: "tool-call",
      toolCallId: id,
      toolName: name,
      input: JSON.stringify(args),
    }));
    return {
      content: content ?? [{ type: "text", text }],
      finishReason: { unified: calls ? "tool-calls" : "stop" },
      usage,
      warnings: [],
    };
  }

  return new MockLanguageModelV4({
    doGenerate: async (options) => reply(options),
    async doStream(options) {
      const { content, finishReason } = reply(options);
      return {
        stream: convertArrayToReadableStream([...content.flatMap(partsOf), { type: "finish", finishReason, usage }]),
      };
    },
  });
}

function partsOf(part) {
  const [kind, id, whole] =
    part.type === "text" ? ["text", "0", part.text] : ["tool-input", part.toolCallId, part.input];
  return [
    { type: `${kind}-start`, id, toolName: part.toolName },
    ...[whole.slice(0, 3), whole.slice(3)].map((delta) => ({ type: `${kind}-delta`, id, delta })),
    { type: `${kind}-end`, id },
    ...(part.type === "text" ? [] : [part]),
  ];
}
