import { AIMessage } from "@langchain/core/messages";
import { fakeModel } from "@langchain/core/testing";

/** LangChain's mock, which answers as `think` says from the tool results since the user last spoke. */
export function mockModel(think) {
  function reply(messages) {
    const results = messages
      .slice(messages.findLastIndex(({ type }) => type === "human"))
      .filter(({ type }) => type === "tool")
      .map(({ text, status }) => ({ text, failed: status === "error" }));
    const { text = "", calls } = think(results);
    return new AIMessage({ content: text, tool_calls: calls });
  }
  return Array(9)
    .fill(reply)
    .reduce((model, step) => model.respond(step), fakeModel());
}
