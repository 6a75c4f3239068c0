// Stands in for an agent: it does its task, or with `hang`, says who it is and waits.

import { appendFileSync, readFileSync, renameSync, writeFileSync } from "node:fs";

const [mode, file] = process.argv.slice(2);
if (mode === "hang") {
  writeFileSync(`${file}.new`, String(process.pid));
  renameSync(`${file}.new`, file);
  setInterval(() => {}, 1000);
} else {
  appendFileSync(`task-${process.env.PLANWARD_TASK}.txt`, readFileSync(0));
}
