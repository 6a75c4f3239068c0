/**
 * Arguments as JSON. `JSON.stringify` would turn NaN and an invalid date into null, which the core
 * reads as "left out": a pin until a mistyped date would last for good.
 */

import { toBase64 } from "./base64.js";
import { PlanwardError } from "./error.js";
import type { ErrorCode } from "./generated/types.js";

export const OBJECT_NUMBER = Symbol("planward object");
const MAX_DEPTH = 32;

export function encode(value: unknown, key = "arguments", depth = 0): string {
  switch (typeof value) {
    case "string":
    case "boolean":
      return JSON.stringify(value);
    case "bigint":
      return `${value}`;
    case "number":
      return Number.isFinite(value) ? `${value}` : refuse(key, `${value} is not a finite number`);
    case "undefined":
      return "null";
    case "object":
      if (depth > MAX_DEPTH) refuse(key, "the value holds itself, or is nested too deeply");
      return value === null ? "null" : encodeObject(value, key, depth + 1);
    default:
      return refuse(key, `a ${typeof value} is not data`);
  }
}

function encodeObject(value: object, key: string, depth: number): string {
  if (OBJECT_NUMBER in value) return `{"object":${value[OBJECT_NUMBER]}}`;
  if (Array.isArray(value)) return `[${Array.from(value, (item) => encode(item, key, depth)).join()}]`;
  // Unlike `instanceof`, this knows values from other realms, such as a test runner's sandbox.
  const kind = Object.prototype.toString.call(value);
  switch (kind) {
    case "[object Object]":
      return encodeMembers(value as Record<string, unknown>, depth);
    case "[object Date]":
      return `"${(value as Date).toJSON() ?? refuse(key, "the date is invalid", "invalid_time")}"`;
    case "[object Uint8Array]":
      return `"${toBase64(value as Uint8Array)}"`;
    default:
      return refuse(key, `${kind} is not plain data`);
  }
}

function encodeMembers(object: Record<string, unknown>, depth: number): string {
  let members = "";
  for (const key of Object.keys(object)) {
    const value = object[key];
    if (value !== undefined)
      members += `${members && ","}${JSON.stringify(key)}:${encode(value, key, depth)}`;
  }
  return `{${members}}`;
}

function refuse(key: string, cause: string, code: ErrorCode = "invalid_input"): never {
  const hint = "Compare the value with the parameter's type.";
  throw new PlanwardError({ code, message: `\`${key}\`: ${cause}`, hint });
}
