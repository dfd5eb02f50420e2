import type { CallView } from "../../server/views.ts";
import { Difference } from "./difference.tsx";
import { argumentOf, editOf, fieldText } from "./edit.ts";
import { TextField } from "./text-field.tsx";

interface Props {
  call: CallView;
  edits: Map<string, string>;
  onChange(edits: Map<string, string>): void;
}

/** A field for each argument that policy made editable, and the difference that they make. */
export function EditFields({ call, edits, onChange }: Props) {
  const editable = call.request?.editable ?? [];
  if (editable.length === 0) return null;
  const { args, problems } = editOf(edits, call);
  return (
    <fieldset class="edits">
      <legend>You may edit these before you approve</legend>
      {editable.map((name) => {
        const value = argumentOf(call, name);
        return (
          <TextField
            key={name}
            label={name}
            hint={
              typeof value === "string" || typeof value === "number"
                ? undefined
                : "As JSON, with text in double quotes."
            }
            value={edits.get(name) ?? fieldText(value)}
            problem={problems.get(name)}
            onInput={(text) => onChange(new Map(edits).set(name, text))}
          />
        );
      })}
      <Difference title="Your edit" before={call.args} after={args} />
    </fieldset>
  );
}
