import { changesBetween } from "@onceward-dev/operator/text";

/** The arguments that differ, each value whole. Nothing, if none does. */
export function Difference({ title, before, after }: { title: string; before: unknown; after: unknown }) {
  const changes = changesBetween(before, after);
  if (changes.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <ul class="difference">
        {changes.map(({ name, before, after }) => (
          <li key={name}>
            {before !== undefined && (
              <del class="danger">
                <code>{`− ${name}: ${before}`}</code>
              </del>
            )}
            {after !== undefined && (
              <ins class="good">
                <code>{`+ ${name}: ${after}`}</code>
              </ins>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}
