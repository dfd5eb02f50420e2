// A stand-in for a payment provider. It pays whatever it is asked to, as often as it is asked.
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { appendLine, dataFile, readLines } from "./data-folder.ts";

export interface Payment {
  reference: string;
  order: string;
  dollars: number;
  paidBy: string;
}

/** Pays at once, and answers late while a file named `hold` exists. That leaves time to kill the caller. */
export async function pay(payment: Omit<Payment, "paidBy">): Promise<void> {
  appendLine("ledger.jsonl", { ...payment, paidBy: process.env.ROLE });
  console.log(`The ${process.env.ROLE} paid $${payment.dollars} on order ${payment.order}.`);
  while (existsSync(dataFile("hold"))) await sleep(50);
}

export function findPayment(reference: string): Payment | undefined {
  return readLines<Payment>("ledger.jsonl").find((payment) => payment.reference === reference);
}
