import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { generateText, jsonSchema, simulateReadableStream, stepCountIs, streamText } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { AgentStuck, guardSteps } from "planward";

const NUDGE = "You seem to be going round in circles";
const REASON = /planward stopped this agent, which seems stuck: .* failed 3 times in a row/;
const LOOPING = Array(20).fill(["runTests", { suite: "broken" }]);
const HEALTHY = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((number) => [
  ["writeFile", { path: `${number}.js`, content: "" }],
  ["runTests", { suite: "all" }],
]);

const tool = (execute) => ({ inputSchema: jsonSchema({ type: "object" }), execute });
const tools = {
  writeFile: tool(async () => ({ ok: true })),
  runTests: tool(async ({ suite }) => {
    if (suite === "broken") throw new Error("no module named 'cart'");
    return "All tests passed";
  }),
};

function scripted(calls) {
  const requests = [];
  const answer = ({ prompt }) => {
    const [toolName, input] = calls[requests.push(JSON.stringify(prompt)) - 1] ?? [];
    const call = {
      type: "tool-call",
      toolCallId: `c${requests.length}`,
      toolName,
      input: JSON.stringify(input),
    };
    return {
      content: [toolName ? call : { type: "text", text: "Done" }],
      finishReason: { unified: toolName ? "tool-calls" : "stop" },
      usage: { inputTokens: {}, outputTokens: {} },
      warnings: [],
    };
  };
  const doStream = async (options) => {
    const { content, ...end } = answer(options);
    return { stream: simulateReadableStream({ chunks: [...content, { type: "finish", ...end }] }) };
  };
  const model = new MockLanguageModelV3({ doGenerate: async (options) => answer(options), doStream });
  return { model, requests, firstNudged: () => requests.findIndex((request) => request.includes(NUDGE)) };
}

/** Runs the example of docs/guard.md, as a module whose other names are given. */
async function example(model) {
  const page = readFileSync(new URL("../../docs/guard.md", import.meta.url), "utf8");
  const source = page.split("```js\n")[1].split("```")[0];
  Object.assign(globalThis, { generateText, stepCountIs, model, tools, prompt: "Fix the tests" });
  const module = source.replace('"planward"', JSON.stringify(import.meta.resolve("planward")));
  const unique = `${module}export { result }; // ${crypto.randomUUID()}`;
  return (await import(`data:text/javascript,${encodeURIComponent(unique)}`)).result;
}

test("a looping agent is nudged and then stopped", async () => {
  const { model, requests, firstNudged } = scripted(LOOPING);
  await assert.rejects(example(model), (error) => error instanceof AgentStuck && REASON.test(error.message));
  assert.deepEqual([firstNudged(), requests.length], [3, 6]);
});

test("a healthy agent is left alone", async () => {
  const { model, firstNudged } = scripted(HEALTHY);
  assert.deepEqual([(await example(model)).text, firstNudged()], ["Done", -1]);
});

test("a streamed run gets the reason as its error", async () => {
  const { model, requests, firstNudged } = scripted(LOOPING);
  const errors = [];
  const options = { model, tools, prompt: "Go", stopWhen: stepCountIs(50), prepareStep: guardSteps() };
  await streamText({ ...options, onError: ({ error }) => errors.push(error) }).consumeStream();
  assert.match(String(errors[0]), REASON);
  assert.deepEqual([firstNudged(), requests.length], [3, 6]);
});

test("runs that share the function are judged apart", async () => {
  const prepareStep = guardSteps();
  const runs = [0, 1, 2, 3].map(() => scripted(LOOPING.slice(0, 2)));
  const options = { tools, prompt: "Go", stopWhen: stepCountIs(50), prepareStep };
  await Promise.all(runs.map(({ model }) => generateText({ ...options, model })));
  assert.ok(runs.every((run) => run.requests.length === 3 && run.firstNudged() === -1));
});
