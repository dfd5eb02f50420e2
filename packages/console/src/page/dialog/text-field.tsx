import { useId } from "preact/hooks";

interface Props {
  label: string;
  value: string;
  /** Its limit, or an example. */
  hint?: string;
  problem: string | undefined;
  onInput(value: string): void;
}

/** It has no `maxlength`, which would cut pasted text without a word. */
export function TextField({ label, value, hint, problem, onInput }: Props) {
  const id = useId();
  return (
    <div>
      <label for={id}>{label}</label>
      <textarea
        id={id}
        rows={1}
        value={value}
        spellcheck={false}
        autocapitalize="off"
        aria-invalid={problem !== undefined}
        aria-describedby={`${id}-hint`}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <p id={`${id}-hint`} class={problem ? "hint invalid" : "hint"}>
        {problem ?? hint}
      </p>
    </div>
  );
}
