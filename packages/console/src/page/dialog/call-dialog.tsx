import { callStatusWord } from "@onceward-dev/operator/text";
import { useEffect, useRef, useState } from "preact/hooks";
import type { CallView } from "../../server/views.ts";
import { post } from "../data/api.ts";
import { type CallAddress, closeCall } from "../data/navigation.ts";
import { signInAddress } from "../data/sign-in.ts";
import { refresh, useReply } from "../data/use-reply.ts";
import { CallName } from "../parts/call-name.tsx";
import { Badge } from "../parts/layout.tsx";
import { useShell } from "../parts/shell.ts";
import { type Action, bodyOf, EMPTY_DRAFT, problemWith } from "./answer.ts";
import { AnswerForm } from "./answer-form.tsx";
import { CallFacts } from "./call-facts.tsx";
import { Changes } from "./changes.tsx";
import { Confirmation } from "./confirmation.tsx";
import { editOf } from "./edit.ts";
import { Modal } from "./modal.tsx";

/**
 * Shows one call whole, and takes an answer for it in two steps. What it shows changes only when the person asks, so
 * the answer is always for what they read.
 */
export function CallDialog({ address }: { address: CallAddress }) {
  const { report, session } = useShell();
  const { reply: latest, error } = useReply<CallView>("call", { ...address });
  const [call, setCall] = useState<CallView>();
  const [draft, setDraft] = useState(EMPTY_DRAFT);
  const [action, setAction] = useState<Action>();
  const [problem, setProblem] = useState<string>();
  const [isSending, setSending] = useState(false);
  const isOpen = useRef(true);
  if (!call && latest) setCall(latest);
  useEffect(
    () => () => {
      isOpen.current = false;
    },
    [],
  );

  if (!call || !latest) {
    return (
      <Modal title={error ? "This call cannot be shown" : "Loading…"} step="loading" onClose={closeCall}>
        {error && <p class="problem">{error.message}</p>}
      </Modal>
    );
  }

  const choose = (chosen: Action) => {
    const found = problemWith(chosen, draft, call);
    setProblem(found);
    if (!found) setAction(chosen);
  };

  const send = async (chosen: Action) => {
    setSending(true);
    addEventListener("beforeunload", warnOfLeaving);
    const outcome = await post(chosen, { ...bodyOf(chosen, draft, call), actor: session.actor }).catch(
      (refusal: Error) => refusal,
    );
    removeEventListener("beforeunload", warnOfLeaving);
    const isRefusal = outcome instanceof Error;
    if (isRefusal && isOpen.current) {
      setSending(false);
      setAction(undefined);
      setProblem(outcome.message);
      return refresh();
    }
    // The page around the dialog tells it, as the dialog may have been closed meanwhile.
    report({ call: address, message: outcome.message, isRefusal });
    if (isOpen.current) closeCall();
  };

  const reviewAgain = () => {
    // They were changes to other arguments.
    if (latest.actionDigest !== call.actionDigest) setDraft({ ...draft, edits: new Map() });
    setCall(latest);
    setAction(undefined);
    setProblem(undefined);
  };

  const hasChanged = latest.version !== call.version && !isSending;
  const args = action === "approve" && !hasChanged ? editOf(draft.edits, call).args : (hasChanged ? latest : call).args;
  const title = (
    <CallName tool={call.tool} preview={JSON.stringify(args)}>
      <Badge word={callStatusWord(hasChanged ? latest : call)} />
    </CallName>
  );
  return (
    <Modal title={title} step={hasChanged ? "changed" : `${call.version} ${action}`} onClose={closeCall}>
      {error?.signInUrl && (
        <p class="warning">
          You are no longer signed in.{" "}
          <a href={signInAddress(error.signInUrl)} target="_blank" rel="noopener">
            Sign in in a new tab
          </a>
          , and what you typed here is kept.
        </p>
      )}
      {hasChanged ? (
        <Changes before={call} after={latest} refusal={problem} onReview={reviewAgain} />
      ) : action ? (
        <Confirmation
          {...{ action, call, draft, isSending }}
          onBack={() => setAction(undefined)}
          onConfirm={() => send(action)}
        />
      ) : (
        <>
          <CallFacts call={call} />
          <AnswerForm
            {...{ call, draft, problem }}
            onChange={(change) => setDraft({ ...draft, ...change })}
            onChoose={choose}
          />
        </>
      )}
    </Modal>
  );
}

function warnOfLeaving(event: Event): void {
  event.preventDefault();
}
