"""The `repr` of the objects that stay in the core. It holds no prompt and no output, which may be secret."""

import dataclasses
from collections.abc import Callable, Iterator
from typing import Any


def describe(value: Any) -> str:
    # An object whose constructor failed still turns up in tracebacks.
    bases = type(value).__mro__ if hasattr(value, "_number") else ()
    facts = next((_FACTS[base.__name__](value) for base in bases if base.__name__ in _FACTS), {})
    words = [type(value).__name__, *(f"{name}={fact!r}" for name, fact in facts.items())]
    return f"<{' '.join(words)}>"


def _plan(plan: Any) -> dict[str, object]:
    data = plan.data()
    return {
        "name": data.name,
        "state": data.plan_state,
        "completed": data.summary.completed,
        "tasks": len(data.tasks),
        "revision": data.revision,
    }


def _differences(settings: Any, defaults: Any, prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in vars(settings).items():
        if dataclasses.is_dataclass(value):
            yield from _differences(value, getattr(defaults, name), f"{prefix}{name}.")
        elif value != getattr(defaults, name):
            yield prefix + name, value


_FACTS: dict[str, Callable[[Any], dict[str, object]]] = {
    "Plan": _plan,
    "Policy": lambda policy: dict(_differences(policy.data(), policy.from_json("{}").data())),
    "Run": lambda run: {"step": run.step.type, "job": run.job, "queued": len(run.queue)},
    "Watcher": lambda watcher: {"steps": watcher.steps, "alarm": watcher.alarm and watcher.alarm.kind},
}
