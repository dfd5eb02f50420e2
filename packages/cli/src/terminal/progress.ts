import { count } from "@onceward-dev/operator/text";

/** Counts long work on standard error: in place on a terminal, and in a log a line now and then. Quick work is silent. */
export async function withProgress<Result>(
  verb: string,
  noun: string,
  work: (tick: () => void) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  const intervalMs = stderr.isTTY ? 250 : 5_000;
  let done = 0;
  let shownAt = performance.now();
  let isShown = false;

  function tick() {
    done++;
    if (performance.now() - shownAt < intervalMs) return;
    shownAt = performance.now();
    isShown = true;
    const line = `${verb} ${count(done, noun)}…`;
    stderr.write(stderr.isTTY ? `\r${line}` : `${line}\n`);
  }

  try {
    return await work(tick);
  } finally {
    if (isShown && stderr.isTTY) stderr.write("\r\x1b[K");
  }
}
