export * from "./dist/index.js";

/** Loads `planward-wasm/planward.wasm` from its bytes, its URL, or a compiled `WebAssembly.Module`. */
export function load(module: Uint8Array | ArrayBuffer | string | object): Promise<void>;
