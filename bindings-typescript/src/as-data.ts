/** Turns any value into JSON data, for a parameter that takes a tool's arguments or result as they are. */

import { toBase64 } from "./base64.js";

const MAX_DEPTH = 24;

export function asData(value: unknown, ancestors: readonly object[] = []): unknown {
  if (value === undefined || value === null) return null;
  if (typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) return value;
  if (typeof value !== "object") return String(value);
  if (ancestors.includes(value) || ancestors.length > MAX_DEPTH) return "…";
  const inner = (member: unknown) => asData(member, [...ancestors, value]);
  // Unlike `instanceof`, this knows values from other realms, such as a test runner's sandbox.
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (kind === "Error" || value instanceof Error) return { error: String(value) };
  if (ArrayBuffer.isView(value))
    return toBase64(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
  if (kind === "ArrayBuffer") return toBase64(new Uint8Array(value as ArrayBuffer));
  if (["Array", "Set", "Map"].includes(kind)) return Array.from(value as Iterable<unknown>, inner);
  if ("toJSON" in value && typeof value.toJSON === "function") return inner(value.toJSON());
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, inner(member)]));
}
