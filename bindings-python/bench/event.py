"""Prints the microseconds that one event takes, for the number of tasks in the argument."""

import sys
import time
from datetime import datetime, timezone
from itertools import cycle, islice

from planward import Event, Plan, Policy, Task, TaskCompletedEvent, TaskFailedEvent, TaskStartedEvent

ROUNDS, EVENTS_PER_ROUND = 30, 2000

ids = [f"{index // 10 + 1}.{index % 10}" for index in range(int(sys.argv[1]))]
# Each task starts, fails and succeeds. The first starts again, so the plan stays active.
events: list[Event] = []
for task in ids:
    events += [TaskStartedEvent(task=task), TaskFailedEvent(task=task, error="type errors")]
    events += [TaskCompletedEvent(task=task)]
events.insert(3, events[0])

policy, now = Policy(), datetime.now(timezone.utc)
plan = Plan(name="login", branch="plan/login", tasks=[Task(id=task) for task in ids], now=now)
endless, best = cycle(events), float("inf")
for _ in range(ROUNDS):
    start = time.perf_counter()
    for event in islice(endless, EVENTS_PER_ROUND):
        assert plan.apply(policy, event, now).state == "active"
    best = min(best, time.perf_counter() - start)
print(best * 1e6 / EVENTS_PER_ROUND)
