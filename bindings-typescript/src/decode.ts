/** Turns times and bytes into their own types. The schemas say where they are, so text is never guessed at. */

import { fromBase64 } from "./base64.js";
import { SHAPES } from "./generated/shapes.js";

/** A string is `time`, `bytes`, or a type's name. */
export type Shape =
  | string
  | { each: Shape }
  | { fields: Record<string, Shape> }
  | { tag: string; variants: Record<string, Shape> };

/** Converts freshly parsed JSON in place. */
export function decode(value: unknown, shape: Shape | undefined): unknown {
  if (value === null || shape === undefined) return value;
  if (shape === "time") return new Date(value as string);
  if (shape === "bytes") return fromBase64(value as string);
  if (typeof shape === "string") return decode(value, SHAPES[shape]);

  const object = value as Record<string, unknown>;
  if ("tag" in shape) return decode(object, shape.variants[object[shape.tag] as string]);
  if ("each" in shape) {
    if (Array.isArray(value)) return value.map((item) => decode(item, shape.each));
    return Object.fromEntries(Object.entries(object).map(([key, item]) => [key, decode(item, shape.each)]));
  }
  for (const key in shape.fields) {
    if (object[key] !== undefined) object[key] = decode(object[key], shape.fields[key]);
  }
  return object;
}
