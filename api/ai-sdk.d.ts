// The public API of @onceward/ai-sdk. Written by `npm run api`.

import { CallStatus } from '@onceward/core';
import { InferToolInput } from 'ai';
import { InferToolOutput } from 'ai';
import { LanguageModel } from 'ai';
import { ModelMessage } from 'ai';
import { SignApprovalOptions } from '@onceward/core';
import { SingleToolApprovalFunction } from 'ai';
import { TextStreamPart } from 'ai';
import { Tool } from '@onceward/core';
import { ToolApprovalConfiguration } from 'ai';
import { ToolContext } from '@onceward/core';
import { ToolDefinition } from '@onceward/core';
import { ToolSet } from 'ai';
import { Trajectory } from '@onceward/core';
import { UIMessage } from 'ai';
import { UIMessageChunk } from 'ai';
import { UIMessageStreamOptions } from 'ai';
import { UndoArgs } from '@onceward/core';
import { wrapLanguageModel } from 'ai';

export function callContext(): ToolContext;

export interface CallUpdate {
    at: number;
    input: unknown;
    output?: unknown;
    status: CallStatus | "undone";
    text?: string;
    tool: string;
    toolCallId: string;
}

export interface ChatCall<Tools extends ToolSet> extends Guarded<Tools> {
    messages: ModelMessage[];
    onError(): void;
}

export interface ChatOptions<Tools extends ToolSet> extends Omit<Options<Tools>, "scope" | "regenerate"> {
    onError?(error: unknown): string | void;
    request: {
        messages: UIMessage[];
        trigger?: string | undefined;
        messageId?: string | undefined;
    };
    signer?: Signer;
    ui?: UIOptions;
}

export function guard<Tools extends ToolSet>(run: RunChoice, options: Options<Tools>): Guarded<Tools>;

export function guard<Tools extends ToolSet, CallOptions>(chooseRun: RunChooser<CallOptions>, options: Options<Tools>): GuardedPerCall<Tools, CallOptions>;

export interface Guarded<Tools extends ToolSet> {
    model: ReturnType<typeof wrapLanguageModel>;
    toolApproval: { [Name in keyof Tools]?: SingleToolApprovalFunction<unknown, unknown, unknown> };
    tools: Tools;
}

export interface GuardedPerCall<Tools extends ToolSet, CallOptions> extends Omit<Guarded<Tools>, "toolApproval"> {
    prepareCall<Call extends {
        options?: CallOptions;
    }>(call: Call): Promise<Call & Guarded<Tools>>;
}

export function guardModel(guarded: LanguageModel, model: LanguageModel): Guarded<ToolSet>["model"];

export interface GuardOptions<Model, Tools, Settings> extends ToolOptions<Tools, Settings>, RunOptions {
    agent?: string;
    model: Model;
    waitMs?: number;
}

interface Options<Tools extends ToolSet> extends GuardOptions<LanguageModel, Tools, NoInfer<Settings<Tools>>> {
    toolApproval?: NoInfer<Exclude<ToolApprovalConfiguration<Tools, unknown>, (...args: never) => unknown>>;
}

export function recoveryTools<Tools extends ToolSet>(options: ToolOptions<Tools, NoInfer<Settings<Tools>>> & Pick<Options<Tools>, "toolApproval">): Tool[];

export type Replay = {
    type: "reply";
    runId: string;
} | {
    type: "result";
    runId: string;
    toolCallId: string;
    tool: string;
};

type Reply<Tools extends ToolSet> = {
    stream: ReadableStream<TextStreamPart<Tools>>;
};

type Respond<Tools extends ToolSet> = (call: ChatCall<Tools>) => Reply<Tools> | PromiseLike<Reply<Tools>>;

export type RunChoice = Trajectory | ({
    trajectory: Trajectory;
} & RunOptions);

type RunChooser<CallOptions> = (options: CallOptions) => RunChoice | Promise<RunChoice>;

export interface RunOptions {
    facts?: Record<string, unknown>;
    onReplay?(replay: Replay): void;
    regenerate?: string;
    scope?: string;
}

export type Settings<Tools extends ToolSet> = { [Name in keyof Tools]?: ToolSettings<InferToolInput<Tools[Name]>, InferToolOutput<Tools[Name]>> };

type Signer = Omit<SignApprovalOptions, "decision" | "actor" | "reason" | "args">;

export function streamChat<Tools extends ToolSet>(trajectory: Trajectory, options: ChatOptions<Tools>, respond: Respond<NoInfer<Tools>>): ReadableStream<UIMessageChunk>;

export interface ToolOptions<Tools, Settings> {
    settings?: Settings;
    tools: Tools;
    trustHints?: boolean;
    unguarded?: readonly string[];
}

export interface ToolSettings<Args = unknown, Result = unknown> extends Partial<Omit<ToolDefinition<Args, Result, Args, UndoArgs<Args, Result>>, "name" | "input" | "execute" | "callerChecks">> {
    repeatWhenSeen?: boolean;
    stoppable?: boolean;
}

type UIOptions = Pick<UIMessageStreamOptions<UIMessage>, "sendReasoning" | "sendSources" | "messageMetadata">;
