import { callStatus, type ToolPart } from "@onceward/ai-sdk/client";

interface Props {
  part: ToolPart;
  /** Missing while the user cannot answer. */
  onAnswer?: ((answer: { id: string; approved: boolean }) => void) | undefined;
}

export function RefundCard({ part, onAnswer }: Props) {
  const { order, dollars } = (part.input ?? {}) as { order?: string; dollars?: number };
  return (
    <section className="card" data-status={callStatus(part) ?? part.state}>
      <strong>
        Refund of ${dollars} on order {order}
      </strong>
      <p>{outcomeOf(part)}</p>
      {part.state === "approval-requested" && onAnswer && (
        <p>
          <button type="button" onClick={() => onAnswer({ id: part.approval.id, approved: true })}>
            Confirm
          </button>
          <button type="button" onClick={() => onAnswer({ id: part.approval.id, approved: false })}>
            Decline
          </button>
        </p>
      )}
    </section>
  );
}

function outcomeOf(part: ToolPart): string {
  if (part.state === "output-available") return "Paid.";
  if (part.state === "output-error") return part.errorText;
  if (part.state === "output-denied") return "Declined.";
  return part.state === "approval-requested" ? "Please confirm this refund." : "Working…";
}
