import type { CallDetails } from "@onceward/core";
import { withoutTypes } from "./values.ts";

/** What is unusual about a success. */
interface Success {
  duplicateOf?: unknown;
  resultOmitted?: boolean | undefined;
  editedArgs?: unknown;
  undone?: boolean | undefined;
}

/** What the model is told beside a result, if anything. */
export function noteOn({ duplicateOf, resultOmitted, editedArgs, undone }: Success): string | undefined {
  const notes = [
    undone && "This action has been undone since, so its result no longer holds.",
    duplicateOf && "This action had already been carried out, and was not repeated.",
    editedArgs && `An approver changed the arguments, and it ran with: ${JSON.stringify(withoutTypes(editedArgs))}.`,
    resultOmitted && "The action succeeded, but its result is not available.",
  ];
  return notes.filter(Boolean).join(" ") || undefined;
}

/** The same for a call that succeeded elsewhere, and was looked up by `id`. */
export function noteOnFound(id: string, call: CallDetails): string | undefined {
  const duplicateOf = call.duplicateOf ?? call.duplicates.includes(id);
  return noteOn({ duplicateOf, editedArgs: call.editedBy && call.args, undone: call.undone });
}
