export { type ExportOptions, exportRun } from "./audit/export-run.ts";
export { type HistoryEntry, readHistory } from "./audit/read-history.ts";
export type { Verification } from "./audit/verification.ts";
export { type VerifyOptions, verifyExport } from "./audit/verify-export.ts";
