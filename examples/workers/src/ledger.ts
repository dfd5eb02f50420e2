import { appendFileSync, readFileSync } from "node:fs";

export interface Payment {
  orderId: string;
  cents: number;
  reference: string;
}

/** Stands in for a payment provider that pays as often as it is asked: a file with a line for each payment. */
export function ledgerAt(path: string) {
  return {
    pay(payment: Payment): Payment {
      appendFileSync(path, `${JSON.stringify(payment)}\n`);
      return payment;
    },
    payments(): Payment[] {
      const lines = readFileSync(path, "utf8").split("\n").slice(0, -1);
      return lines.map((line) => JSON.parse(line));
    },
  };
}
