"""What a submitter, a plan's workflow and its workers tell each other. All of it is kept in histories."""

from dataclasses import dataclass, field

from .. import (
    AgentRunStep,
    CheckRunStep,
    Chore,
    JobEndedRunEvent,
    MessageRunEvent,
    OnStuck,
    PlanState,
    ProviderWait,
    ResumeRunEvent,
    RunReport,
    Signal,
    StartRunEvent,
    Summary,
    Usage,
)

DEFAULT_QUEUE = "planward"


def workflow_id(queue: str, plan: str) -> str:
    return f"{queue}/{plan}"


def handover_refs(plan_id: str) -> str:
    """Where a plan's unfinished work is on the remote."""
    return f"refs/planward/handover/{plan_id}/"


def handover_ref(plan_id: str, session: str, job: int) -> str:
    """Each job has a ref of its own, so a worker that was given up for lost overwrites nothing."""
    return f"{handover_refs(plan_id)}{session}-{job}"


@dataclass(frozen=True, kw_only=True)
class Commands:
    """What a worker runs, as `planward run` takes it."""

    agent: str
    fallback_agent: str | None = None
    check_task: str | None = None
    check_phase: str | None = None


@dataclass(frozen=True, kw_only=True)
class Options:
    """What a submitter may choose. Only workers choose commands."""

    on_stuck: OnStuck = "stop"
    optional: bool = False
    max_cost: float | None = None
    max_tokens: int | None = None
    max_seconds: int | None = None
    lost_after_seconds: int = 60
    """How long a worker may send no heartbeat."""
    history_events: int = 2000
    """With a longer history, the workflow continues as new before its next agent."""


@dataclass(frozen=True, kw_only=True)
class Work:
    """A plan's work, as objects that the remote has."""

    head: str | None = None
    files: str | None = None
    """A commit in the form of a stash entry, if any file differs from `head`."""
    refs: dict[str, str] = field(default_factory=dict)
    """The refs that hold `head` and `files` until the plan's branch has the work."""
    lost: str | None = None
    """The ref in which an agent that was lost may have left newer files."""
    before_lost: str | None = None
    """The files that a lost agent began with. The next agent's changes count from there."""


@dataclass(kw_only=True)
class State:
    """All that a workflow needs to continue as new."""

    run: str
    work: Work = field(default_factory=Work)
    start: StartRunEvent = field(default_factory=StartRunEvent)
    """The options that the run has."""
    restart: StartRunEvent | ResumeRunEvent | MessageRunEvent | None = None
    """The event that starts the run, or starts it again after the workflow has interrupted it."""
    ended: JobEndedRunEvent | None = None
    """The end of a job. It is given to the run only once there is a worker for the next job."""
    agent_base: str | None = None
    log: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Submission:
    plan: str
    policy: str
    base: str
    contents: str | None
    """The plan's file in base64, until it is on the branch."""
    options: Options
    state: State | None = None


@dataclass(frozen=True, kw_only=True)
class Status:
    """How a plan stands."""

    plan: str
    branch: str
    state: PlanState
    summary: Summary
    doing: str
    worker: str | None
    problem: str | None
    """Why the last worker was lost or could not go on, until another has got further."""
    report: RunReport | None
    """Present while the run is over. It has the agents' questions and a person's choices."""
    log: list[str]
    """The run's latest sentences."""
    undelivered_notices: int


@dataclass(frozen=True, kw_only=True)
class Request:
    """A plan's request for a session. A session is the time for which one worker has the plan's files."""

    session: str
    plan: str
    policy: str
    base: str
    work: Work


@dataclass(frozen=True, kw_only=True)
class Grant:
    """A worker's answer to a `Request`: it has taken the plan."""

    session: str
    worker: str
    queue: str
    """The task queue that only this worker polls."""
    commands: Commands
    work: Work


@dataclass(frozen=True, kw_only=True)
class JobId:
    session: str
    number: int


@dataclass(frozen=True, kw_only=True)
class ProcessJob:
    id: JobId
    step: AgentRunStep | CheckRunStep


@dataclass(frozen=True, kw_only=True)
class ChoreJob:
    id: JobId
    chore: Chore
    agent_base: str | None = None
    plan: str | None = None
    """The plan's current record, for a chore that needs it."""
    contents: str | None = None


@dataclass(frozen=True, kw_only=True)
class Done:
    end: JobEndedRunEvent
    work: Work


@dataclass(frozen=True, kw_only=True)
class Pulse:
    """An agent's liveness. It has durations and no times, since workers' clocks differ."""

    id: JobId
    silent_seconds: float = 0
    steps: int = 0
    call: str | None = None
    wait: ProviderWait | None = None
    alarm: Signal | None = None
    usage: Usage | None = None
    has_result: bool = False
