import { duration, relativeTime } from "@onceward-dev/operator/text";
import { element } from "./element.ts";

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });
const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "long", hourCycle: "h23" });

const isDate = (at: number) => !Number.isNaN(new Date(at).getTime());

export const timeOfDay = (at: number) => TIME.format(at).replace(/\s/g, " ");
export const dateAndTime = (at: number) => (isDate(at) ? DATE_AND_TIME.format(at).replace(/\s/g, " ") : "never");

/** "12 min ago", or as a `length` "12 min". It stays current without the view being drawn again. */
export function liveTime(at: number, form: "relative" | "length" = "relative"): HTMLElement {
  const time = element("time", { title: dateAndTime(at), "data-at": String(at), "data-form": form });
  update(time);
  return time;
}

export function updateLiveTimes(): void {
  for (const time of document.querySelectorAll<HTMLElement>("time[data-at]")) update(time);
}

function update(time: HTMLElement): void {
  const at = Number(time.dataset.at);
  const text = time.dataset.form === "length" ? duration(Date.now() - at) : relativeTime(at, Date.now());
  if (time.textContent !== text) time.textContent = text;
}
