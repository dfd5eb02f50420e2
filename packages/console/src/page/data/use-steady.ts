import { useRef } from "preact/hooks";
import { useRedraw } from "./use-redraw.ts";

export interface SteadyRow<Row> {
  key: string;
  row: Row;
  /** It is no longer in the list, and only keeps its place. */
  isGone: boolean;
}

export interface Steady<Row> {
  rows: SteadyRow<Row>[];
  /** How many rows are held back. */
  added: number;
  isHeld: boolean;
  showLatest(): void;
}

/** A finger gives no warning, so on a touch screen a tap may always be on its way. */
function mayBePointing(): boolean {
  if (document.hidden) return false;
  return matchMedia("(any-pointer: coarse)").matches || document.querySelector("main:hover") !== null;
}

/**
 * Keeps each row in its place while someone may be about to press it: new rows wait, and rows that went leave a gap.
 * `isOwn` picks the rows that the person has just dealt with, whose going they expect.
 */
export function useSteady<Row>(
  latest: Row[],
  keyOf: (row: Row) => string,
  isOwn: (row: Row) => boolean = () => false,
): Steady<Row> {
  const redraw = useRedraw();
  const shown = useRef<SteadyRow<Row>[]>([]);
  const current = new Map(latest.map((row) => [keyOf(row), row]));
  const held = shown.current.map(({ key, row }) => ({ key, row: current.get(key) ?? row, isGone: !current.has(key) }));
  const holds = held.length > 0 && mayBePointing() && !held.some(({ row, isGone }) => isGone && isOwn(row));
  shown.current = holds ? held : [...current].map(([key, row]) => ({ key, row, isGone: false }));

  const kept = shown.current.filter(({ isGone }) => !isGone).length;
  return {
    rows: shown.current,
    added: current.size - kept,
    isHeld: kept < current.size || kept < shown.current.length,
    showLatest() {
      shown.current = [];
      redraw();
    },
  };
}
