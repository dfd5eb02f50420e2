// The public API of @onceward/ai-sdk. Written by `npm run api`.

import { InferToolInput } from 'ai';
import { InferToolOutput } from 'ai';
import { LanguageModel } from 'ai';
import { SingleToolApprovalFunction } from 'ai';
import { Tool } from '@onceward/core';
import { ToolContext } from '@onceward/core';
import { ToolDefinition } from '@onceward/core';
import { ToolSet } from 'ai';
import { Trajectory } from '@onceward/core';
import { wrapLanguageModel } from 'ai';

export function callContext(): ToolContext;

export function guard<Tools extends ToolSet>(trajectory: Trajectory, options: GuardOptions<LanguageModel, Tools, NoInfer<Settings<Tools>>>): Guarded<Tools>;

export interface Guarded<Tools extends ToolSet> {
    model: ReturnType<typeof wrapLanguageModel>;
    toolApproval: { [Name in keyof Tools]?: SingleToolApprovalFunction<unknown, unknown, unknown> };
    tools: Tools;
}

export interface GuardOptions<Model, Tools, Settings> extends ToolOptions<Tools, Settings> {
    facts?: Record<string, unknown>;
    model: Model;
    scope?: string;
    waitMs?: number;
}

export function recoveryTools<Tools extends ToolSet>(options: ToolOptions<Tools, NoInfer<Settings<Tools>>>): Tool[];

export type Settings<Tools extends ToolSet> = { [Name in keyof Tools]?: ToolSettings<InferToolInput<Tools[Name]>, InferToolOutput<Tools[Name]>> };

export interface ToolOptions<Tools, Settings> {
    settings?: Settings;
    tools: Tools;
    unguarded?: readonly string[];
}

export type ToolSettings<Args = unknown, Result = unknown> = Partial<Omit<ToolDefinition<Args, Result>, "name" | "input" | "execute">>;
