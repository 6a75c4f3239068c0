"""Prints the microseconds that one event takes, for the number of tasks in the argument."""

import sys
import time
from datetime import datetime, timezone
from itertools import cycle, islice

from planward import Event, Plan, Policy, Task, TaskCompletedEvent, TaskFailedEvent, TaskStartedEvent

ids = [f"{index // 10 + 1}.{index % 10}" for index in range(int(sys.argv[1]))]
ROUNDS, EVENTS_PER_ROUND = 30, max(200_000 // len(ids), 100)
# Each task but the first starts, fails and succeeds, so the plan stays active.
events: list[Event] = []
for task in ids[1:]:
    events += [TaskStartedEvent(task=task), TaskFailedEvent(task=task, error="type errors")]
    events += [TaskCompletedEvent(task=task)]

policy, now = Policy(), datetime.now(timezone.utc)
plan = Plan(name="login", branch="plan/login", tasks=[Task(id=task) for task in ids], now=now)
repeated_events, best = cycle(events), float("inf")
for _ in range(ROUNDS):
    start = time.perf_counter()
    for event in islice(repeated_events, EVENTS_PER_ROUND):
        assert plan.apply(policy, event, now).state == "active"
    best = min(best, time.perf_counter() - start)
print(best * 1e6 / EVENTS_PER_ROUND)
