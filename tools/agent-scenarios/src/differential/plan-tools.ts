import { NotAppliedError } from "@onceward/core";
import { z } from "zod";

const PNG = [137, 80, 78, 71, 13, 10, 26, 10];
const WRITES = ["pay", "wire"];
const schema = z.object({ ref: z.string(), amount: z.string(), note: z.string() });

const RESULTS = {
  pay: ({ ref }) => ({ paid: ref, at: new Date(0) }),
  wire: ({ amount }) => `wired ${amount + 1n}`,
  look_up: ({ ref }) => `${ref} is open`,
  snapshot: () => new Uint8Array(PNG),
  decline({ ref }) {
    throw new NotAppliedError(`${ref} was declined.`);
  },
};

/** The tools that a plan calls, in no framework's terms, and their settings. `ledger` has `add(effect)` and `all()`. */
export function planTools(ledger) {
  const tools = Object.entries(RESULTS).map(([name, result]) => ({
    name,
    schema: name === "wire" ? schema.transform((args) => ({ ...args, amount: BigInt(args.amount) })) : schema,
    async execute(args) {
      if (WRITES.includes(name)) await ledger.add({ ref: args.ref, note: args.note, amountIs: typeof args.amount });
      return result(args);
    },
  }));
  const reconcile = ({ ref }) => ({
    status: ledger.all().some((each) => each.ref === ref) ? "applied" : "not-applied",
  });
  const read = { effect: "READ_ONLY" };
  const write = { reconcile };
  return { tools, settings: { pay: write, wire: write, decline: write, look_up: read, snapshot: read } };
}
