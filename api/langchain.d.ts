// The public API of @onceward/langchain. Written by `npm run api`.

import { AgentMiddleware } from 'langchain';
import { ApprovalRequest } from '@onceward/core';
import { CallDetails } from '@onceward/core';
import { ClientTool } from '@langchain/core/tools';
import { CreateAgentParams } from 'langchain';
import { LangGraphRunnableConfig } from '@langchain/langgraph';
import { OutcomeError } from '@onceward/core';
import { ServerTool } from '@langchain/core/tools';
import { StoredMessage } from '@langchain/core/messages';
import { Tool } from '@onceward/core';
import { ToolContext } from '@onceward/core';
import { ToolDefinition } from '@onceward/core';
import { Trajectory } from '@onceward/core';
import { UndoArgs } from '@onceward/core';

type Answer = {
    is: "result";
    result: unknown;
    replayed: boolean;
} | {
    is: "error";
    error: OutcomeError;
} | {
    is: "halt";
    error: unknown;
};

type AnyTool = ClientTool | ServerTool;

export function callContext(): ToolContext;

class Conversation {
    answer(id: string, input?: {
        isError?: boolean | undefined;
    }): void;
    call(id: string): void;
    readonly callIds: Set<string>;
    identify(name: string, value: unknown): void;
    identities(): Record<string, string>;
    justAnswered: string[];
    key(scope: string | undefined): string;
    say(role: string, content: unknown): void;
    readonly seen: Set<string>;
}

type Execute = (args: unknown, context: ToolContext) => unknown;

export function guard<Model extends CreateAgentParams["model"], const Tools extends AnyTool[]>(run: RunChoice | RunChooser, options: GuardOptions<Model, Tools, NoInfer<Settings<Tools>>>): Guarded<Model, Tools>;

export interface Guarded<Model, Tools> {
    middleware: [ReturnType<typeof replayMiddleware>];
    model: Model;
    tools: Tools;
}

interface GuardedRun<Reply> {
    readonly calls: ToolCalls;
    readonly scope: string | undefined;
    step(conversation: Conversation, strangers: string[], options?: StepOptions<Reply>): Promise<Step<Reply>>;
    readonly steps: StepLog<Reply>;
    readonly trajectory: Trajectory;
}

export interface GuardOptions<Model, Tools, Settings> extends ToolOptions<Tools, Settings>, RunOptions {
    agent?: string;
    model: Model;
    waitMs?: number;
}

interface NativeCall {
    id: string;
    parsed: unknown;
    received: unknown;
    recheck?(editedArgs: unknown): boolean | Promise<boolean>;
    repaired?: boolean;
    retriesRead?: boolean;
    signal?: AbortSignal | undefined;
    tool: Tool;
}

export function recoveryTools<const Tools extends AnyTool[]>(options: ToolOptions<Tools, NoInfer<Settings<Tools>>>): Tool[];

export type Replay = {
    type: "reply";
    runId: string;
} | {
    type: "result";
    runId: string;
    toolCallId: string;
    tool: string;
};

function replayMiddleware(runOf: RunOf, guarded: ReadonlySet<unknown>): AgentMiddleware<undefined, undefined, unknown, []>;

type Reply = ({
    message: StoredMessage;
    refusals?: StoredMessage[];
} | {
    structuredResponse: unknown;
    messages: StoredMessage[];
} | {
    output: unknown;
    raw?: StoredMessage | undefined;
}) & {
    draw?: string;
};

interface ReplyFormat<Reply> {
    callsOf(reply: Reply): {
        id: string;
        name: string;
    }[];
    name: string;
}

type Run = GuardedRun<Reply>;

export type RunChoice = Trajectory | ({
    trajectory: Trajectory;
} & RunOptions);

export type RunChooser = (config: LangGraphRunnableConfig<any>) => RunChoice;

interface Runnable {
    checked?: boolean;
    execute: Execute;
    hints?: {
        readOnlyHint?: unknown;
        idempotentHint?: unknown;
    } | undefined;
    isError?: ((result: unknown) => boolean) | undefined;
    parse?(args: unknown): unknown;
    timeoutMs?: number | undefined;
}

type RunOf = (config: LangGraphRunnableConfig) => Run;

export interface RunOptions {
    facts?: Record<string, unknown>;
    onReplay?(replay: Replay): void;
    regenerate?: string;
    scope?: string;
}

export type Settings<Tools extends readonly AnyTool[]> = { [Each in Tools[number] as Each extends {
        name: infer Name extends string;
    } ? Name : never]?: Each extends {
        func(args: infer Args, ...rest: never[]): unknown;
    } ? ToolSettings<Args> : ToolSettings };

interface Step<Reply> {
    idFor(providerId: string): Promise<string>;
    providerId(id: string): string;
    record(reply: Reply | (() => Promise<Reply>)): Promise<{
        reply: Reply;
        rival?: Reply;
    }>;
    recorded: Reply | undefined;
}

class StepLog<Reply> {
    constructor(trajectory: Trajectory, owner: StepOwner<Reply>, options: RunOptions & {
        origin?: unknown;
    });
    hasHandled(id: string): boolean;
    open(conversation: Conversation, options?: StepOptions<Reply>): Promise<Step<Reply>>;
    originOf(id: string): Promise<unknown>;
    replyBehind(id: string): Promise<Reply | undefined>;
    seenBefore(id: string): Promise<string[]>;
}

interface StepOptions<Reply> {
    accepts?(reply: Reply): boolean;
    isUsable?(reply: Reply): boolean | Promise<boolean>;
    offered?: string[];
    place?: number | undefined;
}

interface StepOwner<Reply> {
    format: ReplyFormat<Reply>;
    repeatsWhenSeen(tool: string): boolean;
    toolNames: string[];
}

interface Surroundings extends RunOptions {
    steps: Pick<StepLog<unknown>, "hasHandled" | "seenBefore">;
    traitsOf(tool: string): ToolTraits;
    waitMs?: number | undefined;
}

class ToolCalls {
    constructor(trajectory: Trajectory, surroundings: Surroundings);
    accountFor(id: string, note?: string): void;
    approvalFor(call: NativeCall): Promise<ApprovalRequest | undefined>;
    close(id: string): Promise<void>;
    correctionOn(id: string): string | undefined;
    enclose<Result>(id: string, work: () => Result): Promise<Awaited<Result>>;
    find(id: string): Promise<CallDetails | undefined>;
    hasAnswered(id: string): boolean;
    noteOn(id: string): string | undefined;
    refuseUndone(ids: string[]): Promise<void>;
    review(ids: string[]): Promise<void>;
    run(call: NativeCall, execute: Execute): Promise<Answer>;
    settled(): Promise<void>;
}

export interface ToolOptions<Tools, Settings> {
    settings?: Settings;
    tools: Tools;
    trustHints?: boolean;
    unguarded?: readonly string[];
}

interface ToolSettings$1<Args = unknown, Result = unknown> extends Partial<Omit<ToolDefinition<Args, Result, Args, UndoArgs<Args, Result>>, "name" | "input" | "execute" | "callerChecks">> {
    repeatWhenSeen?: boolean;
    stoppable?: boolean;
}

export interface ToolSettings<Args = unknown, Result = unknown> extends ToolSettings$1<Args, Result> {
    interruptsFirst?: boolean;
}

interface ToolTraits extends Pick<Runnable, "isError">, Pick<ToolSettings$1, "stoppable" | "repeatWhenSeen"> {}
