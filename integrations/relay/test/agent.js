// A scripted agent. It hands its prompt to the test, and does what the test answers.

import { text } from "node:stream/consumers";

const response = await fetch(process.argv[2], { method: "POST", body: await text(process.stdin) });
const order = await response.text();
if (order === "thrash") {
  const step = { tool: "shell", input: "npm test", output: "TypeError: user is undefined", failed: true };
  setInterval(() => console.log(JSON.stringify(step)), 20);
} else if (order === "fail") {
  console.error("error: the tests do not pass");
  process.exitCode = 1;
}
