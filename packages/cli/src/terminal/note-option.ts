import { MAX_NOTE_LENGTH } from "@onceward-dev/operator/text";
import { Option } from "commander";
import { remark } from "./print.ts";

/** A long note is cut and not refused, so that it cannot keep a script from stopping a call. */
export function noteOption(): Option {
  const limit = `${MAX_NOTE_LENGTH.toLocaleString("en")} characters`;
  return new Option("--reason <text>", `a note for the record, of up to ${limit}`).argParser((note) => {
    if (note.length > MAX_NOTE_LENGTH) remark(`The record keeps only the first ${limit} of this note.`);
    return note;
  });
}
