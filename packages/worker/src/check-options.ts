import { OncewardError } from "@onceward/core";

/** The words for what an option may be, and the test of that. */
export type Rule = readonly [expected: string, accepts: (value: unknown) => boolean];

export const TEXT: Rule = ["text that is not empty", (value) => typeof value === "string" && value !== ""];
export const FLAG: Rule = ["true or false", (value) => typeof value === "boolean"];
export const FUNCTION: Rule = ["a function", (value) => typeof value === "function"];

export function wholeNumber(least: number, most = 2 ** 31 - 1): Rule {
  const accepts = (value: unknown) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most;
  return [`a whole number from ${least} to ${most}`, accepts];
}

/** Refuses what is unknown, missing or out of range. It never quotes a value, which may be a secret. */
export function checkOptions<Options>(
  owner: string,
  options: Options,
  rules: Record<keyof Options, Rule>,
  required: (keyof Options & string)[] = [],
): void {
  const refusal = (message: string) => new OncewardError("invalid-config", message);
  if (typeof options !== "object" || options === null) throw refusal(`Pass ${owner} an object of options.`);
  const names = Object.keys(rules) as (keyof Options & string)[];
  const stranger = Object.keys(options).find((name) => !Object.hasOwn(rules, name));
  if (stranger) throw refusal(`${owner} has no option \`${stranger}\`. Use one of ${names.join(", ")}.`);
  const wrong = names.find((name) =>
    options[name] === undefined ? required.includes(name) : !rules[name][1](options[name]),
  );
  if (wrong) throw refusal(`The \`${wrong}\` of ${owner} must be ${rules[wrong][0]}.`);
}
