/**
 * Arguments as the values that JSON has. `JSON.stringify` would turn NaN and an invalid date into null, which the core
 * reads as "left out": a pin until a mistyped date would last for good.
 */

import { toBase64 } from "./base64.js";
import { PlanwardError } from "./error.js";
import type { ErrorCode } from "./generated/types.js";

export const OBJECT_NUMBER = Symbol("planward object");
const MAX_DEPTH = 32;

export function plain(value: unknown, key: string, depth = 0): unknown {
  switch (typeof value) {
    case "string":
    case "boolean":
      return value;
    case "bigint":
      return plain(Number(value), key);
    case "number":
      return Number.isFinite(value) ? value : refuse(key, `${value} is not a finite number`);
    case "undefined":
      return null;
    case "object":
      if (depth > MAX_DEPTH) refuse(key, "the value holds itself, or is nested too deeply");
      return value && plainObject(value, key, depth + 1);
    default:
      return refuse(key, `a ${typeof value} is not data`);
  }
}

function plainObject(value: object, key: string, depth: number): unknown {
  if (OBJECT_NUMBER in value) return { object: value[OBJECT_NUMBER] };
  if (Array.isArray(value)) return Array.from(value, (item) => plain(item, key, depth));
  // Unlike `instanceof`, this knows values from other realms, such as a test runner's sandbox.
  const kind = Object.prototype.toString.call(value);
  switch (kind) {
    case "[object Object]":
      return plainMembers(value as Record<string, unknown>, depth);
    case "[object Date]":
      return (value as Date).toJSON() ?? refuse(key, "the date is invalid", "invalid_time");
    case "[object Uint8Array]":
      return toBase64(value as Uint8Array);
    default:
      return refuse(key, `${kind} is not plain data`);
  }
}

function plainMembers(object: Record<string, unknown>, depth: number): object {
  // Assigning to a copy is safe for a key called `__proto__`, which it already has.
  const members = { ...object };
  for (const key of Object.keys(members)) {
    if (members[key] === undefined) delete members[key];
    else members[key] = plain(members[key], key, depth);
  }
  return members;
}

function refuse(key: string, cause: string, code: ErrorCode = "invalid_input"): never {
  const hint = "Compare the value with the parameter's type.";
  throw new PlanwardError({ code, message: `\`${key}\`: ${cause}`, hint });
}
