// The adapter imports nothing from the SDK, so only this shows that their types fit.

import { generateText, jsonSchema, streamText, ToolLoopAgent, tool } from "ai";
import { guardSteps } from "planward";

const tools = { echo: tool({ inputSchema: jsonSchema<{ text: string }>({}), execute: ({ text }) => text }) };

export const uses = [
  () => generateText({ model: "any", tools, prompt: "Go", prepareStep: guardSteps() }),
  () => streamText({ model: "any", tools, prompt: "Go", prepareStep: guardSteps() }),
  () => new ToolLoopAgent({ model: "any", tools, prepareStep: guardSteps() }),
];
