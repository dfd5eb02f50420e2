export { describeStore } from "./conformance/describe-store.ts";
export type { StoreSuiteOptions } from "./conformance/subject.ts";
export type { Fault, FaultScript, JournalCall } from "./faults/fault.ts";
export { type FaultyJournal, faultyJournal } from "./faults/faulty-journal.ts";
export { type RandomFaultOptions, randomFaults } from "./faults/random-faults.ts";
export { type ProofOptions, proveIdempotent } from "./proof/prove-idempotent.ts";
