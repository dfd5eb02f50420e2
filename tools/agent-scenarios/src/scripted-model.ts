import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * Decides a mock model's reply from the results since the user last spoke, each `{ text, failed }`. It makes the calls
 * of `job.calls` under new ids, tries them three times in all while they fail, and then says what it last saw.
 */
export function scriptedModel(job) {
  const newCalls = () => job.calls.map(([name, args]) => ({ id: job.callId ?? `call_${randomUUID()}`, name, args }));

  function replayed(calls) {
    const file = join(job.folder, "first-reply");
    if (!existsSync(file)) writeFileSync(file, JSON.stringify(calls));
    return JSON.parse(readFileSync(file, "utf8"));
  }

  return function think(results) {
    appendFileSync(join(job.folder, "inferences"), `${JSON.stringify(results)}\n`);
    if (results.length === 0) return { calls: job.guard === "by-call-id" ? replayed(newCalls()) : newCalls() };
    if (job.fault === "kill-in-model") process.kill(process.pid, "SIGKILL");
    const latest = results.slice(-job.calls.length);
    const tries = results.length / job.calls.length;
    if (latest.some(({ failed }) => failed) && tries < (job.tries ?? 3)) return { calls: newCalls() };
    return { text: latest.map(({ text, failed }) => `${failed ? "failed" : "ok"}: ${text}`).join("\n") };
  };
}
