/// <reference lib="esnext.disposable" preserve="true" />

import { decode, type Shape } from "./decode.js";
import { OBJECT_NUMBER, plain } from "./encode.js";
import { PlanwardError } from "./error.js";

/** The core, as the native addon or the WebAssembly module offers it. */
export interface Bridge {
  call(name: string, json: string): string;
  /** The short way for `Plan.apply`. WebAssembly takes and returns values, and the addon JSON. */
  apply?(plan: number, policy: number, event: unknown, nowMillis: number): Applied;
  applyJson?(plan: number, policy: number, event: string, nowMillis: number): string;
  release(object: number): void;
}

type Fault = ConstructorParameters<typeof PlanwardError>[0];
type Applied = { Ok?: unknown; Err?: Fault };

let bridge: Bridge | undefined;

/** Each package's entry calls this. Objects belong to the first bridge, so a later one is ignored. */
export function connect(loaded: Bridge): void {
  bridge ??= loaded;
}

export function call<T>(name: string, parameters: object, shape?: Shape): T {
  if (!bridge) {
    const message = "the WebAssembly module is not loaded";
    throw new PlanwardError({ code: "usage", message, hint: "Await `load(…)` first." });
  }
  const applied = name === "Plan.apply" && apply(bridge, parameters as Record<string, unknown>);
  const { ok, error } = applied
    ? { ok: applied.Ok, error: applied.Err }
    : JSON.parse(bridge.call(name, JSON.stringify(plain(parameters, "arguments"))));
  if (error) throw new PlanwardError(error);
  return (shape ? decode(ok, shape) : ok) as T;
}

/** Arguments of any other kind take the long way, which says what is wrong with them. */
function apply(core: Bridge, { self, policy, event, now }: Record<string, unknown>): Applied | undefined {
  const millis = now instanceof Date ? now.getTime() : Number.NaN;
  if (!(self instanceof CoreObject && policy instanceof CoreObject && event) || Number.isNaN(millis)) return;
  const [plan, rules, value] = [self[OBJECT_NUMBER], policy[OBJECT_NUMBER], plain(event, "event")];
  if (typeof value !== "object" || Array.isArray(value)) return;
  if (core.applyJson) return JSON.parse(core.applyJson(plan, rules, JSON.stringify(value), millis));
  return core.apply?.(plan, rules, value, millis);
}

const unreachable = new FinalizationRegistry<number>((number) => bridge?.release(number));

/** An object that stays on the Rust side. */
export class CoreObject {
  readonly #number: number;

  constructor(number: number) {
    this.#number = number;
    unreachable.register(this, number);
  }

  get [OBJECT_NUMBER](): number {
    return this.#number;
  }

  /** Gives its memory back now. Otherwise the garbage collector does, between turns of the event loop. */
  free(): void {
    bridge?.release(this.#number);
  }

  [Symbol.dispose](): void {
    this.free();
  }

  /** Without this, `JSON.stringify` would save `{}` and lose the state. */
  toJSON(this: { toJson?(): string }): unknown {
    return this.toJson && JSON.parse(this.toJson());
  }
}

/** Wraps an object that the core has already made. */
export function adopt<T extends CoreObject>(type: new (...parameters: never[]) => T, number: number): T {
  return Reflect.construct(CoreObject, [number], type) as T;
}
