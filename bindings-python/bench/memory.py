"""Makes and drops a million plans, and prints the peak megabytes after the first fifth and at the end."""

import resource
import sys
from datetime import datetime, timezone

from planward import Plan, Task

tasks = [Task(id="1.1"), Task(id="1.2"), Task(id="2.1")]
now = datetime.now(timezone.utc)
for count in (200_000, 800_000):
    for _ in range(count):
        Plan(name="login", tasks=tasks, now=now)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(peak / (1e6 if sys.platform == "darwin" else 1e3), end=" ")
