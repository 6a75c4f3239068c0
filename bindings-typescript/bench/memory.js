// Prints the process's megabytes before and after a million plans are made and dropped.
// Half a million are dropped first, so that the heap has reached its usual size.

import { setTimeout as nextTurn } from "node:timers/promises";
import { planward } from "../test/package.js";

const [BATCHES, PLANS_PER_BATCH] = [150, 10_000];
const tasks = [{ id: "1.1" }, { id: "1.2" }, { id: "2.1" }];
const now = new Date();
const megabytes = [];
for (let batch = 0; batch < BATCHES; batch++) {
  for (let index = 0; index < PLANS_PER_BATCH; index++) new planward.Plan({ name: "login", tasks }, now);
  globalThis.gc();
  await nextTurn();
  megabytes.push(process.memoryUsage.rss() / 1e6);
}
console.log(megabytes[BATCHES / 3 - 1], megabytes.at(-1));
