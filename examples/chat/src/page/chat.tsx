import { useChat } from "@ai-sdk/react";
import { callStatus, withOutcomes } from "@onceward/ai-sdk/client";
import { isToolUIPart, type UIMessage } from "ai";
import { type SyntheticEvent, useEffect, useState } from "react";
import { RefundCard } from "./refund-card.tsx";

const PENDING = ["unstarted", "awaiting-approval", "approved", "running", "unknown"];

const textOf = ({ parts }: UIMessage) => parts.map((part) => (part.type === "text" ? part.text : "")).join("");

export function Chat() {
  const chat = useChat();
  const { id, sendMessage } = chat;
  const [draft, setDraft] = useState<{ text: string; messageId?: string }>({ text: "" });
  const [hasNews, setHasNews] = useState(false);
  const messages = withOutcomes(chat.messages as UIMessage[]);
  const calls = messages.flatMap(({ parts }) => parts.filter(isToolUIPart));
  const isBusy = chat.status === "submitted" || chat.status === "streaming";
  const isWaiting = calls.some((part) => PENDING.includes(callStatus(part) ?? ""));

  useEffect(() => {
    const news = new EventSource(`/api/chat/${id}/news`);
    news.onmessage = () => setHasNews(true);
    return () => news.close();
  }, [id]);

  // A request with no new message brings the calls' outcomes, and the model's word on those that have ended.
  useEffect(() => {
    if (!hasNews || isBusy || !isWaiting) return;
    setHasNews(false);
    void sendMessage();
  }, [hasNews, isBusy, isWaiting, sendMessage]);

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    if (isBusy || draft.text.trim() === "") return;
    void sendMessage(draft);
    setDraft({ text: "" });
  }

  async function answer(response: { id: string; approved: boolean }) {
    await chat.addToolApprovalResponse(response);
    const others = calls.filter((part) => part.state === "approval-requested" && part.approval.id !== response.id);
    if (others.length === 0) await sendMessage();
  }

  return (
    <>
      <header>
        <h1>Support</h1>
        <a href="/finance" target="_blank" rel="noopener">
          Finance's page
        </a>
      </header>
      <p className="hint">
        Try “Refund $40 on order A1”. Above $100 you confirm it, and above $1,000 two people in finance approve it too.
      </p>
      <div role="log" aria-busy={isBusy}>
        {messages.map((message) => (
          <article key={message.id} className={message.role}>
            {message.parts.map((part, index) => {
              if (isToolUIPart(part)) {
                return <RefundCard key={part.toolCallId} part={part} onAnswer={isBusy ? undefined : answer} />;
              }
              // biome-ignore lint/suspicious/noArrayIndexKey: text parts have no id, and no state.
              return part.type === "text" ? <p key={index}>{part.text}</p> : null;
            })}
            {message.role === "user" && !isBusy && (
              <button type="button" onClick={() => setDraft({ text: textOf(message), messageId: message.id })}>
                Edit
              </button>
            )}
          </article>
        ))}
      </div>
      {chat.error && <p role="alert">{chat.error.message}</p>}
      <form onSubmit={submit}>
        <input
          aria-label={draft.messageId ? "Edited message" : "Message"}
          placeholder="Write to support"
          value={draft.text}
          onChange={({ target }) => setDraft({ ...draft, text: target.value })}
        />
        <button type="submit" disabled={isBusy}>
          {draft.messageId ? "Save" : "Send"}
        </button>
        <button type="button" disabled={!isBusy} onClick={chat.stop}>
          Stop
        </button>
        <button type="button" disabled={isBusy || messages.length === 0} onClick={() => chat.regenerate()}>
          Regenerate
        </button>
      </form>
    </>
  );
}
