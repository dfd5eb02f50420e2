import assert from "node:assert/strict";
import { callTool, NotAppliedError, type Store, undoRun } from "@onceward/core";
import { requestApproval } from "@onceward/core/adapter";
import { watch } from "@onceward/worker";
import { AGENCY, agency, approveAs, type Booking, SENDER, TRIP_RUN } from "./agency.ts";

export const BOOKINGS = {
  flight: { item: "flight", cents: 30_000 },
  hotel: { item: "hotel", cents: 90_000 },
  car: { item: "car", cents: 60_000 },
  villa: { item: "villa", cents: 120_000 },
  dinner: { item: "dinner", cents: 20_000 },
} satisfies Record<string, Booking>;
export const CHEAPER_HOTEL = { ...BOOKINGS.hotel, cents: 80_000 };

const refuse = () => Promise.reject(new NotAppliedError("The provider refused."));

/** Writes the trip, and three runs that are left waiting. Returns the id of a notice that could not be delivered. */
export async function writeAgencyRuns(store: Store): Promise<{ owedNotice: string }> {
  await writeBookings(store);
  await writeUndos(store);

  const { runtime, run, book } = agency(store, { notices: true });
  await callTool(run("half-signed"), book(), BOOKINGS.hotel, { toolCallId: "hotel" });
  await approveAs("ann", run("half-signed"), "hotel", CHEAPER_HOTEL);

  let owedNotice = "";
  const send = ({ id, runId }: { id: string; runId: string }) => {
    if (runId !== "half-signed") return;
    owedNotice = id;
    throw new Error("The pager is down.");
  };
  await watch(runtime, { once: true, tenant: AGENCY, notify: [{ name: SENDER, send }], onError() {} });
  assert.ok(owedNotice);

  // No worker has seen these two, so their marks are still in the outbox.
  await callTool(run("unheard"), book(), BOOKINGS.car, { toolCallId: "car" });
  await callTool(run("undoing"), book(), BOOKINGS.flight, { toolCallId: "flight" });
  await undoRun(run("undoing"), { id: "undo-1", actor: "on-call", tools: [] });
  return { owedNotice };
}

async function writeBookings(store: Store): Promise<void> {
  const { run, book } = agency(store);
  const trip = run(TRIP_RUN);
  const ask = async (expected: string, booking: Booking, tool = book(), by = trip) => {
    const outcome = await callTool(by, tool, booking, { toolCallId: booking.item });
    assert.equal(outcome.status, expected, `${booking.item}: ${JSON.stringify(outcome)}`);
  };
  const approve = async ({ item }: Booking, args?: Booking) => {
    await approveAs("ann", trip, item, args);
    await approveAs("finance-lead", trip, item);
  };

  await ask("succeeded", BOOKINGS.flight);
  await ask("failed", { item: "ferry", cents: 5_000 }, book({ execute: refuse }));
  const reconcile = () => ({ status: "not-applied", final: true }) as const;
  const credit = book({ name: "credit", transactional: true, reconcile, undo: undefined });
  await ask("succeeded", { item: "points", cents: 1_000 }, credit);

  await ask("awaiting-approval", BOOKINGS.hotel);
  await approve(BOOKINGS.hotel, CHEAPER_HOTEL);
  await ask("succeeded", BOOKINGS.hotel);

  // The edit would change the call's business key.
  const [suite, byPrice] = [{ item: "suite", cents: 70_000 }, book({ key: ({ cents }) => cents })];
  await ask("awaiting-approval", suite, byPrice);
  await approve(suite, { ...suite, cents: 65_000 });
  await ask("conflict", suite, byPrice);

  await ask("awaiting-approval", BOOKINGS.car);
  await approve(BOOKINGS.car);
  const doubter = agency(store, { authenticator: { verify: () => ({ authenticated: false, reason: "an old key" }) } });
  await ask("denied", BOOKINGS.car, book(), doubter.run(TRIP_RUN));
  await approve(BOOKINGS.car);
  await ask("succeeded", BOOKINGS.car);

  const checked = book({ callerChecks: true });
  await requestApproval(trip, checked, BOOKINGS.villa, { toolCallId: "villa" });
  await ask("awaiting-approval", BOOKINGS.villa, checked);
  await approve(BOOKINGS.villa);
  await ask("succeeded", BOOKINGS.villa, checked);

  // By now the budget has too little left.
  await ask("awaiting-approval", BOOKINGS.dinner);
  await approveAs("finance-lead", trip, "dinner");
  await ask("succeeded", BOOKINGS.dinner);
}

async function writeUndos(store: Store): Promise<void> {
  const { run, book } = agency(store);
  const undo = async (id: string, toolCallIds: string[], tool = book()) => {
    const tools = [tool, book({ name: "credit", undo: undefined })];
    return (await undoRun(run(TRIP_RUN), { id, actor: "on-call", toolCallIds, tools })).status;
  };
  assert.equal(await undo("undo-1", ["points", "car"]), "undone");
  assert.equal(await undo("undo-2", ["flight"], book({ undo: { execute: refuse } })), "stopped");
}
