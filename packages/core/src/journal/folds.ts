import { evolve } from "../trajectory/evolve.ts";
import { evolveKey, type KeyState } from "../trajectory/key-state.ts";
import { EMPTY_RUN, isOpen, type RunState } from "../trajectory/run-state.ts";
import type { Fold } from "./draft.ts";

export const RUN_FOLD: Fold<RunState> = { initial: EMPTY_RUN, evolve, isOpen };
export const KEY_FOLD: Fold<KeyState> = { initial: undefined, evolve: evolveKey, isOpen: () => false };
