import { styleText } from "node:util";
import { visible, visibleJson } from "@onceward-dev/operator/text";
import { Option } from "commander";

export interface JsonOption {
  json?: boolean;
}

export function jsonOption(): Option {
  return new Option("--json", "print JSON, for scripts");
}

export function printJson(value: unknown): void {
  console.log(visibleJson(value));
}

/** A line of safe text: every value in the template has its hidden characters made visible. */
export function safe(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw({ raw: parts }, ...values.map((value) => visible(String(value))));
}

/** Says something on standard error, where it stays out of a script's way. */
export function remark(text: string): void {
  console.error(visible(text));
}

export function styled(style: "bold" | "dim" | "red" | "yellow" | "green", text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

/** Rows in aligned columns. No cell is cut. */
export function table(rows: string[][], indent = ""): string {
  const cells = rows.map((row) => row.map(visible));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  const line = (row: string[]) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ");
  return cells.map((row) => (indent + line(row)).trimEnd()).join("\n");
}

/** A table of the labels that have a value. */
export function fields(values: Record<string, string | undefined>, indent = ""): string {
  return table(
    Object.entries(values).flatMap(([label, value]) => (value === undefined ? [] : [[label, value]])),
    indent,
  );
}

export const timestamp = (at: number) => new Date(at).toJSON() ?? "never";
