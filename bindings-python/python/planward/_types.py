# Made from the core by `cargo xtask generate`. Do not edit.

from __future__ import annotations

import dataclasses
from datetime import datetime
from typing import Any, ClassVar, Literal, TypeAlias

__all__ = [
    "AbandonEvent",
    "Abandonment",
    "AcknowledgeCommand",
    "AcknowledgedReport",
    "Action",
    "AddCommand",
    "AgentResult",
    "AgentStep",
    "AliveOutcome",
    "AnswerReply",
    "AppendCall",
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
    "Audience",
    "AuditEntry",
    "BranchPrefix",
    "Breaker",
    "Call",
    "ChangeReport",
    "CheckIdleEvent",
    "CheckStatus",
    "Choice",
    "ChoosePrompt",
    "Command",
    "CommandDigest",
    "ConfigCommand",
    "ConfigReport",
    "ContentsOutcome",
    "Context",
    "ContinueReply",
    "CreateRefStep",
    "CreateTagStep",
    "Decision",
    "DeleteBranchAction",
    "DeleteRefStep",
    "Denial",
    "DetachStep",
    "Digest",
    "Disposition",
    "DocumentReport",
    "DoneOutcome",
    "DoneTurn",
    "EmailDigest",
    "EnterBranchStep",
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
    "ForgetSettingsStep",
    "FoundFile",
    "FoundReport",
    "GitCall",
    "GoOnVerdict",
    "Group",
    "Halt",
    "HookCommand",
    "HookReport",
    "IdlePolicy",
    "IdleSpell",
    "IdleStage",
    "InfoOutcome",
    "InspectCommand",
    "IsAliveCall",
    "LeaveBranchStep",
    "Limit",
    "ListCall",
    "LogCommand",
    "LogReport",
    "MakeDirCall",
    "MergeState",
    "MoveCall",
    "NamesOutcome",
    "NeedTurn",
    "NewPlan",
    "Notice",
    "NoticeKind",
    "Offer",
    "OutboxItem",
    "Outcome",
    "OutcomesReply",
    "Outline",
    "PendingCommand",
    "Phase",
    "PhaseCheck",
    "PhaseFailedEvent",
    "PhasePassedEvent",
    "Pin",
    "PinEvent",
    "PlanData",
    "PlanDocument",
    "PlanFile",
    "PlanFormat",
    "PlanReport",
    "PlanRow",
    "PlanState",
    "PolicyData",
    "ProgressRequest",
    "Prompt",
    "PromptOption",
    "PromptRequest",
    "ProviderWait",
    "ReadFileCall",
    "ReadRequest",
    "RecoverCommand",
    "RecoverEvent",
    "RefChange",
    "RemoveCall",
    "RepairVerdict",
    "Reply",
    "Report",
    "Request",
    "RequireChecksEvent",
    "RestoreBranchAction",
    "RestoreSettingsStep",
    "ResumeEvent",
    "Retention",
    "RetentionClass",
    "RetentionPolicy",
    "RetryPhaseEvent",
    "RetryTaskEvent",
    "RetryVerdict",
    "RevertTasksAction",
    "RollbackPhaseEvent",
    "RollbackTaskEvent",
    "SaveRecordStep",
    "SaveWorkStep",
    "SetAsideFileStep",
    "Setting",
    "Severity",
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
    "StatCall",
    "StatusCommand",
    "StatusReport",
    "Step",
    "StopVerdict",
    "StreamFormat",
    "Summary",
    "Task",
    "TaskCompletedEvent",
    "TaskFailedEvent",
    "TaskStartedEvent",
    "TaskStatus",
    "TerminalDigest",
    "TextPrompt",
    "Turn",
    "UnpinEvent",
    "Verdict",
    "WaitCause",
    "WatchPolicy",
    "WatchReport",
    "WebhookDigest",
    "WriteBackStep",
    "WriteFileCall",
    "WriteRequest",
]


@dataclasses.dataclass(kw_only=True)
class Abandonment:
    """Abandonment"""

    abandoned_at: datetime
    abandoned_by: str
    archive_tag: str | None = None
    reason: str | None
    salvage_action: Disposition


@dataclasses.dataclass(kw_only=True)
class StartBranchAction:
    """Check the branch out, making it from the base if it does not exist."""

    type: ClassVar[Literal["startBranch"]] = "startBranch"
    branch: str


@dataclasses.dataclass(kw_only=True)
class RevertTasksAction:
    """Add commits that undo these tasks' commits."""

    type: ClassVar[Literal["revertTasks"]] = "revertTasks"
    branch: str
    tasks: list[str]


@dataclasses.dataclass(kw_only=True)
class StartRepairAction:
    """StartRepairAction"""

    type: ClassVar[Literal["startRepair"]] = "startRepair"
    phase: str
    prompt: str


@dataclasses.dataclass(kw_only=True)
class ArchiveBranchAction:
    """Tag the branch's tip, then delete the branch."""

    type: ClassVar[Literal["archiveBranch"]] = "archiveBranch"
    branch: str
    expires_at: datetime
    tag: str


@dataclasses.dataclass(kw_only=True)
class DeleteBranchAction:
    """Keep a backup of the branch's tip until it expires, then delete the branch."""

    type: ClassVar[Literal["deleteBranch"]] = "deleteBranch"
    backup_expires_at: datetime
    branch: str


@dataclasses.dataclass(kw_only=True)
class RestoreBranchAction:
    """Make the branch again from its archive or backup."""

    type: ClassVar[Literal["restoreBranch"]] = "restoreBranch"
    branch: str
    tag: str | None = None


@dataclasses.dataclass(kw_only=True)
class AgentResult:
    """How the agent ended, by its own account."""

    api_error_status: int | None
    failed: bool
    """Decided from all of the provider's fields, and true for some agents that exit with 0."""
    message: str
    """The last answer, or the error."""
    terminal_reason: str | None


@dataclasses.dataclass(kw_only=True)
class AgentStep:
    """One tool call, and what came of it."""

    agent: str | None = None
    """The subagent that made the call. Each is judged by its own steps."""
    failed: bool | None = None
    """Absent when the tool does not say."""
    file: str | None = None
    """The file that an edit changes."""
    input: str = ""
    """The command, or the tool's arguments as text."""
    output: str = ""
    tool: str
    """`shell`, `read`, `edit`, `wait`, or any other name. Claude Code's names are understood too."""


@dataclasses.dataclass(kw_only=True)
class Archive:
    """Something that `recover` can bring back."""

    archived_at: datetime
    backup: bool
    """Whether this is the last stage before the work goes."""
    branch: str | None
    commit: str | None
    expires_at: datetime | None
    """Absent for what never expires."""
    has_uncommitted_work: bool
    kind: ArchiveKind | None
    """Absent for a tag that planward did not make."""
    plan: str
    reason: str | None
    summary: Summary
    tag: str | None
    """`archive/…`, or the full ref of a backup. Absent for a plan that had no branch."""


@dataclasses.dataclass(kw_only=True)
class ArchiveInfo:
    """How and when a plan was archived."""

    archived_at: datetime
    branch_settings: list[tuple[str, str]] = dataclasses.field(default_factory=lambda: [])
    """The branch's `branch.*` settings, for `recover` to put back. They stay in the local record."""
    key: str
    """The tag's name without `archive/`. It also names the archive's refs under `refs/planward/`."""
    retention: Retention


@dataclasses.dataclass(kw_only=True)
class Audience:
    """Who hears of notices. It comes from the user, never from the repository."""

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


@dataclasses.dataclass(kw_only=True)
class AuditEntry:
    """One line of the audit log."""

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


@dataclasses.dataclass(kw_only=True)
class BranchPrefix:
    """BranchPrefix"""

    command: str
    """The command that would list these branches."""
    count: int
    pattern: str


@dataclasses.dataclass(kw_only=True)
class Breaker:
    """Counts consecutive failed attempts across tasks."""

    analysis: list[str] = dataclasses.field(default_factory=lambda: [])
    """What the failures had in common when the breaker opened."""
    failure_count: int
    open: bool
    recent: list[FailedAttempt]
    """The latest failures, oldest first."""
    spans_tasks: bool
    """Whether the failures belong to more than one task."""


@dataclasses.dataclass(kw_only=True)
class GitCall:
    """Run git, never through a shell. The outcome is `exited`, whatever the status."""

    type: ClassVar[Literal["git"]] = "git"
    args: list[str]
    dir: str
    env: list[tuple[str, str | None]]
    """Changes to the host's environment; an absent value removes the variable."""
    input: bytes
    """All of standard input."""
    timeout_millis: int | None
    """After this long, end git and its children, and fail with `timedOut`."""


@dataclasses.dataclass(kw_only=True)
class ReadFileCall:
    """The outcome is `contents`: the file's first `limit` bytes."""

    type: ClassVar[Literal["readFile"]] = "readFile"
    limit: int
    path: bytes


@dataclasses.dataclass(kw_only=True)
class ListCall:
    """The outcome is `names`, in any order."""

    type: ClassVar[Literal["list"]] = "list"
    path: bytes


@dataclasses.dataclass(kw_only=True)
class StatCall:
    """The outcome is `info`. A symbolic link is not followed."""

    type: ClassVar[Literal["stat"]] = "stat"
    path: bytes


@dataclasses.dataclass(kw_only=True)
class WriteFileCall:
    """Replace a file atomically, making its folders. An existing file keeps its permissions, and a
    symbolic link is replaced, not followed. If `durable`, the contents reach the disk first."""

    type: ClassVar[Literal["writeFile"]] = "writeFile"
    contents: bytes
    durable: bool
    path: bytes


@dataclasses.dataclass(kw_only=True)
class AppendCall:
    """Add to a file durably, making it and its folders."""

    type: ClassVar[Literal["append"]] = "append"
    contents: bytes
    path: bytes


@dataclasses.dataclass(kw_only=True)
class MoveCall:
    """Rename, making the folders of `to`. A folder never replaces one that has entries: `exists`."""

    type: ClassVar[Literal["move"]] = "move"
    from_: bytes
    to: bytes


@dataclasses.dataclass(kw_only=True)
class RemoveCall:
    """Remove a file or an empty folder, or with `recursive` any folder. What is missing is `done`."""

    type: ClassVar[Literal["remove"]] = "remove"
    path: bytes
    recursive: bool


@dataclasses.dataclass(kw_only=True)
class MakeDirCall:
    """Make one folder, failing with `exists` if it is there."""

    type: ClassVar[Literal["makeDir"]] = "makeDir"
    path: bytes


@dataclasses.dataclass(kw_only=True)
class IsAliveCall:
    """The outcome is `alive`."""

    type: ClassVar[Literal["isAlive"]] = "isAlive"
    pid: int


@dataclasses.dataclass(kw_only=True)
class SleepCall:
    """SleepCall"""

    type: ClassVar[Literal["sleep"]] = "sleep"
    millis: int


@dataclasses.dataclass(kw_only=True)
class Choice:
    """One way on that a person can pick."""

    command: str | None = None
    """The same as a shell command line. Absent for leaving things as they are."""
    event: Event | None = None
    """The same as an event to apply."""
    key: str
    """The letter that picks it at a prompt."""
    label: str


@dataclasses.dataclass(kw_only=True)
class StatusCommand:
    """List every plan."""

    type: ClassVar[Literal["status"]] = "status"


@dataclasses.dataclass(kw_only=True)
class ShowCommand:
    """Show one plan's record."""

    type: ClassVar[Literal["show"]] = "show"
    plan: str | None = None


@dataclasses.dataclass(kw_only=True)
class InspectCommand:
    """Read a plan file. Needs no repository."""

    type: ClassVar[Literal["inspect"]] = "inspect"
    file: str


@dataclasses.dataclass(kw_only=True)
class AddCommand:
    """Make a plan from a file, or from the current branch alone."""

    type: ClassVar[Literal["add"]] = "add"
    file: str | None = None
    name: str | None = None


@dataclasses.dataclass(kw_only=True)
class ApplyCommand:
    """Apply an event to a plan, and carry out the git actions that follow from it."""

    type: ClassVar[Literal["apply"]] = "apply"
    event: Event
    plan: str | None = None


@dataclasses.dataclass(kw_only=True)
class ArchivesCommand:
    """List what can be recovered."""

    type: ClassVar[Literal["archives"]] = "archives"


@dataclasses.dataclass(kw_only=True)
class RecoverCommand:
    """Bring back the newest archive of a plan, or a tag."""

    type: ClassVar[Literal["recover"]] = "recover"
    as_name: str | None = None
    plan: str


@dataclasses.dataclass(kw_only=True)
class LogCommand:
    """Read the audit log, whole or for one plan."""

    type: ClassVar[Literal["log"]] = "log"
    plan: str | None = None


@dataclasses.dataclass(kw_only=True)
class ConfigCommand:
    """Show the policy in force."""

    type: ClassVar[Literal["config"]] = "config"


@dataclasses.dataclass(kw_only=True)
class HookCommand:
    """Take the JSON of one Claude Code hook event, whose `cwd` says where the agent works."""

    type: ClassVar[Literal["hook"]] = "hook"
    event: str


@dataclasses.dataclass(kw_only=True)
class AcknowledgeCommand:
    """Take delivered items out of their outboxes."""

    type: ClassVar[Literal["acknowledge"]] = "acknowledge"
    ids: list[str]


@dataclasses.dataclass(kw_only=True)
class Context:
    """Where, when and for whom a command runs."""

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
    nonce: str
    """Different for every operation."""
    now: datetime | None = None
    """The time to act at, if not the clock's. Only a command that writes nothing accepts a later one."""
    pid: int


@dataclasses.dataclass(kw_only=True)
class Decision:
    """The answer to an event."""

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


@dataclasses.dataclass(kw_only=True)
class Denial:
    """Denial"""

    input: str
    """The command or the file."""
    tool: str
    """As the provider names it, such as `Bash`."""


@dataclasses.dataclass(kw_only=True)
class TerminalDigest:
    """TerminalDigest"""

    channel: ClassVar[Literal["terminal"]] = "terminal"
    notices: list[Notice]
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is an author's, who may have left,
    and others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclasses.dataclass(kw_only=True)
class EmailDigest:
    """Plain text."""

    channel: ClassVar[Literal["email"]] = "email"
    subject: str
    text: str
    to: str
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is an author's, who may have left,
    and others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclasses.dataclass(kw_only=True)
class SmsDigest:
    """At most two segments."""

    channel: ClassVar[Literal["sms"]] = "sms"
    text: str
    to: str
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is an author's, who may have left,
    and others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclasses.dataclass(kw_only=True)
class WebhookDigest:
    """JSON to post."""

    channel: ClassVar[Literal["webhook"]] = "webhook"
    body: str
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is an author's, who may have left,
    and others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclasses.dataclass(kw_only=True)
class SlackDigest:
    """JSON to post to an incoming webhook."""

    channel: ClassVar[Literal["slack"]] = "slack"
    body: str
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is an author's, who may have left,
    and others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclasses.dataclass(kw_only=True)
class CommandDigest:
    """The webhook's JSON, for a command's standard input."""

    channel: ClassVar[Literal["command"]] = "command"
    input: str
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is an author's, who may have left,
    and others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclasses.dataclass(kw_only=True)
class ErrorData:
    """Why something was refused or failed, and what to do about it."""

    code: ErrorCode
    hint: str
    """The way on."""
    message: str
    """Names the cause and its place."""


@dataclasses.dataclass(kw_only=True)
class StartEvent:
    """Begin work, on a new branch if the plan has none."""

    type: ClassVar[Literal["start"]] = "start"
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class TaskStartedEvent:
    """TaskStartedEvent"""

    type: ClassVar[Literal["taskStarted"]] = "taskStarted"
    task: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class TaskCompletedEvent:
    """TaskCompletedEvent"""

    type: ClassVar[Literal["taskCompleted"]] = "taskCompleted"
    task: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class TaskFailedEvent:
    """TaskFailedEvent"""

    type: ClassVar[Literal["taskFailed"]] = "taskFailed"
    error: str
    task: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class RequireChecksEvent:
    """The plan is not completed until these phases' checks have passed or been waived."""

    type: ClassVar[Literal["requireChecks"]] = "requireChecks"
    phases: list[str]
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class PhasePassedEvent:
    """PhasePassedEvent"""

    type: ClassVar[Literal["phasePassed"]] = "phasePassed"
    phase: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class PhaseFailedEvent:
    """PhaseFailedEvent"""

    type: ClassVar[Literal["phaseFailed"]] = "phaseFailed"
    command: str | None = None
    error: str
    phase: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class SkipTaskEvent:
    """SkipTaskEvent"""

    type: ClassVar[Literal["skipTask"]] = "skipTask"
    reason: str | None = None
    task: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class SkipPhaseEvent:
    """Skip the phase's open tasks and waive its check."""

    type: ClassVar[Literal["skipPhase"]] = "skipPhase"
    phase: str
    reason: str | None = None
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class RetryTaskEvent:
    """Undo the task and make it the next to run."""

    type: ClassVar[Literal["retryTask"]] = "retryTask"
    task: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class RetryPhaseEvent:
    """RetryPhaseEvent"""

    type: ClassVar[Literal["retryPhase"]] = "retryPhase"
    phase: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class RollbackTaskEvent:
    """RollbackTaskEvent"""

    type: ClassVar[Literal["rollbackTask"]] = "rollbackTask"
    task: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class RollbackPhaseEvent:
    """RollbackPhaseEvent"""

    type: ClassVar[Literal["rollbackPhase"]] = "rollbackPhase"
    phase: str
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class ResumeEvent:
    """Take up an abandoned or stale plan again, or close the breaker."""

    type: ClassVar[Literal["resume"]] = "resume"
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class AbandonEvent:
    """Give a plan up."""

    type: ClassVar[Literal["abandon"]] = "abandon"
    commits: int | None = None
    """The branch's own commits, which measure the work of a plan with no tasks."""
    confirm_name: str | None = None
    """The plan's name, which deleting substantial work needs."""
    disposition: Disposition | None = None
    """Archives when absent; a repository command asks first, if it can."""
    reason: str | None = None
    retention_days: int | None = None
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class ArchiveEvent:
    """Put a plan away."""

    type: ClassVar[Literal["archive"]] = "archive"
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


@dataclasses.dataclass(kw_only=True)
class RecoverEvent:
    """RecoverEvent"""

    type: ClassVar[Literal["recover"]] = "recover"
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class PinEvent:
    """PinEvent"""

    type: ClassVar[Literal["pin"]] = "pin"
    until: datetime | None = None
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class UnpinEvent:
    """UnpinEvent"""

    type: ClassVar[Literal["unpin"]] = "unpin"
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class CheckIdleEvent:
    """Let time pass: go stale or warn, as is due. `activeAt` is activity that only the host saw."""

    type: ClassVar[Literal["checkIdle"]] = "checkIdle"
    active_at: datetime | None = None
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class FailedAttempt:
    """FailedAttempt"""

    at: datetime
    error: str
    task: str


@dataclasses.dataclass(kw_only=True)
class FailureInfo:
    """Why a plan is `failed`."""

    failed_phase: str | None = None
    failed_task_id: str | None = None
    failure_count: int
    failure_type: FailureType
    last_error: str
    last_failure_at: datetime


@dataclasses.dataclass(kw_only=True)
class FailurePolicy:
    """FailurePolicy"""

    breaker_failures: int = 5
    """Consecutive failed attempts across tasks that open the breaker."""
    repair_attempts: int = 3
    """Repair agents that a failed phase check gets."""
    task_attempts: int = 3
    """Consecutive failed attempts of one task that fail the plan."""


@dataclasses.dataclass(kw_only=True)
class FoundFile:
    """FoundFile"""

    command: str
    """The command that would add it."""
    format: PlanFormat
    path: str
    """From the root of the worktree."""
    summary: Summary


@dataclasses.dataclass(kw_only=True)
class Group:
    """One plan's share of a command. It happens whole or not at all, whatever becomes of other groups."""

    audit: list[AuditEntry]
    plan: str
    steps: list[Step]


@dataclasses.dataclass(kw_only=True)
class Halt:
    """What a hook prints to stop Claude Code."""

    continue_: bool
    """Always false."""
    stop_reason: str


@dataclasses.dataclass(kw_only=True)
class IdlePolicy:
    """After how many idle days each thing happens."""

    archive_days: int = 90
    final_warning_days: int = 75
    merged_days: int = 7
    """When a merged branch is archived."""
    notice_days: int = 7
    stale_days: int = 60


@dataclasses.dataclass(kw_only=True)
class IdleSpell:
    """Which notices went out since the plan's last activity."""

    final_warning_delivered_at: datetime | None = None
    notified: IdleStage
    """The highest stage that a notice went out for."""


@dataclasses.dataclass(kw_only=True)
class NewPlan:
    """What a plan is built from."""

    branch: str | None = None
    """With a branch, the plan begins as `active` and can go stale."""
    id: str | None = None
    """Derived from the name and the time when absent."""
    name: str
    tasks: list[Task] = dataclasses.field(default_factory=lambda: [])
    title: str | None = None


@dataclasses.dataclass(kw_only=True)
class Notice:
    """Something that a person should hear about. Its text is plain: no markup and no control characters."""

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


@dataclasses.dataclass(kw_only=True)
class Offer:
    """A question whose answer is an event for `plan`."""

    choices: list[Choice]
    plan: str


@dataclasses.dataclass(kw_only=True)
class OutboxItem:
    """A notice or an outward action. It stays with its plan until a host acknowledges its id."""

    action: Action | None = None
    id: str
    notice: Notice | None = None
    sent_to: list[str] = dataclasses.field(default_factory=lambda: [], metadata={"key": "sent_to"})
    """The destinations that a notice has reached, while others still wait for it."""


@dataclasses.dataclass(kw_only=True)
class DoneOutcome:
    """DoneOutcome"""

    type: ClassVar[Literal["done"]] = "done"


@dataclasses.dataclass(kw_only=True)
class ExitedOutcome:
    """`status` is absent when a signal ended git."""

    type: ClassVar[Literal["exited"]] = "exited"
    status: int | None = None
    stderr: bytes
    stdout: bytes


@dataclasses.dataclass(kw_only=True)
class ContentsOutcome:
    """ContentsOutcome"""

    type: ClassVar[Literal["contents"]] = "contents"
    contents: bytes


@dataclasses.dataclass(kw_only=True)
class NamesOutcome:
    """NamesOutcome"""

    type: ClassVar[Literal["names"]] = "names"
    names: list[bytes]


@dataclasses.dataclass(kw_only=True)
class InfoOutcome:
    """InfoOutcome"""

    type: ClassVar[Literal["info"]] = "info"
    kind: FileKind
    modified_at: datetime


@dataclasses.dataclass(kw_only=True)
class AliveOutcome:
    """AliveOutcome"""

    type: ClassVar[Literal["alive"]] = "alive"
    alive: bool


@dataclasses.dataclass(kw_only=True)
class FailedOutcome:
    """FailedOutcome"""

    type: ClassVar[Literal["failed"]] = "failed"
    failure: Failure
    message: str


@dataclasses.dataclass(kw_only=True)
class Outline:
    """One plan as its file describes it."""

    abandonment: Abandonment | None
    branch: str | None
    """The branch that the file names."""
    failure_info: FailureInfo | None
    key: str | None
    """Tells the plans of one file apart."""
    phases: list[Phase]
    plan_state: PlanState | None
    tasks: list[Task]
    """Flat, in the file's order, with unique ids."""
    title: str | None
    updated_at: datetime | None


@dataclasses.dataclass(kw_only=True)
class PendingCommand:
    """PendingCommand"""

    command: str
    plans: list[str]
    started_at: datetime


@dataclasses.dataclass(kw_only=True)
class Phase:
    """Phase"""

    id: str
    """What tasks and commands call it, such as `3`."""
    title: str


@dataclasses.dataclass(kw_only=True)
class PhaseCheck:
    """The check that follows a phase. It counts towards completion once it is required or has run."""

    last_error: str | None = None
    phase: str
    repairs: int
    """Repair agents started since the check last passed."""
    status: CheckStatus


@dataclasses.dataclass(kw_only=True)
class Pin:
    """An exemption from cleanup."""

    pinned_at: datetime
    until: datetime | None
    """Absent for a pin that lasts."""


@dataclasses.dataclass(kw_only=True)
class PlanData:
    """All that is known about a plan. As JSON, this is its record."""

    abandonment: Abandonment | None
    archive: ArchiveInfo | None = None
    attempt: int
    """Counts from 1, and grows with each replan and restart."""
    breaker: Breaker | None = None
    checks: list[PhaseCheck] = dataclasses.field(default_factory=lambda: [])
    failure_info: FailureInfo | None
    git_archive_tag: str | None
    git_branch: str | None
    id: str
    """Never changes, and archives carry it."""
    idle_spell: IdleSpell | None = None
    last_activity_at: datetime
    """The latest activity that planward knows of."""
    name: str
    next_task: str | None = None
    """The task that a retry put first in line."""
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


@dataclasses.dataclass(kw_only=True)
class PlanDocument:
    """What a plan file holds."""

    format: PlanFormat
    plans: list[Outline]
    """At least one."""
    warnings: list[str]


@dataclasses.dataclass(kw_only=True)
class PlanFile:
    """The file that supplies a plan's tasks."""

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


@dataclasses.dataclass(kw_only=True)
class PlanRow:
    """What the repository says about a plan, beyond its record."""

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
    pinned: bool
    plan_state: PlanState
    summary: Summary


@dataclasses.dataclass(kw_only=True)
class PolicyData:
    """Every setting. In `planward.toml` the keys are in snake_case."""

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
    remote: str = "origin"
    retention: RetentionPolicy = dataclasses.field(default_factory=lambda: RetentionPolicy())
    watch: WatchPolicy = dataclasses.field(default_factory=lambda: WatchPolicy())


@dataclasses.dataclass(kw_only=True)
class TextPrompt:
    """The answer is a line of text."""

    type: ClassVar[Literal["text"]] = "text"
    question: str


@dataclasses.dataclass(kw_only=True)
class ChoosePrompt:
    """The answer is one option's key. The first option is the recommended one."""

    type: ClassVar[Literal["choose"]] = "choose"
    options: list[PromptOption]
    question: str


@dataclasses.dataclass(kw_only=True)
class PromptOption:
    """PromptOption"""

    key: str
    label: str


@dataclasses.dataclass(kw_only=True)
class ProviderWait:
    """ProviderWait"""

    cause: WaitCause
    message: str
    resets_at: datetime | None
    """Only from a time whose zone is known."""
    resets_in_seconds: int | None
    """Counted from when the event arrived."""


@dataclasses.dataclass(kw_only=True)
class RefChange:
    """A ref's object id before and after; absent where the ref did not or does not exist."""

    after: str | None
    before: str | None
    name: str


@dataclasses.dataclass(kw_only=True)
class OutcomesReply:
    """OutcomesReply"""

    type: ClassVar[Literal["outcomes"]] = "outcomes"
    outcomes: list[Outcome]


@dataclasses.dataclass(kw_only=True)
class AnswerReply:
    """`text` is absent when the person gave no answer."""

    type: ClassVar[Literal["answer"]] = "answer"
    text: str | None = None


@dataclasses.dataclass(kw_only=True)
class ContinueReply:
    """ContinueReply"""

    type: ClassVar[Literal["continue"]] = "continue"


@dataclasses.dataclass(kw_only=True)
class StatusReport:
    """StatusReport"""

    type: ClassVar[Literal["status"]] = "status"
    base: str | None
    other_branches: list[BranchPrefix]
    """With no plans at all: the other branch prefixes, commonest first."""
    pending: PendingCommand | None
    """A command that was killed. The next one that writes finishes it or rolls it back."""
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


@dataclasses.dataclass(kw_only=True)
class PlanReport:
    """PlanReport"""

    type: ClassVar[Literal["plan"]] = "plan"
    abandonment: Abandonment | None
    archive: ArchiveInfo | None = None
    attempt: int
    """Counts from 1, and grows with each replan and restart."""
    breaker: Breaker | None = None
    checks: list[PhaseCheck] = dataclasses.field(default_factory=lambda: [])
    current: bool
    """Whether commands that name no plan mean this one."""
    failure_info: FailureInfo | None
    git_archive_tag: str | None
    git_branch: str | None
    id: str
    """Never changes, and archives carry it."""
    idle_days: int
    idle_spell: IdleSpell | None = None
    last_activity_at: datetime
    """The latest activity that planward knows of."""
    merge_state: MergeState
    merged: bool
    name: str
    next: list[Choice]
    """What a person would do next, likeliest first."""
    next_task: str | None = None
    """The task that a retry put first in line."""
    outbox: list[OutboxItem] = dataclasses.field(default_factory=lambda: [])
    """Notices and outward actions that no host has acknowledged yet."""
    pending: PendingCommand | None
    pin: Pin | None = None
    pinned: bool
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
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclasses.dataclass(kw_only=True)
class DocumentReport:
    """A plan file. Its warnings are the report's."""

    type: ClassVar[Literal["document"]] = "document"
    format: PlanFormat
    plans: list[Outline]
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclasses.dataclass(kw_only=True)
class FoundReport:
    """The plan files that could be added."""

    type: ClassVar[Literal["found"]] = "found"
    files: list[FoundFile]
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclasses.dataclass(kw_only=True)
class ChangeReport:
    """ChangeReport"""

    type: ClassVar[Literal["change"]] = "change"
    abandonment: Abandonment | None
    archive: ArchiveInfo | None = None
    attempt: int
    """Counts from 1, and grows with each replan and restart."""
    breaker: Breaker | None = None
    checks: list[PhaseCheck] = dataclasses.field(default_factory=lambda: [])
    decision: Decision
    failure_info: FailureInfo | None
    git_archive_tag: str | None
    git_branch: str | None
    id: str
    """Never changes, and archives carry it."""
    idle_spell: IdleSpell | None = None
    last_activity_at: datetime
    """The latest activity that planward knows of."""
    name: str
    next: list[Choice]
    """What a person would do next, likeliest first."""
    next_task: str | None = None
    """The task that a retry put first in line."""
    offer: Offer | None
    """What a host with a person at hand should ask now."""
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
    schema_version: int
    state_before_stale: PlanState | None = None
    """The state that activity restores."""
    summary: Summary
    tasks: list[Task]
    title: str | None = None
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclasses.dataclass(kw_only=True)
class ArchivesReport:
    """ArchivesReport"""

    type: ClassVar[Literal["archives"]] = "archives"
    archives: list[Archive]
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclasses.dataclass(kw_only=True)
class LogReport:
    """LogReport"""

    type: ClassVar[Literal["log"]] = "log"
    entries: list[AuditEntry]
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclasses.dataclass(kw_only=True)
class ConfigReport:
    """ConfigReport"""

    type: ClassVar[Literal["config"]] = "config"
    base: str | None
    policy: PolicyData
    settings: list[Setting]
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclasses.dataclass(kw_only=True)
class HookReport:
    """If there is a `halt`, the hook prints it as JSON."""

    type: ClassVar[Literal["hook"]] = "hook"
    halt: Halt | None
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclasses.dataclass(kw_only=True)
class AcknowledgedReport:
    """AcknowledgedReport"""

    type: ClassVar[Literal["acknowledged"]] = "acknowledged"
    ids: list[str]
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]


@dataclasses.dataclass(kw_only=True)
class ReadRequest:
    """Calls that change nothing but for new git objects. They may run side by side.
    Reply with one outcome for each."""

    type: ClassVar[Literal["read"]] = "read"
    calls: list[Call]


@dataclasses.dataclass(kw_only=True)
class WriteRequest:
    """Calls to make in order. Reply with their outcomes, stopping after the first that is `failed`."""

    type: ClassVar[Literal["write"]] = "write"
    calls: list[Call]


@dataclasses.dataclass(kw_only=True)
class PromptRequest:
    """Reply with an answer."""

    type: ClassVar[Literal["prompt"]] = "prompt"
    prompt: Prompt


@dataclasses.dataclass(kw_only=True)
class ProgressRequest:
    """Reply with `continue`."""

    type: ClassVar[Literal["progress"]] = "progress"
    done: int
    label: str
    total: int


@dataclasses.dataclass(kw_only=True)
class Retention:
    """What kind of archive a plan gets, and how long it is kept."""

    class_: RetentionClass
    days: int
    """The class's period, unless a person chose another."""
    expires_at: datetime
    kind: ArchiveKind


@dataclasses.dataclass(kw_only=True)
class RetentionPolicy:
    """How many days each kind of archive is kept, and what counts as substantial work."""

    backup_days: int = 30
    completed_days: int = 365
    failed_days: int = 30
    minimal_days: int = 90
    stale_days: int = 90
    substantial_commits: int = 5
    """Applies when no tasks are known."""
    substantial_days: int = 180
    substantial_percent: int = 50
    substantial_tasks: int = 5


@dataclasses.dataclass(kw_only=True)
class Setting:
    """One value in force, and where it came from."""

    key: str
    """As in `planward.toml`, such as `idle.stale_days`."""
    source: str
    """A file's path, or `default`."""
    value: Any


@dataclasses.dataclass(kw_only=True)
class Signal:
    """A sign of thrashing, where it first showed."""

    detail: str
    """What happened, for a person or for the next agent."""
    kind: SignalKind
    step: int
    """Counted from 1. In plain text, the line."""


@dataclasses.dataclass(kw_only=True)
class CreateTagStep:
    """Make an annotated tag of `commit`, and create each of `refs` to hold it."""

    type: ClassVar[Literal["createTag"]] = "createTag"
    commit: str
    message: str
    refs: list[str]
    tag: str


@dataclasses.dataclass(kw_only=True)
class CreateRefStep:
    """CreateRefStep"""

    type: ClassVar[Literal["createRef"]] = "createRef"
    name: str
    object: str


@dataclasses.dataclass(kw_only=True)
class SaveWorkStep:
    """Snapshot a worktree's uncommitted work into a new ref. Paths under `except` are left out."""

    type: ClassVar[Literal["saveWork"]] = "saveWork"
    except_: list[str]
    head: str
    into: str
    worktree: str


@dataclasses.dataclass(kw_only=True)
class LeaveBranchStep:
    """Move a worktree from a branch to the base, taking away the work saved in `saved`."""

    type: ClassVar[Literal["leaveBranch"]] = "leaveBranch"
    branch: str
    detached: bool
    saved: str | None
    to: str
    worktree: str


@dataclasses.dataclass(kw_only=True)
class DetachStep:
    """Detach a worktree's HEAD and leave its files."""

    type: ClassVar[Literal["detach"]] = "detach"
    branch: str
    head: str
    worktree: str


@dataclasses.dataclass(kw_only=True)
class EnterBranchStep:
    """Check a branch out, giving back the work saved in `saved`."""

    type: ClassVar[Literal["enterBranch"]] = "enterBranch"
    branch: str
    saved: str | None
    worktree: str


@dataclasses.dataclass(kw_only=True)
class DeleteRefStep:
    """DeleteRefStep"""

    type: ClassVar[Literal["deleteRef"]] = "deleteRef"
    expected: str
    name: str


@dataclasses.dataclass(kw_only=True)
class ForgetSettingsStep:
    """Remove a deleted branch's `branch.*` settings."""

    type: ClassVar[Literal["forgetSettings"]] = "forgetSettings"
    branch: str


@dataclasses.dataclass(kw_only=True)
class RestoreSettingsStep:
    """RestoreSettingsStep"""

    type: ClassVar[Literal["restoreSettings"]] = "restoreSettings"
    branch: str
    settings: list[tuple[str, str]]


@dataclasses.dataclass(kw_only=True)
class SaveRecordStep:
    """SaveRecordStep"""

    type: ClassVar[Literal["saveRecord"]] = "saveRecord"
    id: str
    record: str


@dataclasses.dataclass(kw_only=True)
class SetAsideFileStep:
    """Undo planward's own uncommitted write-back, which must still be `contents`."""

    type: ClassVar[Literal["setAsideFile"]] = "setAsideFile"
    contents: str
    path: str
    worktree: str


@dataclasses.dataclass(kw_only=True)
class WriteBackStep:
    """Bring the plan file in this worktree up to date with the record. It is `dispensable` if it has
    no uncommitted change but planward's."""

    type: ClassVar[Literal["writeBack"]] = "writeBack"
    dispensable: bool
    id: str
    worktree: str


@dataclasses.dataclass(kw_only=True)
class Summary:
    """Task counts, under the keys that a status.json uses."""

    completed: int
    failed: int
    in_progress: int = dataclasses.field(metadata={"key": "in_progress"})
    pending: int
    skipped: int
    total_tasks: int


@dataclasses.dataclass(kw_only=True)
class Task:
    """One piece of a plan's work. Only `id` is required."""

    completed_at: datetime | None = None
    depends_on: list[str] = dataclasses.field(default_factory=lambda: [])
    failure_count: int = 0
    """Consecutive failed attempts."""
    id: str
    last_error: str | None = None
    optional: bool = False
    parent: str | None = None
    """The id of the task that this is a subtask of."""
    phase: str | None = None
    """The phase's id, such as `3`. In a plan it defaults to the part of `id` before the first dot."""
    seen_in_commit: TaskStatus | None = None
    """What the committed plan file said. It lags behind the worktree's, and that lag is no change."""
    seen_in_file: TaskStatus | None = None
    """What the plan file said when planward last looked."""
    skip_reason: str | None = None
    started_at: datetime | None = None
    status: TaskStatus = "pending"
    title: str = ""


@dataclasses.dataclass(kw_only=True)
class NeedTurn:
    """NeedTurn"""

    type: ClassVar[Literal["need"]] = "need"
    value: Request


@dataclasses.dataclass(kw_only=True)
class DoneTurn:
    """DoneTurn"""

    type: ClassVar[Literal["done"]] = "done"
    value: Report


@dataclasses.dataclass(kw_only=True)
class GoOnVerdict:
    """GoOnVerdict"""

    type: ClassVar[Literal["goOn"]] = "goOn"


@dataclasses.dataclass(kw_only=True)
class RetryVerdict:
    """Try the task again; `attempt` counts from 1."""

    type: ClassVar[Literal["retry"]] = "retry"
    attempt: int
    task: str


@dataclasses.dataclass(kw_only=True)
class RepairVerdict:
    """Start a repair agent, then run the phase's check again; `attempt` counts from 1."""

    type: ClassVar[Literal["repair"]] = "repair"
    attempt: int
    phase: str


@dataclasses.dataclass(kw_only=True)
class AskPersonVerdict:
    """A limit was reached, and only a person can choose the way on."""

    type: ClassVar[Literal["askPerson"]] = "askPerson"
    choices: list[Choice]
    limit: Limit


@dataclasses.dataclass(kw_only=True)
class StopVerdict:
    """The plan is completed, abandoned or archived."""

    type: ClassVar[Literal["stop"]] = "stop"


@dataclasses.dataclass(kw_only=True)
class WatchPolicy:
    """When an agent counts as stuck. A threshold of 0 turns its signal off."""

    attempt_number: int = 3
    """The lowest N for which \"attempt N\" is a signal."""
    identical_failures: int = 3
    """Adjacent failures of the same call."""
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


@dataclasses.dataclass(kw_only=True)
class WatchReport:
    """All that a watcher knows so far."""

    denials: list[Denial]
    """The first few distinct calls that were denied permission."""
    format: StreamFormat
    """`auto` until the output has shown its format."""
    last_error: str | None
    """The output of the last step that failed."""
    reason: str | None
    """Why it did."""
    result: AgentResult | None
    """Absent until the agent ends, and for good if it is killed."""
    signals: list[Signal]
    """One for each kind that showed up to the alarm, whether or not it raises one."""
    step: int | None
    """The step that raised the alarm, counted from 1."""
    steps: int
    """How many steps there were."""
    stuck: bool
    tail: str
    """The end of what the agent said and printed, without its events."""
    unread_lines: int
    """Lines of a JSON format that were no event of it."""
    wait: ProviderWait | None
    """Present while the provider is not serving. An agent that ends so has not failed."""


Action: TypeAlias = (
    StartBranchAction
    | RevertTasksAction
    | StartRepairAction
    | ArchiveBranchAction
    | DeleteBranchAction
    | RestoreBranchAction
)
"""What a host should do. It says what, not how."""

ArchiveCause: TypeAlias = Literal[
    "requested",
    "idle",
    "merged",
]
"""Why a plan is archived."""

ArchiveKind: TypeAlias = Literal[
    "completed",
    "abandoned",
    "failed",
    "stale",
]
"""What an archive's tag is named for."""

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

CheckStatus: TypeAlias = Literal[
    "pending",
    "passed",
    "waived",
    "repairing",
    "failed",
]

Command: TypeAlias = (
    StatusCommand
    | ShowCommand
    | InspectCommand
    | AddCommand
    | ApplyCommand
    | ArchivesCommand
    | RecoverCommand
    | LogCommand
    | ConfigCommand
    | HookCommand
    | AcknowledgeCommand
)
"""A repository command. Where `plan` is absent, it is the current branch's."""

Digest: TypeAlias = (
    TerminalDigest
    | EmailDigest
    | SmsDigest
    | WebhookDigest
    | SlackDigest
    | CommandDigest
)
"""All that one destination has yet to hear, ready to send."""

Disposition: TypeAlias = Literal[
    "archive",
    "keep",
    "delete",
]
"""What becomes of an abandoned plan's branch."""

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
    "git",
    "io",
    "locked",
    "protocol",
]
"""The stable name of a kind of error."""

Event: TypeAlias = (
    StartEvent
    | TaskStartedEvent
    | TaskCompletedEvent
    | TaskFailedEvent
    | RequireChecksEvent
    | PhasePassedEvent
    | PhaseFailedEvent
    | SkipTaskEvent
    | SkipPhaseEvent
    | RetryTaskEvent
    | RetryPhaseEvent
    | RollbackTaskEvent
    | RollbackPhaseEvent
    | ResumeEvent
    | AbandonEvent
    | ArchiveEvent
    | RecoverEvent
    | PinEvent
    | UnpinEvent
    | CheckIdleEvent
)
"""Something that happened to a plan, or that a person asks of it."""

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

FileKind: TypeAlias = Literal[
    "file",
    "folder",
    "link",
]

IdleStage: TypeAlias = Literal[
    "fresh",
    "inactive",
    "stale",
    "finalWarning",
    "overdue",
]
"""How far a plan has gone towards being archived for idleness."""

Limit: TypeAlias = Literal[
    "task",
    "repair",
    "breaker",
]

MergeState: TypeAlias = Literal[
    "merged",
    "squashed",
    "rebased",
    "unmerged",
    "empty",
]
"""How a branch's work relates to the base."""

NoticeKind: TypeAlias = Literal[
    "taskLimit",
    "repairLimit",
    "breakerOpen",
    "completed",
    "inactive",
    "stale",
    "finalWarning",
    "leftBehind",
    "archived",
]

Outcome: TypeAlias = (
    DoneOutcome
    | ExitedOutcome
    | ContentsOutcome
    | NamesOutcome
    | InfoOutcome
    | AliveOutcome
    | FailedOutcome
)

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
    "phased-plan",
    "checklist",
]

PlanState: TypeAlias = Literal[
    "created",
    "active",
    "completed",
    "failed",
    "abandoned",
    "stale",
    "archived",
]

Prompt: TypeAlias = (
    TextPrompt
    | ChoosePrompt
)
"""A question for a person. No lock is held while it is open."""

Reply: TypeAlias = (
    OutcomesReply
    | AnswerReply
    | ContinueReply
)

Report: TypeAlias = (
    StatusReport
    | PlanReport
    | DocumentReport
    | FoundReport
    | ChangeReport
    | ArchivesReport
    | LogReport
    | ConfigReport
    | HookReport
    | AcknowledgedReport
)
"""What a repository command found or did."""

Request: TypeAlias = (
    ReadRequest
    | WriteRequest
    | PromptRequest
    | ProgressRequest
)
"""What an operation needs from its host.

Requests and replies are exhaustive on purpose: a new one must break every driver."""

RetentionClass: TypeAlias = Literal[
    "completed",
    "substantial",
    "minimal",
    "failed",
    "stale",
    "backup",
]
"""Which retention period applies."""

Severity: TypeAlias = Literal[
    "info",
    "warning",
    "error",
]

SignalKind: TypeAlias = Literal[
    "identicalFailures",
    "noProgress",
    "similarErrors",
    "repeatedEdits",
    "numberedAttempt",
]

Step: TypeAlias = (
    CreateTagStep
    | CreateRefStep
    | SaveWorkStep
    | LeaveBranchStep
    | DetachStep
    | EnterBranchStep
    | DeleteRefStep
    | ForgetSettingsStep
    | RestoreSettingsStep
    | SaveRecordStep
    | SetAsideFileStep
    | WriteBackStep
)
"""One change to the repository, with the value that it expects to find. Refs have their full names."""

StreamFormat: TypeAlias = Literal[
    "text",
    "auto",
    "steps",
    "claude",
    "codex",
]
"""What an agent's output looks like."""

TaskStatus: TypeAlias = Literal[
    "pending",
    "in_progress",
    "completed",
    "failed",
    "skipped",
]

Turn: TypeAlias = (
    NeedTurn
    | DoneTurn
)
"""Whose move it is."""

Verdict: TypeAlias = (
    GoOnVerdict
    | RetryVerdict
    | RepairVerdict
    | AskPersonVerdict
    | StopVerdict
)
"""How the work goes on."""

WaitCause: TypeAlias = Literal[
    "rateLimit",
    "outage",
]
