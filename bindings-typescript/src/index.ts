/** What works everywhere, browsers included. */

export { AgentStuck, guardSteps } from "./ai-sdk.js";
export { PlanwardError } from "./error.js";
export * from "./generated/functions.js";
export type * from "./generated/types.js";
