// Makes and drops a million plans, and prints the process's megabytes after the first fifth and at the end.

import { setTimeout as turn } from "node:timers/promises";
import { planward } from "../test/package.js";

const [BATCHES, PLANS_PER_BATCH] = [100, 10_000];
const tasks = [{ id: "1.1" }, { id: "1.2" }, { id: "2.1" }];
const now = new Date();
const megabytes = [];
for (let batch = 0; batch < BATCHES; batch++) {
  for (let index = 0; index < PLANS_PER_BATCH; index++) new planward.Plan({ name: "login", tasks }, now);
  globalThis.gc();
  await turn();
  megabytes.push(process.memoryUsage.rss() / 1e6);
}
console.log(megabytes[BATCHES / 5], megabytes.at(-1));
