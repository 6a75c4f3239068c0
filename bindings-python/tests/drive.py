"""Runs one command of a scenario. Like the planward command, it counts printing as delivery."""

import json
import sys

from planward import Command, PlanwardError, Repository
from planward._codec import decoder, encode

request = json.loads(sys.argv[1])
options = {key.replace("dryRun", "dry_run"): value for key, value in request["options"].items()}
repository = Repository(**options)
try:
    report = repository.run(decoder(Command)(request["command"]))
    ids = [item.id for item in report.deliver if item.notice]
    if ids and not report.dry_run:
        repository.acknowledge(ids)
    print(json.dumps(report, default=encode))
except PlanwardError as error:
    print(json.dumps({"error": vars(error)}))
