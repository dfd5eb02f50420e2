/** The bounds of a runtime. Each is a positive integer. */
export interface Limits {
  /** A call's arguments as JSON, and likewise its facts. Default 4 MiB. */
  argumentBytes: number;
  /** Default 100 levels. */
  argumentDepth: number;
  /** A larger result reaches its caller but is not stored. Default 16 MiB. */
  resultBytes: number;
  /** Run ids, call ids, step keys, tenants, principals and actors. Default 256 bytes. */
  idBytes: number;
  /** The calls in one run, and likewise its recorded steps. Default 100,000. */
  callsPerRun: number;
  /** The deadline of each call to the journal, policy or the authenticator. Default 5 s. */
  portTimeoutMs: number;
  /** How many folded runs are kept in memory. Default 1,000. */
  cachedRuns: number;
  /** How much journal the runs in memory may stand for. Default 32 MiB. */
  cachedBytes: number;
}

const MiB = 1024 * 1024;

export const DEFAULT_LIMITS: Limits = {
  argumentBytes: 4 * MiB,
  argumentDepth: 100,
  resultBytes: 16 * MiB,
  idBytes: 256,
  callsPerRun: 100_000,
  portTimeoutMs: 5_000,
  cachedRuns: 1_000,
  cachedBytes: 32 * MiB,
};
