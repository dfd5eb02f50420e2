const INTERVAL_MS = 2_000;
/** A slow answer means a busy store, so the next question waits this many times as long. */
const BACK_OFF = 4;

/** Asks again and again, one question at a time, until the returned function is called. */
export function poll<Reply>(
  ask: () => Promise<Reply>,
  onReply: (reply: Reply) => void,
  onError: (error: Error) => void,
): () => void {
  let isStopped = false;
  let timer: ReturnType<typeof setTimeout> | undefined;
  async function turn() {
    const began = performance.now();
    let pause = INTERVAL_MS;
    try {
      const reply = await ask();
      pause = Math.max(pause, BACK_OFF * (performance.now() - began));
      if (!isStopped) onReply(reply);
    } catch (error) {
      if (!isStopped) onError(error as Error);
    }
    if (!isStopped) timer = setTimeout(turn, pause);
  }
  void turn();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
