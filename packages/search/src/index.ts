export type { FoundCall } from "./load-call.ts";
export type { Page } from "./page.ts";
export { CALL_STATUSES, type CallQuery, RUN_STATUSES, type RunQuery, type RunStatusFilter } from "./query.ts";
export { type CallResults, searchCalls } from "./search-calls.ts";
export { type FoundRun, type RunResults, searchRuns } from "./search-runs.ts";
export type { Coverage, UnreadableRun } from "./survey.ts";
export { eraseRuns, type IndexUpdate, type UpdateIndexOptions, updateIndex } from "./update-index.ts";
