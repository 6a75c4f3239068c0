"""Prints the peak megabytes before and after a million plans are dropped.

Half a million are dropped first, so that the heap has reached its usual size.
"""

import resource
import sys
from datetime import datetime, timezone

from planward import Plan, Task

tasks = [Task(id="1.1"), Task(id="1.2"), Task(id="2.1")]
now = datetime.now(timezone.utc)
for count in (500_000, 1_000_000):
    for _ in range(count):
        Plan(name="login", tasks=tasks, now=now)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(peak / (1e6 if sys.platform == "darwin" else 1e3), end=" ")
