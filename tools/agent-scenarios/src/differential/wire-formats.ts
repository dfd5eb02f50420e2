// OpenAI's two APIs, as far as the frameworks' clients use them. A reply is `{ text, calls, cutOff }`.

const argumentsOf = ({ args }) => (typeof args === "string" ? args : JSON.stringify(args ?? {}));
const halves = (text) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)].filter(Boolean);
const afterUser = (items) => items.slice(items.findLastIndex(({ role }) => role === "user") + 1);

export const chatCompletions = {
  resultsIn: ({ messages }) =>
    afterUser(messages)
      .filter(({ role }) => role === "tool")
      .map(({ content }) => content),

  whole({ text, calls, cutOff }, serial, model) {
    const tool_calls = calls?.map((call) => ({
      id: call.id,
      type: "function",
      function: { name: call.name, arguments: argumentsOf(call) },
    }));
    const finish_reason = cutOff ? "length" : calls ? "tool_calls" : "stop";
    return {
      id: `chatcmpl-${serial}`,
      object: "chat.completion",
      created: 1,
      model,
      choices: [{ index: 0, message: { role: "assistant", content: text ?? null, tool_calls }, finish_reason }],
      usage: { prompt_tokens: 3, completion_tokens: 2, total_tokens: 5 },
    };
  },

  *events({ choices: [{ message, finish_reason }], usage, ...head }) {
    const chunk = (delta, end = {}) => ({
      ...head,
      object: "chat.completion.chunk",
      choices: [{ index: 0, delta, ...end }],
    });
    yield chunk({ role: "assistant" });
    for (const content of halves(message.content ?? "")) yield chunk({ content });
    for (const [index, call] of (message.tool_calls ?? []).entries()) {
      yield chunk({ tool_calls: [{ ...call, index, function: { name: call.function.name, arguments: "" } }] });
      for (const half of halves(call.function.arguments)) {
        yield chunk({ tool_calls: [{ index, function: { arguments: half } }] });
      }
    }
    yield { ...chunk({}, { finish_reason }), usage };
    yield "[DONE]";
  },
};

export const responses = {
  resultsIn: ({ input }) =>
    afterUser(Array.isArray(input) ? input : [])
      .filter(({ type }) => type === "function_call_output")
      .map(({ output }) => output),

  whole({ text, calls = [], cutOff }, serial, model) {
    const status = cutOff ? "incomplete" : "completed";
    const content = [{ type: "output_text", text, annotations: [] }];
    const said = text === undefined ? [] : [{ type: "message", id: `msg_${serial}`, role: "assistant", content }];
    const called = calls.map((call, index) => ({
      type: "function_call",
      id: `fc_${serial}_${index}`,
      call_id: call.id,
      name: call.name,
      arguments: argumentsOf(call),
    }));
    return {
      id: `resp_${serial}`,
      object: "response",
      created_at: 1,
      model,
      status,
      incomplete_details: cutOff ? { reason: "max_output_tokens" } : null,
      output: [...said, ...called].map((item) => ({ ...item, status })),
      usage: { input_tokens: 3, output_tokens: 2, total_tokens: 5 },
    };
  },

  *events(response) {
    yield { type: "response.created", response: { ...response, status: "in_progress", output: [] } };
    for (const [output_index, item] of response.output.entries()) {
      const isText = item.type === "message";
      const empty = isText ? { content: [] } : { arguments: "" };
      yield { type: "response.output_item.added", output_index, item: { ...item, ...empty, status: "in_progress" } };
      const type = isText ? "response.output_text.delta" : "response.function_call_arguments.delta";
      for (const delta of halves(isText ? item.content[0].text : item.arguments)) {
        yield { type, item_id: item.id, output_index, content_index: 0, delta };
      }
      yield { type: "response.output_item.done", output_index, item };
    }
    yield { type: `response.${response.status}`, response };
  },
};
