// Runs one command of a scenario. Like the planward command, it counts printing as delivery.

import { planward } from "./package.js";

const { command, options } = JSON.parse(process.argv[2]);
const repository = new planward.Repository(".", options);
try {
  const report = await repository.run(command);
  const ids = report.deliver.filter((item) => item.notice).map((item) => item.id);
  if (ids.length > 0 && !report.dryRun) await repository.acknowledge(ids);
  console.log(JSON.stringify(report));
} catch (error) {
  if (!(error instanceof planward.PlanwardError)) throw error;
  console.log(JSON.stringify({ error: { code: error.code, message: error.message, hint: error.hint } }));
}
