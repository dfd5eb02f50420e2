import { spawnSubject } from "../rounds/subject.ts";
import { GROWTH_CASES } from "../subjects/growth-cases.ts";
import { figure } from "./markdown.ts";
import type { Table } from "./table.ts";

type Name = keyof typeof GROWTH_CASES;

// Enough for V8 to have compiled the call's path before anything is measured.
const WARM_UP_CALLS = 5_000;

/** Each case at its size and at ten times that. Where cost is linear, a call costs the same at both. */
export const GROWTH_TABLE: Table = {
  header: ["Name", "Work", "Calls", "CPU µs a call", "Bytes a call"],
  rows: Object.fromEntries(
    Object.entries(GROWTH_CASES).map(([name, { calls }]) => [name, () => growthRow(name as Name, calls)]),
  ),
};

export async function growthRow(name: Name, calls: number, warmUps = Math.ceil(WARM_UP_CALLS / calls)) {
  const sizes = [...Array<number>(warmUps).fill(calls), calls, 10 * calls];
  const subject = await spawnSubject({ name: "growth", settings: { name, sizes } });
  try {
    for (let round = 0; round < warmUps; round++) await subject.round();
    const [small, large] = [await subject.round(), await subject.round()];
    const both = (first = 0, second = 0) => `${figure(first)} and ${figure(second)}`;
    const cells = [both(calls, 10 * calls), both(small.cpu, large.cpu), both(small.value, large.value)];
    return [`\`${name}\``, GROWTH_CASES[name].title, ...cells];
  } finally {
    await subject.close();
  }
}
