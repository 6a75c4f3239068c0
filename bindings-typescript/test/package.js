// The package under test: PLANWARD_PACKAGE is `node` or `wasm`.

const ENTRIES = { node: "../../bindings-node/index.js", wasm: "../../bindings-wasm/node.js" };

export const entry = new URL(ENTRIES[process.env.PLANWARD_PACKAGE ?? "node"], import.meta.url);
export const planward = await import(entry);
