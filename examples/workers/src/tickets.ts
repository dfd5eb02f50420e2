/** The refunds that a model asked for. Every worker gets all of them, as from a queue that delivers too often. */
export const TICKETS = [
  { id: "ticket-1", orderId: "A1", cents: 500 },
  // The customer wrote in twice.
  { id: "ticket-2", orderId: "A1", cents: 500 },
  { id: "ticket-3", orderId: "B2", cents: 50_000 },
  { id: "ticket-4", orderId: "C3", cents: -100 },
  { id: "ticket-5", orderId: "D4", cents: 2_500 },
  { id: "ticket-6", orderId: "E5", cents: 900 },
];

/** The worker that pays this order is killed before it can record the payment. */
export const FATAL_ORDER = "D4";
