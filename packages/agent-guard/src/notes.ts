/** What is unusual about a success. */
interface Success {
  duplicateOf?: unknown;
  resultOmitted?: boolean | undefined;
}

/** What the model is told beside a result, if anything. */
export function noteOn({ duplicateOf, resultOmitted }: Success): string | undefined {
  const notes = [
    duplicateOf && "This action had already been carried out, and was not repeated.",
    resultOmitted && "The action succeeded, but its result is not available.",
  ];
  return notes.filter(Boolean).join(" ") || undefined;
}
