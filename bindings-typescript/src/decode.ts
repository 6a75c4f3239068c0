/** Turns times and bytes into their own types. The schemas say where they are, so text is never guessed at. */

import { fromBase64 } from "./base64.js";
import { SHAPES } from "./generated/shapes.js";

/** A string is `time`, `bytes`, or a type's name. */
export type Shape =
  | string
  | { each: Shape }
  | { fields: Record<string, Shape> }
  | { tag: string; variants: Record<string, Shape> };

type Decoder = (value: unknown) => unknown;
type Members = Record<string, unknown>;

const decoders = new Map<string, Decoder>([
  ["time", (value) => new Date(value as string)],
  ["bytes", (value) => fromBase64(value as string)],
]);

/** Converts freshly parsed JSON in place. */
export function decode(value: unknown, shape: Shape): unknown {
  return value === null ? value : decoderOf(shape)(value);
}

function decoderOf(shape: Shape): Decoder {
  if (typeof shape === "string") return decoders.get(shape) ?? named(shape);
  if ("tag" in shape) {
    const variants = new Map(Object.entries(shape.variants).map(([name, its]) => [name, decoderOf(its)]));
    return (value) => variants.get((value as Members)[shape.tag] as string)?.(value) ?? value;
  }
  if ("each" in shape) {
    const convert = decoderOf(shape.each);
    const each = (item: unknown) => (item === null ? item : convert(item));
    return (value) =>
      Array.isArray(value)
        ? value.map(each)
        : Object.fromEntries(Object.entries(value as Members).map(([key, item]) => [key, each(item)]));
  }
  const fields = Object.entries(shape.fields).map(([key, its]) => ({ key, convert: decoderOf(its) }));
  return (value) => {
    const object = value as Members;
    for (const { key, convert } of fields) {
      const member = object[key];
      if (member !== undefined && member !== null) object[key] = convert(member);
    }
    return object;
  };
}

/** It is made at its first use, since a type may hold itself. */
function named(name: string): Decoder {
  const shape = SHAPES[name];
  let made: Decoder | undefined;
  const decoder: Decoder = (value) => {
    made ??= shape ? decoderOf(shape) : (same) => same;
    return made(value);
  };
  decoders.set(name, decoder);
  return decoder;
}
