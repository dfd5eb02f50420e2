// redlock's `exports` map names no types. This declares the part in use, and no public type refers to it.
declare module "redlock" {
  export interface Voter {
    /** `keysAndArguments` is the keys, the lock's value and, unless it is a release, the duration. */
    evalsha(sha: string, keyCount: number, keysAndArguments: (string | number)[]): Promise<number>;
  }

  export class Lock {
    constructor(redlock: Redlock, keys: string[], value: string, attempts: [], expiration: number);
    extend(durationMs: number): Promise<Lock>;
    release(): Promise<unknown>;
  }

  export default class Redlock {
    constructor(
      voters: Voter[],
      settings: { retryCount: number },
      scripts: Record<"acquireScript" | "extendScript" | "releaseScript", () => string>,
    );
    acquire(keys: string[], durationMs: number): Promise<Lock>;
  }
}
