export { type ExportOptions, exportRun, type HistoryEntry, readHistory } from "./query/history.ts";
export type { Verification } from "./query/verify/verification.ts";
export { type VerifyOptions, verifyExport } from "./query/verify/verify-export.ts";
