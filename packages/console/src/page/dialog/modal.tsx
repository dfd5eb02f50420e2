import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useArmed } from "./use-armed.ts";

interface Props {
  title: ComponentChildren;
  /** Names what it shows. When that changes, its controls wait a moment, and the focus leaves them. */
  step: string;
  onClose(): void;
  children: ComponentChildren;
}

export function Modal({ title, step, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const isArmed = useArmed(step);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const element = dialog.current;
    element?.showModal();
    return () => {
      element?.removeEventListener("close", onClose);
      element?.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  useLayoutEffect(() => dialog.current?.addEventListener("close", onClose), []);
  // Never on a button, where a stray Enter would sign.
  useLayoutEffect(() => heading.current?.focus(), [step]);

  return (
    <dialog ref={dialog} aria-labelledby="dialog-title">
      <fieldset class="arming" disabled={!isArmed}>
        <div class="title">
          <h2 id="dialog-title" ref={heading} tabIndex={-1}>
            {title}
          </h2>
          <button type="button" class="quiet" onClick={onClose}>
            Close
          </button>
        </div>
        {children}
      </fieldset>
    </dialog>
  );
}
