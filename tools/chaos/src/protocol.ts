import type { DynamoService } from "@onceward-dev/services";

/** Short, so that a dead worker's runs are soon free, and a pause can outlast both. */
export const LEASE_MS = 1_000;
export const SETTLE_MS = 500;

export type StoreAddress =
  | { kind: "sqlite"; path: string }
  | { kind: "postgres"; url: string; schema: string }
  | { kind: "redis"; url: string }
  | { kind: "dynamodb"; url: string; table: string; clientConfig: DynamoService["clientConfig"] };

/** A worker's one argument, as JSON. Without a store it is the control, which calls the payment service unguarded. */
export interface WorkerSettings {
  store?: StoreAddress;
  paymentsUrl: string;
}

/** One payment that must be made exactly once. A keyed one may be in several runs. */
export interface Order {
  orderId: string;
  account: string;
  tool: "plain" | "keyed" | "gated";
}

export interface Payment {
  orderId: string;
  paymentId: string;
}

/** A line of a worker's standard input: work through a run from its first turn. A turn's orders go in parallel. */
export interface Delivery {
  deliveryId: number;
  runId: string;
  turns: Order[][];
  /** Whether the calls get ids that no other delivery has, as when a model is asked again. */
  newCallIds: boolean;
  /** Whether to `recover` every open run first. */
  sweeps: boolean;
}

/** A result that a worker was given as `succeeded`. */
export interface Acknowledgement extends Payment {
  runId: string;
  toolCallId: string;
  replayed: boolean;
  at: number;
}

/** A line of a worker's standard output. It is written at once, so that a kill cannot lose it. */
export type Report =
  | { is: "ready" }
  | { is: "calling" | "in-tool" | "tool-ended" | "resuming"; runId: string; orderId: string }
  | { is: "answered"; runId: string; orderId: string; status: string }
  | { is: "acknowledged"; acknowledgement: Acknowledgement }
  | { is: "head"; runId: string; head: string }
  | { is: "delivered"; deliveryId: number; finished: boolean };
