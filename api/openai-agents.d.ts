// The public API of @onceward/openai-agents. Written by `npm run api`.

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
import { UnknownContext } from '@openai/agents';

type AnyTool = Tool<any>;

export function callContext(): ToolContext;

export function guard<Tools extends AnyTool[]>(trajectory: Trajectory, options: GuardOptions<Model | string, Tools, NoInfer<Settings<Tools>>>): Guarded<Tools>;

export interface Guarded<Tools extends AnyTool[]> {
    model: Model;
    tools: Tools;
}

export interface GuardOptions<Model, Tools, Settings> extends ToolOptions<Tools, Settings> {
    facts?: Record<string, unknown>;
    model: Model;
    scope?: string;
    waitMs?: number;
}

export function recoveryTools<Tools extends AnyTool[]>(options: ToolOptions<Tools, NoInfer<Settings<Tools>>>): Tool_2[];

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
    unguarded?: readonly string[];
}

export type ToolSettings<Args = unknown, Result = unknown> = Partial<Omit<ToolDefinition<Args, Result>, "name" | "input" | "execute">>;
