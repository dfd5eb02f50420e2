import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { SessionView } from "../../server/views.ts";
import type { CallAddress, Place } from "../data/navigation.ts";

/** How an answer for a call ended. */
export interface Report {
  call: CallAddress;
  message: string;
  isRefusal: boolean;
}

/** What a view or a dialog may use of the page around it. */
export interface Shell {
  session: SessionView;
  visit: Place["visit"];
  /** The call that this person last answered for. */
  answered: CallAddress | undefined;
  setTitle(title: string): void;
  report(report: Report): void;
}

export const ShellContext = createContext<Shell | undefined>(undefined);

export const useShell = () => useContext(ShellContext) as Shell;
