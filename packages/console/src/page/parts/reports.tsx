import { useEffect } from "preact/hooks";
import { CallLink } from "./links.tsx";
import type { Report } from "./shell.ts";

const SUCCESS_MS = 10_000;

/** How answers ended. A success fades, and a refusal stays until it is dismissed. */
export function Reports({ reports, dismiss }: { reports: Report[]; dismiss(report: Report): void }) {
  const success = reports.find(({ isRefusal }) => !isRefusal);
  useEffect(() => {
    const timer = success && setTimeout(() => dismiss(success), SUCCESS_MS);
    return () => clearTimeout(timer);
  }, [success]);

  return (
    <section class="reports" aria-label="Your answers">
      <div role="alert">
        {reports
          .filter(({ isRefusal }) => isRefusal)
          .map((report) => (
            <p key={report} class="refusal">
              <span>
                <strong>
                  Your answer for <CallLink call={report.call} /> was not confirmed.
                </strong>{" "}
                {report.message}
              </span>
              <button type="button" onClick={() => dismiss(report)}>
                Dismiss
              </button>
            </p>
          ))}
      </div>
      <div role="status">{success && <p>{success.message}</p>}</div>
    </section>
  );
}
