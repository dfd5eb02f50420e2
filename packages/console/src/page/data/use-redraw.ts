import { useState } from "preact/hooks";

/** Returns what draws the component again, for state that lives outside it. */
export function useRedraw(): () => void {
  const [, setCount] = useState(0);
  return () => setCount((count) => count + 1);
}
