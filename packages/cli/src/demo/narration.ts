import { styleText } from "node:util";
import type { Payment } from "./payment-service.ts";

/** The demo saw something other than what it set out to show. */
export class Surprise extends Error {}

const STEP_WIDTH = 54;

const styled = (style: Parameters<typeof styleText>[0], text: string) =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;

export const dollars = (cents: number) => `$${(cents / 100).toLocaleString("en-US")}`;

export function heading(text: string): void {
  console.log(`\n${styled("bold", text)}`);
}

export function say(text: string): void {
  console.log(`   ${text}`);
}

/** Prints a step with what really came of it, and stops the demo unless that is what should have. */
export function show<Expected extends string>(
  step: string,
  seen: unknown,
  expected: Expected,
): asserts seen is Expected {
  say(`${step.padEnd(STEP_WIDTH)} ${styled("cyan", String(seen))}`);
  if (seen !== expected) throw new Surprise(`That should have been "${expected}".`);
}

/** Prints an order's entries in the ledger, and stops the demo unless they have the expected amounts. */
export function showLedger(payments: Payment[], expectedCents: number[]): void {
  const summary = (amounts: number[]) =>
    `${amounts.length} ${amounts.length === 1 ? "payment" : "payments"} (${amounts.map(dollars).join(" + ") || "$0"})`;
  const seen = summary(payments.map(({ cents }) => cents));
  say(styled(payments.length > 1 ? "red" : "green", `Ledger: ${seen}`));
  if (seen !== summary(expectedCents)) throw new Surprise(`The ledger should show ${summary(expectedCents)}.`);
}
