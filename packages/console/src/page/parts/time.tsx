import { duration, relativeTime } from "@onceward-dev/operator/text";
import { useEffect } from "preact/hooks";
import { serverNow } from "../data/api.ts";
import { useRedraw } from "../data/use-redraw.ts";

function formatter(options: Intl.DateTimeFormatOptions): (at: number) => string {
  const format = new Intl.DateTimeFormat(undefined, { ...options, hourCycle: "h23" });
  return (at) => (Number.isNaN(new Date(at).getTime()) ? "never" : format.format(at).replace(/\s/g, " "));
}

export const timeOfDay = formatter({ timeStyle: "medium" });
export const dayAndTime = formatter({ dateStyle: "medium", timeStyle: "medium" });
export const dateAndTime = formatter({ dateStyle: "medium", timeStyle: "long" });

/** As an `<input type="datetime-local">` holds it, in the browser's zone. */
export function inputTime(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toJSON()?.slice(0, 19) ?? "";
}

export function Timestamp({ at }: { at: number }) {
  return (
    <time dateTime={new Date(at).toJSON()} title={dateAndTime(at)}>
      {dayAndTime(at)}
    </time>
  );
}

/** "12 min ago", or as a `length` "12 min". It keeps itself current. */
export function LiveTime({ at, form = "relative" }: { at: number; form?: "relative" | "length" }) {
  const redraw = useRedraw();
  useEffect(() => {
    const timer = setInterval(redraw, 1_000);
    return () => clearInterval(timer);
  }, []);
  return (
    <time dateTime={new Date(at).toJSON()} title={dateAndTime(at)}>
      {form === "length" ? duration(serverNow() - at) : relativeTime(at, serverNow())}
    </time>
  );
}
