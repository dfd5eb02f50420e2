/** A Markdown table with its columns aligned, so that it also reads well in a terminal. */
export function markdownTable(header: string[], rows: string[][]): string {
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  const line = (cells: string[]) => `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`;
  return [header, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}

/** To three significant digits, which is more than any of these measurements can claim. */
export const figure = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 }).format;
