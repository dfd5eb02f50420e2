/** The page with `text` in place of what stands between the comments `bench:NAME` and `/bench`. */
export function withSection(page: string, name: string, text: string): string {
  const opening = `<!-- bench:${name} -->`;
  const start = page.indexOf(opening);
  const end = page.indexOf("<!-- /bench -->", start);
  if (start < 0 || end < 0) throw new Error(`The page has no place for "${name}". Add ${opening} and <!-- /bench -->.`);
  return `${page.slice(0, start)}${opening}\n\n${text}\n\n${page.slice(end)}`;
}
