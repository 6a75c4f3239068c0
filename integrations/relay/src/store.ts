/** The plan and its run, in one file, so that they are saved together. */

import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { parse } from "node:path";
import { Plan, type Policy, Run } from "planward";
import type { Settings } from "./settings.js";

export interface State {
  plan: Plan;
  run: Run;
}

export function load({ stateFile, planFile }: Settings, policy: Policy): State {
  if (existsSync(stateFile)) {
    const saved = JSON.parse(readFileSync(stateFile, "utf8"));
    return { plan: Plan.fromJson(saved.plan), run: Run.fromJson(saved.run) };
  }
  const plan = new Plan({ name: parse(planFile).name }, new Date());
  for (const warning of plan.sync(policy, planFile, readFileSync(planFile), new Date()))
    console.warn(warning);
  return { plan, run: new Run(policy) };
}

export function save({ stateFile }: Settings, { plan, run }: State): void {
  const text = JSON.stringify({ plan: plan.toJson(), run: run.toJson() });
  writeFileSync(`${stateFile}.new`, text, { mode: 0o600, flush: true });
  renameSync(`${stateFile}.new`, stateFile);
}
