// The public API of @onceward/langchain. Written by `npm run api`.

import { AgentMiddleware } from 'langchain';
import { ApprovalRequest } from '@onceward/core';
import { CallDetails } from '@onceward/core';
import { CallOptions } from '@onceward/core';
import { ClientTool } from '@langchain/core/tools';
import { CreateAgentParams } from 'langchain';
import { OutcomeError } from '@onceward/core';
import { ServerTool } from '@langchain/core/tools';
import { StoredMessage } from '@langchain/core/messages';
import { Tool } from '@onceward/core';
import { ToolContext } from '@onceward/core';
import { ToolDefinition } from '@onceward/core';
import { Trajectory } from '@onceward/core';

class AgentGuard<Reply> {
    constructor(trajectory: Trajectory, replyFormat: string, natives: NativeTool[], options: GuardOptions<unknown, unknown, unknown>);
    readonly calls: ToolCalls;
    isMarked(part: unknown): boolean;
    mark<Part extends object | undefined>(part: Part): Part;
    step(conversation: Conversation, strangers: string[]): Promise<Step<Reply>>;
    readonly steps: StepLog<Reply>;
    readonly tools: ReadonlyMap<string, Tool>;
}

type Answer = {
    is: "result";
    result: unknown;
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
    answer(id: string): void;
    call(id: string): void;
    readonly callIds: Set<string>;
    justAnswered: string[];
    key(scope: string | undefined): string;
    say(role: string, content: unknown): void;
}

type Execute = (args: unknown, context: ToolContext) => unknown;

export function guard<Model extends CreateAgentParams["model"], const Tools extends AnyTool[]>(trajectory: Trajectory, options: GuardOptions<Model, Tools, NoInfer<Settings<Tools>>>): Guarded<Model, Tools>;

export interface Guarded<Model, Tools> {
    middleware: [ReturnType<typeof replayMiddleware>];
    model: Model;
    tools: Tools;
}

export interface GuardOptions<Model, Tools, Settings> extends ToolOptions<Tools, Settings> {
    facts?: Record<string, unknown>;
    model: Model;
    scope?: string;
    waitMs?: number;
}

interface NativeCall {
    id: string;
    parsed: unknown;
    received: unknown;
    signal?: AbortSignal | undefined;
    tool: Tool;
}

type NativeTool = {
    name: string;
} & ({
    execute: Execute;
    timeoutMs?: number;
} | {
    obstacle: string;
});

export function recoveryTools<const Tools extends AnyTool[]>(options: ToolOptions<Tools, NoInfer<Settings<Tools>>>): Tool[];

function replayMiddleware(agent: AgentGuard<Reply>, guarded: ReadonlySet<unknown>): AgentMiddleware<undefined, undefined, unknown, []>;

type Reply = {
    message: StoredMessage;
} | {
    structuredResponse: unknown;
    messages: StoredMessage[];
};

export type Settings<Tools extends readonly AnyTool[]> = { [Each in Tools[number] as Each extends {
        name: infer Name extends string;
    } ? Name : never]?: Each extends {
        func(args: infer Args, ...rest: never[]): unknown;
    } ? ToolSettings<Args> : ToolSettings };

interface Step<Reply> {
    idFor(providerId: string): Promise<string>;
    record(reply: Reply): Promise<{
        rival?: Reply;
    }>;
    recorded: Reply | undefined;
}

class StepLog<Reply> {
    constructor(trajectory: Trajectory, format: string, tools: string[], scope: string | undefined);
    open(conversation: Conversation): Promise<Step<Reply>>;
    replyBehind(id: string): Promise<Reply | undefined>;
}

class ToolCalls {
    constructor(trajectory: Trajectory, input: Pick<CallOptions, "facts" | "waitMs">);
    approvalFor(call: NativeCall): Promise<ApprovalRequest | undefined>;
    correctionOn(id: string): string | undefined;
    find(id: string): Promise<CallDetails | undefined>;
    noteOn(id: string): string | undefined;
    review(ids: string[]): Promise<void>;
    run(call: NativeCall, execute: Execute): Promise<Answer>;
    settled(): Promise<void>;
}

export interface ToolOptions<Tools, Settings> {
    settings?: Settings;
    tools: Tools;
    unguarded?: readonly string[];
}

export type ToolSettings<Args = unknown, Result = unknown> = Partial<Omit<ToolDefinition<Args, Result>, "name" | "input" | "execute">>;
