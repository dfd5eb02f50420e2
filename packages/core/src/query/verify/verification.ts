/** What `verifyExport` found. */
export type Verification =
  | {
      valid: true;
      tenant: string;
      runId: string;
      /** The hash of the last node. */
      head: string;
      nodes: number;
      /** With `expectHead`: how many nodes came after it, for which it does not vouch. */
      nodesAfterExpectedHead?: number;
      payloads: { verified: number; omitted: number };
      /** `unchecked` without an authenticator. `voided` ones failed it, and were thrown out before any start. */
      approvals: { verified: number; unchecked: number; voided: number };
      /** Its history is gone: the export shows only the head that it claims to have had. */
      pruned: boolean;
    }
  | {
      valid: false;
      /** The first bad line, counted from 1 with blank lines. For a missing end, the last line that is not blank. */
      line: number;
      reason: string;
    };

/** Ends a verification. */
export class BadLine extends Error {
  readonly line: number;

  constructor(line: number, reason: string) {
    super(reason);
    this.line = line;
  }
}
