import { useEffect, useState } from "preact/hooks";

/** Longer than the slowest double tap. */
const ARMING_MS = 700;

/** False for a moment each time that `content` changes, so that a press meant for what was there before does nothing. */
export function useArmed(content: string): boolean {
  const [armedFor, setArmedFor] = useState<string>();
  useEffect(() => {
    setArmedFor(undefined);
    const timer = setTimeout(() => setArmedFor(content), ARMING_MS);
    return () => clearTimeout(timer);
  }, [content]);
  return armedFor === content;
}
