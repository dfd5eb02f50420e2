// Stands in for a model, so that the chat runs with no key. It knows only what its prompt tells it.
import { generateId, simulateStreamingMiddleware, wrapLanguageModel } from "ai";

type Model = ReturnType<typeof wrapLanguageModel>;
type Prompt = Parameters<Model["doGenerate"]>[0]["prompt"];

const HELP = "Tell me an amount and an order, such as: Refund $40 on order A1.";
const NO_USAGE = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

/** The refund that the customer has just asked for, if they have. */
function wantedRefund(prompt: Prompt) {
  const last = prompt.at(-1);
  const said = last?.role === "user" ? last.content.at(-1) : undefined;
  const [, dollars, order] = (said?.type === "text" && said.text.match(/\$([\d,]+).*\border (\w+)/i)) || [];
  return dollars && order ? { order, dollars: Number(dollars.replaceAll(",", "")) } : undefined;
}

/** Words for the latest thing that the prompt says about a refund. */
function latestNews(prompt: Prompt): string {
  const heard = JSON.stringify(prompt.filter(({ role }) => role === "tool" || role === "user"));
  const news = [...heard.matchAll(/refunded\\?":(\d+)|Pending:|had no effect|denied|cancelled/gi)].at(-1);
  if (!news) return HELP;
  if (news[1]) return `Your refund of $${news[1]} has been paid.`;
  return news[0] === "Pending:" ? "Your refund is pending. I will tell you how it ends." : "Your refund was not paid.";
}

export const scriptedModel = wrapLanguageModel({
  middleware: simulateStreamingMiddleware(),
  model: {
    specificationVersion: "v4",
    provider: "scripted",
    modelId: "support",
    supportedUrls: {},
    doStream: () => Promise.reject(new Error("The middleware streams what doGenerate gives.")),
    async doGenerate({ prompt }) {
      const refund = wantedRefund(prompt);
      return {
        content: refund
          ? [{ type: "tool-call", toolCallId: generateId(), toolName: "refund", input: JSON.stringify(refund) }]
          : [{ type: "text", text: latestNews(prompt) }],
        finishReason: { unified: refund ? "tool-calls" : "stop", raw: undefined },
        usage: NO_USAGE,
        warnings: [],
      };
    },
  },
});
