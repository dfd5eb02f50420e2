import { OncewardError } from "../errors/onceward-error.ts";
import { formatPath } from "../format/strict-json.ts";

interface SchemaIssue {
  readonly message: string;
  readonly path?: ReadonlyArray<PropertyKey | { readonly key: PropertyKey }> | undefined;
}

type SchemaResult<Output> =
  { readonly value: Output; readonly issues?: undefined } | { readonly issues: ReadonlyArray<SchemaIssue> };

/** The part of Standard Schema 1 that Onceward uses. Zod, Valibot and ArkType schemas all fit it. */
export interface StandardSchema<Input = unknown, Output = Input> {
  readonly "~standard": {
    readonly version: 1;
    readonly validate: (value: unknown) => SchemaResult<Output> | Promise<SchemaResult<Output>>;
    readonly types?: { readonly input: Input; readonly output: Output } | undefined;
  };
}

const ISSUES_SHOWN = 10;

/** The schema's output, or `invalid-arguments` with the place of each issue. */
export function outputOf<Output>(result: SchemaResult<Output>): Output {
  if (!result.issues) return result.value;
  const issues = result.issues.slice(0, ISSUES_SHOWN).map(({ path = [], message }) => {
    const steps = Array.from(path, (step) => (typeof step === "object" ? step.key : step));
    return `${formatPath("args", steps)}: ${message}`;
  });
  const more = result.issues.length > ISSUES_SHOWN ? `; and ${result.issues.length - ISSUES_SHOWN} more` : "";
  throw new OncewardError("invalid-arguments", `${issues.join("; ")}${more}. Correct the arguments and call again.`);
}
