# Made from the core by `cargo xtask generate`. Do not edit.

import dataclasses
from datetime import datetime
from typing import Any, Literal, TypeAlias

from ._data import BYTES_AS_BASE64, Data, Variant, dataclass

__all__ = [
    "AbandonEvent",
    "Abandonment",
    "AcknowledgeCommand",
    "AcknowledgedReport",
    "Action",
    "AddCommand",
    "AddWorktreeStep",
    "AgentResult",
    "AgentRunStep",
    "AgentStep",
    "AlarmRunEvent",
    "AliveOutcome",
    "AnswerReply",
    "AppendCall",
    "ApplyChore",
    "ApplyCommand",
    "Archive",
    "ArchiveBranchAction",
    "ArchiveCause",
    "ArchiveEvent",
    "ArchiveInfo",
    "ArchiveKind",
    "ArchivesCommand",
    "ArchivesReport",
    "AskPersonVerdict",
    "AskRunStep",
    "AttachStep",
    "Attempt",
    "AttemptCommand",
    "AttemptOutcome",
    "AttemptReport",
    "Audience",
    "AuditEntry",
    "Awaited",
    "BranchPrefix",
    "Breaker",
    "Call",
    "Candidate",
    "ChangeKind",
    "ChangeReport",
    "ChangedFile",
    "Changes",
    "CheckIdleEvent",
    "CheckRunStep",
    "CheckStatus",
    "Choice",
    "ChoosePrompt",
    "Chore",
    "CleanupAction",
    "CleanupCommand",
    "CleanupItem",
    "CleanupKind",
    "CleanupReport",
    "ClosePullRequestAction",
    "Closing",
    "Command",
    "CommandDigest",
    "CommitPlanFilesChore",
    "CommitStep",
    "CommitWorkChore",
    "ConfigCommand",
    "ConfigReport",
    "ContentsOutcome",
    "Context",
    "ContinueReply",
    "CreateRefStep",
    "CreateRemoteRefStep",
    "CreateTagStep",
    "Decision",
    "DeleteBranchAction",
    "DeleteRefStep",
    "DeleteRemoteRefStep",
    "Denial",
    "DetachStep",
    "Digest",
    "Disposition",
    "DocumentReport",
    "DoneOutcome",
    "DoneTurn",
    "EditFileStep",
    "EmailDigest",
    "EmptyTrashStep",
    "EnterBranchStep",
    "EntryKind",
    "ErrorCode",
    "ErrorData",
    "Event",
    "ExitedOutcome",
    "FailedAttempt",
    "FailedOutcome",
    "Failure",
    "FailureInfo",
    "FailurePolicy",
    "FailureType",
    "FileKind",
    "FileLines",
    "Finding",
    "FindingKind",
    "FinishedRunStep",
    "ForgetAttemptsStep",
    "ForgetSettingsStep",
    "FoundFile",
    "FoundReport",
    "GitCall",
    "GitRunStep",
    "GoOnVerdict",
    "Group",
    "GuardAction",
    "GuardSettings",
    "GuardVerdict",
    "Halt",
    "HealthRunEvent",
    "HookCommand",
    "HookReport",
    "IdlePolicy",
    "IdleRunStep",
    "IdleSpell",
    "IdleStage",
    "IdleWork",
    "IdleWorktree",
    "InfoOutcome",
    "InitCommand",
    "InitReport",
    "InspectCommand",
    "InterruptRunEvent",
    "Inventory",
    "IsAliveCall",
    "JobEndedRunEvent",
    "JobFiles",
    "KeptAttempt",
    "KeptCheck",
    "LeaveBranchStep",
    "Limit",
    "LinkPullRequestEvent",
    "ListCall",
    "LogCommand",
    "LogFileReport",
    "LogReport",
    "LostRunEvent",
    "MakeDirCall",
    "MergeState",
    "MessageRunEvent",
    "MoveBranchStep",
    "MoveCall",
    "NamesOutcome",
    "NeedTurn",
    "NewPlan",
    "Notice",
    "NoticeKind",
    "Offer",
    "OnStuck",
    "OutboxItem",
    "Outcome",
    "OutcomesReply",
    "Outline",
    "OutputFacts",
    "PendingCommand",
    "Phase",
    "PhaseCheck",
    "PhaseFailedEvent",
    "PhasePassedEvent",
    "Pin",
    "PinEvent",
    "PlanData",
    "PlanDocument",
    "PlanFacts",
    "PlanFile",
    "PlanFormat",
    "PlanReport",
    "PlanRow",
    "PlanState",
    "PlannedEvent",
    "PolicyData",
    "ProgressRequest",
    "ProgressRunEvent",
    "Prompt",
    "PromptOption",
    "PromptRequest",
    "ProviderUnavailableEvent",
    "ProviderWait",
    "PublishArchives",
    "PublishPolicy",
    "PullRequestFacts",
    "PushBranchStep",
    "PushChore",
    "PushTagStep",
    "Question",
    "ReadFileCall",
    "ReadRequest",
    "RecoverCommand",
    "RecoverEvent",
    "Recovery",
    "RefChange",
    "Refusal",
    "RefusalCause",
    "Remark",
    "RemoveCall",
    "RemoveRecordStep",
    "RemoveWorktreeStep",
    "RepairVerdict",
    "ReplaceFileStep",
    "ReplanEvent",
    "Reply",
    "Report",
    "ReportCommand",
    "ReportFormat",
    "Request",
    "RequireChecksEvent",
    "ResetBranchChore",
    "ResetBranchStep",
    "RestartEvent",
    "RestoreBranchAction",
    "RestoreSettingsStep",
    "RestoreWorktreeStep",
    "ResumeEvent",
    "ResumeRunEvent",
    "Retention",
    "RetentionClass",
    "RetentionPolicy",
    "RetryPhaseEvent",
    "RetryTaskEvent",
    "RetryVerdict",
    "RevertTasksAction",
    "Role",
    "RollbackPhaseEvent",
    "RollbackTaskEvent",
    "RunCommand",
    "RunDecision",
    "RunEvent",
    "RunOutcome",
    "RunPolicy",
    "RunProgress",
    "RunReport",
    "RunReportVariant",
    "RunStatus",
    "RunStep",
    "SalvageTasksAction",
    "SaveLeftoversStep",
    "SaveRecordStep",
    "SaveRunStep",
    "SaveWorkChore",
    "SaveWorkStep",
    "SavedWork",
    "SetAsideFileStep",
    "Setting",
    "Severity",
    "ShareAuditStep",
    "SharePlanStep",
    "SharedFacts",
    "ShowCommand",
    "Signal",
    "SignalKind",
    "SkipPhaseEvent",
    "SkipTaskEvent",
    "SlackDigest",
    "SleepCall",
    "SmsDigest",
    "StartBranchAction",
    "StartEvent",
    "StartRepairAction",
    "StartRunEvent",
    "StashStep",
    "StatCall",
    "StatusCommand",
    "StatusReport",
    "Step",
    "StopRunStep",
    "StopVerdict",
    "StreamFormat",
    "Summary",
    "SweepOptions",
    "TakeFromTrashStep",
    "Task",
    "TaskCompletedEvent",
    "TaskFailedEvent",
    "TaskStartedEvent",
    "TaskStatus",
    "TaskWork",
    "TerminalDigest",
    "TextPrompt",
    "TickRunEvent",
    "ToolKind",
    "TranscriptEntry",
    "TrashArtefactsAction",
    "TrashFacts",
    "TrashStep",
    "TrashWorktreeStep",
    "Turn",
    "UndoCommand",
    "UndoReport",
    "UnpinEvent",
    "Usage",
    "Verdict",
    "WaitCause",
    "WaitRunStep",
    "WaitVerdict",
    "WatchPolicy",
    "WatchReport",
    "WebhookDigest",
    "Whereabouts",
    "WorkReport",
    "WorkSize",
    "WriteAnalysisStep",
    "WriteBackStep",
    "WriteFileCall",
    "WriteRequest",
]


Disposition: TypeAlias = Literal[
    "archive",
    "keep",
    "delete",
    "salvage",
]
"""What becomes of an abandoned plan's branch."""


@dataclass(kw_only=True)
class Abandonment(Data):
    """Abandonment"""

    abandoned_at: datetime
    abandoned_by: str
    archive_tag: str | None = None
    reason: str | None
    salvage_action: Disposition


@dataclass(kw_only=True)
class StartBranchAction(Variant):
    """Check the branch out, making it from the base if it does not exist."""

    type: Literal["startBranch"] = dataclasses.field(default="startBranch", repr=False)
    branch: str


@dataclass(kw_only=True)
class RevertTasksAction(Variant):
    """Add commits that undo these tasks' commits."""

    type: Literal["revertTasks"] = dataclasses.field(default="revertTasks", repr=False)
    branch: str
    tasks: list[str]


@dataclass(kw_only=True)
class SalvageTasksAction(Variant):
    """Make the branch `into` from the base, with these tasks' commits and, unless `tasksOnly`, those of
    no task. A new plan goes on there, in which the other tasks are pending."""

    type: Literal["salvageTasks"] = dataclasses.field(default="salvageTasks", repr=False)
    branch: str
    into: str
    tasks: list[str]
    tasks_only: bool


@dataclass(kw_only=True)
class TrashArtefactsAction(Variant):
    """Move those of these files that exist from the plan's output folder to the trash."""

    type: Literal["trashArtefacts"] = dataclasses.field(default="trashArtefacts", repr=False)
    paths: list[str]


@dataclass(kw_only=True)
class ClosePullRequestAction(Variant):
    """ClosePullRequestAction

    Attributes:
        branch: The branch that it was linked with.
        id: Its id in the outbox. Put it in the comment, so that a second try can tell that it was made.
    """

    type: Literal["closePullRequest"] = dataclasses.field(default="closePullRequest", repr=False)
    branch: str | None = None
    """The branch that it was linked with."""
    comment: str
    id: str
    """Its id in the outbox. Put it in the comment, so that a second try can tell that it was made."""
    number: int
    superseded_at: datetime


@dataclass(kw_only=True)
class StartRepairAction(Variant):
    """StartRepairAction"""

    type: Literal["startRepair"] = dataclasses.field(default="startRepair", repr=False)
    phase: str
    prompt: str


@dataclass(kw_only=True)
class ArchiveBranchAction(Variant):
    """Tag the branch's tip, then delete the branch."""

    type: Literal["archiveBranch"] = dataclasses.field(default="archiveBranch", repr=False)
    branch: str
    expires_at: datetime
    tag: str


@dataclass(kw_only=True)
class DeleteBranchAction(Variant):
    """Keep a backup of the branch's tip until it expires, then delete the branch."""

    type: Literal["deleteBranch"] = dataclasses.field(default="deleteBranch", repr=False)
    backup_expires_at: datetime
    branch: str


@dataclass(kw_only=True)
class RestoreBranchAction(Variant):
    """Make the branch again from its archive or backup."""

    type: Literal["restoreBranch"] = dataclasses.field(default="restoreBranch", repr=False)
    branch: str
    tag: str | None = None


Action: TypeAlias = (
    StartBranchAction
    | RevertTasksAction
    | SalvageTasksAction
    | TrashArtefactsAction
    | ClosePullRequestAction
    | StartRepairAction
    | ArchiveBranchAction
    | DeleteBranchAction
    | RestoreBranchAction
)
"""What a host should do. It says what, not how."""


@dataclass(kw_only=True)
class AgentResult(Data):
    """How the agent ended, by its own account.

    Attributes:
        failed: Decided from all of the provider's fields, and true for some agents that exit with 0.
        message: The last answer, or the error.
    """

    api_error_status: int | None = None
    failed: bool
    """Decided from all of the provider's fields, and true for some agents that exit with 0."""
    message: str
    """The last answer, or the error."""
    terminal_reason: str | None = None


ToolKind: TypeAlias = Literal[
    "other",
    "shell",
    "read",
    "edit",
    "wait",
]
"""What a tool does, for one whose name and arguments do not show it."""


@dataclass(kw_only=True)
class AgentStep(Data):
    """One tool call, and what came of it.

    Attributes:
        agent: The subagent that made the call. Each is judged by its own steps.
        batch: The same for calls that the agent made together, before it saw any of their results.
        failed: Absent when the tool does not say.
        file: The file that an edit changes.
        input: The command, or the tool's arguments as text.
        kind: What the tool does. When absent, that is judged from its name and arguments.
        tool: `shell`, `read`, `edit`, `wait`, or any other name. Claude Code's names are understood too.
    """

    agent: str | None = None
    """The subagent that made the call. Each is judged by its own steps."""
    batch: str | None = None
    """The same for calls that the agent made together, before it saw any of their results."""
    failed: bool | None = None
    """Absent when the tool does not say."""
    file: str | None = None
    """The file that an edit changes."""
    input: str = ""
    """The command, or the tool's arguments as text."""
    kind: ToolKind | None = None
    """What the tool does. When absent, that is judged from its name and arguments."""
    output: str = ""
    tool: str
    """`shell`, `read`, `edit`, `wait`, or any other name. Claude Code's names are understood too."""


ArchiveKind: TypeAlias = Literal[
    "completed",
    "abandoned",
    "failed",
    "stale",
]
"""What an archive's tag is named for."""


@dataclass(kw_only=True)
class Summary(Data):
    """Task counts, under the keys that a status.json uses.

    Attributes:
        gates: How many of the open tasks are gates for a person.
        on_hold: How many of the open tasks are on hold.
        optional: How many of the pending tasks are optional.
    """

    completed: int
    failed: int
    gates: int = 0
    """How many of the open tasks are gates for a person."""
    in_progress: int = dataclasses.field(metadata={"key": "in_progress"})
    on_hold: int = 0
    """How many of the open tasks are on hold."""
    optional: int = 0
    """How many of the pending tasks are optional."""
    pending: int
    skipped: int
    total_tasks: int


@dataclass(kw_only=True)
class Archive(Data):
    """Something that `recover` can bring back.

    Attributes:
        backup: Whether this is the last stage before the work goes.
        expires_at: Absent for what never expires.
        is_published: Whether planward pushed it.
        is_remote_tip: Whether this holds the remote's tip of a branch whose local tip has an archive of its own.
        kind: Absent for a tag that planward did not make.
        tag: `archive/…`, or the full ref of a backup. Absent for a plan that had no branch.
        worktree: For a worktree in the trash: its path, by which `recover` knows it.
    """

    archived_at: datetime
    backup: bool = False
    """Whether this is the last stage before the work goes."""
    branch: str | None = None
    commit: str | None = None
    expires_at: datetime | None = None
    """Absent for what never expires."""
    has_uncommitted_work: bool = False
    is_published: bool = False
    """Whether planward pushed it."""
    is_remote_tip: bool = False
    """Whether this holds the remote's tip of a branch whose local tip has an archive of its own."""
    kind: ArchiveKind | None = None
    """Absent for a tag that planward did not make."""
    plan: str
    reason: str | None = None
    summary: Summary | None = None
    tag: str | None = None
    """`archive/…`, or the full ref of a backup. Absent for a plan that had no branch."""
    worktree: str | None = None
    """For a worktree in the trash: its path, by which `recover` knows it."""


ArchiveCause: TypeAlias = Literal[
    "requested",
    "idle",
    "merged",
]
"""Why a plan is archived."""


RetentionClass: TypeAlias = Literal[
    "completed",
    "substantial",
    "minimal",
    "failed",
    "stale",
    "backup",
]
"""Which retention period applies."""


@dataclass(kw_only=True)
class Retention(Data):
    """What kind of archive a plan gets, and how long it is kept.

    Attributes:
        days: The class's period, unless a person chose another.
    """

    class_: RetentionClass
    days: int
    """The class's period, unless a person chose another."""
    expires_at: datetime
    kind: ArchiveKind


@dataclass(kw_only=True)
class ArchiveInfo(Data):
    """How and when a plan was archived.

    Attributes:
        branch_settings: The branch's `branch.*` settings, for `recover` to put back. They stay in the local record.
        key: The tag's name without `archive/`. It also names the archive's refs under `refs/planward/`.
    """

    archived_at: datetime
    branch_settings: list[tuple[str, str]] = dataclasses.field(default_factory=lambda: [])
    """The branch's `branch.*` settings, for `recover` to put back. They stay in the local record."""
    key: str
    """The tag's name without `archive/`. It also names the archive's refs under `refs/planward/`."""
    retention: Retention


FindingKind: TypeAlias = Literal[
    "testsRemoved",
    "testsSkipped",
    "tasksAdded",
    "noChange",
    "noCheck",
    "protectedChanged",
    "commitsDropped",
    "commitsKept",
    "tasksPutBack",
    "filesLeftOut",
    "workElsewhere",
    "deniedCalls",
]
"""What a finding is about."""


@dataclass(kw_only=True)
class Finding(Data):
    """Something about a run that deserves a person's look.

    Attributes:
        items: The paths, task ids or refs that it is about.
        subject: As in `task 1.2`, or `run`.
        text: All of it, as a sentence.
    """

    items: list[str]
    """The paths, task ids or refs that it is about."""
    kind: FindingKind
    subject: str
    """As in `task 1.2`, or `run`."""
    text: str
    """All of it, as a sentence."""


AttemptOutcome: TypeAlias = Literal[
    "completed",
    "failed",
    "blocked",
    "stopped",
]
"""How an attempt ended."""


Role: TypeAlias = Literal[
    "work",
    "repair",
    "message",
    "plan",
    "fresh",
]
"""What an agent is started for."""


@dataclass(kw_only=True)
class Attempt(Data):
    """One agent, from its start through the check and the commit of its work.

    Attributes:
        commit: The commit that has its work, if it completed and changed something.
        job: The number of its agent's job.
        reason: Its error, its question, or why nothing needed changing.
        saved: The ref that has its uncommitted work.
        subject: As in `task 1.2`, `phase 3`, `message` or `planning`.
    """

    commit: str | None
    """The commit that has its work, if it completed and changed something."""
    ended_at: datetime
    findings: list[Finding] = dataclasses.field(default_factory=lambda: [])
    job: int
    """The number of its agent's job."""
    outcome: AttemptOutcome
    reason: str | None
    """Its error, its question, or why nothing needed changing."""
    role: Role
    saved: str | None
    """The ref that has its uncommitted work."""
    started_at: datetime
    subject: str
    """As in `task 1.2`, `phase 3`, `message` or `planning`."""
    task: str | None


@dataclass(kw_only=True)
class Audience(Data):
    """Who hears of notices. It comes from the user, never from the repository.

    Attributes:
        author_domains: A branch's last human author gets its notices too, if their address is in one of these.
        email: Addresses that get every notice.
        project: Tells recipients which repository a message is about.
        sms: Phone numbers that get every notice, such as `+15555550100`.
        terminal: Print every notice. One that goes nowhere else is printed anyway.
    """

    author_domains: list[str] = dataclasses.field(default_factory=lambda: [])
    """A branch's last human author gets its notices too, if their address is in one of these."""
    command: bool = False
    email: list[str] = dataclasses.field(default_factory=lambda: [])
    """Addresses that get every notice."""
    project: str | None = None
    """Tells recipients which repository a message is about."""
    slack: bool = False
    sms: list[str] = dataclasses.field(default_factory=lambda: [])
    """Phone numbers that get every notice, such as `+15555550100`."""
    terminal: bool = False
    """Print every notice. One that goes nowhere else is printed anyway."""
    webhook: bool = False


PlanState: TypeAlias = Literal[
    "created",
    "active",
    "completed",
    "failed",
    "abandoned",
    "stale",
    "archived",
]


@dataclass(kw_only=True)
class RefChange(Data):
    """A ref's object id before and after; absent where the ref did not or does not exist.

    Attributes:
        name: In full. A remote's ref has the remote's name and a colon in front.
    """

    after: str | None
    before: str | None
    name: str
    """In full. A remote's ref has the remote's name and a colon in front."""


@dataclass(kw_only=True)
class AuditEntry(Data):
    """One line of the audit log.

    Attributes:
        event: What happened, such as `task_failed`, `archive` or `replan_attempt`.
        operation: The same for all entries of one repository command.
        subject: The task, phase or number that the event is about.
    """

    actor: str
    event: str
    """What happened, such as `task_failed`, `archive` or `replan_attempt`."""
    from_: PlanState | None
    operation: str | None = None
    """The same for all entries of one repository command."""
    plan: str
    plan_id: str
    reason: str | None
    refs: list[RefChange] = dataclasses.field(default_factory=lambda: [])
    subject: str | None = None
    """The task, phase or number that the event is about."""
    time: datetime
    to: PlanState | None


Awaited: TypeAlias = Literal[
    "answer",
    "reset",
]
"""What a run cannot go on without."""


@dataclass(kw_only=True)
class BranchPrefix(Data):
    """BranchPrefix

    Attributes:
        command: The command that would list these branches.
    """

    command: str
    """The command that would list these branches."""
    count: int
    pattern: str


@dataclass(kw_only=True)
class FailedAttempt(Data):
    """FailedAttempt"""

    at: datetime
    error: str
    task: str


@dataclass(kw_only=True)
class Breaker(Data):
    """Counts consecutive failed attempts across tasks.

    Attributes:
        analysis: What the failures had in common when the breaker opened.
        recent: The latest failures, oldest first.
        spans_tasks: Whether the failures belong to more than one task.
    """

    analysis: list[str] = dataclasses.field(default_factory=lambda: [])
    """What the failures had in common when the breaker opened."""
    failure_count: int
    open: bool
    recent: list[FailedAttempt]
    """The latest failures, oldest first."""
    spans_tasks: bool
    """Whether the failures belong to more than one task."""


@dataclass(kw_only=True)
class GitCall(Variant):
    """Run git, never through a shell. The outcome is `exited`, whatever the status.

    Attributes:
        env: Changes to the host's environment; an absent value removes the variable.
        input: All of standard input.
        timeout_millis: After this long, end git and its children, and fail with `timedOut`.
    """

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["git"] = dataclasses.field(default="git", repr=False)
    args: list[str]
    dir: str
    env: list[tuple[str, str | None]]
    """Changes to the host's environment; an absent value removes the variable."""
    input: bytes
    """All of standard input."""
    timeout_millis: int | None
    """After this long, end git and its children, and fail with `timedOut`."""


@dataclass(kw_only=True)
class ReadFileCall(Variant):
    """The outcome is `contents`: the file's first `limit` bytes."""

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["readFile"] = dataclasses.field(default="readFile", repr=False)
    limit: int
    path: bytes


@dataclass(kw_only=True)
class ListCall(Variant):
    """The outcome is `names`, in any order."""

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["list"] = dataclasses.field(default="list", repr=False)
    path: bytes


@dataclass(kw_only=True)
class StatCall(Variant):
    """The outcome is `info`. A symbolic link is not followed."""

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["stat"] = dataclasses.field(default="stat", repr=False)
    path: bytes


@dataclass(kw_only=True)
class WriteFileCall(Variant):
    """Replace a file atomically, making its folders. An existing file keeps its permissions, and a
    symbolic link is replaced, not followed. If `durable`, the contents reach the disk first."""

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["writeFile"] = dataclasses.field(default="writeFile", repr=False)
    contents: bytes
    durable: bool
    path: bytes


@dataclass(kw_only=True)
class AppendCall(Variant):
    """Add to a file durably, making it and its folders."""

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["append"] = dataclasses.field(default="append", repr=False)
    contents: bytes
    path: bytes


@dataclass(kw_only=True)
class MoveCall(Variant):
    """Rename, making the folders of `to`. A folder never replaces one that has entries: `exists`."""

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["move"] = dataclasses.field(default="move", repr=False)
    from_: bytes
    to: bytes


@dataclass(kw_only=True)
class RemoveCall(Variant):
    """Remove a file or an empty folder, or with `recursive` any folder. What is missing is `done`."""

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["remove"] = dataclasses.field(default="remove", repr=False)
    path: bytes
    recursive: bool


@dataclass(kw_only=True)
class MakeDirCall(Variant):
    """Make one folder, failing with `exists` if it is there."""

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["makeDir"] = dataclasses.field(default="makeDir", repr=False)
    path: bytes


@dataclass(kw_only=True)
class IsAliveCall(Variant):
    """The outcome is `alive`."""

    type: Literal["isAlive"] = dataclasses.field(default="isAlive", repr=False)
    pid: int


@dataclass(kw_only=True)
class SleepCall(Variant):
    """SleepCall"""

    type: Literal["sleep"] = dataclasses.field(default="sleep", repr=False)
    millis: int


Call: TypeAlias = (
    GitCall
    | ReadFileCall
    | ListCall
    | StatCall
    | WriteFileCall
    | AppendCall
    | MoveCall
    | RemoveCall
    | MakeDirCall
    | IsAliveCall
    | SleepCall
)
"""One of the few things that a driver can do."""


@dataclass(kw_only=True)
class Candidate(Data):
    """Branches that an agent made, and that are not listed as plans. Each counts once, here or on the remote.

    Attributes:
        command: The command that would list them.
        pattern: As `--branches` and the setting `branches` take it.
        remote_only: How many only the remote has.
        stale: Unmerged, and idle for `idle.staleDays` or longer.
    """

    branches: int
    command: str
    """The command that would list them."""
    merged: int
    pattern: str
    """As `--branches` and the setting `branches` take it."""
    remote_only: int
    """How many only the remote has."""
    stale: int
    """Unmerged, and idle for `idle.staleDays` or longer."""


ChangeKind: TypeAlias = Literal[
    "added",
    "edited",
    "deleted",
]
"""What became of a file."""


@dataclass(kw_only=True)
class ChangedFile(Data):
    """One file that an agent added, edited or deleted.

    Attributes:
        after: Its text as it is.
        before: Its text as it was. With `after`, this shows a test that is skipped or moved.
        is_committed: Whether the agent committed it itself.
        path: From the root of the worktree, with `/`.
        was_ignored: Whether git ignored it when the agent started.
    """

    after: str | None = None
    """Its text as it is."""
    before: str | None = None
    """Its text as it was. With `after`, this shows a test that is skipped or moved."""
    is_committed: bool = False
    """Whether the agent committed it itself."""
    kind: ChangeKind = "edited"
    path: str
    """From the root of the worktree, with `/`."""
    was_ignored: bool = False
    """Whether git ignored it when the agent started."""


@dataclass(kw_only=True)
class Changes(Data):
    """What an agent left in the repository.

    Attributes:
        dropped_commits: Whether the plan's branch no longer has that commit.
        elsewhere: The other worktrees in which it left work.
        files: The files that differ from the commit on which the agent started, committed or not.
        left_branch: Whether the worktree is no longer on the plan's branch.
    """

    dropped_commits: bool = False
    """Whether the plan's branch no longer has that commit."""
    elsewhere: list[str] = dataclasses.field(default_factory=lambda: [])
    """The other worktrees in which it left work."""
    files: list[ChangedFile] = dataclasses.field(default_factory=lambda: [])
    """The files that differ from the commit on which the agent started, committed or not."""
    left_branch: bool = False
    """Whether the worktree is no longer on the plan's branch."""


CheckStatus: TypeAlias = Literal[
    "pending",
    "passed",
    "waived",
    "repairing",
    "failed",
]


WaitCause: TypeAlias = Literal[
    "rateLimit",
    "outage",
]


@dataclass(kw_only=True)
class ProviderWait(Data):
    """ProviderWait

    Attributes:
        resets_at: Only from a time whose zone is known.
        resets_in_seconds: Counted from when the event arrived.
    """

    cause: WaitCause
    message: str
    resets_at: datetime | None = None
    """Only from a time whose zone is known."""
    resets_in_seconds: int | None = None
    """Counted from when the event arrived."""


@dataclass(kw_only=True)
class StartEvent(Variant):
    """Begin work, on a new branch if the plan has none.

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["start"] = dataclasses.field(default="start", repr=False)
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class TaskStartedEvent(Variant):
    """TaskStartedEvent

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["taskStarted"] = dataclasses.field(default="taskStarted", repr=False)
    task: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class TaskCompletedEvent(Variant):
    """TaskCompletedEvent

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["taskCompleted"] = dataclasses.field(default="taskCompleted", repr=False)
    task: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class TaskFailedEvent(Variant):
    """TaskFailedEvent

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["taskFailed"] = dataclasses.field(default="taskFailed", repr=False)
    error: str
    task: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class RequireChecksEvent(Variant):
    """The plan is not completed until these phases' checks have passed or been waived.

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["requireChecks"] = dataclasses.field(default="requireChecks", repr=False)
    phases: list[str]
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class PhasePassedEvent(Variant):
    """PhasePassedEvent

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["phasePassed"] = dataclasses.field(default="phasePassed", repr=False)
    phase: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class PhaseFailedEvent(Variant):
    """PhaseFailedEvent

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["phaseFailed"] = dataclasses.field(default="phaseFailed", repr=False)
    command: str | None = None
    error: str
    phase: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class ProviderUnavailableEvent(Variant):
    """The agent's provider is not serving. That is a wait, and no counter moves.

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["providerUnavailable"] = dataclasses.field(default="providerUnavailable", repr=False)
    wait: ProviderWait
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class SkipTaskEvent(Variant):
    """SkipTaskEvent

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["skipTask"] = dataclasses.field(default="skipTask", repr=False)
    reason: str | None = None
    task: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class SkipPhaseEvent(Variant):
    """Skip the phase's open tasks and waive its check.

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["skipPhase"] = dataclasses.field(default="skipPhase", repr=False)
    phase: str
    reason: str | None = None
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class RetryTaskEvent(Variant):
    """Undo the task and make it the next to run.

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["retryTask"] = dataclasses.field(default="retryTask", repr=False)
    task: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class RetryPhaseEvent(Variant):
    """RetryPhaseEvent

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["retryPhase"] = dataclasses.field(default="retryPhase", repr=False)
    phase: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class RollbackTaskEvent(Variant):
    """RollbackTaskEvent

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["rollbackTask"] = dataclasses.field(default="rollbackTask", repr=False)
    task: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class RollbackPhaseEvent(Variant):
    """RollbackPhaseEvent

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["rollbackPhase"] = dataclasses.field(default="rollbackPhase", repr=False)
    phase: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class ResumeEvent(Variant):
    """Take up an abandoned or stale plan again, or close the breaker.

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["resume"] = dataclasses.field(default="resume", repr=False)
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class ReplanEvent(Variant):
    """Begin again on a new branch, and plan afresh.

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["replan"] = dataclasses.field(default="replan", repr=False)
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class RestartEvent(Variant):
    """Begin again on a new branch, with the cached plan.

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["restart"] = dataclasses.field(default="restart", repr=False)
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class PlannedEvent(Variant):
    """The planning that a replan called for is done.

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["planned"] = dataclasses.field(default="planned", repr=False)
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class LinkPullRequestEvent(Variant):
    """Record the pull request of the plan's branch.

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["linkPullRequest"] = dataclasses.field(default="linkPullRequest", repr=False)
    number: int
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class AbandonEvent(Variant):
    """Give a plan up.

    Attributes:
        commits: The branch's own commits, which measure the work of a plan with no tasks.
        confirm_name: The plan's name, which deleting substantial work needs.
        disposition: Archives when absent; a repository command asks first, if it can.
        tasks: The tasks to salvage. Absent for all that are completed; a repository command asks, if it can.
        tasks_only: Salvage none of the commits that belong to no task.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["abandon"] = dataclasses.field(default="abandon", repr=False)
    commits: int | None = None
    """The branch's own commits, which measure the work of a plan with no tasks."""
    confirm_name: str | None = None
    """The plan's name, which deleting substantial work needs."""
    disposition: Disposition | None = None
    """Archives when absent; a repository command asks first, if it can."""
    reason: str | None = None
    retention_days: int | None = None
    tasks: list[str] | None = None
    """The tasks to salvage. Absent for all that are completed; a repository command asks, if it can."""
    tasks_only: bool = False
    """Salvage none of the commits that belong to no task."""
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class ArchiveEvent(Variant):
    """Put a plan away.

    Attributes:
        commits: The branch's own commits, which measure the work of a plan with no tasks.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["archive"] = dataclasses.field(default="archive", repr=False)
    cause: ArchiveCause = "requested"
    commits: int | None = None
    """The branch's own commits, which measure the work of a plan with no tasks."""
    reason: str | None = None
    retention_days: int | None = None
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class RecoverEvent(Variant):
    """RecoverEvent

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["recover"] = dataclasses.field(default="recover", repr=False)
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class PinEvent(Variant):
    """PinEvent

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["pin"] = dataclasses.field(default="pin", repr=False)
    until: datetime | None = None
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class UnpinEvent(Variant):
    """UnpinEvent

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["unpin"] = dataclasses.field(default="unpin", repr=False)
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


@dataclass(kw_only=True)
class CheckIdleEvent(Variant):
    """Let time pass: go stale or warn, as is due. `activeAt` is activity that only the host saw.

    Attributes:
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["checkIdle"] = dataclasses.field(default="checkIdle", repr=False)
    active_at: datetime | None = None
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""
    if_offered: bool | None = None
    """Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days."""


Event: TypeAlias = (
    StartEvent
    | TaskStartedEvent
    | TaskCompletedEvent
    | TaskFailedEvent
    | RequireChecksEvent
    | PhasePassedEvent
    | PhaseFailedEvent
    | ProviderUnavailableEvent
    | SkipTaskEvent
    | SkipPhaseEvent
    | RetryTaskEvent
    | RetryPhaseEvent
    | RollbackTaskEvent
    | RollbackPhaseEvent
    | ResumeEvent
    | ReplanEvent
    | RestartEvent
    | PlannedEvent
    | LinkPullRequestEvent
    | AbandonEvent
    | ArchiveEvent
    | RecoverEvent
    | PinEvent
    | UnpinEvent
    | CheckIdleEvent
)
"""Something that happened to a plan, or that a person asks of it."""


@dataclass(kw_only=True)
class Choice(Data):
    """One way on that a person can pick.

    Attributes:
        command: The same as a shell command line. Absent for leaving things as they are.
        event: The same as an event to apply.
        key: The letter or word that picks it, at a prompt or in a reply.
    """

    command: str | None = None
    """The same as a shell command line. Absent for leaving things as they are."""
    event: Event | None = None
    """The same as an event to apply."""
    key: str
    """The letter or word that picks it, at a prompt or in a reply."""
    label: str


@dataclass(kw_only=True)
class ApplyChore(Variant):
    """Apply the event to the plan, and carry out its actions."""

    type: Literal["apply"] = dataclasses.field(default="apply", repr=False)
    event: Event


@dataclass(kw_only=True)
class CommitWorkChore(Variant):
    """Commit the agent's work, if there is any."""

    type: Literal["commitWork"] = dataclasses.field(default="commitWork", repr=False)
    message: str


@dataclass(kw_only=True)
class CommitPlanFilesChore(Variant):
    """Commit the plan's own files, if they have changed."""

    type: Literal["commitPlanFiles"] = dataclasses.field(default="commitPlanFiles", repr=False)
    message: str


@dataclass(kw_only=True)
class PushChore(Variant):
    """Publish the plan's branch, for its pull request."""

    type: Literal["push"] = dataclasses.field(default="push", repr=False)


@dataclass(kw_only=True)
class SaveWorkChore(Variant):
    """Save uncommitted work to a ref named for `subject`. With `clear`, take it out of the worktree."""

    type: Literal["saveWork"] = dataclasses.field(default="saveWork", repr=False)
    clear: bool
    subject: str


@dataclass(kw_only=True)
class ResetBranchChore(Variant):
    """Put the plan's branch back on the commit on which the last agent started, and leave the files as they
    are. Keep the agent's tip in a ref named for `subject`. Only for a host that reports `changes`."""

    type: Literal["resetBranch"] = dataclasses.field(default="resetBranch", repr=False)
    subject: str


Chore: TypeAlias = (
    ApplyChore
    | CommitWorkChore
    | CommitPlanFilesChore
    | PushChore
    | SaveWorkChore
    | ResetBranchChore
)
"""A run's work in the repository."""


CleanupAction: TypeAlias = Literal[
    "none",
    "finalWarn",
    "archive",
    "notice",
    "warn",
    "expire",
    "delete",
    "remind",
    "stash",
    "trash",
    "hold",
    "report",
]


CleanupKind: TypeAlias = Literal[
    "plan",
    "archive",
    "backup",
    "output",
    "trash",
    "work",
    "worktree",
]


MergeState: TypeAlias = Literal[
    "merged",
    "squashed",
    "rebased",
    "unmerged",
    "empty",
]
"""How a branch's work relates to the base."""


@dataclass(kw_only=True)
class CleanupItem(Data):
    """What is to become of one thing, and why.

    Attributes:
        archive_at: With a notice: the earliest time at which the plan is archived, if it stays idle.
        cause: With the action `archive`: the cause for the `archive` event.
        plan: For a folder, its name.
        size_bytes: The size of a worktree's files. Only the `planward` command measures it.
    """

    action: CleanupAction = "none"
    archive_at: datetime | None = None
    """With a notice: the earliest time at which the plan is archived, if it stays idle."""
    branch: str | None = None
    cause: ArchiveCause | None = None
    """With the action `archive`: the cause for the `archive` event."""
    commit: str | None = None
    idle_days: int | None = None
    kind: CleanupKind = "plan"
    merge_state: MergeState | None = None
    merged: bool = False
    path: str | None = None
    plan: str = ""
    """For a folder, its name."""
    reason: str = ""
    size_bytes: int | None = None
    """The size of a worktree's files. Only the `planward` command measures it."""
    tag: str | None = None


Closing: TypeAlias = Literal[
    "commentAndClose",
    "merged",
    "otherBranch",
    "closedEarlier",
    "comment",
]
"""What to do with a superseded pull request, or why it is left alone."""


OnStuck: TypeAlias = Literal[
    "stop",
    "continue",
]
"""What follows when a task has used up its attempts."""


@dataclass(kw_only=True)
class Denial(Data):
    """Denial

    Attributes:
        input: The command or the file.
        tool: As the provider names it, such as `Bash`.
    """

    input: str
    """The command or the file."""
    tool: str
    """As the provider names it, such as `Bash`."""


StreamFormat: TypeAlias = Literal[
    "text",
    "auto",
    "steps",
    "claude",
    "codex",
    "gemini",
    "opencode",
]
"""What an agent's output looks like."""


RefusalCause: TypeAlias = Literal[
    "credit",
    "credentials",
    "spendingCap",
    "setup",
]


@dataclass(kw_only=True)
class Refusal(Data):
    """Why an agent cannot work at all.

    Attributes:
        message: In the provider's words.
    """

    cause: RefusalCause
    message: str
    """In the provider's words."""


SignalKind: TypeAlias = Literal[
    "identicalFailures",
    "noProgress",
    "similarErrors",
    "repeatedEdits",
    "numberedAttempt",
]


@dataclass(kw_only=True)
class Signal(Data):
    """A sign of thrashing, where it first showed.

    Attributes:
        detail: What happened, for a person or for the next agent.
        step: Counted from 1. In plain text, the line.
    """

    detail: str
    """What happened, for a person or for the next agent."""
    kind: SignalKind
    step: int
    """Counted from 1. In plain text, the line."""


@dataclass(kw_only=True)
class Usage(Data):
    """What agents have used, by their own account.

    Attributes:
        cost_usd: Absent unless the agent itself reports it.
        input_tokens: Those read from a cache and written to one included.
        output_tokens: Those spent on reasoning included.
    """

    cost_usd: float | None = None
    """Absent unless the agent itself reports it."""
    input_tokens: int = 0
    """Those read from a cache and written to one included."""
    output_tokens: int = 0
    """Those spent on reasoning included."""


@dataclass(kw_only=True)
class WatchReport(Data):
    """All that a watcher knows so far.

    Attributes:
        denials: The first few distinct calls that were denied permission.
        format: `auto` until the output has shown its format.
        last_error: The output of the last step that failed.
        reason: Why it did.
        refusal: Present when only a person can make the agent work again. That is no failure of its task.
        result: Absent until the agent ends, and for good if it is killed.
        session_id: The agent's own name for its session, by which it can be resumed.
        signals: One for each kind that showed up to the alarm, whether or not it raises one.
        step: The step that raised the alarm, counted from 1.
        steps: How many steps there were.
        tail: The end of what the agent said and printed, without its events.
        unknown_json: The output is JSON of a format that is not known, so it was read as plain text.
        unread_lines: Lines of a JSON format that were no event of it.
        usage: So far. Some agents report it only as they end.
        wait: Present while the provider is not serving. An agent that ends so has not failed.
    """

    denials: list[Denial] = dataclasses.field(default_factory=lambda: [])
    """The first few distinct calls that were denied permission."""
    format: StreamFormat = "auto"
    """`auto` until the output has shown its format."""
    last_error: str | None = None
    """The output of the last step that failed."""
    reason: str | None = None
    """Why it did."""
    refusal: Refusal | None = None
    """Present when only a person can make the agent work again. That is no failure of its task."""
    result: AgentResult | None = None
    """Absent until the agent ends, and for good if it is killed."""
    session_id: str | None = None
    """The agent's own name for its session, by which it can be resumed."""
    signals: list[Signal] = dataclasses.field(default_factory=lambda: [])
    """One for each kind that showed up to the alarm, whether or not it raises one."""
    step: int | None = None
    """The step that raised the alarm, counted from 1."""
    steps: int = 0
    """How many steps there were."""
    stuck: bool = False
    tail: str = ""
    """The end of what the agent said and printed, without its events."""
    unknown_json: bool = False
    """The output is JSON of a format that is not known, so it was read as plain text."""
    unread_lines: int = 0
    """Lines of a JSON format that were no event of it."""
    usage: Usage | None = None
    """So far. Some agents report it only as they end."""
    wait: ProviderWait | None = None
    """Present while the provider is not serving. An agent that ends so has not failed."""


@dataclass(kw_only=True)
class StartRunEvent(Variant):
    """Begin, or begin again after the run has finished. Interrupted work and the queue are kept.

    Attributes:
        agent: `claude`, `codex`, `gemini` and `opencode` stand for ready-made command lines, with any flags of yours.
        attended: Whether a person can answer. If not, a question ends the run.
        check_phase: Must pass after each phase.
        check_task: Must pass after each task.
        fallback_agent: Works while `agent` is rate-limited or out of credit, and has a task's last attempt.
        git: Whether the host keeps the work in git, and so wants `git` steps.
        max_cost: In dollars, as the agents report them. Each budget counts from a plan's first run until one completes.
        max_seconds: Of running, waits for a provider included.
        max_tokens: Of input and output together.
        open_pr: Ask for a pull request once the plan is completed.
        optional: Do the optional tasks too.
        retry_first: With `attended`: replace a stuck agent without asking, and ask only at the task's limit.
        setup: Prepares that worktree when it is new. It is a `check` step with no task and no phase.
        suggested_check: The project's own test command. It is never run, only suggested by a run that has no check.
        unattended: Never ask, even when it is resumed where a person could answer.
        worktree: For the repository command: work in a worktree of planward's own.
    """

    type: Literal["start"] = dataclasses.field(default="start", repr=False)
    agent: str | None = None
    """`claude`, `codex`, `gemini` and `opencode` stand for ready-made command lines, with any flags of yours."""
    attended: bool = False
    """Whether a person can answer. If not, a question ends the run."""
    check_phase: str | None = None
    """Must pass after each phase."""
    check_task: str | None = None
    """Must pass after each task."""
    fallback_agent: str | None = None
    """Works while `agent` is rate-limited or out of credit, and has a task's last attempt."""
    git: bool = False
    """Whether the host keeps the work in git, and so wants `git` steps."""
    health_url: str | None = None
    max_cost: float | None = None
    """In dollars, as the agents report them. Each budget counts from a plan's first run until one completes."""
    max_seconds: int | None = None
    """Of running, waits for a provider included."""
    max_tokens: int | None = None
    """Of input and output together."""
    on_stuck: OnStuck = "stop"
    open_pr: bool = False
    """Ask for a pull request once the plan is completed."""
    optional: bool = False
    """Do the optional tasks too."""
    retry_first: bool = False
    """With `attended`: replace a stuck agent without asking, and ask only at the task's limit."""
    setup: str | None = None
    """Prepares that worktree when it is new. It is a `check` step with no task and no phase."""
    suggested_check: str | None = None
    """The project's own test command. It is never run, only suggested by a run that has no check."""
    unattended: bool = False
    """Never ask, even when it is resumed where a person could answer."""
    worktree: bool = False
    """For the repository command: work in a worktree of planward's own."""


@dataclass(kw_only=True)
class JobEndedRunEvent(Variant):
    """The current `agent`, `check`, `git` or `stop` step is over.

    Attributes:
        changed: Whether the agent changed any file besides the plan's own. A host that gives neither this nor
            `changes` has its agents taken at their word.
        changes: What the agent changed.
        commit: The newest commit of the plan's work.
        error: Present if it failed: a check's whole output, or an agent's status and standard error.
        job: With the job's number, a late or repeated event changes nothing.
        saved: The ref that now holds the work which is not committed.
        wait: Present if the agent ended because its provider is not serving. No attempt is spent: the run waits.
        watch: The report of the agent's watcher.
    """

    type: Literal["jobEnded"] = dataclasses.field(default="jobEnded", repr=False)
    changed: bool | None = None
    """Whether the agent changed any file besides the plan's own. A host that gives neither this nor
    `changes` has its agents taken at their word."""
    changes: Changes | None = None
    """What the agent changed."""
    commit: str | None = None
    """The newest commit of the plan's work."""
    error: str | None = None
    """Present if it failed: a check's whole output, or an agent's status and standard error."""
    job: int | None = None
    """With the job's number, a late or repeated event changes nothing."""
    saved: str | None = None
    """The ref that now holds the work which is not committed."""
    wait: ProviderWait | None = None
    """Present if the agent ended because its provider is not serving. No attempt is spent: the run waits."""
    watch: WatchReport | None = None
    """The report of the agent's watcher."""


@dataclass(kw_only=True)
class AlarmRunEvent(Variant):
    """The agent's watcher raised its alarm."""

    type: Literal["alarm"] = dataclasses.field(default="alarm", repr=False)
    signal: Signal


@dataclass(kw_only=True)
class TickRunEvent(Variant):
    """Let time pass. Send it at the deadline, and when the watcher's `wait` comes or goes."""

    type: Literal["tick"] = dataclasses.field(default="tick", repr=False)
    last_output_at: datetime | None = None
    wait: ProviderWait | None = None


@dataclass(kw_only=True)
class HealthRunEvent(Variant):
    """The answer to a ping."""

    type: Literal["health"] = dataclasses.field(default="health", repr=False)
    alive: bool
    boot_id: str | None = None


@dataclass(kw_only=True)
class MessageRunEvent(Variant):
    """What a person typed: an answer, a command, or work for the agent."""

    type: Literal["message"] = dataclasses.field(default="message", repr=False)
    text: str


@dataclass(kw_only=True)
class InterruptRunEvent(Variant):
    """Stop for now, as on Ctrl-C."""

    type: Literal["interrupt"] = dataclasses.field(default="interrupt", repr=False)
    reason: str | None = None


@dataclass(kw_only=True)
class LostRunEvent(Variant):
    """The process that drove the run is gone, and its agent with it."""

    type: Literal["lost"] = dataclasses.field(default="lost", repr=False)


@dataclass(kw_only=True)
class ProgressRunEvent(Variant):
    """The watcher's `usage` or `result` has changed. Once a second is often enough.

    Attributes:
        has_result: Whether it has given its result. With this, it is ended if it lingers.
        usage: So far. With this, a budget can stop it on the way.
    """

    type: Literal["progress"] = dataclasses.field(default="progress", repr=False)
    has_result: bool = False
    """Whether it has given its result. With this, it is ended if it lingers."""
    usage: Usage | None = None
    """So far. With this, a budget can stop it on the way."""


@dataclass(kw_only=True)
class ResumeRunEvent(Variant):
    """Begin again with the last options.

    Attributes:
        max_cost: A new budget, which counts what is spent already.
        unattended: Never ask from now on.
    """

    type: Literal["resume"] = dataclasses.field(default="resume", repr=False)
    max_cost: float | None = None
    """A new budget, which counts what is spent already."""
    max_seconds: int | None = None
    max_tokens: int | None = None
    unattended: bool = False
    """Never ask from now on."""


RunEvent: TypeAlias = (
    StartRunEvent
    | JobEndedRunEvent
    | AlarmRunEvent
    | TickRunEvent
    | HealthRunEvent
    | MessageRunEvent
    | InterruptRunEvent
    | LostRunEvent
    | ProgressRunEvent
    | ResumeRunEvent
)
"""Something that happened to a run."""


ReportFormat: TypeAlias = Literal[
    "text",
    "markdown",
    "html",
]
"""A form in which a report can be read."""


@dataclass(kw_only=True)
class SweepOptions(Data):
    """Which plans a sweep archives. Given `all`, `merged` or `olderThanDays`, idleness archives no others.

    Attributes:
        all: A person named these plans: archive them now, pinned or not.
        merged: Archive merged and local empty branches now.
        older_than_days: Archive the branches that have been idle this long.
        require_warning: Archive unmerged work only when its final warning was delivered long enough ago.
    """

    all: bool = False
    """A person named these plans: archive them now, pinned or not."""
    merged: bool = False
    """Archive merged and local empty branches now."""
    older_than_days: int | None = None
    """Archive the branches that have been idle this long."""
    require_warning: bool = False
    """Archive unmerged work only when its final warning was delivered long enough ago."""


@dataclass(kw_only=True)
class StatusCommand(Variant):
    """List every plan."""

    type: Literal["status"] = dataclasses.field(default="status", repr=False)


@dataclass(kw_only=True)
class ShowCommand(Variant):
    """Show one plan's record."""

    type: Literal["show"] = dataclasses.field(default="show", repr=False)
    plan: str | None = None


@dataclass(kw_only=True)
class InspectCommand(Variant):
    """Read a plan file. Needs no repository."""

    type: Literal["inspect"] = dataclasses.field(default="inspect", repr=False)
    file: str


@dataclass(kw_only=True)
class AddCommand(Variant):
    """Make a plan from a file, or from the current branch alone."""

    type: Literal["add"] = dataclasses.field(default="add", repr=False)
    file: str | None = None
    name: str | None = None


@dataclass(kw_only=True)
class ApplyCommand(Variant):
    """Apply an event to a plan, and carry out the git actions that follow from it."""

    type: Literal["apply"] = dataclasses.field(default="apply", repr=False)
    event: Event
    plan: str | None = None


@dataclass(kw_only=True)
class RunCommand(Variant):
    """Give a plan's run an event, and do the `git` steps that follow."""

    type: Literal["run"] = dataclasses.field(default="run", repr=False)
    event: RunEvent
    plan: str | None = None


@dataclass(kw_only=True)
class ReportCommand(Variant):
    """Say what a plan's runs have come to. With a `format`, as a document too."""

    type: Literal["report"] = dataclasses.field(default="report", repr=False)
    format: ReportFormat | None = None
    plan: str | None = None


@dataclass(kw_only=True)
class AttemptCommand(Variant):
    """Show one attempt in full: the latest, unless `number` says which. `task` is a task's id, or a
    subject such as `phase 3`."""

    type: Literal["attempt"] = dataclasses.field(default="attempt", repr=False)
    number: int | None = None
    plan: str | None = None
    task: str


@dataclass(kw_only=True)
class ArchivesCommand(Variant):
    """List what can be recovered."""

    type: Literal["archives"] = dataclasses.field(default="archives", repr=False)


@dataclass(kw_only=True)
class RecoverCommand(Variant):
    """Bring back the newest archive of a plan, or a tag."""

    type: Literal["recover"] = dataclasses.field(default="recover", repr=False)
    as_name: str | None = None
    plan: str


@dataclass(kw_only=True)
class CleanupCommand(Variant):
    """List what is merged, idle or expired, or put it away.

    Attributes:
        confirm: Do what is due. Without this, the items are only listed.
        gc: Afterwards, expire old reflog entries and let git collect its garbage.
        only: The items of an earlier listing that a person agreed to. Whatever else is due by now is held.
        plan: Look at this plan alone.
        pull_request_bases: The open pull requests, by the branches that they would change. Those are held too. Give it, if only
            empty, when a forge was asked: else an unmerged plan that has a linked pull request is held.
        pull_requests: The open pull requests, by their branches. Those branches are held.
        remote: Include the remote's branches and archives, and share pins, delivered notices and the log there.
        wildcards: Also act on the branches that only a pattern with `?` or `[…]` makes plans. Without this they are held.
        worktrees: Include linked worktrees, and put those that are due in the trash.
    """

    type: Literal["cleanup"] = dataclasses.field(default="cleanup", repr=False)
    confirm: bool = False
    """Do what is due. Without this, the items are only listed."""
    gc: bool = False
    """Afterwards, expire old reflog entries and let git collect its garbage."""
    only: list[CleanupItem] | None = None
    """The items of an earlier listing that a person agreed to. Whatever else is due by now is held."""
    options: SweepOptions = dataclasses.field(default_factory=lambda: SweepOptions())
    plan: str | None = None
    """Look at this plan alone."""
    pull_request_bases: list[tuple[str, int]] | None = None
    """The open pull requests, by the branches that they would change. Those are held too. Give it, if only
    empty, when a forge was asked: else an unmerged plan that has a linked pull request is held."""
    pull_requests: list[tuple[str, int]] = dataclasses.field(default_factory=lambda: [])
    """The open pull requests, by their branches. Those branches are held."""
    remote: bool = False
    """Include the remote's branches and archives, and share pins, delivered notices and the log there."""
    wildcards: bool = False
    """Also act on the branches that only a pattern with `?` or `[…]` makes plans. Without this they are held."""
    worktrees: bool = False
    """Include linked worktrees, and put those that are due in the trash."""


@dataclass(kw_only=True)
class UndoCommand(Variant):
    """Take back the last command that wrote, or the one that the log names.

    Attributes:
        operation: The `operation` of its entries in the log, or the start of that. Without one, the last that wrote.
        partial: Leave the plans that have changed since, instead of refusing.
        plan: Only what the command did to this plan. Without `operation`, the last command that changed it.
    """

    type: Literal["undo"] = dataclasses.field(default="undo", repr=False)
    operation: str | None = None
    """The `operation` of its entries in the log, or the start of that. Without one, the last that wrote."""
    partial: bool = False
    """Leave the plans that have changed since, instead of refusing."""
    plan: str | None = None
    """Only what the command did to this plan. Without `operation`, the last command that changed it."""


@dataclass(kw_only=True)
class LogCommand(Variant):
    """Read the audit log, whole or for one plan."""

    type: Literal["log"] = dataclasses.field(default="log", repr=False)
    plan: str | None = None


@dataclass(kw_only=True)
class ConfigCommand(Variant):
    """Show the policy in force."""

    type: Literal["config"] = dataclasses.field(default="config", repr=False)


@dataclass(kw_only=True)
class InitCommand(Variant):
    """Write a first `planward.toml`, from the branches that there are. It never overwrites one."""

    type: Literal["init"] = dataclasses.field(default="init", repr=False)


@dataclass(kw_only=True)
class HookCommand(Variant):
    """Take the JSON of one Claude Code hook event, whose `cwd` says where the agent works."""

    type: Literal["hook"] = dataclasses.field(default="hook", repr=False)
    event: str


@dataclass(kw_only=True)
class AcknowledgeCommand(Variant):
    """Take delivered items out of their outboxes."""

    type: Literal["acknowledge"] = dataclasses.field(default="acknowledge", repr=False)
    ids: list[str]


Command: TypeAlias = (
    StatusCommand
    | ShowCommand
    | InspectCommand
    | AddCommand
    | ApplyCommand
    | RunCommand
    | ReportCommand
    | AttemptCommand
    | ArchivesCommand
    | RecoverCommand
    | CleanupCommand
    | UndoCommand
    | LogCommand
    | ConfigCommand
    | InitCommand
    | HookCommand
    | AcknowledgeCommand
)
"""A repository command. Where `plan` is absent, it is the current branch's."""


@dataclass(kw_only=True)
class Context(Data):
    """Where, when and for whom a command runs.

    Attributes:
        branches: Replaces the policy's `branches`.
        clock: The host's clock.
        detach: Detach a worktree's HEAD instead of holding its branch.
        dir: An absolute path inside the repository. Relative file names start here.
        dry_run: Return the program without running it.
        interactive: Whether a person can answer prompts.
        local: Neither read nor change the remote.
        log_file: Have `log` report where the log is instead of its entries, for a host that reads it line by line.
        nonce: Different for every operation.
        now: The time to act at, if not the clock's. Only a command that writes nothing accepts a later one.
    """

    actor: str
    branches: list[str] = dataclasses.field(default_factory=lambda: [])
    """Replaces the policy's `branches`."""
    clock: datetime
    """The host's clock."""
    detach: bool = False
    """Detach a worktree's HEAD instead of holding its branch."""
    dir: str
    """An absolute path inside the repository. Relative file names start here."""
    dry_run: bool = False
    """Return the program without running it."""
    host_name: str
    interactive: bool = False
    """Whether a person can answer prompts."""
    local: bool = False
    """Neither read nor change the remote."""
    log_file: bool = False
    """Have `log` report where the log is instead of its entries, for a host that reads it line by line."""
    nonce: str
    """Different for every operation."""
    now: datetime | None = None
    """The time to act at, if not the clock's. Only a command that writes nothing accepts a later one."""
    pid: int


NoticeKind: TypeAlias = Literal[
    "taskLimit",
    "repairLimit",
    "breakerOpen",
    "interrupted",
    "messageFailed",
    "completed",
    "inactive",
    "stale",
    "finalWarning",
    "agentStuck",
    "runStopped",
    "leftBehind",
    "archived",
    "uncommitted",
    "stashed",
]


Severity: TypeAlias = Literal[
    "info",
    "warning",
    "error",
]


@dataclass(kw_only=True)
class Notice(Data):
    """Something that a person should hear about. Its text is plain: no markup and no control characters.

    Attributes:
        author: The e-mail address of the branch's last human author, where cleanup found one.
        id: Its id in the outbox.
    """

    at: datetime
    author: str | None = None
    """The e-mail address of the branch's last human author, where cleanup found one."""
    choices: list[Choice]
    details: list[str]
    headline: str
    id: str
    """Its id in the outbox."""
    kind: NoticeKind
    plan: str
    severity: Severity


Limit: TypeAlias = Literal[
    "task",
    "repair",
    "breaker",
]


@dataclass(kw_only=True)
class GoOnVerdict(Variant):
    """GoOnVerdict"""

    type: Literal["goOn"] = dataclasses.field(default="goOn", repr=False)


@dataclass(kw_only=True)
class RetryVerdict(Variant):
    """Try the task again; `attempt` counts from 1."""

    type: Literal["retry"] = dataclasses.field(default="retry", repr=False)
    attempt: int
    task: str


@dataclass(kw_only=True)
class RepairVerdict(Variant):
    """Start a repair agent, then run the phase's check again; `attempt` counts from 1."""

    type: Literal["repair"] = dataclasses.field(default="repair", repr=False)
    attempt: int
    phase: str


@dataclass(kw_only=True)
class WaitVerdict(Variant):
    """Start no agent before then."""

    type: Literal["wait"] = dataclasses.field(default="wait", repr=False)
    until: datetime


@dataclass(kw_only=True)
class AskPersonVerdict(Variant):
    """A limit was reached, and only a person can choose the way on."""

    type: Literal["askPerson"] = dataclasses.field(default="askPerson", repr=False)
    choices: list[Choice]
    limit: Limit


@dataclass(kw_only=True)
class StopVerdict(Variant):
    """The plan is completed, abandoned or archived."""

    type: Literal["stop"] = dataclasses.field(default="stop", repr=False)


Verdict: TypeAlias = (
    GoOnVerdict
    | RetryVerdict
    | RepairVerdict
    | WaitVerdict
    | AskPersonVerdict
    | StopVerdict
)
"""How the work goes on."""


@dataclass(kw_only=True)
class Decision(Data):
    """The answer to an event.

    Attributes:
        actions: What the host should do, in order.
        ask_again_at: When time alone next changes something: send `checkIdle` then.
        duplicate: Whether the event's id was seen before, so that nothing changed.
        reached_limit: Whether this very event used up an allowance of failures.
        state: The plan's state after the event.
    """

    actions: list[Action]
    """What the host should do, in order."""
    ask_again_at: datetime | None
    """When time alone next changes something: send `checkIdle` then."""
    audit: list[AuditEntry]
    duplicate: bool
    """Whether the event's id was seen before, so that nothing changed."""
    notices: list[Notice]
    reached_limit: bool
    """Whether this very event used up an allowance of failures."""
    revision: int
    state: PlanState
    """The plan's state after the event."""
    verdict: Verdict


@dataclass(kw_only=True)
class TerminalDigest(Variant):
    """TerminalDigest

    Attributes:
        may_bounce: Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
            author's, who may have left, while others get the same notices.
        receipts: What to acknowledge once it is sent. A notice leaves the outbox with its last receipt.
    """

    channel: Literal["terminal"] = dataclasses.field(default="terminal", repr=False)
    notices: list[Notice]
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
    author's, who may have left, while others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclass(kw_only=True)
class EmailDigest(Variant):
    """Plain text.

    Attributes:
        may_bounce: Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
            author's, who may have left, while others get the same notices.
        receipts: What to acknowledge once it is sent. A notice leaves the outbox with its last receipt.
    """

    channel: Literal["email"] = dataclasses.field(default="email", repr=False)
    subject: str
    text: str
    to: str
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
    author's, who may have left, while others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclass(kw_only=True)
class SmsDigest(Variant):
    """At most two segments.

    Attributes:
        may_bounce: Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
            author's, who may have left, while others get the same notices.
        receipts: What to acknowledge once it is sent. A notice leaves the outbox with its last receipt.
    """

    channel: Literal["sms"] = dataclasses.field(default="sms", repr=False)
    text: str
    to: str
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
    author's, who may have left, while others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclass(kw_only=True)
class WebhookDigest(Variant):
    """JSON to post.

    Attributes:
        may_bounce: Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
            author's, who may have left, while others get the same notices.
        receipts: What to acknowledge once it is sent. A notice leaves the outbox with its last receipt.
    """

    channel: Literal["webhook"] = dataclasses.field(default="webhook", repr=False)
    body: str
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
    author's, who may have left, while others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclass(kw_only=True)
class SlackDigest(Variant):
    """JSON to post to an incoming webhook.

    Attributes:
        may_bounce: Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
            author's, who may have left, while others get the same notices.
        receipts: What to acknowledge once it is sent. A notice leaves the outbox with its last receipt.
    """

    channel: Literal["slack"] = dataclasses.field(default="slack", repr=False)
    body: str
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
    author's, who may have left, while others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclass(kw_only=True)
class CommandDigest(Variant):
    """The webhook's JSON, for a command's standard input.

    Attributes:
        may_bounce: Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
            author's, who may have left, while others get the same notices.
        receipts: What to acknowledge once it is sent. A notice leaves the outbox with its last receipt.
    """

    channel: Literal["command"] = dataclasses.field(default="command", repr=False)
    input: str
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
    author's, who may have left, while others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


Digest: TypeAlias = (
    TerminalDigest
    | EmailDigest
    | SmsDigest
    | WebhookDigest
    | SlackDigest
    | CommandDigest
)
"""All that one destination has yet to hear, ready to send."""


EntryKind: TypeAlias = Literal[
    "said",
    "call",
    "openCall",
    "printed",
]
"""What an entry of a transcript is."""


ErrorCode: TypeAlias = Literal[
    "usage",
    "invalid_input",
    "invalid_name",
    "invalid_policy",
    "invalid_time",
    "limit_exceeded",
    "confirmation_required",
    "event_not_allowed",
    "outdated_attempt",
    "unknown_phase",
    "unknown_task",
    "conflict_markers",
    "damaged_record",
    "dependency_cycle",
    "invalid_plan_file",
    "newer_schema",
    "no_tasks",
    "ambiguous_name",
    "archive_not_found",
    "held",
    "name_taken",
    "no_base",
    "not_a_repository",
    "plan_not_found",
    "protected",
    "uncommitted_changes",
    "already_on_base",
    "conflict",
    "nothing_to_undo",
    "shallow_clone",
    "shared_commit",
    "git",
    "io",
    "locked",
    "changed_since",
    "protocol",
    "remote",
]
"""The stable name of a kind of error."""


@dataclass(kw_only=True)
class ErrorData(Data):
    """Why something was refused or failed, and what to do about it.

    Attributes:
        hint: The way on.
        message: Names the cause and its place.
    """

    code: ErrorCode
    hint: str
    """The way on."""
    message: str
    """Names the cause and its place."""


Failure: TypeAlias = Literal[
    "timedOut",
    "other",
    "notFound",
    "exists",
]


FailureType: TypeAlias = Literal[
    "task",
    "verification",
]


@dataclass(kw_only=True)
class FailureInfo(Data):
    """Why a plan is `failed`."""

    failed_phase: str | None = None
    failed_task_id: str | None = None
    failure_count: int
    failure_type: FailureType
    last_error: str
    last_failure_at: datetime


@dataclass(kw_only=True)
class FailurePolicy(Data):
    """FailurePolicy

    Attributes:
        breaker_failures: Consecutive failed attempts across tasks that open the breaker.
        repair_attempts: Repair agents that a failed phase check gets.
        task_attempts: Consecutive failed attempts of one task that fail the plan.
    """

    breaker_failures: int = 5
    """Consecutive failed attempts across tasks that open the breaker."""
    repair_attempts: int = 3
    """Repair agents that a failed phase check gets."""
    task_attempts: int = 3
    """Consecutive failed attempts of one task that fail the plan."""


FileKind: TypeAlias = Literal[
    "file",
    "folder",
    "link",
]


@dataclass(kw_only=True)
class FileLines(Data):
    """How much of a file changed. A binary or very large file has no counts."""

    added: int | None
    path: str
    removed: int | None


PlanFormat: TypeAlias = Literal[
    "status-json",
    "spec-kit",
    "kiro",
    "openspec",
    "task-master",
    "ralph-prd",
    "ralph-fix-plan",
    "gsd",
    "superpowers",
    "cursor",
    "beads",
    "conductor",
    "gsd-roadmap",
    "phased-plan",
    "checklist",
    "bmad",
]


@dataclass(kw_only=True)
class FoundFile(Data):
    """FoundFile

    Attributes:
        command: The command that would add it.
        path: From the root of the worktree.
    """

    command: str
    """The command that would add it."""
    format: PlanFormat
    path: str
    """From the root of the worktree."""
    summary: Summary


IdleStage: TypeAlias = Literal[
    "fresh",
    "inactive",
    "stale",
    "finalWarning",
    "overdue",
]
"""How far a plan has gone towards being archived for idleness."""


@dataclass(kw_only=True)
class IdleSpell(Data):
    """Which notices went out since the plan's last activity.

    Attributes:
        notified: The highest stage that a notice went out for.
    """

    final_warning_delivered_at: datetime | None = None
    notified: IdleStage
    """The highest stage that a notice went out for."""


@dataclass(kw_only=True)
class Pin(Data):
    """An exemption from cleanup.

    Attributes:
        until: Absent for a pin that lasts.
    """

    pinned_at: datetime
    until: datetime | None = None
    """Absent for a pin that lasts."""


@dataclass(kw_only=True)
class SharedFacts(Data):
    """What every clone should know of a published branch. It is kept on the remote.

    Attributes:
        idle_spell: The notices that were delivered since then.
        unpinned_at: Ends the pins that were made until then.
    """

    idle_spell: IdleSpell | None = None
    """The notices that were delivered since then."""
    last_activity_at: datetime
    pin: Pin | None = None
    unpinned_at: datetime | None = None
    """Ends the pins that were made until then."""


@dataclass(kw_only=True)
class CreateTagStep(Variant):
    """Make an annotated tag of `commit`, and create each of `refs` to hold it."""

    type: Literal["createTag"] = dataclasses.field(default="createTag", repr=False)
    commit: str
    message: str
    refs: list[str]
    tag: str


@dataclass(kw_only=True)
class CreateRefStep(Variant):
    """CreateRefStep"""

    type: Literal["createRef"] = dataclasses.field(default="createRef", repr=False)
    name: str
    object: str


@dataclass(kw_only=True)
class SaveWorkStep(Variant):
    """Snapshot a worktree's uncommitted work into a new ref. Paths under `except` are left out."""

    type: Literal["saveWork"] = dataclasses.field(default="saveWork", repr=False)
    except_: list[str]
    head: str
    into: str
    worktree: str


@dataclass(kw_only=True)
class LeaveBranchStep(Variant):
    """Move a worktree from a branch to the base, taking away the work saved in `saved`."""

    type: Literal["leaveBranch"] = dataclasses.field(default="leaveBranch", repr=False)
    branch: str
    detached: bool
    saved: str | None
    to: str
    worktree: str


@dataclass(kw_only=True)
class DetachStep(Variant):
    """Detach a worktree's HEAD and leave its files."""

    type: Literal["detach"] = dataclasses.field(default="detach", repr=False)
    branch: str
    head: str
    worktree: str


@dataclass(kw_only=True)
class EnterBranchStep(Variant):
    """Check a branch out, giving back the work saved in `saved`."""

    type: Literal["enterBranch"] = dataclasses.field(default="enterBranch", repr=False)
    branch: str
    saved: str | None
    worktree: str


@dataclass(kw_only=True)
class MoveBranchStep(Variant):
    """Move a branch forward, with the current worktree's files if it is checked out there."""

    type: Literal["moveBranch"] = dataclasses.field(default="moveBranch", repr=False)
    branch: str
    from_: str
    to: str


@dataclass(kw_only=True)
class DeleteRefStep(Variant):
    """DeleteRefStep"""

    type: Literal["deleteRef"] = dataclasses.field(default="deleteRef", repr=False)
    expected: str
    name: str


@dataclass(kw_only=True)
class PushTagStep(Variant):
    """Create the ref `name` on the remote, for the tag that this group makes as `tag`. A group's pushes
    happen together, and before it changes anything here."""

    type: Literal["pushTag"] = dataclasses.field(default="pushTag", repr=False)
    name: str
    remote: str
    tag: str


@dataclass(kw_only=True)
class DeleteRemoteRefStep(Variant):
    """DeleteRemoteRefStep"""

    type: Literal["deleteRemoteRef"] = dataclasses.field(default="deleteRemoteRef", repr=False)
    expected: str
    name: str
    remote: str


@dataclass(kw_only=True)
class SharePlanStep(Variant):
    """Merge `facts` into the state on the remote. Unless that is `required`, a failure is only a warning."""

    type: Literal["sharePlan"] = dataclasses.field(default="sharePlan", repr=False)
    branch: str
    facts: SharedFacts
    remote: str
    required: bool


@dataclass(kw_only=True)
class ShareAuditStep(Variant):
    """Add the group's audit entries to the state on the remote."""

    type: Literal["shareAudit"] = dataclasses.field(default="shareAudit", repr=False)
    remote: str


@dataclass(kw_only=True)
class ForgetSettingsStep(Variant):
    """Remove a deleted branch's `branch.*` settings."""

    type: Literal["forgetSettings"] = dataclasses.field(default="forgetSettings", repr=False)
    branch: str


@dataclass(kw_only=True)
class RestoreSettingsStep(Variant):
    """RestoreSettingsStep"""

    type: Literal["restoreSettings"] = dataclasses.field(default="restoreSettings", repr=False)
    branch: str
    settings: list[tuple[str, str]]


@dataclass(kw_only=True)
class StashStep(Variant):
    """Add the work saved in a ref to the stash."""

    type: Literal["stash"] = dataclasses.field(default="stash", repr=False)
    message: str
    saved: str


@dataclass(kw_only=True)
class TrashStep(Variant):
    """Move a file or a folder, by its absolute path, to a path within the trash."""

    type: Literal["trash"] = dataclasses.field(default="trash", repr=False)
    from_: str
    to: str


@dataclass(kw_only=True)
class TrashWorktreeStep(Variant):
    """Move a linked worktree's whole folder into the trash, and its own git folder too.

    Attributes:
        branch: Absent if it was detached.
        entry: Its name in the trash.
        git_name: The name of its own git folder, under `worktrees/`.
        path: Its folder, as an absolute path.
    """

    type: Literal["trashWorktree"] = dataclasses.field(default="trashWorktree", repr=False)
    branch: str | None
    """Absent if it was detached."""
    entry: str
    """Its name in the trash."""
    git_name: str
    """The name of its own git folder, under `worktrees/`."""
    head: str
    path: str
    """Its folder, as an absolute path."""


@dataclass(kw_only=True)
class RestoreWorktreeStep(Variant):
    """Move a worktree from the trash back to its place. It is detached if its branch is no longer at its commit.

    Attributes:
        branch: Absent if it was detached.
        entry: Its name in the trash.
        git_name: The name of its own git folder, under `worktrees/`.
        path: Its folder, as an absolute path.
    """

    type: Literal["restoreWorktree"] = dataclasses.field(default="restoreWorktree", repr=False)
    branch: str | None
    """Absent if it was detached."""
    entry: str
    """Its name in the trash."""
    git_name: str
    """The name of its own git folder, under `worktrees/`."""
    head: str
    path: str
    """Its folder, as an absolute path."""


@dataclass(kw_only=True)
class EmptyTrashStep(Variant):
    """Remove one entry of the trash for good."""

    type: Literal["emptyTrash"] = dataclasses.field(default="emptyTrash", repr=False)
    entry: str


@dataclass(kw_only=True)
class CommitStep(Variant):
    """Commit the changes of `paths` alone or, without `only`, all others."""

    type: Literal["commit"] = dataclasses.field(default="commit", repr=False)
    branch: str
    message: str
    only: bool
    paths: list[str]
    worktree: str


@dataclass(kw_only=True)
class ResetBranchStep(Variant):
    """Move a branch to any commit. A worktree that has it checked out keeps its index and its files."""

    type: Literal["resetBranch"] = dataclasses.field(default="resetBranch", repr=False)
    branch: str
    from_: str
    to: str


@dataclass(kw_only=True)
class ReplaceFileStep(Variant):
    """Write the blob `object` to a file whose contents have the fingerprint `expected`, or that is missing.
    Those contents go to the file `copy` first. Both paths are absolute."""

    type: Literal["replaceFile"] = dataclasses.field(default="replaceFile", repr=False)
    copy: str
    expected: str | None
    object: str
    path: str


@dataclass(kw_only=True)
class PushBranchStep(Variant):
    """Push a branch, never by force."""

    type: Literal["pushBranch"] = dataclasses.field(default="pushBranch", repr=False)
    branch: str
    remote: str


@dataclass(kw_only=True)
class SaveLeftoversStep(Variant):
    """Snapshot an agent's uncommitted work into a new ref, without the changes of `keep`."""

    type: Literal["saveLeftovers"] = dataclasses.field(default="saveLeftovers", repr=False)
    head: str
    into: str
    keep: list[str]
    worktree: str


@dataclass(kw_only=True)
class AddWorktreeStep(Variant):
    """Make a worktree of planward's own on a branch, and copy `files` into it from the worktree `from`.
    They replace the branch's only with `overwrite`."""

    type: Literal["addWorktree"] = dataclasses.field(default="addWorktree", repr=False)
    branch: str
    files: list[str]
    from_: str
    overwrite: bool
    path: str


@dataclass(kw_only=True)
class RemoveWorktreeStep(Variant):
    """Remove a worktree of planward's own that holds nothing but what its commit has."""

    type: Literal["removeWorktree"] = dataclasses.field(default="removeWorktree", repr=False)
    path: str


@dataclass(kw_only=True)
class ForgetAttemptsStep(Variant):
    """Delete a plan's kept attempts."""

    type: Literal["forgetAttempts"] = dataclasses.field(default="forgetAttempts", repr=False)
    id: str


@dataclass(kw_only=True)
class SaveRunStep(Variant):
    """Store a run, and keep or give up its lease. With `wake`, its driver is told to look."""

    type: Literal["saveRun"] = dataclasses.field(default="saveRun", repr=False)
    id: str
    lease: str | None
    state: str
    wake: bool


@dataclass(kw_only=True)
class WriteAnalysisStep(Variant):
    """Put the record's breaker analysis into STATE.md."""

    type: Literal["writeAnalysis"] = dataclasses.field(default="writeAnalysis", repr=False)
    id: str
    worktree: str


@dataclass(kw_only=True)
class SaveRecordStep(Variant):
    """SaveRecordStep"""

    type: Literal["saveRecord"] = dataclasses.field(default="saveRecord", repr=False)
    id: str
    record: str


@dataclass(kw_only=True)
class SetAsideFileStep(Variant):
    """Undo planward's own uncommitted write-back, which must still be `contents`."""

    type: Literal["setAsideFile"] = dataclasses.field(default="setAsideFile", repr=False)
    contents: str
    path: str
    worktree: str


@dataclass(kw_only=True)
class WriteBackStep(Variant):
    """Bring the plan file in this worktree up to date with the record. It is `dispensable` if it has
    no uncommitted change but planward's."""

    type: Literal["writeBack"] = dataclasses.field(default="writeBack", repr=False)
    dispensable: bool
    id: str
    worktree: str


@dataclass(kw_only=True)
class AttachStep(Variant):
    """Put a detached worktree, which is still at `head`, on the branch that is there too."""

    type: Literal["attach"] = dataclasses.field(default="attach", repr=False)
    branch: str
    head: str
    worktree: str


@dataclass(kw_only=True)
class CreateRemoteRefStep(Variant):
    """Create the ref `name` on the remote, if it still has none."""

    type: Literal["createRemoteRef"] = dataclasses.field(default="createRemoteRef", repr=False)
    name: str
    object: str
    remote: str


@dataclass(kw_only=True)
class TakeFromTrashStep(Variant):
    """Move a path within the trash back to an absolute one, where nothing is."""

    type: Literal["takeFromTrash"] = dataclasses.field(default="takeFromTrash", repr=False)
    from_: str
    to: str


@dataclass(kw_only=True)
class EditFileStep(Variant):
    """Turn one exact version of a plan file into another.

    Attributes:
        at: The offset of the stretch.
        before: A fingerprint of the whole file, as is `after`.
        removed: In base64, as is `inserted`.
    """

    type: Literal["editFile"] = dataclasses.field(default="editFile", repr=False)
    after: str
    at: int
    """The offset of the stretch."""
    before: str
    """A fingerprint of the whole file, as is `after`."""
    inserted: str
    path: str
    removed: str
    """In base64, as is `inserted`."""
    worktree: str


@dataclass(kw_only=True)
class RemoveRecordStep(Variant):
    """RemoveRecordStep"""

    type: Literal["removeRecord"] = dataclasses.field(default="removeRecord", repr=False)
    id: str


Step: TypeAlias = (
    CreateTagStep
    | CreateRefStep
    | SaveWorkStep
    | LeaveBranchStep
    | DetachStep
    | EnterBranchStep
    | MoveBranchStep
    | DeleteRefStep
    | PushTagStep
    | DeleteRemoteRefStep
    | SharePlanStep
    | ShareAuditStep
    | ForgetSettingsStep
    | RestoreSettingsStep
    | StashStep
    | TrashStep
    | TrashWorktreeStep
    | RestoreWorktreeStep
    | EmptyTrashStep
    | CommitStep
    | ResetBranchStep
    | ReplaceFileStep
    | PushBranchStep
    | SaveLeftoversStep
    | AddWorktreeStep
    | RemoveWorktreeStep
    | ForgetAttemptsStep
    | SaveRunStep
    | WriteAnalysisStep
    | SaveRecordStep
    | SetAsideFileStep
    | WriteBackStep
    | AttachStep
    | CreateRemoteRefStep
    | TakeFromTrashStep
    | EditFileStep
    | RemoveRecordStep
)
"""One change to the repository, with the value that it expects to find. Refs have their full names."""


@dataclass(kw_only=True)
class Group(Data):
    """One plan's share of a command. It happens whole or not at all, whatever becomes of other groups."""

    audit: list[AuditEntry]
    plan: str
    steps: list[Step]


GuardAction: TypeAlias = Literal[
    "continue",
    "nudge",
    "stop",
]


@dataclass(kw_only=True)
class WatchPolicy(Data):
    """When an agent counts as stuck. A threshold of 0 turns its signal off.

    Attributes:
        attempt_number: The lowest N for which \"attempt N\" is a signal.
        identical_failures: Adjacent failures of the same call.
        ignore_denials: Calls that were denied permission are not judged. It is for the watchers of a run, which reports
            such calls as the cause, and is no setting of `planward.toml`.
        no_progress_points: Points within `windowSteps` that mean no progress: 2 for a step whose result the agent has
            already seen, 1 for one more edit of a file that it has just edited.
        polling_minutes: How long an agent may sleep and poll before its polls count as repeats.
        repeated_edits: Adjacent edits of one file.
        similar_errors: Recent errors that differ only in their numbers.
        strict: Every signal raises the alarm, not only `identicalFailures` and `noProgress`.
    """

    attempt_number: int = 3
    """The lowest N for which \"attempt N\" is a signal."""
    identical_failures: int = 3
    """Adjacent failures of the same call."""
    ignore_denials: bool = False
    """Calls that were denied permission are not judged. It is for the watchers of a run, which reports
    such calls as the cause, and is no setting of `planward.toml`."""
    no_progress_points: int = 11
    """Points within `windowSteps` that mean no progress: 2 for a step whose result the agent has
    already seen, 1 for one more edit of a file that it has just edited."""
    polling_minutes: int = 120
    """How long an agent may sleep and poll before its polls count as repeats."""
    repeated_edits: int = 3
    """Adjacent edits of one file."""
    similar_errors: int = 3
    """Recent errors that differ only in their numbers."""
    strict: bool = False
    """Every signal raises the alarm, not only `identicalFailures` and `noProgress`."""
    window_steps: int = 8


@dataclass(kw_only=True)
class GuardSettings(Data):
    """How a guard judges and acts. What is left out has its default.

    Attributes:
        nudge: Whether the first alarm only nudges the agent.
        tools: The kinds of tools, by name. Any other is judged from its name and arguments.
    """

    nudge: bool = True
    """Whether the first alarm only nudges the agent."""
    tools: dict[str, ToolKind] = dataclasses.field(default_factory=lambda: {})
    """The kinds of tools, by name. Any other is judged from its name and arguments."""
    watch: WatchPolicy = dataclasses.field(default_factory=lambda: WatchPolicy())


@dataclass(kw_only=True)
class GuardVerdict(Data):
    """What to do with the agent after a call.

    Attributes:
        message: The nudge to give the agent, or why it is stopped. Otherwise empty.
    """

    action: GuardAction
    message: str
    """The nudge to give the agent, or why it is stopped. Otherwise empty."""


@dataclass(kw_only=True)
class Halt(Data):
    """What a hook prints to stop Claude Code.

    Attributes:
        continue_: Always false.
    """

    continue_: bool
    """Always false."""
    stop_reason: str


@dataclass(kw_only=True)
class IdlePolicy(Data):
    """After how many idle days each thing happens.

    Attributes:
        merged_days: When a merged branch is archived.
        orphan_days: When an output folder that belongs to no plan is orphaned.
        reminder_hours: When uncommitted work gets a reminder, in hours.
        stash_days: When uncommitted work is saved as a stash entry.
    """

    archive_days: int = 90
    final_warning_days: int = 75
    merged_days: int = 7
    """When a merged branch is archived."""
    notice_days: int = 7
    orphan_days: int = 90
    """When an output folder that belongs to no plan is orphaned."""
    reminder_hours: int = 24
    """When uncommitted work gets a reminder, in hours."""
    stale_days: int = 60
    stash_days: int = 7
    """When uncommitted work is saved as a stash entry."""


@dataclass(kw_only=True)
class IdleWork(Data):
    """What was done about a plan's uncommitted work. It counts until that is edited again.

    Attributes:
        edited_at: The last edit before the reminder.
    """

    edited_at: datetime
    """The last edit before the reminder."""
    is_stashed: bool = False


@dataclass(kw_only=True)
class IdleWorktree(Data):
    """A linked worktree that has been idle for `idle.noticeDays` or longer, or whose folder is gone.

    Attributes:
        branch: Absent if it is detached.
        missing: Whether its folder is gone.
    """

    branch: str | None
    """Absent if it is detached."""
    idle_days: int
    merged: bool
    missing: bool
    """Whether its folder is gone."""
    path: str


@dataclass(kw_only=True)
class OutputFacts(Data):
    """OutputFacts

    Attributes:
        changed_at: Nothing in it changed after this.
        is_tracked: Whether git tracks a file in it, or it holds a repository.
    """

    changed_at: datetime
    """Nothing in it changed after this."""
    is_tracked: bool = False
    """Whether git tracks a file in it, or it holds a repository."""
    path: str


@dataclass(kw_only=True)
class PlanFacts(Data):
    """What a sweep needs to know of a plan.

    Attributes:
        base_of_pull_request: The number of an open pull request that would change the branch.
        commit: The branch's tip.
        edited_at: When its uncommitted work, if it has any, was last edited.
        hold: Why the branch cannot be archived now, and the way on. Notices still go out.
        problem: Why nothing at all can be done with the plan, and the way on.
        pull_request: The number of the branch's open pull request.
        remote_only: Whether the branch exists on the remote alone.
        unknown_pull_request: The number of the plan's pull request, if nobody could say whether it is open.
    """

    base_of_pull_request: int | None = None
    """The number of an open pull request that would change the branch."""
    branch: str | None = None
    commit: str | None = None
    """The branch's tip."""
    edited_at: datetime | None = None
    """When its uncommitted work, if it has any, was last edited."""
    hold: str | None = None
    """Why the branch cannot be archived now, and the way on. Notices still go out."""
    idle_spell: IdleSpell | None = None
    idle_work: IdleWork | None = None
    last_activity_at: datetime
    merge_state: MergeState = "unmerged"
    open_tasks: int = 0
    pin: Pin | None = None
    plan: str
    problem: str | None = None
    """Why nothing at all can be done with the plan, and the way on."""
    pull_request: int | None = None
    """The number of the branch's open pull request."""
    remote_only: bool = False
    """Whether the branch exists on the remote alone."""
    unknown_pull_request: int | None = None
    """The number of the plan's pull request, if nobody could say whether it is open."""


@dataclass(kw_only=True)
class TrashFacts(Data):
    """TrashFacts

    Attributes:
        holds_work: Whether it is a worktree with work that is nowhere else.
    """

    holds_work: bool = False
    """Whether it is a worktree with work that is nowhere else."""
    path: str
    trashed_at: datetime


@dataclass(kw_only=True)
class Inventory(Data):
    """All that a sweep looks at.

    Attributes:
        outputs: Output folders that belong to no plan, or to one whose archive and backup are both gone.
        plans: Those that are not archived.
    """

    archives: list[Archive] = dataclasses.field(default_factory=lambda: [])
    outputs: list[OutputFacts] = dataclasses.field(default_factory=lambda: [])
    """Output folders that belong to no plan, or to one whose archive and backup are both gone."""
    plans: list[PlanFacts] = dataclasses.field(default_factory=lambda: [])
    """Those that are not archived."""
    trash: list[TrashFacts] = dataclasses.field(default_factory=lambda: [])


@dataclass(kw_only=True)
class JobFiles(Data):
    """Where a host keeps the output of the current job, as a `Recorder` gives it, for the user alone to read.

    Attributes:
        errors: For an agent's standard error, or all the output of a check.
        output: For an agent's standard output. A check has none.
        used_before: What the plan's earlier attempts have used.
    """

    errors: str
    """For an agent's standard error, or all the output of a check."""
    output: str | None
    """For an agent's standard output. A check has none."""
    used_before: Usage | None
    """What the plan's earlier attempts have used."""


@dataclass(kw_only=True)
class KeptCheck(Data):
    """One run of a check.

    Attributes:
        ended_at: Absent, like `passed`, until it has ended.
        subject: As in `task 1.2` or `phase 3`.
    """

    command: str
    ended_at: datetime | None
    """Absent, like `passed`, until it has ended."""
    passed: bool | None
    started_at: datetime
    subject: str
    """As in `task 1.2` or `phase 3`."""


@dataclass(kw_only=True)
class KeptAttempt(Data):
    """One agent's attempt, with what it used and what it changed.

    Attributes:
        agent: The agent's command line.
        checks: Those that ran after its agent, and before the next.
        commit: The commit that has its work.
        cost_usd: This and the tokens are absent unless the agent reports them.
        ended_at: When its agent ended.
        number: Counts from 1 for each subject.
        outcome: Absent while it is under way.
        plan_attempt: The plan's own `attempt`, which grows with each replan and restart.
        reason: Its error, its question, or why nothing needed changing.
        saved: The ref that has its uncommitted work.
        seconds: How long its agent and its own checks ran.
        session_id: The agent's own id for resuming it.
        subject: As in `task 1.2`, `phase 3`, `message` or `planning`.
    """

    agent: str | None
    """The agent's command line."""
    checks: list[KeptCheck]
    """Those that ran after its agent, and before the next."""
    commit: str | None
    """The commit that has its work."""
    cost_usd: float | None
    """This and the tokens are absent unless the agent reports them."""
    denials: list[Denial]
    ended_at: datetime | None
    """When its agent ended."""
    files: list[FileLines]
    findings: list[Finding]
    input_tokens: int | None
    number: int
    """Counts from 1 for each subject."""
    outcome: AttemptOutcome | None
    """Absent while it is under way."""
    output_tokens: int | None
    plan_attempt: int
    """The plan's own `attempt`, which grows with each replan and restart."""
    reason: str | None
    """Its error, its question, or why nothing needed changing."""
    role: Role
    saved: str | None
    """The ref that has its uncommitted work."""
    seconds: int
    """How long its agent and its own checks ran."""
    session_id: str | None
    """The agent's own id for resuming it."""
    started_at: datetime
    subject: str
    """As in `task 1.2`, `phase 3`, `message` or `planning`."""
    task: str | None


TaskStatus: TypeAlias = Literal[
    "pending",
    "in_progress",
    "completed",
    "failed",
    "skipped",
]


@dataclass(kw_only=True)
class Task(Data):
    """One piece of a plan's work. Only `id` is required.

    Attributes:
        details: What the plan file says about the task besides its title. A long text is cut, and ends in `…`.
        failure_count: Consecutive failed attempts.
        gate: What a person is asked here. No run starts this task, or a later one, until it is closed.
        hold: Why the task is on hold, such as `deferred`. No run starts it, and it keeps the plan open.
        in_ledger: Its status came from a ledger, which its tool deletes in the end.
        optional: Until it is begun, it does not keep the plan open, and a run starts it only when asked to.
        parent: The id of the task that this is a subtask of.
        phase: The phase's id, such as `3`. In a plan it defaults to the part of `id` before the first dot.
        priority: Of the tasks that are ready, the lowest goes first, and those without one go last.
        seen_in_commit: What the committed plan file said. It lags behind the worktree's, and that lag is no change.
        seen_in_file: What the plan file said when planward last looked.
    """

    completed_at: datetime | None = None
    depends_on: list[str] = dataclasses.field(default_factory=lambda: [])
    details: str | None = None
    """What the plan file says about the task besides its title. A long text is cut, and ends in `…`."""
    failure_count: int = 0
    """Consecutive failed attempts."""
    gate: str | None = None
    """What a person is asked here. No run starts this task, or a later one, until it is closed."""
    hold: str | None = None
    """Why the task is on hold, such as `deferred`. No run starts it, and it keeps the plan open."""
    id: str
    in_ledger: bool = False
    """Its status came from a ledger, which its tool deletes in the end."""
    last_error: str | None = None
    optional: bool = False
    """Until it is begun, it does not keep the plan open, and a run starts it only when asked to."""
    parent: str | None = None
    """The id of the task that this is a subtask of."""
    phase: str | None = None
    """The phase's id, such as `3`. In a plan it defaults to the part of `id` before the first dot."""
    priority: int | None = None
    """Of the tasks that are ready, the lowest goes first, and those without one go last."""
    seen_in_commit: TaskStatus | None = None
    """What the committed plan file said. It lags behind the worktree's, and that lag is no change."""
    seen_in_file: TaskStatus | None = None
    """What the plan file said when planward last looked."""
    skip_reason: str | None = None
    started_at: datetime | None = None
    status: TaskStatus = "pending"
    title: str = ""


@dataclass(kw_only=True)
class NewPlan(Data):
    """What a plan is built from.

    Attributes:
        branch: With a branch, the plan begins as `active` and can go stale.
        id: Derived from the name and the time when absent.
    """

    branch: str | None = None
    """With a branch, the plan begins as `active` and can go stale."""
    id: str | None = None
    """Derived from the name and the time when absent."""
    name: str
    tasks: list[Task] = dataclasses.field(default_factory=lambda: [])
    title: str | None = None


@dataclass(kw_only=True)
class Offer(Data):
    """A question whose answer is an event for `plan`."""

    choices: list[Choice]
    plan: str


@dataclass(kw_only=True)
class OutboxItem(Data):
    """A notice or an outward action. It stays with its plan until a host acknowledges its id.

    Attributes:
        sent_to: The destinations that a notice has reached, while others still wait for it.
    """

    action: Action | None = None
    id: str
    notice: Notice | None = None
    sent_to: list[str] = dataclasses.field(default_factory=lambda: [], metadata={"key": "sent_to"})
    """The destinations that a notice has reached, while others still wait for it."""


@dataclass(kw_only=True)
class DoneOutcome(Variant):
    """DoneOutcome"""

    type: Literal["done"] = dataclasses.field(default="done", repr=False)


@dataclass(kw_only=True)
class ExitedOutcome(Variant):
    """`status` is absent when a signal ended git."""

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["exited"] = dataclasses.field(default="exited", repr=False)
    status: int | None = None
    stderr: bytes
    stdout: bytes


@dataclass(kw_only=True)
class ContentsOutcome(Variant):
    """ContentsOutcome"""

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["contents"] = dataclasses.field(default="contents", repr=False)
    contents: bytes


@dataclass(kw_only=True)
class NamesOutcome(Variant):
    """NamesOutcome"""

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["names"] = dataclasses.field(default="names", repr=False)
    names: list[bytes]


@dataclass(kw_only=True)
class InfoOutcome(Variant):
    """InfoOutcome"""

    type: Literal["info"] = dataclasses.field(default="info", repr=False)
    kind: FileKind
    modified_at: datetime


@dataclass(kw_only=True)
class AliveOutcome(Variant):
    """AliveOutcome"""

    type: Literal["alive"] = dataclasses.field(default="alive", repr=False)
    alive: bool


@dataclass(kw_only=True)
class FailedOutcome(Variant):
    """FailedOutcome"""

    type: Literal["failed"] = dataclasses.field(default="failed", repr=False)
    failure: Failure
    message: str


Outcome: TypeAlias = (
    DoneOutcome
    | ExitedOutcome
    | ContentsOutcome
    | NamesOutcome
    | InfoOutcome
    | AliveOutcome
    | FailedOutcome
)


@dataclass(kw_only=True)
class Phase(Data):
    """Phase

    Attributes:
        id: What tasks and commands call it, such as `3`.
    """

    id: str
    """What tasks and commands call it, such as `3`."""
    title: str


@dataclass(kw_only=True)
class Outline(Data):
    """One plan as its file describes it.

    Attributes:
        branch: The branch that the file names.
        key: Tells the plans of one file apart.
        left_out: What looks like a task and was not taken for one, each with its line.
        rule: What was taken for a task, in words.
        tasks: Flat, in the file's order, with unique ids.
    """

    abandonment: Abandonment | None
    branch: str | None
    """The branch that the file names."""
    failure_info: FailureInfo | None
    key: str | None
    """Tells the plans of one file apart."""
    left_out: list[str] = dataclasses.field(default_factory=lambda: [])
    """What looks like a task and was not taken for one, each with its line."""
    phases: list[Phase]
    plan_state: PlanState | None
    rule: str | None = None
    """What was taken for a task, in words."""
    tasks: list[Task]
    """Flat, in the file's order, with unique ids."""
    title: str | None
    updated_at: datetime | None


@dataclass(kw_only=True)
class PendingCommand(Data):
    """PendingCommand"""

    command: str
    plans: list[str]
    started_at: datetime


@dataclass(kw_only=True)
class PhaseCheck(Data):
    """The check that follows a phase. It counts towards completion once it is required or has run.

    Attributes:
        repairs: Repair agents started since the check last passed.
    """

    last_error: str | None = None
    phase: str
    repairs: int
    """Repair agents started since the check last passed."""
    status: CheckStatus


@dataclass(kw_only=True)
class PlanFile(Data):
    """The file that supplies a plan's tasks.

    Attributes:
        home_branch: For a plan with no branch, the branch whose copy of the file counts.
        key: Which plan, in a file that holds several.
        only_written: Whether that write left the file with no uncommitted change but planward's.
        path: From the root of the worktree, with `/`.
        written: A fingerprint of planward's last write, which is not activity.
    """

    format: PlanFormat
    home_branch: str | None = None
    """For a plan with no branch, the branch whose copy of the file counts."""
    key: str | None = None
    """Which plan, in a file that holds several."""
    only_written: bool = False
    """Whether that write left the file with no uncommitted change but planward's."""
    path: str
    """From the root of the worktree, with `/`."""
    written: str | None = None
    """A fingerprint of planward's last write, which is not activity."""


Whereabouts: TypeAlias = Literal[
    "hereAndRemote",
    "remoteOnly",
]
"""Where a cleanup of the remote found a plan's branch. The plan's delivered notices are shared."""


@dataclass(kw_only=True)
class PlanData(Data):
    """All that is known about a plan. As JSON, this is its record.

    Attributes:
        attempt: Counts from 1, and grows with each replan and restart.
        decided: The run's own notes, while its agent is at work. Their form may change.
        former_names: What the plan was called before it was salvaged. Its commits may still say so.
        id: Never changes, and archives carry it.
        last_activity_at: The latest activity that planward knows of.
        needs_planning: Whether a replan dropped the cached plan, and nothing has been planned since.
        next_task: The task that a retry put first in line.
        only_swept: Only a cleanup with `--branches` ever took it for a plan, so cleanups without them do not.
        outbox: Notices and outward actions that no host has acknowledged yet.
        replan_attempt: How often the plan was replanned.
        revision: Grows with every change, for hosts that write with compare-and-swap.
        state_before_stale: The state that activity restores.
    """

    abandonment: Abandonment | None
    archive: ArchiveInfo | None = None
    attempt: int
    """Counts from 1, and grows with each replan and restart."""
    breaker: Breaker | None = None
    checks: list[PhaseCheck] = dataclasses.field(default_factory=lambda: [])
    decided: Any | None = None
    """The run's own notes, while its agent is at work. Their form may change."""
    failure_info: FailureInfo | None
    former_names: list[str] = dataclasses.field(default_factory=lambda: [])
    """What the plan was called before it was salvaged. Its commits may still say so."""
    git_archive_tag: str | None
    git_branch: str | None
    id: str
    """Never changes, and archives carry it."""
    idle_spell: IdleSpell | None = None
    idle_work: IdleWork | None = None
    last_activity_at: datetime
    """The latest activity that planward knows of."""
    name: str
    needs_planning: bool = False
    """Whether a replan dropped the cached plan, and nothing has been planned since."""
    next_task: str | None = None
    """The task that a retry put first in line."""
    only_swept: bool = False
    """Only a cleanup with `--branches` ever took it for a plan, so cleanups without them do not."""
    outbox: list[OutboxItem] = dataclasses.field(default_factory=lambda: [])
    """Notices and outward actions that no host has acknowledged yet."""
    pin: Pin | None = None
    plan_file: PlanFile | None = None
    plan_state: PlanState
    plan_state_changed_at: datetime
    plan_state_reason: str | None
    pr_branch: str | None
    pr_number: int | None
    recent_event_ids: list[str] = dataclasses.field(default_factory=lambda: [])
    replan_attempt: int
    """How often the plan was replanned."""
    revision: int
    """Grows with every change, for hosts that write with compare-and-swap."""
    schema_version: int
    state_before_stale: PlanState | None = None
    """The state that activity restores."""
    summary: Summary
    tasks: list[Task]
    title: str | None = None
    whereabouts: Whereabouts | None = None


@dataclass(kw_only=True)
class PlanDocument(Data):
    """What a plan file holds.

    Attributes:
        plans: At least one.
    """

    format: PlanFormat
    plans: list[Outline]
    """At least one."""
    warnings: list[str]


@dataclass(kw_only=True)
class RunProgress(Data):
    """What a run is doing now.

    Attributes:
        activity: The task or the check, or what is waited for.
        call: The agent's current call, as in `Bash: npm test`.
        seconds: How long the current agent or check has run.
        usage: Of all the plan's attempts so far.
    """

    activity: str
    """The task or the check, or what is waited for."""
    call: str | None
    """The agent's current call, as in `Bash: npm test`."""
    seconds: int | None
    """How long the current agent or check has run."""
    usage: Usage | None
    """Of all the plan's attempts so far."""
    waits_for: Awaited | None


RunStatus: TypeAlias = Literal[
    "running",
    "interrupted",
]
"""A run that is not over."""


@dataclass(kw_only=True)
class PlanRow(Data):
    """What the repository says about a plan, beyond its record.

    Attributes:
        current: Whether commands that name no plan mean this one.
        next: What a person would do next, likeliest first.
        paused: Whether the breaker is open.
        progress: What its run is doing, or waiting for.
    """

    current: bool
    """Whether commands that name no plan mean this one."""
    git_archive_tag: str | None
    git_branch: str | None
    idle_days: int
    merge_state: MergeState
    merged: bool
    name: str
    next: list[Choice]
    """What a person would do next, likeliest first."""
    paused: bool
    """Whether the breaker is open."""
    pinned: bool
    plan_state: PlanState
    progress: RunProgress | None = None
    """What its run is doing, or waiting for."""
    run: RunStatus | None = None
    summary: Summary


PublishArchives: TypeAlias = Literal[
    "always",
    "published",
]
"""Whose archives are pushed."""


@dataclass(kw_only=True)
class PublishPolicy(Data):
    """What goes to the remote.

    Attributes:
        timeout_seconds: How long one push, fetch or listing may take.
    """

    archives: PublishArchives = "published"
    timeout_seconds: int = 300
    """How long one push, fetch or listing may take."""


@dataclass(kw_only=True)
class RetentionPolicy(Data):
    """How many days each kind of archive is kept, and what counts as substantial work.

    Attributes:
        reflog_days: How old the reflog entries and unreachable objects are that `cleanup --gc` removes.
        substantial_commits: Applies when no tasks are known.
    """

    backup_days: int = 30
    completed_days: int = 365
    failed_days: int = 30
    minimal_days: int = 90
    reflog_days: int = 180
    """How old the reflog entries and unreachable objects are that `cleanup --gc` removes."""
    stale_days: int = 90
    substantial_commits: int = 5
    """Applies when no tasks are known."""
    substantial_days: int = 180
    substantial_percent: int = 50
    substantial_tasks: int = 5
    trash_days: int = 30


@dataclass(kw_only=True)
class RunPolicy(Data):
    """A run's timers and bounds.

    Attributes:
        added_tasks: How many tasks agents may add before the run stops for a person's look.
        attempt_seconds: How long one agent or one check may run.
        max_wait_seconds: How long a provider is waited for.
        ping_misses: Adjacent unanswered pings that interrupt the run.
        protect: Files and folders that no agent may change; `*` crosses `/`.
        retry_seconds: The first pause when a provider does not say when it is back. Later ones grow.
        silence_seconds: How long an agent may print nothing.
    """

    added_tasks: int = 10
    """How many tasks agents may add before the run stops for a person's look."""
    attempt_seconds: int = 7200
    """How long one agent or one check may run."""
    max_wait_seconds: int = 21600
    """How long a provider is waited for."""
    ping_misses: int = 2
    """Adjacent unanswered pings that interrupt the run."""
    ping_seconds: int = 30
    protect: list[str] = dataclasses.field(default_factory=lambda: [])
    """Files and folders that no agent may change; `*` crosses `/`."""
    retry_seconds: int = 60
    """The first pause when a provider does not say when it is back. Later ones grow."""
    silence_seconds: int = 1800
    """How long an agent may print nothing."""


@dataclass(kw_only=True)
class PolicyData(Data):
    """Every setting. In `planward.toml` the keys are in snake_case.

    Attributes:
        base: Detected when absent: the remote's HEAD, `main` or `master`.
        branch_prefix: Starts the name of a new plan's branch, and is no part of a plan's name.
        branches: Branches that are plans; `*` crosses `/`. When empty, those that start with `branchPrefix`.
        protected: Branches that no command moves or deletes, besides the base.
    """

    base: str | None = None
    """Detected when absent: the remote's HEAD, `main` or `master`."""
    branch_prefix: str = "plan/"
    """Starts the name of a new plan's branch, and is no part of a plan's name."""
    branches: list[str] = dataclasses.field(default_factory=lambda: [])
    """Branches that are plans; `*` crosses `/`. When empty, those that start with `branchPrefix`."""
    failures: FailurePolicy = dataclasses.field(default_factory=lambda: FailurePolicy())
    idle: IdlePolicy = dataclasses.field(default_factory=lambda: IdlePolicy())
    protected: list[str] = dataclasses.field(default_factory=lambda: ["main","master"])
    """Branches that no command moves or deletes, besides the base."""
    publish: PublishPolicy = dataclasses.field(default_factory=lambda: PublishPolicy())
    remote: str = "origin"
    retention: RetentionPolicy = dataclasses.field(default_factory=lambda: RetentionPolicy())
    run: RunPolicy = dataclasses.field(default_factory=lambda: RunPolicy())
    watch: WatchPolicy = dataclasses.field(default_factory=lambda: WatchPolicy())


@dataclass(kw_only=True)
class PromptOption(Data):
    """PromptOption"""

    key: str
    label: str


@dataclass(kw_only=True)
class TextPrompt(Variant):
    """The answer is a line of text."""

    type: Literal["text"] = dataclasses.field(default="text", repr=False)
    question: str


@dataclass(kw_only=True)
class ChoosePrompt(Variant):
    """The answer is one option's key. The first option is the recommended one."""

    type: Literal["choose"] = dataclasses.field(default="choose", repr=False)
    options: list[PromptOption]
    question: str


Prompt: TypeAlias = (
    TextPrompt
    | ChoosePrompt
)
"""A question for a person. No lock is held while it is open."""


@dataclass(kw_only=True)
class PullRequestFacts(Data):
    """What a forge says of a pull request.

    Attributes:
        branch: The branch that it would merge, if the forge still knows.
    """

    branch: str | None = None
    """The branch that it would merge, if the forge still knows."""
    closed_at: datetime | None = None
    is_merged: bool = False
    is_open: bool = False


@dataclass(kw_only=True)
class Question(Data):
    """What an agent needs to know before it can go on.

    Attributes:
        subject: As in `task 1.2`.
    """

    subject: str
    """As in `task 1.2`."""
    task: str | None
    text: str


@dataclass(kw_only=True)
class Recovery(Data):
    """What it took to get a task or a check through.

    Attributes:
        error: One line of the last error.
        failures: Failed attempts or checks, in this run.
        subject: As in `task 1.2` or `phase 3`.
    """

    error: str
    """One line of the last error."""
    failures: int
    """Failed attempts or checks, in this run."""
    recovered: bool
    repairs: int
    subject: str
    """As in `task 1.2` or `phase 3`."""


@dataclass(kw_only=True)
class Remark(Data):
    """Something that a report points out.

    Attributes:
        subject: As in `task 1.2`, or `run`.
    """

    subject: str
    """As in `task 1.2`, or `run`."""
    text: str


@dataclass(kw_only=True)
class OutcomesReply(Variant):
    """OutcomesReply"""

    type: Literal["outcomes"] = dataclasses.field(default="outcomes", repr=False)
    outcomes: list[Outcome]


@dataclass(kw_only=True)
class AnswerReply(Variant):
    """`text` is absent when the person gave no answer."""

    type: Literal["answer"] = dataclasses.field(default="answer", repr=False)
    text: str | None = None


@dataclass(kw_only=True)
class ContinueReply(Variant):
    """ContinueReply"""

    type: Literal["continue"] = dataclasses.field(default="continue", repr=False)


Reply: TypeAlias = (
    OutcomesReply
    | AnswerReply
    | ContinueReply
)


@dataclass(kw_only=True)
class WorkSize(Data):
    """How much uncommitted work there is.

    Attributes:
        bytes: Their size on the disk.
        files: The files that are new, changed or deleted.
    """

    bytes: int
    """Their size on the disk."""
    files: int
    """The files that are new, changed or deleted."""


RunOutcome: TypeAlias = Literal[
    "completed",
    "stuck",
    "aborted",
    "interrupted",
    "failed",
]


@dataclass(kw_only=True)
class SavedWork(Data):
    """SavedWork

    Attributes:
        name: The ref's full name.
    """

    at: datetime
    name: str
    """The ref's full name."""
    subject: str


@dataclass(kw_only=True)
class RunReport(Data):
    """RunReport

    Attributes:
        blocked: Tasks that wait for one that failed.
        choices: The ways on.
        findings: What deserves a look, since the last run that completed.
        open_pr: Whether the host should open a pull request now.
        questions: What agents have asked. A `message` answers the first.
        queued: Messages that are still in the queue.
        reason: Why the run ended, as a sentence.
        recovery: The latest tasks and checks that did not succeed at once.
        saved: Where uncommitted work went.
        waited_seconds: How long the provider was waited for.
    """

    blocked: list[str]
    """Tasks that wait for one that failed."""
    choices: list[Choice]
    """The ways on."""
    ended_at: datetime
    findings: list[Finding] = dataclasses.field(default_factory=lambda: [])
    """What deserves a look, since the last run that completed."""
    open_pr: bool
    """Whether the host should open a pull request now."""
    outcome: RunOutcome
    questions: list[Question] = dataclasses.field(default_factory=lambda: [])
    """What agents have asked. A `message` answers the first."""
    queued: int
    """Messages that are still in the queue."""
    reason: str
    """Why the run ended, as a sentence."""
    recovery: list[Recovery]
    """The latest tasks and checks that did not succeed at once."""
    saved: list[SavedWork]
    """Where uncommitted work went."""
    started_at: datetime
    summary: Summary
    waited_seconds: int
    """How long the provider was waited for."""


@dataclass(kw_only=True)
class IdleRunStep(Variant):
    """The run has not started."""

    type: Literal["idle"] = dataclasses.field(default="idle", repr=False)


@dataclass(kw_only=True)
class AgentRunStep(Variant):
    """Run an agent, then send `jobEnded`."""

    type: Literal["agent"] = dataclasses.field(default="agent", repr=False)
    command: str | None
    label: str
    prompt: str
    role: Role
    task: str | None


@dataclass(kw_only=True)
class CheckRunStep(Variant):
    """Run a check, then send `jobEnded`."""

    type: Literal["check"] = dataclasses.field(default="check", repr=False)
    command: str
    label: str
    phase: str | None
    task: str | None


@dataclass(kw_only=True)
class GitRunStep(Variant):
    """Do this in the repository, then send `jobEnded`."""

    type: Literal["git"] = dataclasses.field(default="git", repr=False)
    chore: Chore


@dataclass(kw_only=True)
class StopRunStep(Variant):
    """End the job and all that it started, then send `jobEnded`."""

    type: Literal["stop"] = dataclasses.field(default="stop", repr=False)


@dataclass(kw_only=True)
class WaitRunStep(Variant):
    """The provider is not serving."""

    type: Literal["wait"] = dataclasses.field(default="wait", repr=False)
    until: datetime


@dataclass(kw_only=True)
class AskRunStep(Variant):
    """Send the key of a person's choice as a `message`."""

    type: Literal["ask"] = dataclasses.field(default="ask", repr=False)
    choices: list[Choice]
    question: str


@dataclass(kw_only=True)
class FinishedRunStep(Variant):
    """FinishedRunStep"""

    type: Literal["finished"] = dataclasses.field(default="finished", repr=False)
    report: RunReport


RunStep: TypeAlias = (
    IdleRunStep
    | AgentRunStep
    | CheckRunStep
    | GitRunStep
    | StopRunStep
    | WaitRunStep
    | AskRunStep
    | FinishedRunStep
)


@dataclass(kw_only=True)
class RunDecision(Data):
    """The answer to a run's event.

    Attributes:
        actions: What follows from a person's command, for a host without `git` steps.
        attempts: The attempts that are now over. Each agent that was started has one, once.
        deadline: When to send `tick`.
        duplicate: The event's id was known, or its job is over, so nothing changed.
        job: Grows with each new job. While it stays the same, so does the job: do not start it again.
        leave_out: With a `git` step: the files and folders that it neither commits, saves nor clears.
        notices: They are in the plan's outbox too.
        outcome: What happened, as sentences for a person. After a message, this is the reply.
        ping: A URL to request now. Send `health` with the result.
        step: What should be going on now.
    """

    actions: list[Action]
    """What follows from a person's command, for a host without `git` steps."""
    attempts: list[Attempt] = dataclasses.field(default_factory=lambda: [])
    """The attempts that are now over. Each agent that was started has one, once."""
    audit: list[AuditEntry]
    deadline: datetime | None
    """When to send `tick`."""
    duplicate: bool = False
    """The event's id was known, or its job is over, so nothing changed."""
    job: int
    """Grows with each new job. While it stays the same, so does the job: do not start it again."""
    leave_out: list[str] = dataclasses.field(default_factory=lambda: [])
    """With a `git` step: the files and folders that it neither commits, saves nor clears."""
    notices: list[Notice]
    """They are in the plan's outbox too."""
    outcome: list[str]
    """What happened, as sentences for a person. After a message, this is the reply."""
    ping: str | None
    """A URL to request now. Send `health` with the result."""
    step: RunStep
    """What should be going on now."""


@dataclass(kw_only=True)
class TaskWork(Data):
    """The attempts at one task, or at other work of the plan.

    Attributes:
        attempts_without_cost: How many of the attempts reported no cost.
        files: Those that any of its attempts changed.
        subject: As in `task 1.2`, `phase 3`, `message`, `planning`, or `earlier` for all before a replan.
    """

    attempt_count: int
    attempts_without_cost: int
    """How many of the attempts reported no cost."""
    cost_usd: float | None
    files: list[str]
    """Those that any of its attempts changed."""
    input_tokens: int | None
    output_tokens: int | None
    seconds: int
    status: TaskStatus | None
    subject: str
    """As in `task 1.2`, `phase 3`, `message`, `planning`, or `earlier` for all before a replan."""
    task: str | None
    title: str


@dataclass(kw_only=True)
class TranscriptEntry(Data):
    """One thing that an agent said or did.

    Attributes:
        output: A call's result.
        text: For a call, as in `Bash: npm test`.
    """

    failed: bool
    kind: EntryKind
    output: str
    """A call's result."""
    text: str
    """For a call, as in `Bash: npm test`."""


@dataclass(kw_only=True)
class Setting(Data):
    """One value in force, and where it came from.

    Attributes:
        key: As in `planward.toml`, such as `idle.stale_days`.
        source: A file's path, or `default`.
    """

    key: str
    """As in `planward.toml`, such as `idle.stale_days`."""
    source: str
    """A file's path, or `default`."""
    value: Any


@dataclass(kw_only=True)
class StatusReport(Variant):
    """StatusReport

    Attributes:
        candidates: Agents' branches that are not among the plans, commonest first.
        idle_worktrees: The longest idle first.
        other_branches: With no plans at all: the other branch prefixes, commonest first.
        pending: A command that was killed. The next one that writes finishes it or rolls it back.
        plan_files: Plan files in the usual places that no plan has.
        plans: Every plan, archived ones too, by name.
        problems: Records and plan files that could not be read.
        deliver: What the host should deliver and then acknowledge.
        program: On a dry run, all that the command would do.
    """

    type: Literal["status"] = dataclasses.field(default="status", repr=False)
    base: str | None
    candidates: list[Candidate] = dataclasses.field(default_factory=lambda: [])
    """Agents' branches that are not among the plans, commonest first."""
    idle_worktrees: list[IdleWorktree] = dataclasses.field(default_factory=lambda: [])
    """The longest idle first."""
    other_branches: list[BranchPrefix]
    """With no plans at all: the other branch prefixes, commonest first."""
    pending: PendingCommand | None
    """A command that was killed. The next one that writes finishes it or rolls it back."""
    plan_files: list[FoundFile] = dataclasses.field(default_factory=lambda: [])
    """Plan files in the usual places that no plan has."""
    plans: list[PlanRow]
    """Every plan, archived ones too, by name."""
    problems: list[ErrorData]
    """Records and plan files that could not be read."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclass(kw_only=True)
class PlanReport(Variant):
    """PlanReport

    Attributes:
        attempt: Counts from 1, and grows with each replan and restart.
        current: Whether commands that name no plan mean this one.
        decided: The run's own notes, while its agent is at work. Their form may change.
        former_names: What the plan was called before it was salvaged. Its commits may still say so.
        id: Never changes, and archives carry it.
        last_activity_at: The latest activity that planward knows of.
        needs_planning: Whether a replan dropped the cached plan, and nothing has been planned since.
        next: What a person would do next, likeliest first.
        next_task: The task that a retry put first in line.
        only_swept: Only a cleanup with `--branches` ever took it for a plan, so cleanups without them do not.
        outbox: Notices and outward actions that no host has acknowledged yet.
        paused: Whether the breaker is open.
        progress: What its run is doing, or waiting for.
        replan_attempt: How often the plan was replanned.
        revision: Grows with every change, for hosts that write with compare-and-swap.
        state_before_stale: The state that activity restores.
        deliver: What the host should deliver and then acknowledge.
        program: On a dry run, all that the command would do.
    """

    type: Literal["plan"] = dataclasses.field(default="plan", repr=False)
    abandonment: Abandonment | None
    archive: ArchiveInfo | None = None
    attempt: int
    """Counts from 1, and grows with each replan and restart."""
    breaker: Breaker | None = None
    checks: list[PhaseCheck] = dataclasses.field(default_factory=lambda: [])
    current: bool
    """Whether commands that name no plan mean this one."""
    decided: Any | None = None
    """The run's own notes, while its agent is at work. Their form may change."""
    failure_info: FailureInfo | None
    former_names: list[str] = dataclasses.field(default_factory=lambda: [])
    """What the plan was called before it was salvaged. Its commits may still say so."""
    git_archive_tag: str | None
    git_branch: str | None
    id: str
    """Never changes, and archives carry it."""
    idle_days: int
    idle_spell: IdleSpell | None = None
    idle_work: IdleWork | None = None
    last_activity_at: datetime
    """The latest activity that planward knows of."""
    merge_state: MergeState
    merged: bool
    name: str
    needs_planning: bool = False
    """Whether a replan dropped the cached plan, and nothing has been planned since."""
    next: list[Choice]
    """What a person would do next, likeliest first."""
    next_task: str | None = None
    """The task that a retry put first in line."""
    only_swept: bool = False
    """Only a cleanup with `--branches` ever took it for a plan, so cleanups without them do not."""
    outbox: list[OutboxItem] = dataclasses.field(default_factory=lambda: [])
    """Notices and outward actions that no host has acknowledged yet."""
    paused: bool
    """Whether the breaker is open."""
    pending: PendingCommand | None
    pin: Pin | None = None
    pinned: bool
    plan_file: PlanFile | None = None
    plan_state: PlanState
    plan_state_changed_at: datetime
    plan_state_reason: str | None
    pr_branch: str | None
    pr_number: int | None
    progress: RunProgress | None = None
    """What its run is doing, or waiting for."""
    recent_event_ids: list[str] = dataclasses.field(default_factory=lambda: [])
    replan_attempt: int
    """How often the plan was replanned."""
    revision: int
    """Grows with every change, for hosts that write with compare-and-swap."""
    run: RunStatus | None = None
    schema_version: int
    state_before_stale: PlanState | None = None
    """The state that activity restores."""
    summary: Summary
    tasks: list[Task]
    title: str | None = None
    whereabouts: Whereabouts | None = None
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclass(kw_only=True)
class DocumentReport(Variant):
    """A plan file. Its warnings are the report's.

    Attributes:
        deliver: What the host should deliver and then acknowledge.
        program: On a dry run, all that the command would do.
    """

    type: Literal["document"] = dataclasses.field(default="document", repr=False)
    format: PlanFormat
    plans: list[Outline]
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclass(kw_only=True)
class FoundReport(Variant):
    """The plan files that could be added.

    Attributes:
        deliver: What the host should deliver and then acknowledge.
        program: On a dry run, all that the command would do.
    """

    type: Literal["found"] = dataclasses.field(default="found", repr=False)
    files: list[FoundFile]
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclass(kw_only=True)
class ChangeReport(Variant):
    """ChangeReport

    Attributes:
        attempt: Counts from 1, and grows with each replan and restart.
        decided: The run's own notes, while its agent is at work. Their form may change.
        former_names: What the plan was called before it was salvaged. Its commits may still say so.
        id: Never changes, and archives carry it.
        last_activity_at: The latest activity that planward knows of.
        needs_planning: Whether a replan dropped the cached plan, and nothing has been planned since.
        next: What a person would do next, likeliest first.
        next_task: The task that a retry put first in line.
        offer: What a host with a person at hand should ask now.
        only_swept: Only a cleanup with `--branches` ever took it for a plan, so cleanups without them do not.
        outbox: Notices and outward actions that no host has acknowledged yet.
        outcome: What happened, as sentences for a person.
        replan_attempt: How often the plan was replanned.
        revision: Grows with every change, for hosts that write with compare-and-swap.
        saved_work: The uncommitted work that was saved with the plan, or in a dry run would be.
        state_before_stale: The state that activity restores.
        deliver: What the host should deliver and then acknowledge.
        program: On a dry run, all that the command would do.
    """

    type: Literal["change"] = dataclasses.field(default="change", repr=False)
    abandonment: Abandonment | None
    archive: ArchiveInfo | None = None
    attempt: int
    """Counts from 1, and grows with each replan and restart."""
    breaker: Breaker | None = None
    checks: list[PhaseCheck] = dataclasses.field(default_factory=lambda: [])
    decided: Any | None = None
    """The run's own notes, while its agent is at work. Their form may change."""
    decision: Decision
    failure_info: FailureInfo | None
    former_names: list[str] = dataclasses.field(default_factory=lambda: [])
    """What the plan was called before it was salvaged. Its commits may still say so."""
    git_archive_tag: str | None
    git_branch: str | None
    id: str
    """Never changes, and archives carry it."""
    idle_spell: IdleSpell | None = None
    idle_work: IdleWork | None = None
    last_activity_at: datetime
    """The latest activity that planward knows of."""
    name: str
    needs_planning: bool = False
    """Whether a replan dropped the cached plan, and nothing has been planned since."""
    next: list[Choice]
    """What a person would do next, likeliest first."""
    next_task: str | None = None
    """The task that a retry put first in line."""
    offer: Offer | None
    """What a host with a person at hand should ask now."""
    only_swept: bool = False
    """Only a cleanup with `--branches` ever took it for a plan, so cleanups without them do not."""
    outbox: list[OutboxItem] = dataclasses.field(default_factory=lambda: [])
    """Notices and outward actions that no host has acknowledged yet."""
    outcome: list[str]
    """What happened, as sentences for a person."""
    pin: Pin | None = None
    plan_file: PlanFile | None = None
    plan_state: PlanState
    plan_state_changed_at: datetime
    plan_state_reason: str | None
    pr_branch: str | None
    pr_number: int | None
    recent_event_ids: list[str] = dataclasses.field(default_factory=lambda: [])
    replan_attempt: int
    """How often the plan was replanned."""
    revision: int
    """Grows with every change, for hosts that write with compare-and-swap."""
    saved_work: WorkSize | None = None
    """The uncommitted work that was saved with the plan, or in a dry run would be."""
    schema_version: int
    state_before_stale: PlanState | None = None
    """The state that activity restores."""
    summary: Summary
    tasks: list[Task]
    title: str | None = None
    whereabouts: Whereabouts | None = None
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclass(kw_only=True)
class RunReportVariant(Variant):
    """RunReportVariant

    Attributes:
        attempt: Counts from 1, and grows with each replan and restart.
        decided: The run's own notes, while its agent is at work. Their form may change.
        former_names: What the plan was called before it was salvaged. Its commits may still say so.
        id: Never changes, and archives carry it.
        is_driver: Whether the step is for the calling process, which then holds the plan's lease.
        job_files: Where to keep the output of the current agent or check.
        last_activity_at: The latest activity that planward knows of.
        needs_planning: Whether a replan dropped the cached plan, and nothing has been planned since.
        next_task: The task that a retry put first in line.
        only_swept: Only a cleanup with `--branches` ever took it for a plan, so cleanups without them do not.
        outbox: Notices and outward actions that no host has acknowledged yet.
        policy: The settings for the run's watchers.
        replan_attempt: How often the plan was replanned.
        revision: Grows with every change, for hosts that write with compare-and-swap.
        state_before_stale: The state that activity restores.
        wake_file: When this file's contents change, another process has sent a message: send `tick`.
        worktree: Where agents and checks run.
        deliver: What the host should deliver and then acknowledge.
        program: On a dry run, all that the command would do.
    """

    type: Literal["run"] = dataclasses.field(default="run", repr=False)
    abandonment: Abandonment | None
    archive: ArchiveInfo | None = None
    attempt: int
    """Counts from 1, and grows with each replan and restart."""
    breaker: Breaker | None = None
    checks: list[PhaseCheck] = dataclasses.field(default_factory=lambda: [])
    decided: Any | None = None
    """The run's own notes, while its agent is at work. Their form may change."""
    failure_info: FailureInfo | None
    former_names: list[str] = dataclasses.field(default_factory=lambda: [])
    """What the plan was called before it was salvaged. Its commits may still say so."""
    git_archive_tag: str | None
    git_branch: str | None
    id: str
    """Never changes, and archives carry it."""
    idle_spell: IdleSpell | None = None
    idle_work: IdleWork | None = None
    is_driver: bool
    """Whether the step is for the calling process, which then holds the plan's lease."""
    job_files: JobFiles | None = None
    """Where to keep the output of the current agent or check."""
    last_activity_at: datetime
    """The latest activity that planward knows of."""
    name: str
    needs_planning: bool = False
    """Whether a replan dropped the cached plan, and nothing has been planned since."""
    next_task: str | None = None
    """The task that a retry put first in line."""
    only_swept: bool = False
    """Only a cleanup with `--branches` ever took it for a plan, so cleanups without them do not."""
    outbox: list[OutboxItem] = dataclasses.field(default_factory=lambda: [])
    """Notices and outward actions that no host has acknowledged yet."""
    pin: Pin | None = None
    plan_file: PlanFile | None = None
    plan_state: PlanState
    plan_state_changed_at: datetime
    plan_state_reason: str | None
    policy: PolicyData
    """The settings for the run's watchers."""
    pr_branch: str | None
    pr_number: int | None
    recent_event_ids: list[str] = dataclasses.field(default_factory=lambda: [])
    replan_attempt: int
    """How often the plan was replanned."""
    revision: int
    """Grows with every change, for hosts that write with compare-and-swap."""
    run: RunDecision
    schema_version: int
    state_before_stale: PlanState | None = None
    """The state that activity restores."""
    summary: Summary
    tasks: list[Task]
    title: str | None = None
    wake_file: str
    """When this file's contents change, another process has sent a message: send `tick`."""
    whereabouts: Whereabouts | None = None
    worktree: str
    """Where agents and checks run."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclass(kw_only=True)
class WorkReport(Variant):
    """What a plan's runs have come to.

    Attributes:
        attempts: Oldest first.
        attempts_without_cost: How many of the attempts reported no cost.
        document: All of this in the `format` that was asked for.
        headline: Where the plan and its run stand, as a sentence.
        next: What a person would do next, likeliest first.
        outcome: How the last run ended.
        run: Present for a run that is not over.
        tasks: The plan's tasks in their order, then repairs, messages and planning.
        worktree: The worktree of planward's own that the plan has.
        deliver: What the host should deliver and then acknowledge.
        program: On a dry run, all that the command would do.
    """

    type: Literal["work"] = dataclasses.field(default="work", repr=False)
    attempt_count: int
    attempts: list[KeptAttempt]
    """Oldest first."""
    attempts_without_cost: int
    """How many of the attempts reported no cost."""
    cost_usd: float | None
    deserves_look: list[Remark]
    document: str | None
    """All of this in the `format` that was asked for."""
    git_branch: str | None
    headline: str
    """Where the plan and its run stand, as a sentence."""
    input_tokens: int | None
    needs_person: list[Remark]
    next: list[Choice]
    """What a person would do next, likeliest first."""
    outcome: RunOutcome | None
    """How the last run ended."""
    output_tokens: int | None
    plan: str
    plan_state: PlanState
    progress: RunProgress | None
    run: RunStatus | None
    """Present for a run that is not over."""
    seconds: int
    summary: Summary
    tasks: list[TaskWork]
    """The plan's tasks in their order, then repairs, messages and planning."""
    title: str | None
    worktree: str | None
    """The worktree of planward's own that the plan has."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclass(kw_only=True)
class AttemptReport(Variant):
    """AttemptReport

    Attributes:
        check_outputs: One for each of the attempt's `checks`.
        diff: What the agent changed, whatever became of that.
        errors: The agent's standard error.
        headline: Its outcome, time, tokens and cost, for a person.
        of: How many attempts its subject has had.
        raw: The agent's standard output.
        transcript: The same, as what the agent said and did.
        deliver: What the host should deliver and then acknowledge.
        program: On a dry run, all that the command would do.
    """

    type: Literal["attempt"] = dataclasses.field(default="attempt", repr=False)
    attempt: KeptAttempt
    check_outputs: list[str]
    """One for each of the attempt's `checks`."""
    diff: str
    """What the agent changed, whatever became of that."""
    errors: str
    """The agent's standard error."""
    headline: str
    """Its outcome, time, tokens and cost, for a person."""
    of: int
    """How many attempts its subject has had."""
    prompt: str
    raw: str
    """The agent's standard output."""
    transcript: list[TranscriptEntry]
    """The same, as what the agent said and did."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclass(kw_only=True)
class ArchivesReport(Variant):
    """ArchivesReport

    Attributes:
        deliver: What the host should deliver and then acknowledge.
        program: On a dry run, all that the command would do.
    """

    type: Literal["archives"] = dataclasses.field(default="archives", repr=False)
    archives: list[Archive]
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclass(kw_only=True)
class CleanupReport(Variant):
    """CleanupReport

    Attributes:
        gc: Whether git's garbage was collected, or would be.
        is_done: Whether the actions were carried out.
        items: Every plan, then uncommitted work, archives, output folders, trash and worktrees.
        was_refused: Whether git or the remote refused something, or failed at it. A hold or a warning says what.
        deliver: What the host should deliver and then acknowledge.
        program: On a dry run, all that the command would do.
    """

    type: Literal["cleanup"] = dataclasses.field(default="cleanup", repr=False)
    at: datetime
    gc: bool
    """Whether git's garbage was collected, or would be."""
    is_done: bool
    """Whether the actions were carried out."""
    items: list[CleanupItem]
    """Every plan, then uncommitted work, archives, output folders, trash and worktrees."""
    was_refused: bool = False
    """Whether git or the remote refused something, or failed at it. A hold or a warning says what."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclass(kw_only=True)
class UndoReport(Variant):
    """UndoReport

    Attributes:
        left: What was not taken back, such as a notice that was sent.
        operation: Of the command that was taken back, as are `command` and `at`.
        outcome: What happened, as sentences for a person.
        plans: The plans that are as they were before it.
        deliver: What the host should deliver and then acknowledge.
        program: On a dry run, all that the command would do.
    """

    type: Literal["undo"] = dataclasses.field(default="undo", repr=False)
    at: datetime
    command: str
    left: list[str]
    """What was not taken back, such as a notice that was sent."""
    operation: str
    """Of the command that was taken back, as are `command` and `at`."""
    outcome: list[str]
    """What happened, as sentences for a person."""
    plans: list[str]
    """The plans that are as they were before it."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclass(kw_only=True)
class LogReport(Variant):
    """LogReport

    Attributes:
        deliver: What the host should deliver and then acknowledge.
        program: On a dry run, all that the command would do.
    """

    type: Literal["log"] = dataclasses.field(default="log", repr=False)
    entries: list[AuditEntry]
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclass(kw_only=True)
class LogFileReport(Variant):
    """LogFileReport

    Attributes:
        if_none: The error to give if no entry is wanted.
        path: It is missing until something is logged.
        plan: An entry is wanted if it has this name or `planId`, or if this is absent.
        deliver: What the host should deliver and then acknowledge.
        program: On a dry run, all that the command would do.
    """

    type: Literal["logFile"] = dataclasses.field(default="logFile", repr=False)
    if_none: ErrorData | None
    """The error to give if no entry is wanted."""
    path: str
    """It is missing until something is logged."""
    plan: str | None
    """An entry is wanted if it has this name or `planId`, or if this is absent."""
    plan_id: str | None
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclass(kw_only=True)
class ConfigReport(Variant):
    """ConfigReport

    Attributes:
        deliver: What the host should deliver and then acknowledge.
        program: On a dry run, all that the command would do.
    """

    type: Literal["config"] = dataclasses.field(default="config", repr=False)
    base: str | None
    policy: PolicyData
    settings: list[Setting]
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclass(kw_only=True)
class InitReport(Variant):
    """InitReport

    Attributes:
        is_written: False on a dry run, and if a person said no.
        deliver: What the host should deliver and then acknowledge.
        program: On a dry run, all that the command would do.
    """

    type: Literal["init"] = dataclasses.field(default="init", repr=False)
    contents: str
    is_written: bool
    """False on a dry run, and if a person said no."""
    path: str
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclass(kw_only=True)
class HookReport(Variant):
    """If there is a `halt`, the hook prints it as JSON.

    Attributes:
        deliver: What the host should deliver and then acknowledge.
        program: On a dry run, all that the command would do.
    """

    type: Literal["hook"] = dataclasses.field(default="hook", repr=False)
    halt: Halt | None
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclass(kw_only=True)
class AcknowledgedReport(Variant):
    """AcknowledgedReport

    Attributes:
        deliver: What the host should deliver and then acknowledge.
        program: On a dry run, all that the command would do.
    """

    type: Literal["acknowledged"] = dataclasses.field(default="acknowledged", repr=False)
    ids: list[str]
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


Report: TypeAlias = (
    StatusReport
    | PlanReport
    | DocumentReport
    | FoundReport
    | ChangeReport
    | RunReportVariant
    | WorkReport
    | AttemptReport
    | ArchivesReport
    | CleanupReport
    | UndoReport
    | LogReport
    | LogFileReport
    | ConfigReport
    | InitReport
    | HookReport
    | AcknowledgedReport
)
"""What a repository command found or did."""


@dataclass(kw_only=True)
class ReadRequest(Variant):
    """Calls that change nothing but for new git objects. They may run side by side.
    Reply with one outcome for each."""

    type: Literal["read"] = dataclasses.field(default="read", repr=False)
    calls: list[Call]


@dataclass(kw_only=True)
class WriteRequest(Variant):
    """Calls to make in order. Reply with their outcomes, stopping after the first that is `failed`."""

    type: Literal["write"] = dataclasses.field(default="write", repr=False)
    calls: list[Call]


@dataclass(kw_only=True)
class PromptRequest(Variant):
    """Reply with an answer."""

    type: Literal["prompt"] = dataclasses.field(default="prompt", repr=False)
    prompt: Prompt


@dataclass(kw_only=True)
class ProgressRequest(Variant):
    """Reply with `continue`. With a `total` of 0, the command is waiting, and `label` says for whom."""

    type: Literal["progress"] = dataclasses.field(default="progress", repr=False)
    done: int
    label: str
    total: int


Request: TypeAlias = (
    ReadRequest
    | WriteRequest
    | PromptRequest
    | ProgressRequest
)
"""What an operation needs from its host.

Requests and replies are exhaustive on purpose: a new one must break every driver."""


@dataclass(kw_only=True)
class NeedTurn(Variant):
    """NeedTurn"""

    type: Literal["need"] = dataclasses.field(default="need", repr=False)
    value: Request


@dataclass(kw_only=True)
class DoneTurn(Variant):
    """DoneTurn"""

    type: Literal["done"] = dataclasses.field(default="done", repr=False)
    value: Report


Turn: TypeAlias = (
    NeedTurn
    | DoneTurn
)
"""Whose move it is."""
