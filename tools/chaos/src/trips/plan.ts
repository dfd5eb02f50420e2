import type { StoreAddress } from "../protocol.ts";

export const ITEMS = ["flight", "hotel"] as const;
export const BUDGET = "trips";

/** A trip worker's one argument, as JSON. Each booking spends 1. */
export interface TripSettings {
  store: StoreAddress;
  paymentsUrl: string;
  trips: number[];
  limit: number;
}

/** Three trips in four are called off once they are booked. */
export const isCalledOff = (trip: number) => trip % 4 !== 0;

export const bookingId = (trip: number | string, item: string) => `${trip}/${item}`;
export const refundId = (booking: string) => `${booking}/refund`;
