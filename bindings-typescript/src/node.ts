/** What works in Node.js. */

export * from "./driver/repository.js";
export * from "./index.js";
