/// <reference lib="esnext.disposable" preserve="true" />

import { decode, type Shape } from "./decode.js";
import { OBJECT_NUMBER, plain } from "./encode.js";
import { PlanwardError } from "./error.js";

/** The core, as the native addon or the WebAssembly module offers it. */
export interface Bridge {
  call(name: string, json: string): string;
  /** Only WebAssembly has it: `Plan.apply`, with the event and the decision as values. */
  apply?(plan: number, policy: number, event: unknown, now: string): { Ok?: unknown; Err?: Answer["error"] };
  release(object: number): void;
}

interface Answer {
  ok?: unknown;
  error?: ConstructorParameters<typeof PlanwardError>[0] | undefined;
}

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
  const { ok, error } = ask(bridge, name, parameters as Record<string, unknown>);
  if (error) throw new PlanwardError(error);
  return (shape ? decode(ok, shape) : ok) as T;
}

function ask(core: Bridge, name: string, parameters: Record<string, unknown>): Answer {
  if (core.apply && name === "Plan.apply") {
    const { self, policy, event, now } = parameters;
    // Any other call is refused below, with the parameter's name.
    if (self instanceof CoreObject && policy instanceof CoreObject && event && now) {
      const [value, time] = [plain(event, "event"), JSON.stringify(plain(now, "now"))];
      const { Ok, Err } = core.apply(self[OBJECT_NUMBER], policy[OBJECT_NUMBER], value, time);
      return { ok: Ok, error: Err };
    }
  }
  return JSON.parse(core.call(name, JSON.stringify(plain(parameters, "arguments"))));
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
