import { openai } from "@ai-sdk/openai";
import { scriptedModel } from "./scripted-model.ts";

export const model = process.env.OPENAI_API_KEY ? openai(process.env.MODEL ?? "gpt-5") : scriptedModel;
