// The public API of @onceward/testkit. Written by `npm run api`.

import { IdempotencyProof } from '@onceward/core';
import { Journal } from '@onceward/core/adapter';
import { LeaseStore } from '@onceward/core/adapter';
import { Store } from '@onceward/core';
import { Tool } from '@onceward/core';

type BeforeRequest = () => Promise<void>;

export function describeStore(name: string, makeStore: () => Store | Promise<Store>, options?: StoreSuiteOptions): void;

export type Fault ={
    kind: "outage";
} | {
    kind: "lost-reply";
} | {
    kind: "delay";
    ms: number;
} | {
    kind: "late-landing";
    ms: number;
};

export type FaultScript = (call: JournalCall) => Fault | undefined;

export interface FaultyJournal extends Journal {
    settled(): Promise<void>;
}

export function faultyJournal(journal: Journal, script: FaultScript): FaultyJournal;

export type JournalCall = {
    index: number;
} & ({
    method: "append";
    stream: string;
    position: number;
    record: string;
} | {
    method: "read" | "prune";
    stream: string;
} | {
    method: "list";
});

export interface ProofOptions<Input> {
    args: Input;
    countEffects(): number | Promise<number>;
    keyWindowMs: number;
}

export function proveIdempotent<Args, Result, Input>(definition: Tool<Args, Result, Input>, options: ProofOptions<NoInfer<Input>>): Promise<IdempotencyProof>;

export interface RandomFaultOptions {
    delay?: number;
    lateLanding?: number;
    lostReply?: number;
    maxDelayMs?: number;
    outage?: number;
    seed: number | string;
}

export function randomFaults(options: RandomFaultOptions): FaultScript;

export interface StoreSuiteOptions {
    checksAfter?: boolean;
    leases?(): LeaseStore | Promise<LeaseStore>;
    secondInstance?(beforeRequest: BeforeRequest): Store | Promise<Store>;
}
