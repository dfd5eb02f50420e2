/** One argument that an edit changes, as JSON text. A side is missing where the argument is. */
export interface Change {
  name: string;
  before?: string;
  after?: string;
}

export function changesBetween(before: unknown, after: unknown): Change[] {
  const [was, now] = [before, after].map((args) => new Map(Object.entries(Object(args))));
  return [...new Set([...(was?.keys() ?? []), ...(now?.keys() ?? [])])]
    .map((name) => ({ name, before: JSON.stringify(was?.get(name)), after: JSON.stringify(now?.get(name)) }))
    .filter((change) => change.before !== change.after);
}

/**
 * Why a new value may not stand for an old one. A worker ends the call for good if the tool's schema refuses an edit,
 * so the commonest slip, 400 for "400", is caught here.
 */
export function kindProblem(name: string, before: unknown, after: unknown): string | undefined {
  const [was, now] = [before, after].map(kindOf);
  return was && now && was !== now ? `${name} is ${was}, and must not become ${now}.` : undefined;
}

function kindOf(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (Array.isArray(value)) return "a list";
  return { string: "text", number: "a number", boolean: "true or false" }[typeof value as string] ?? "an object";
}
