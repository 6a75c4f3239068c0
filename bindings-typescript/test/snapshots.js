import { readdirSync, readFileSync } from "node:fs";

const read = (path) => readFileSync(new URL(`../../conformance/${path}`, import.meta.url), "utf8");

export const signatures = JSON.parse(read("schemas/functions.json"));

/** Every conformance case, as its name and its steps. */
export const cases = readdirSync(new URL("../../conformance/snapshots/cases", import.meta.url))
  .filter((file) => file.endsWith(".snap"))
  .flatMap((file) => {
    const { given, cases } = JSON.parse(read(`snapshots/cases/${file}`).split("\n---\n")[1]);
    return Object.entries(cases).map(([name, steps]) => [`${file}: ${name}`, [...given, ...steps]]);
  });
