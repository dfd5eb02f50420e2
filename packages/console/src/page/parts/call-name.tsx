import { purposeOf } from "@onceward-dev/operator/text";
import type { ComponentChildren } from "preact";

interface Props {
  tool: string;
  preview: string;
  /** What stands beside the tool's name. */
  children?: ComponentChildren;
}

/** A call's tool, and what it was for. */
export function CallName({ tool, preview, children }: Props) {
  return (
    <>
      <strong>{tool}</strong> {children} <span class="purpose">{purposeOf(preview)}</span>
    </>
  );
}
