import { type Child, fill } from "./element.ts";

/** Replaces a view, and carries focus, typed text and unfolded rows over to the elements with the same `data-key`. */
export function redraw(parent: HTMLElement, view: Child): void {
  const keyed = () => [...parent.querySelectorAll<HTMLElement>("[data-key]")];
  const before = new Map(keyed().map((each) => [each.dataset.key, each]));
  const focused = document.activeElement;
  const hadFocus = parent.contains(focused);
  fill(parent, view);
  for (const after of keyed()) {
    const old = before.get(after.dataset.key);
    if (old instanceof HTMLDetailsElement && after instanceof HTMLDetailsElement) after.open = old.open;
    if (old instanceof HTMLInputElement && after instanceof HTMLInputElement) after.value = old.value;
    if (old === focused) after.focus({ preventScroll: true });
  }
  if (hadFocus && !parent.contains(document.activeElement)) focusHeading(parent);
}

export function focusHeading(parent: HTMLElement): void {
  parent.querySelector("h1")?.focus({ preventScroll: true });
}
