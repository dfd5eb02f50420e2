import { purposeOf } from "@onceward-dev/operator/text";

/** A call's tool, and what it was for. */
export function CallName({ tool, preview }: { tool: string; preview: string }) {
  return (
    <>
      <strong>{tool}</strong> <span class="purpose">{purposeOf(preview)}</span>
    </>
  );
}
