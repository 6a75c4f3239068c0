/** What works everywhere, browsers included. */

export { PlanwardError } from "./error.js";
export * from "./generated/functions.js";
export type * from "./generated/types.js";
