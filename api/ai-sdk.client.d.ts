// The public API of @onceward/ai-sdk/client. Written by `npm run api`.

import { CallStatus } from '@onceward/core';
import { DynamicToolUIPart } from 'ai';
import { ToolUIPart } from 'ai';
import { UIMessage } from 'ai';

export function callStatus(part: ToolPart): CallUpdate["status"] | undefined;

export interface CallUpdate {
    at: number;
    input: unknown;
    output?: unknown;
    status: CallStatus | "undone";
    text?: string;
    tool: string;
    toolCallId: string;
}

export type ToolPart = ToolUIPart | DynamicToolUIPart;

export function withOutcomes<Message extends UIMessage>(messages: Message[]): Message[];
