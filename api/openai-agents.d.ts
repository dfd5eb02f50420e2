// The public API of @onceward/openai-agents. Written by `npm run api`.

import { FunctionTool } from '@openai/agents';
import { MCPServer } from '@openai/agents';
import { Model } from '@openai/agents';
import { Tool } from '@openai/agents';
import { Tool as Tool_2 } from '@onceward/core';
import { tool as tool_2 } from '@openai/agents';
import { ToolContext } from '@onceward/core';
import { ToolDefinition } from '@onceward/core';
import { ToolInputParameters } from '@openai/agents';
import { ToolOptions as ToolOptions_2 } from '@openai/agents';
import { ToolOutputSchema } from '@openai/agents';
import { Trajectory } from '@onceward/core';
import { UndoArgs } from '@onceward/core';
import { UnknownContext } from '@openai/agents';

type AnyTool = Tool<any>;

export function callContext(): ToolContext;

export function currentRun(): RunChoice;

export function guard<Tools extends AnyTool[]>(run: RunChoice | (() => RunChoice), options: GuardOptions<Model | string, Tools, NoInfer<Settings<Tools>>>): Guarded<Tools>;

export interface Guarded<Tools extends AnyTool[]> {
    model: Model;
    tools: Tools;
}

interface GuardOptions$1<Model, Tools, Settings> extends ToolOptions<Tools, Settings>, RunOptions {
    agent?: string;
    model: Model;
    waitMs?: number;
}

export interface GuardOptions<Model, Tools, Settings> extends GuardOptions$1<Model, Tools, Settings> {
    recordContext?: boolean;
}

export function mcpTools(server: MCPServer, input?: {
    convertSchemasToStrict?: boolean | undefined;
}): Promise<FunctionTool[]>;

export function recoveryTools<Tools extends AnyTool[]>(options: ToolOptions<Tools, NoInfer<Settings<Tools>>>): Tool_2[];

export type Replay = {
    type: "reply";
    runId: string;
} | {
    type: "result";
    runId: string;
    toolCallId: string;
    tool: string;
};

export type RunChoice = Trajectory | ({
    trajectory: Trajectory;
} & RunOptions);

export interface RunOptions {
    facts?: Record<string, unknown>;
    onReplay?(replay: Replay): void;
    regenerate?: string;
    scope?: string;
}

export type Settings<Tools extends AnyTool[]> = { [Each in Tools[number] as Each extends {
        type: "function";
    } ? Each["name"] : never]?: Each extends {
        needsApproval(context: never, args: infer Args): unknown;
    } ? ToolSettings<Args> : never };

export function tool<Parameters extends ToolInputParameters = undefined, Context = UnknownContext, Result = string, OutputSchema extends ToolOutputSchema | undefined = undefined, const Name extends string = string>(options: ToolOptions_2<Parameters, Context, OutputSchema> & {
    name?: Name;
}): ReturnType<typeof tool_2<Parameters, Context, Result, OutputSchema>> & {
    name: Name;
};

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

export function withRun<Result>(run: RunChoice, work: () => Result): Result;
