# Made from the core by `cargo xtask generate`. Do not edit.

from __future__ import annotations

from datetime import datetime
from typing import Any

from . import _types as types
from ._as_data import as_data
from ._bridge import CoreObject, call, given

__all__ = [
    "Guard",
    "Operation",
    "Plan",
    "Policy",
    "Recorder",
    "Run",
    "Watcher",
    "closing",
    "digests",
    "read_plan_file",
    "sweep",
]


def read_plan_file(path: str, contents: bytes) -> types.PlanDocument:
    """Reads a plan file of any known format and encoding. `path` only names it; nothing is opened."""
    answer: types.PlanDocument = call("readPlanFile", {"path": path, "contents": contents}, types.PlanDocument)
    return answer


def sweep(policy: Policy, inventory: types.Inventory, now: datetime, *, options: types.SweepOptions | None = None) -> list[types.CleanupItem]:
    """What is due for everything in `inventory`, with a reason for each item. Nothing is changed."""
    answer: list[types.CleanupItem] = call("sweep", {"policy": policy, "inventory": inventory, "now": now, "options": options}, list[types.CleanupItem])
    return answer


def digests(audience: types.Audience, outbox: list[types.OutboxItem]) -> list[types.Digest]:
    """The notices of many plans as messages: one for each destination that has yet to get them.
    Send each, and acknowledge the receipts of those that went."""
    answer: list[types.Digest] = call("digests", {"audience": audience, "outbox": outbox}, list[types.Digest])
    return answer


def closing(action: types.Action, pull: types.PullRequestFacts) -> types.Closing | None:
    """For a `closePullRequest` action: what to do, given how the pull request stands by now."""
    answer: types.Closing | None = call("closing", {"action": action, "pull": pull}, types.Closing | None)
    return answer


class Guard(CoreObject):
    """Guards one agent: nudges it at the first alarm, and stops it at the next."""

    __slots__ = ()

    def __init__(self, *, nudge: bool | None = None, tools: dict[str, types.ToolKind] | None = None, watch: types.WatchPolicy | None = None) -> None:
        super().__init__(call("Guard.new", {"settings": given({"nudge": nudge, "tools": tools, "watch": watch})}, int))

    @staticmethod
    def from_json(text: str) -> Guard:
        """Goes on from a saved state."""
        answer: Guard = Guard._adopt(call("Guard.fromJson", {"text": text}, int))
        return answer

    def to_json(self) -> str:
        """All of its state, as text to store."""
        answer: str = call("Guard.toJson", {"self": self}, str)
        return answer

    def check(self, tool: str, input: Any, output: Any, *, failed: bool | None = None, batch: str | None = None, agent: str | None = None) -> types.GuardVerdict:
        """Takes a tool call and its result, or the error that it raised, as they are.
        Calls that the model made together share a `batch`. Each subagent has its own `agent`."""
        answer: types.GuardVerdict = call("Guard.check", {"self": self, "tool": tool, "input": as_data(input), "output": as_data(output), "failed": failed, "batch": batch, "agent": agent}, types.GuardVerdict)
        return answer

    def check_hook(self, event: Any) -> types.GuardVerdict:
        """Takes one of the events that Claude Code gives a hook."""
        answer: types.GuardVerdict = call("Guard.checkHook", {"self": self, "event": as_data(event)}, types.GuardVerdict)
        return answer

    def reset(self) -> None:
        """Starts afresh, as when a person has given new instructions."""
        answer: None = call("Guard.reset", {"self": self}, None)
        return answer


class Operation(CoreObject):
    """A repository command in progress, for a driver of your own. `Repository` is the usual way."""

    __slots__ = ()

    def __init__(self, command: types.Command, context: types.Context) -> None:
        super().__init__(call("Operation.new", {"command": command, "context": context}, int))

    def start(self) -> types.Turn:
        """Runs the command up to its first request."""
        answer: types.Turn = call("Operation.start", {"self": self}, types.Turn)
        return answer

    def resume(self, reply: types.Reply) -> types.Turn:
        """Continues with the reply to the last request."""
        answer: types.Turn = call("Operation.resume", {"self": self, "reply": reply}, types.Turn)
        return answer


class Plan(CoreObject):
    """A plan's whole state, which events change."""

    __slots__ = ()

    def __init__(self, *, branch: str | None = None, id: str | None = None, name: str, tasks: list[types.Task] | None = None, title: str | None = None, now: datetime) -> None:
        super().__init__(call("Plan.new", {"plan": given({"branch": branch, "id": id, "name": name, "tasks": tasks, "title": title}), "now": now}, int))

    @staticmethod
    def from_json(text: str) -> Plan:
        """Loads a record."""
        answer: Plan = Plan._adopt(call("Plan.fromJson", {"text": text}, int))
        return answer

    def to_json(self) -> str:
        """The record as text to store, with every key that it was loaded with."""
        answer: str = call("Plan.toJson", {"self": self}, str)
        return answer

    def data(self) -> types.PlanData:
        """A copy of the record, to read."""
        answer: types.PlanData = call("Plan.data", {"self": self}, types.PlanData)
        return answer

    @property
    def state(self) -> types.PlanState:
        """Where the plan is in its lifecycle."""
        answer: types.PlanState = call("Plan.state", {"self": self}, types.PlanState)
        return answer

    @property
    def revision(self) -> int:
        """Grows with every change, for hosts that write with compare-and-swap."""
        answer: int = call("Plan.revision", {"self": self}, int)
        return answer

    @property
    def outbox(self) -> list[types.OutboxItem]:
        """Notices and outward actions that have not been acknowledged yet."""
        answer: list[types.OutboxItem] = call("Plan.outbox", {"self": self}, list[types.OutboxItem])
        return answer

    def apply(self, policy: Policy, event: types.Event, now: datetime) -> types.Decision:
        """Decides what follows from an event. A refused event changes nothing."""
        answer: types.Decision = call("Plan.apply", {"self": self, "policy": policy, "event": event, "now": now}, types.Decision)
        return answer

    def sync(self, policy: Policy, path: str, contents: bytes, now: datetime, *, key: str | None = None) -> list[str]:
        """Takes its tasks from a plan file, or from the plan `key` in it, and returns the file's warnings.
        A status that changed there since the last call wins."""
        answer: list[str] = call("Plan.sync", {"self": self, "policy": policy, "path": path, "contents": contents, "now": now, "key": key}, list[str])
        return answer

    def add_tasks(self, policy: Policy, tasks: list[types.Task], now: datetime) -> None:
        """Adds tasks after its own, unless it takes them from a file. A completed plan is at work again."""
        answer: None = call("Plan.addTasks", {"self": self, "policy": policy, "tasks": tasks, "now": now}, None)
        return answer

    def ready_tasks(self, policy: Policy, *, optional: bool | None = None) -> list[types.Task]:
        """The tasks that could be started now, the most urgent first. None of them is in progress.
        With `optional`, the optional tasks count too."""
        answer: list[types.Task] = call("Plan.readyTasks", {"self": self, "policy": policy, "optional": optional}, list[types.Task])
        return answer

    def allowed_events(self) -> list[str]:
        """The types of the events that the plan's state allows."""
        answer: list[str] = call("Plan.allowedEvents", {"self": self}, list[str])
        return answer

    def acknowledge(self, ids: list[str], now: datetime) -> list[str]:
        """Takes delivered items out of the outbox, and returns the ids that were still there."""
        answer: list[str] = call("Plan.acknowledge", {"self": self, "ids": ids, "now": now}, list[str])
        return answer

    def digests(self, audience: types.Audience) -> list[types.Digest]:
        """The notices in this plan's outbox as messages: one for each destination that has yet to get them."""
        answer: list[types.Digest] = call("Plan.digests", {"self": self, "audience": audience}, list[types.Digest])
        return answer

    def retention(self, policy: Policy, cause: types.ArchiveCause, now: datetime, *, commits: int | None = None) -> types.Retention:
        """What archiving the plan now would mean. `commits` measures the work of a plan with no tasks."""
        answer: types.Retention = call("Plan.retention", {"self": self, "policy": policy, "cause": cause, "now": now, "commits": commits}, types.Retention)
        return answer

    def facts(self) -> types.PlanFacts:
        """Its entry in a sweep's inventory. Add what only the host knows, such as whether it is merged."""
        answer: types.PlanFacts = call("Plan.facts", {"self": self}, types.PlanFacts)
        return answer


class Policy(CoreObject):
    """Every limit and period. What is left out has its default."""

    __slots__ = ()

    def __init__(self, *, base: str | None = None, branch_prefix: str | None = None, branches: list[str] | None = None, failures: types.FailurePolicy | None = None, idle: types.IdlePolicy | None = None, protected: list[str] | None = None, publish: types.PublishPolicy | None = None, remote: str | None = None, retention: types.RetentionPolicy | None = None, run: types.RunPolicy | None = None, watch: types.WatchPolicy | None = None) -> None:
        super().__init__(call("Policy.new", {"settings": given({"base": base, "branchPrefix": branch_prefix, "branches": branches, "failures": failures, "idle": idle, "protected": protected, "publish": publish, "remote": remote, "retention": retention, "run": run, "watch": watch})}, int))

    @staticmethod
    def from_json(text: str) -> Policy:
        """Loads settings in camelCase, over the defaults."""
        answer: Policy = Policy._adopt(call("Policy.fromJson", {"text": text}, int))
        return answer

    @staticmethod
    def from_toml(text: str) -> Policy:
        """Loads the text of a `planward.toml`, over the defaults."""
        answer: Policy = Policy._adopt(call("Policy.fromToml", {"text": text}, int))
        return answer

    def to_json(self) -> str:
        """Every setting, as text to store."""
        answer: str = call("Policy.toJson", {"self": self}, str)
        return answer

    def data(self) -> types.PolicyData:
        """A copy of every setting."""
        answer: types.PolicyData = call("Policy.data", {"self": self}, types.PolicyData)
        return answer


class Recorder(CoreObject):
    """Makes the transcript of one job: redacted, and bounded however much the job prints."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(call("Recorder.new", {}, int))

    def feed(self, chunk: bytes) -> str:
        """Takes the next bytes of output, cut anywhere, and returns the lines to add to the transcript."""
        answer: str = call("Recorder.feed", {"self": self, "chunk": chunk}, str)
        return answer

    def rest(self) -> str:
        """What ends the transcript if no more output comes: an unfinished line, or the end of a long output."""
        answer: str = call("Recorder.rest", {"self": self}, str)
        return answer


class Run(CoreObject):
    """Takes one plan's tasks to agents, and stops them when they are stuck. It keeps this policy."""

    __slots__ = ()

    def __init__(self, policy: Policy) -> None:
        super().__init__(call("Run.new", {"policy": policy}, int))

    @staticmethod
    def from_json(text: str) -> Run:
        """Goes on from a saved state."""
        answer: Run = Run._adopt(call("Run.fromJson", {"text": text}, int))
        return answer

    def to_json(self) -> str:
        """All of its state, as text to store with the plan's."""
        answer: str = call("Run.toJson", {"self": self}, str)
        return answer

    def handle(self, plan: Plan, event: types.RunEvent, now: datetime, *, id: str | None = None) -> types.RunDecision:
        """Decides what follows from an event, and records it in the run's plan, whose revision grows.
        A refused event changes nothing. With an `id`, nor does sending the event again."""
        answer: types.RunDecision = call("Run.handle", {"self": self, "plan": plan, "event": event, "now": now, "id": id}, types.RunDecision)
        return answer

    @property
    def step(self) -> types.RunStep:
        """What should be going on now."""
        answer: types.RunStep = call("Run.step", {"self": self}, types.RunStep)
        return answer

    @property
    def job(self) -> int:
        """The number of the latest job."""
        answer: int = call("Run.job", {"self": self}, int)
        return answer

    @property
    def deadline(self) -> datetime | None:
        """When time alone next changes something: send `tick` then."""
        answer: datetime | None = call("Run.deadline", {"self": self}, datetime | None)
        return answer

    @property
    def active(self) -> bool:
        """Whether it has started and not finished."""
        answer: bool = call("Run.active", {"self": self}, bool)
        return answer

    @property
    def queue(self) -> list[str]:
        """The messages whose work is not over, oldest first."""
        answer: list[str] = call("Run.queue", {"self": self}, list[str])
        return answer


class Watcher(CoreObject):
    """Says when one agent is stuck. Give it the agent's output, or finished steps."""

    __slots__ = ()

    def __init__(self, policy: Policy, *, format: types.StreamFormat | None = None) -> None:
        super().__init__(call("Watcher.new", {"policy": policy, "format": format}, int))

    @staticmethod
    def from_json(text: str) -> Watcher:
        """Goes on from a saved state."""
        answer: Watcher = Watcher._adopt(call("Watcher.fromJson", {"text": text}, int))
        return answer

    def to_json(self) -> str:
        """All of its state, as text to store. That holds the end of the output, secrets and all."""
        answer: str = call("Watcher.toJson", {"self": self}, str)
        return answer

    def observe(self, step: types.AgentStep) -> types.Signal | None:
        """Takes one step, and returns the alarm if there has been one."""
        answer: types.Signal | None = call("Watcher.observe", {"self": self, "step": step}, types.Signal | None)
        return answer

    def feed(self, chunk: bytes) -> types.Signal | None:
        """Takes the next bytes of output, cut anywhere, and returns the alarm if there has been one."""
        answer: types.Signal | None = call("Watcher.feed", {"self": self, "chunk": chunk}, types.Signal | None)
        return answer

    def feed_text(self, chunk: str) -> types.Signal | None:
        """Like `feed`, for output that has been decoded. Keep its line breaks."""
        answer: types.Signal | None = call("Watcher.feedText", {"self": self, "chunk": chunk}, types.Signal | None)
        return answer

    def feed_errors(self, chunk: bytes) -> types.Signal | None:
        """Like `feed`, for standard error where that has a pipe of its own."""
        answer: types.Signal | None = call("Watcher.feedErrors", {"self": self, "chunk": chunk}, types.Signal | None)
        return answer

    def finish(self) -> types.Signal | None:
        """Call this at the end of the output, whose last line may have no line break."""
        answer: types.Signal | None = call("Watcher.finish", {"self": self}, types.Signal | None)
        return answer

    @property
    def alarm(self) -> types.Signal | None:
        """The signal that raised the alarm."""
        answer: types.Signal | None = call("Watcher.alarm", {"self": self}, types.Signal | None)
        return answer

    @property
    def steps(self) -> int:
        """How many steps there have been."""
        answer: int = call("Watcher.steps", {"self": self}, int)
        return answer

    @property
    def current_call(self) -> str | None:
        """The call that the agent is making, as in `Bash: npm test`."""
        answer: str | None = call("Watcher.currentCall", {"self": self}, str | None)
        return answer

    def report(self) -> types.WatchReport:
        """The alarm, the other signals, and what the provider said of limits, denials and the result."""
        answer: types.WatchReport = call("Watcher.report", {"self": self}, types.WatchReport)
        return answer
