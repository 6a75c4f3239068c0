# Made from the core by `cargo xtask generate`. Do not edit.

from __future__ import annotations

import dataclasses
from datetime import datetime
from typing import Any, ClassVar, Literal, TypeAlias

from ._data import Data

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


@dataclasses.dataclass(kw_only=True)
class Abandonment(Data):
    """Abandonment"""

    abandoned_at: datetime
    abandoned_by: str
    archive_tag: str | None = None
    reason: str | None
    salvage_action: Disposition


@dataclasses.dataclass(kw_only=True)
class StartBranchAction(Data):
    """Check the branch out, making it from the base if it does not exist."""

    type: ClassVar[Literal["startBranch"]] = "startBranch"
    branch: str


@dataclasses.dataclass(kw_only=True)
class RevertTasksAction(Data):
    """Add commits that undo these tasks' commits."""

    type: ClassVar[Literal["revertTasks"]] = "revertTasks"
    branch: str
    tasks: list[str]


@dataclasses.dataclass(kw_only=True)
class SalvageTasksAction(Data):
    """Make the branch `into` from the base, with these tasks' commits and, unless `tasksOnly`, those of
    no task. A new plan goes on there, in which the other tasks are pending."""

    type: ClassVar[Literal["salvageTasks"]] = "salvageTasks"
    branch: str
    into: str
    tasks: list[str]
    tasks_only: bool


@dataclasses.dataclass(kw_only=True)
class TrashArtefactsAction(Data):
    """Move those of these files that exist from the plan's output folder to the trash."""

    type: ClassVar[Literal["trashArtefacts"]] = "trashArtefacts"
    paths: list[str]


@dataclasses.dataclass(kw_only=True)
class ClosePullRequestAction(Data):
    """ClosePullRequestAction"""

    type: ClassVar[Literal["closePullRequest"]] = "closePullRequest"
    branch: str | None = None
    """The branch that it was linked with."""
    comment: str
    id: str
    """Its id in the outbox. Put it in the comment, so that a second try can tell that it was made."""
    number: int
    superseded_at: datetime


@dataclasses.dataclass(kw_only=True)
class StartRepairAction(Data):
    """StartRepairAction"""

    type: ClassVar[Literal["startRepair"]] = "startRepair"
    phase: str
    prompt: str


@dataclasses.dataclass(kw_only=True)
class ArchiveBranchAction(Data):
    """Tag the branch's tip, then delete the branch."""

    type: ClassVar[Literal["archiveBranch"]] = "archiveBranch"
    branch: str
    expires_at: datetime
    tag: str


@dataclasses.dataclass(kw_only=True)
class DeleteBranchAction(Data):
    """Keep a backup of the branch's tip until it expires, then delete the branch."""

    type: ClassVar[Literal["deleteBranch"]] = "deleteBranch"
    backup_expires_at: datetime
    branch: str


@dataclasses.dataclass(kw_only=True)
class RestoreBranchAction(Data):
    """Make the branch again from its archive or backup."""

    type: ClassVar[Literal["restoreBranch"]] = "restoreBranch"
    branch: str
    tag: str | None = None


@dataclasses.dataclass(kw_only=True)
class AgentResult(Data):
    """How the agent ended, by its own account."""

    api_error_status: int | None = None
    failed: bool
    """Decided from all of the provider's fields, and true for some agents that exit with 0."""
    message: str
    """The last answer, or the error."""
    terminal_reason: str | None = None


@dataclasses.dataclass(kw_only=True)
class AgentStep(Data):
    """One tool call, and what came of it."""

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


@dataclasses.dataclass(kw_only=True)
class Archive(Data):
    """Something that `recover` can bring back."""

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


@dataclasses.dataclass(kw_only=True)
class ArchiveInfo(Data):
    """How and when a plan was archived."""

    archived_at: datetime
    branch_settings: list[tuple[str, str]] = dataclasses.field(default_factory=lambda: [])
    """The branch's `branch.*` settings, for `recover` to put back. They stay in the local record."""
    key: str
    """The tag's name without `archive/`. It also names the archive's refs under `refs/planward/`."""
    retention: Retention


@dataclasses.dataclass(kw_only=True)
class Attempt(Data):
    """One agent, from its start through the check and the commit of its work."""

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


@dataclasses.dataclass(kw_only=True)
class Audience(Data):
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
class AuditEntry(Data):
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
class BranchPrefix(Data):
    """BranchPrefix"""

    command: str
    """The command that would list these branches."""
    count: int
    pattern: str


@dataclasses.dataclass(kw_only=True)
class Breaker(Data):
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
class GitCall(Data):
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
class ReadFileCall(Data):
    """The outcome is `contents`: the file's first `limit` bytes."""

    type: ClassVar[Literal["readFile"]] = "readFile"
    limit: int
    path: bytes


@dataclasses.dataclass(kw_only=True)
class ListCall(Data):
    """The outcome is `names`, in any order."""

    type: ClassVar[Literal["list"]] = "list"
    path: bytes


@dataclasses.dataclass(kw_only=True)
class StatCall(Data):
    """The outcome is `info`. A symbolic link is not followed."""

    type: ClassVar[Literal["stat"]] = "stat"
    path: bytes


@dataclasses.dataclass(kw_only=True)
class WriteFileCall(Data):
    """Replace a file atomically, making its folders. An existing file keeps its permissions, and a
    symbolic link is replaced, not followed. If `durable`, the contents reach the disk first."""

    type: ClassVar[Literal["writeFile"]] = "writeFile"
    contents: bytes
    durable: bool
    path: bytes


@dataclasses.dataclass(kw_only=True)
class AppendCall(Data):
    """Add to a file durably, making it and its folders."""

    type: ClassVar[Literal["append"]] = "append"
    contents: bytes
    path: bytes


@dataclasses.dataclass(kw_only=True)
class MoveCall(Data):
    """Rename, making the folders of `to`. A folder never replaces one that has entries: `exists`."""

    type: ClassVar[Literal["move"]] = "move"
    from_: bytes
    to: bytes


@dataclasses.dataclass(kw_only=True)
class RemoveCall(Data):
    """Remove a file or an empty folder, or with `recursive` any folder. What is missing is `done`."""

    type: ClassVar[Literal["remove"]] = "remove"
    path: bytes
    recursive: bool


@dataclasses.dataclass(kw_only=True)
class MakeDirCall(Data):
    """Make one folder, failing with `exists` if it is there."""

    type: ClassVar[Literal["makeDir"]] = "makeDir"
    path: bytes


@dataclasses.dataclass(kw_only=True)
class IsAliveCall(Data):
    """The outcome is `alive`."""

    type: ClassVar[Literal["isAlive"]] = "isAlive"
    pid: int


@dataclasses.dataclass(kw_only=True)
class SleepCall(Data):
    """SleepCall"""

    type: ClassVar[Literal["sleep"]] = "sleep"
    millis: int


@dataclasses.dataclass(kw_only=True)
class Candidate(Data):
    """Branches that an agent made, and that are not listed as plans. Each counts once, here or on the remote."""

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


@dataclasses.dataclass(kw_only=True)
class ChangedFile(Data):
    """One file that an agent added, edited or deleted."""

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


@dataclasses.dataclass(kw_only=True)
class Changes(Data):
    """What an agent left in the repository."""

    dropped_commits: bool = False
    """Whether the plan's branch no longer has that commit."""
    elsewhere: list[str] = dataclasses.field(default_factory=lambda: [])
    """The other worktrees in which it left work."""
    files: list[ChangedFile] = dataclasses.field(default_factory=lambda: [])
    """The files that differ from the commit on which the agent started, committed or not."""
    left_branch: bool = False
    """Whether the worktree is no longer on the plan's branch."""


@dataclasses.dataclass(kw_only=True)
class Choice(Data):
    """One way on that a person can pick."""

    command: str | None = None
    """The same as a shell command line. Absent for leaving things as they are."""
    event: Event | None = None
    """The same as an event to apply."""
    key: str
    """The letter or word that picks it, at a prompt or in a reply."""
    label: str


@dataclasses.dataclass(kw_only=True)
class ApplyChore(Data):
    """Apply the event to the plan, and carry out its actions."""

    type: ClassVar[Literal["apply"]] = "apply"
    event: Event


@dataclasses.dataclass(kw_only=True)
class CommitWorkChore(Data):
    """Commit the agent's work, if there is any."""

    type: ClassVar[Literal["commitWork"]] = "commitWork"
    message: str


@dataclasses.dataclass(kw_only=True)
class CommitPlanFilesChore(Data):
    """Commit the plan's own files, if they have changed."""

    type: ClassVar[Literal["commitPlanFiles"]] = "commitPlanFiles"
    message: str


@dataclasses.dataclass(kw_only=True)
class PushChore(Data):
    """Publish the plan's branch, for its pull request."""

    type: ClassVar[Literal["push"]] = "push"


@dataclasses.dataclass(kw_only=True)
class SaveWorkChore(Data):
    """Save uncommitted work to a ref named for `subject`. With `clear`, take it out of the worktree."""

    type: ClassVar[Literal["saveWork"]] = "saveWork"
    clear: bool
    subject: str


@dataclasses.dataclass(kw_only=True)
class ResetBranchChore(Data):
    """Put the plan's branch back on the commit on which the last agent started, and leave the files as they
    are. Keep the agent's tip in a ref named for `subject`. Only for a host that reports `changes`."""

    type: ClassVar[Literal["resetBranch"]] = "resetBranch"
    subject: str


@dataclasses.dataclass(kw_only=True)
class CleanupItem(Data):
    """What is to become of one thing, and why."""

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


@dataclasses.dataclass(kw_only=True)
class StatusCommand(Data):
    """List every plan."""

    type: ClassVar[Literal["status"]] = "status"


@dataclasses.dataclass(kw_only=True)
class ShowCommand(Data):
    """Show one plan's record."""

    type: ClassVar[Literal["show"]] = "show"
    plan: str | None = None


@dataclasses.dataclass(kw_only=True)
class InspectCommand(Data):
    """Read a plan file. Needs no repository."""

    type: ClassVar[Literal["inspect"]] = "inspect"
    file: str


@dataclasses.dataclass(kw_only=True)
class AddCommand(Data):
    """Make a plan from a file, or from the current branch alone."""

    type: ClassVar[Literal["add"]] = "add"
    file: str | None = None
    name: str | None = None


@dataclasses.dataclass(kw_only=True)
class ApplyCommand(Data):
    """Apply an event to a plan, and carry out the git actions that follow from it."""

    type: ClassVar[Literal["apply"]] = "apply"
    event: Event
    plan: str | None = None


@dataclasses.dataclass(kw_only=True)
class RunCommand(Data):
    """Give a plan's run an event, and do the `git` steps that follow."""

    type: ClassVar[Literal["run"]] = "run"
    event: RunEvent
    plan: str | None = None


@dataclasses.dataclass(kw_only=True)
class ReportCommand(Data):
    """Say what a plan's runs have come to. With a `format`, as a document too."""

    type: ClassVar[Literal["report"]] = "report"
    format: ReportFormat | None = None
    plan: str | None = None


@dataclasses.dataclass(kw_only=True)
class AttemptCommand(Data):
    """Show one attempt in full: the latest, unless `number` says which. `task` is a task's id, or a
    subject such as `phase 3`."""

    type: ClassVar[Literal["attempt"]] = "attempt"
    number: int | None = None
    plan: str | None = None
    task: str


@dataclasses.dataclass(kw_only=True)
class ArchivesCommand(Data):
    """List what can be recovered."""

    type: ClassVar[Literal["archives"]] = "archives"


@dataclasses.dataclass(kw_only=True)
class RecoverCommand(Data):
    """Bring back the newest archive of a plan, or a tag."""

    type: ClassVar[Literal["recover"]] = "recover"
    as_name: str | None = None
    plan: str


@dataclasses.dataclass(kw_only=True)
class CleanupCommand(Data):
    """List what is merged, idle or expired, or put it away."""

    type: ClassVar[Literal["cleanup"]] = "cleanup"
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


@dataclasses.dataclass(kw_only=True)
class UndoCommand(Data):
    """Take back the last command that wrote, or the one that the log names."""

    type: ClassVar[Literal["undo"]] = "undo"
    operation: str | None = None
    """The `operation` of its entries in the log, or the start of that. Without one, the last that wrote."""
    partial: bool = False
    """Leave the plans that have changed since, instead of refusing."""
    plan: str | None = None
    """Only what the command did to this plan. Without `operation`, the last command that changed it."""


@dataclasses.dataclass(kw_only=True)
class LogCommand(Data):
    """Read the audit log, whole or for one plan."""

    type: ClassVar[Literal["log"]] = "log"
    plan: str | None = None


@dataclasses.dataclass(kw_only=True)
class ConfigCommand(Data):
    """Show the policy in force."""

    type: ClassVar[Literal["config"]] = "config"


@dataclasses.dataclass(kw_only=True)
class InitCommand(Data):
    """Write a first `planward.toml`, from the branches that there are. It never overwrites one."""

    type: ClassVar[Literal["init"]] = "init"


@dataclasses.dataclass(kw_only=True)
class HookCommand(Data):
    """Take the JSON of one Claude Code hook event, whose `cwd` says where the agent works."""

    type: ClassVar[Literal["hook"]] = "hook"
    event: str


@dataclasses.dataclass(kw_only=True)
class AcknowledgeCommand(Data):
    """Take delivered items out of their outboxes."""

    type: ClassVar[Literal["acknowledge"]] = "acknowledge"
    ids: list[str]


@dataclasses.dataclass(kw_only=True)
class Context(Data):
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
    local: bool = False
    """Neither read nor change the remote."""
    log_file: bool = False
    """Have `log` report where the log is instead of its entries, for a host that reads it line by line."""
    nonce: str
    """Different for every operation."""
    now: datetime | None = None
    """The time to act at, if not the clock's. Only a command that writes nothing accepts a later one."""
    pid: int


@dataclasses.dataclass(kw_only=True)
class Decision(Data):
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
class Denial(Data):
    """Denial"""

    input: str
    """The command or the file."""
    tool: str
    """As the provider names it, such as `Bash`."""


@dataclasses.dataclass(kw_only=True)
class TerminalDigest(Data):
    """TerminalDigest"""

    channel: ClassVar[Literal["terminal"]] = "terminal"
    notices: list[Notice]
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
    author's, who may have left, while others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclasses.dataclass(kw_only=True)
class EmailDigest(Data):
    """Plain text."""

    channel: ClassVar[Literal["email"]] = "email"
    subject: str
    text: str
    to: str
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
    author's, who may have left, while others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclasses.dataclass(kw_only=True)
class SmsDigest(Data):
    """At most two segments."""

    channel: ClassVar[Literal["sms"]] = "sms"
    text: str
    to: str
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
    author's, who may have left, while others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclasses.dataclass(kw_only=True)
class WebhookDigest(Data):
    """JSON to post."""

    channel: ClassVar[Literal["webhook"]] = "webhook"
    body: str
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
    author's, who may have left, while others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclasses.dataclass(kw_only=True)
class SlackDigest(Data):
    """JSON to post to an incoming webhook."""

    channel: ClassVar[Literal["slack"]] = "slack"
    body: str
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
    author's, who may have left, while others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclasses.dataclass(kw_only=True)
class CommandDigest(Data):
    """The webhook's JSON, for a command's standard input."""

    channel: ClassVar[Literal["command"]] = "command"
    input: str
    may_bounce: bool
    """Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
    author's, who may have left, while others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclasses.dataclass(kw_only=True)
class ErrorData(Data):
    """Why something was refused or failed, and what to do about it."""

    code: ErrorCode
    hint: str
    """The way on."""
    message: str
    """Names the cause and its place."""


@dataclasses.dataclass(kw_only=True)
class StartEvent(Data):
    """Begin work, on a new branch if the plan has none."""

    type: ClassVar[Literal["start"]] = "start"
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class TaskStartedEvent(Data):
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
class TaskCompletedEvent(Data):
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
class TaskFailedEvent(Data):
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
class RequireChecksEvent(Data):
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
class PhasePassedEvent(Data):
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
class PhaseFailedEvent(Data):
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
class ProviderUnavailableEvent(Data):
    """The agent's provider is not serving. That is a wait, and no counter moves."""

    type: ClassVar[Literal["providerUnavailable"]] = "providerUnavailable"
    wait: ProviderWait
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class SkipTaskEvent(Data):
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
class SkipPhaseEvent(Data):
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
class RetryTaskEvent(Data):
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
class RetryPhaseEvent(Data):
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
class RollbackTaskEvent(Data):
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
class RollbackPhaseEvent(Data):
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
class ResumeEvent(Data):
    """Take up an abandoned or stale plan again, or close the breaker."""

    type: ClassVar[Literal["resume"]] = "resume"
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class ReplanEvent(Data):
    """Begin again on a new branch, and plan afresh."""

    type: ClassVar[Literal["replan"]] = "replan"
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class RestartEvent(Data):
    """Begin again on a new branch, with the cached plan."""

    type: ClassVar[Literal["restart"]] = "restart"
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class PlannedEvent(Data):
    """The planning that a replan called for is done."""

    type: ClassVar[Literal["planned"]] = "planned"
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class LinkPullRequestEvent(Data):
    """Record the pull request of the plan's branch."""

    type: ClassVar[Literal["linkPullRequest"]] = "linkPullRequest"
    number: int
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class AbandonEvent(Data):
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


@dataclasses.dataclass(kw_only=True)
class ArchiveEvent(Data):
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
class RecoverEvent(Data):
    """RecoverEvent"""

    type: ClassVar[Literal["recover"]] = "recover"
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class PinEvent(Data):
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
class UnpinEvent(Data):
    """UnpinEvent"""

    type: ClassVar[Literal["unpin"]] = "unpin"
    actor: str | None = None
    """Who to name in the audit log."""
    attempt: int | None = None
    """The plan's `attempt` that the sender works on. An event from another attempt is refused."""
    id: str | None = None
    """With an id, sending the event again changes nothing."""


@dataclasses.dataclass(kw_only=True)
class CheckIdleEvent(Data):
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
class FailedAttempt(Data):
    """FailedAttempt"""

    at: datetime
    error: str
    task: str


@dataclasses.dataclass(kw_only=True)
class FailureInfo(Data):
    """Why a plan is `failed`."""

    failed_phase: str | None = None
    failed_task_id: str | None = None
    failure_count: int
    failure_type: FailureType
    last_error: str
    last_failure_at: datetime


@dataclasses.dataclass(kw_only=True)
class FailurePolicy(Data):
    """FailurePolicy"""

    breaker_failures: int = 5
    """Consecutive failed attempts across tasks that open the breaker."""
    repair_attempts: int = 3
    """Repair agents that a failed phase check gets."""
    task_attempts: int = 3
    """Consecutive failed attempts of one task that fail the plan."""


@dataclasses.dataclass(kw_only=True)
class FileLines(Data):
    """How much of a file changed. A binary or very large file has no counts."""

    added: int | None
    path: str
    removed: int | None


@dataclasses.dataclass(kw_only=True)
class Finding(Data):
    """Something about a run that deserves a person's look."""

    items: list[str]
    """The paths, task ids or refs that it is about."""
    kind: FindingKind
    subject: str
    """As in `task 1.2`, or `run`."""
    text: str
    """All of it, as a sentence."""


@dataclasses.dataclass(kw_only=True)
class FoundFile(Data):
    """FoundFile"""

    command: str
    """The command that would add it."""
    format: PlanFormat
    path: str
    """From the root of the worktree."""
    summary: Summary


@dataclasses.dataclass(kw_only=True)
class Group(Data):
    """One plan's share of a command. It happens whole or not at all, whatever becomes of other groups."""

    audit: list[AuditEntry]
    plan: str
    steps: list[Step]


@dataclasses.dataclass(kw_only=True)
class GuardSettings(Data):
    """How a guard judges and acts. What is left out has its default."""

    nudge: bool = True
    """Whether the first alarm only nudges the agent."""
    tools: dict[str, ToolKind] = dataclasses.field(default_factory=lambda: {})
    """The kinds of tools, by name. Any other is judged from its name and arguments."""
    watch: WatchPolicy = dataclasses.field(default_factory=lambda: WatchPolicy())


@dataclasses.dataclass(kw_only=True)
class GuardVerdict(Data):
    """What to do with the agent after a call."""

    action: GuardAction
    message: str
    """The nudge to give the agent, or why it is stopped. Otherwise empty."""


@dataclasses.dataclass(kw_only=True)
class Halt(Data):
    """What a hook prints to stop Claude Code."""

    continue_: bool
    """Always false."""
    stop_reason: str


@dataclasses.dataclass(kw_only=True)
class IdlePolicy(Data):
    """After how many idle days each thing happens."""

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


@dataclasses.dataclass(kw_only=True)
class IdleSpell(Data):
    """Which notices went out since the plan's last activity."""

    final_warning_delivered_at: datetime | None = None
    notified: IdleStage
    """The highest stage that a notice went out for."""


@dataclasses.dataclass(kw_only=True)
class IdleWork(Data):
    """What was done about a plan's uncommitted work. It counts until that is edited again."""

    edited_at: datetime
    """The last edit before the reminder."""
    is_stashed: bool = False


@dataclasses.dataclass(kw_only=True)
class IdleWorktree(Data):
    """A linked worktree that has been idle for `idle.noticeDays` or longer, or whose folder is gone."""

    branch: str | None
    """Absent if it is detached."""
    idle_days: int
    merged: bool
    missing: bool
    """Whether its folder is gone."""
    path: str


@dataclasses.dataclass(kw_only=True)
class Inventory(Data):
    """All that a sweep looks at."""

    archives: list[Archive] = dataclasses.field(default_factory=lambda: [])
    outputs: list[OutputFacts] = dataclasses.field(default_factory=lambda: [])
    """Output folders that belong to no plan, or to one whose archive and backup are both gone."""
    plans: list[PlanFacts] = dataclasses.field(default_factory=lambda: [])
    """Those that are not archived."""
    trash: list[TrashFacts] = dataclasses.field(default_factory=lambda: [])


@dataclasses.dataclass(kw_only=True)
class JobFiles(Data):
    """Where a host keeps the output of the current job, as a `Recorder` gives it, for the user alone to read."""

    errors: str
    """For an agent's standard error, or all the output of a check."""
    output: str | None
    """For an agent's standard output. A check has none."""
    used_before: Usage | None
    """What the plan's earlier attempts have used."""


@dataclasses.dataclass(kw_only=True)
class KeptAttempt(Data):
    """One agent's attempt, with what it used and what it changed."""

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


@dataclasses.dataclass(kw_only=True)
class KeptCheck(Data):
    """One run of a check."""

    command: str
    ended_at: datetime | None
    """Absent, like `passed`, until it has ended."""
    passed: bool | None
    started_at: datetime
    subject: str
    """As in `task 1.2` or `phase 3`."""


@dataclasses.dataclass(kw_only=True)
class NewPlan(Data):
    """What a plan is built from."""

    branch: str | None = None
    """With a branch, the plan begins as `active` and can go stale."""
    id: str | None = None
    """Derived from the name and the time when absent."""
    name: str
    tasks: list[Task] = dataclasses.field(default_factory=lambda: [])
    title: str | None = None


@dataclasses.dataclass(kw_only=True)
class Notice(Data):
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
class Offer(Data):
    """A question whose answer is an event for `plan`."""

    choices: list[Choice]
    plan: str


@dataclasses.dataclass(kw_only=True)
class OutboxItem(Data):
    """A notice or an outward action. It stays with its plan until a host acknowledges its id."""

    action: Action | None = None
    id: str
    notice: Notice | None = None
    sent_to: list[str] = dataclasses.field(default_factory=lambda: [], metadata={"key": "sent_to"})
    """The destinations that a notice has reached, while others still wait for it."""


@dataclasses.dataclass(kw_only=True)
class DoneOutcome(Data):
    """DoneOutcome"""

    type: ClassVar[Literal["done"]] = "done"


@dataclasses.dataclass(kw_only=True)
class ExitedOutcome(Data):
    """`status` is absent when a signal ended git."""

    type: ClassVar[Literal["exited"]] = "exited"
    status: int | None = None
    stderr: bytes
    stdout: bytes


@dataclasses.dataclass(kw_only=True)
class ContentsOutcome(Data):
    """ContentsOutcome"""

    type: ClassVar[Literal["contents"]] = "contents"
    contents: bytes


@dataclasses.dataclass(kw_only=True)
class NamesOutcome(Data):
    """NamesOutcome"""

    type: ClassVar[Literal["names"]] = "names"
    names: list[bytes]


@dataclasses.dataclass(kw_only=True)
class InfoOutcome(Data):
    """InfoOutcome"""

    type: ClassVar[Literal["info"]] = "info"
    kind: FileKind
    modified_at: datetime


@dataclasses.dataclass(kw_only=True)
class AliveOutcome(Data):
    """AliveOutcome"""

    type: ClassVar[Literal["alive"]] = "alive"
    alive: bool


@dataclasses.dataclass(kw_only=True)
class FailedOutcome(Data):
    """FailedOutcome"""

    type: ClassVar[Literal["failed"]] = "failed"
    failure: Failure
    message: str


@dataclasses.dataclass(kw_only=True)
class Outline(Data):
    """One plan as its file describes it."""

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


@dataclasses.dataclass(kw_only=True)
class OutputFacts(Data):
    """OutputFacts"""

    changed_at: datetime
    """Nothing in it changed after this."""
    is_tracked: bool = False
    """Whether git tracks a file in it, or it holds a repository."""
    path: str


@dataclasses.dataclass(kw_only=True)
class PendingCommand(Data):
    """PendingCommand"""

    command: str
    plans: list[str]
    started_at: datetime


@dataclasses.dataclass(kw_only=True)
class Phase(Data):
    """Phase"""

    id: str
    """What tasks and commands call it, such as `3`."""
    title: str


@dataclasses.dataclass(kw_only=True)
class PhaseCheck(Data):
    """The check that follows a phase. It counts towards completion once it is required or has run."""

    last_error: str | None = None
    phase: str
    repairs: int
    """Repair agents started since the check last passed."""
    status: CheckStatus


@dataclasses.dataclass(kw_only=True)
class Pin(Data):
    """An exemption from cleanup."""

    pinned_at: datetime
    until: datetime | None = None
    """Absent for a pin that lasts."""


@dataclasses.dataclass(kw_only=True)
class PlanData(Data):
    """All that is known about a plan. As JSON, this is its record."""

    abandonment: Abandonment | None
    archive: ArchiveInfo | None = None
    attempt: int
    """Counts from 1, and grows with each replan and restart."""
    breaker: Breaker | None = None
    checks: list[PhaseCheck] = dataclasses.field(default_factory=lambda: [])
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


@dataclasses.dataclass(kw_only=True)
class PlanDocument(Data):
    """What a plan file holds."""

    format: PlanFormat
    plans: list[Outline]
    """At least one."""
    warnings: list[str]


@dataclasses.dataclass(kw_only=True)
class PlanFacts(Data):
    """What a sweep needs to know of a plan."""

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


@dataclasses.dataclass(kw_only=True)
class PlanFile(Data):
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
class PlanRow(Data):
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
    paused: bool
    """Whether the breaker is open."""
    pinned: bool
    plan_state: PlanState
    progress: RunProgress | None = None
    """What its run is doing, or waiting for."""
    run: RunStatus | None = None
    summary: Summary


@dataclasses.dataclass(kw_only=True)
class PolicyData(Data):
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
    publish: PublishPolicy = dataclasses.field(default_factory=lambda: PublishPolicy())
    remote: str = "origin"
    retention: RetentionPolicy = dataclasses.field(default_factory=lambda: RetentionPolicy())
    run: RunPolicy = dataclasses.field(default_factory=lambda: RunPolicy())
    watch: WatchPolicy = dataclasses.field(default_factory=lambda: WatchPolicy())


@dataclasses.dataclass(kw_only=True)
class TextPrompt(Data):
    """The answer is a line of text."""

    type: ClassVar[Literal["text"]] = "text"
    question: str


@dataclasses.dataclass(kw_only=True)
class ChoosePrompt(Data):
    """The answer is one option's key. The first option is the recommended one."""

    type: ClassVar[Literal["choose"]] = "choose"
    options: list[PromptOption]
    question: str


@dataclasses.dataclass(kw_only=True)
class PromptOption(Data):
    """PromptOption"""

    key: str
    label: str


@dataclasses.dataclass(kw_only=True)
class ProviderWait(Data):
    """ProviderWait"""

    cause: WaitCause
    message: str
    resets_at: datetime | None = None
    """Only from a time whose zone is known."""
    resets_in_seconds: int | None = None
    """Counted from when the event arrived."""


@dataclasses.dataclass(kw_only=True)
class PublishPolicy(Data):
    """What goes to the remote."""

    archives: PublishArchives = "published"
    timeout_seconds: int = 300
    """How long one push, fetch or listing may take."""


@dataclasses.dataclass(kw_only=True)
class PullRequestFacts(Data):
    """What a forge says of a pull request."""

    branch: str | None = None
    """The branch that it would merge, if the forge still knows."""
    closed_at: datetime | None = None
    is_merged: bool = False
    is_open: bool = False


@dataclasses.dataclass(kw_only=True)
class Question(Data):
    """What an agent needs to know before it can go on."""

    subject: str
    """As in `task 1.2`."""
    task: str | None
    text: str


@dataclasses.dataclass(kw_only=True)
class Recovery(Data):
    """What it took to get a task or a check through."""

    error: str
    """One line of the last error."""
    failures: int
    """Failed attempts or checks, in this run."""
    recovered: bool
    repairs: int
    subject: str
    """As in `task 1.2` or `phase 3`."""


@dataclasses.dataclass(kw_only=True)
class RefChange(Data):
    """A ref's object id before and after; absent where the ref did not or does not exist."""

    after: str | None
    before: str | None
    name: str
    """In full. A remote's ref has the remote's name and a colon in front."""


@dataclasses.dataclass(kw_only=True)
class Refusal(Data):
    """Why an agent cannot work at all."""

    cause: RefusalCause
    message: str
    """In the provider's words."""


@dataclasses.dataclass(kw_only=True)
class Remark(Data):
    """Something that a report points out."""

    subject: str
    """As in `task 1.2`, or `run`."""
    text: str


@dataclasses.dataclass(kw_only=True)
class OutcomesReply(Data):
    """OutcomesReply"""

    type: ClassVar[Literal["outcomes"]] = "outcomes"
    outcomes: list[Outcome]


@dataclasses.dataclass(kw_only=True)
class AnswerReply(Data):
    """`text` is absent when the person gave no answer."""

    type: ClassVar[Literal["answer"]] = "answer"
    text: str | None = None


@dataclasses.dataclass(kw_only=True)
class ContinueReply(Data):
    """ContinueReply"""

    type: ClassVar[Literal["continue"]] = "continue"


@dataclasses.dataclass(kw_only=True)
class StatusReport(Data):
    """StatusReport"""

    type: ClassVar[Literal["status"]] = "status"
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


@dataclasses.dataclass(kw_only=True)
class PlanReport(Data):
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


@dataclasses.dataclass(kw_only=True)
class DocumentReport(Data):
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
class FoundReport(Data):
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
class ChangeReport(Data):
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


@dataclasses.dataclass(kw_only=True)
class RunReportVariant(Data):
    """RunReportVariant"""

    type: ClassVar[Literal["run"]] = "run"
    abandonment: Abandonment | None
    archive: ArchiveInfo | None = None
    attempt: int
    """Counts from 1, and grows with each replan and restart."""
    breaker: Breaker | None = None
    checks: list[PhaseCheck] = dataclasses.field(default_factory=lambda: [])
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


@dataclasses.dataclass(kw_only=True)
class WorkReport(Data):
    """What a plan's runs have come to."""

    type: ClassVar[Literal["work"]] = "work"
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


@dataclasses.dataclass(kw_only=True)
class AttemptReport(Data):
    """AttemptReport"""

    type: ClassVar[Literal["attempt"]] = "attempt"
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


@dataclasses.dataclass(kw_only=True)
class ArchivesReport(Data):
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
class CleanupReport(Data):
    """CleanupReport"""

    type: ClassVar[Literal["cleanup"]] = "cleanup"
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


@dataclasses.dataclass(kw_only=True)
class UndoReport(Data):
    """UndoReport"""

    type: ClassVar[Literal["undo"]] = "undo"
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


@dataclasses.dataclass(kw_only=True)
class LogReport(Data):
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
class LogFileReport(Data):
    """LogFileReport"""

    type: ClassVar[Literal["logFile"]] = "logFile"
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


@dataclasses.dataclass(kw_only=True)
class ConfigReport(Data):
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
class InitReport(Data):
    """InitReport"""

    type: ClassVar[Literal["init"]] = "init"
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


@dataclasses.dataclass(kw_only=True)
class HookReport(Data):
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
class AcknowledgedReport(Data):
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
class ReadRequest(Data):
    """Calls that change nothing but for new git objects. They may run side by side.
    Reply with one outcome for each."""

    type: ClassVar[Literal["read"]] = "read"
    calls: list[Call]


@dataclasses.dataclass(kw_only=True)
class WriteRequest(Data):
    """Calls to make in order. Reply with their outcomes, stopping after the first that is `failed`."""

    type: ClassVar[Literal["write"]] = "write"
    calls: list[Call]


@dataclasses.dataclass(kw_only=True)
class PromptRequest(Data):
    """Reply with an answer."""

    type: ClassVar[Literal["prompt"]] = "prompt"
    prompt: Prompt


@dataclasses.dataclass(kw_only=True)
class ProgressRequest(Data):
    """Reply with `continue`. With a `total` of 0, the command is waiting, and `label` says for whom."""

    type: ClassVar[Literal["progress"]] = "progress"
    done: int
    label: str
    total: int


@dataclasses.dataclass(kw_only=True)
class Retention(Data):
    """What kind of archive a plan gets, and how long it is kept."""

    class_: RetentionClass
    days: int
    """The class's period, unless a person chose another."""
    expires_at: datetime
    kind: ArchiveKind


@dataclasses.dataclass(kw_only=True)
class RetentionPolicy(Data):
    """How many days each kind of archive is kept, and what counts as substantial work."""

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


@dataclasses.dataclass(kw_only=True)
class RunDecision(Data):
    """The answer to a run's event."""

    actions: list[Action]
    """What follows from a person's command, for a host without `git` steps."""
    attempts: list[Attempt] = dataclasses.field(default_factory=lambda: [])
    """The attempts that are now over. Each agent that was started has one, once."""
    audit: list[AuditEntry]
    deadline: datetime | None
    """When to send `tick`."""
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


@dataclasses.dataclass(kw_only=True)
class StartRunEvent(Data):
    """Begin, or begin again after the run has finished. Interrupted work and the queue are kept."""

    type: ClassVar[Literal["start"]] = "start"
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
    setup: str | None = None
    """Prepares that worktree when it is new. It is a `check` step with no task and no phase."""
    suggested_check: str | None = None
    """The project's own test command. It is never run, only suggested by a run that has no check."""
    unattended: bool = False
    """Never ask, even when it is resumed where a person could answer."""
    worktree: bool = False
    """For the repository command: work in a worktree of planward's own."""


@dataclasses.dataclass(kw_only=True)
class JobEndedRunEvent(Data):
    """The current `agent`, `check`, `git` or `stop` step is over."""

    type: ClassVar[Literal["jobEnded"]] = "jobEnded"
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
    watch: WatchReport | None = None
    """The report of the agent's watcher."""


@dataclasses.dataclass(kw_only=True)
class AlarmRunEvent(Data):
    """The agent's watcher raised its alarm."""

    type: ClassVar[Literal["alarm"]] = "alarm"
    signal: Signal


@dataclasses.dataclass(kw_only=True)
class TickRunEvent(Data):
    """Let time pass. Send it at the deadline, and when the watcher's `wait` comes or goes."""

    type: ClassVar[Literal["tick"]] = "tick"
    last_output_at: datetime | None = None
    wait: ProviderWait | None = None


@dataclasses.dataclass(kw_only=True)
class HealthRunEvent(Data):
    """The answer to a ping."""

    type: ClassVar[Literal["health"]] = "health"
    alive: bool
    boot_id: str | None = None


@dataclasses.dataclass(kw_only=True)
class MessageRunEvent(Data):
    """What a person typed: an answer, a command, or work for the agent."""

    type: ClassVar[Literal["message"]] = "message"
    text: str


@dataclasses.dataclass(kw_only=True)
class InterruptRunEvent(Data):
    """Stop for now, as on Ctrl-C."""

    type: ClassVar[Literal["interrupt"]] = "interrupt"
    reason: str | None = None


@dataclasses.dataclass(kw_only=True)
class LostRunEvent(Data):
    """The process that drove the run is gone, and its agent with it."""

    type: ClassVar[Literal["lost"]] = "lost"


@dataclasses.dataclass(kw_only=True)
class ProgressRunEvent(Data):
    """The watcher's `usage` or `result` has changed. Once a second is often enough."""

    type: ClassVar[Literal["progress"]] = "progress"
    has_result: bool = False
    """Whether it has given its result. With this, it is ended if it lingers."""
    usage: Usage | None = None
    """So far. With this, a budget can stop it on the way."""


@dataclasses.dataclass(kw_only=True)
class ResumeRunEvent(Data):
    """Begin again with the last options."""

    type: ClassVar[Literal["resume"]] = "resume"
    max_cost: float | None = None
    """A new budget, which counts what is spent already."""
    max_seconds: int | None = None
    max_tokens: int | None = None
    unattended: bool = False
    """Never ask from now on."""


@dataclasses.dataclass(kw_only=True)
class RunPolicy(Data):
    """A run's timers and bounds."""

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


@dataclasses.dataclass(kw_only=True)
class RunProgress(Data):
    """What a run is doing now."""

    activity: str
    """The task or the check, or what is waited for."""
    call: str | None
    """The agent's current call, as in `Bash: npm test`."""
    seconds: int | None
    """How long the current agent or check has run."""
    usage: Usage | None
    """Of all the plan's attempts so far."""
    waits_for: Awaited | None


@dataclasses.dataclass(kw_only=True)
class RunReport(Data):
    """RunReport"""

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


@dataclasses.dataclass(kw_only=True)
class IdleRunStep(Data):
    """The run has not started."""

    type: ClassVar[Literal["idle"]] = "idle"


@dataclasses.dataclass(kw_only=True)
class AgentRunStep(Data):
    """Run an agent, then send `jobEnded`."""

    type: ClassVar[Literal["agent"]] = "agent"
    command: str | None
    label: str
    prompt: str
    role: Role
    task: str | None


@dataclasses.dataclass(kw_only=True)
class CheckRunStep(Data):
    """Run a check, then send `jobEnded`."""

    type: ClassVar[Literal["check"]] = "check"
    command: str
    label: str
    phase: str | None
    task: str | None


@dataclasses.dataclass(kw_only=True)
class GitRunStep(Data):
    """Do this in the repository, then send `jobEnded`."""

    type: ClassVar[Literal["git"]] = "git"
    chore: Chore


@dataclasses.dataclass(kw_only=True)
class StopRunStep(Data):
    """End the job and all that it started, then send `jobEnded`."""

    type: ClassVar[Literal["stop"]] = "stop"


@dataclasses.dataclass(kw_only=True)
class WaitRunStep(Data):
    """The provider is not serving."""

    type: ClassVar[Literal["wait"]] = "wait"
    until: datetime


@dataclasses.dataclass(kw_only=True)
class AskRunStep(Data):
    """Send the key of a person's choice as a `message`."""

    type: ClassVar[Literal["ask"]] = "ask"
    choices: list[Choice]
    question: str


@dataclasses.dataclass(kw_only=True)
class FinishedRunStep(Data):
    """FinishedRunStep"""

    type: ClassVar[Literal["finished"]] = "finished"
    report: RunReport


@dataclasses.dataclass(kw_only=True)
class SavedWork(Data):
    """SavedWork"""

    at: datetime
    name: str
    """The ref's full name."""
    subject: str


@dataclasses.dataclass(kw_only=True)
class Setting(Data):
    """One value in force, and where it came from."""

    key: str
    """As in `planward.toml`, such as `idle.stale_days`."""
    source: str
    """A file's path, or `default`."""
    value: Any


@dataclasses.dataclass(kw_only=True)
class SharedFacts(Data):
    """What every clone should know of a published branch. It is kept on the remote."""

    idle_spell: IdleSpell | None = None
    """The notices that were delivered since then."""
    last_activity_at: datetime
    pin: Pin | None = None
    unpinned_at: datetime | None = None
    """Ends the pins that were made until then."""


@dataclasses.dataclass(kw_only=True)
class Signal(Data):
    """A sign of thrashing, where it first showed."""

    detail: str
    """What happened, for a person or for the next agent."""
    kind: SignalKind
    step: int
    """Counted from 1. In plain text, the line."""


@dataclasses.dataclass(kw_only=True)
class CreateTagStep(Data):
    """Make an annotated tag of `commit`, and create each of `refs` to hold it."""

    type: ClassVar[Literal["createTag"]] = "createTag"
    commit: str
    message: str
    refs: list[str]
    tag: str


@dataclasses.dataclass(kw_only=True)
class CreateRefStep(Data):
    """CreateRefStep"""

    type: ClassVar[Literal["createRef"]] = "createRef"
    name: str
    object: str


@dataclasses.dataclass(kw_only=True)
class SaveWorkStep(Data):
    """Snapshot a worktree's uncommitted work into a new ref. Paths under `except` are left out."""

    type: ClassVar[Literal["saveWork"]] = "saveWork"
    except_: list[str]
    head: str
    into: str
    worktree: str


@dataclasses.dataclass(kw_only=True)
class LeaveBranchStep(Data):
    """Move a worktree from a branch to the base, taking away the work saved in `saved`."""

    type: ClassVar[Literal["leaveBranch"]] = "leaveBranch"
    branch: str
    detached: bool
    saved: str | None
    to: str
    worktree: str


@dataclasses.dataclass(kw_only=True)
class DetachStep(Data):
    """Detach a worktree's HEAD and leave its files."""

    type: ClassVar[Literal["detach"]] = "detach"
    branch: str
    head: str
    worktree: str


@dataclasses.dataclass(kw_only=True)
class EnterBranchStep(Data):
    """Check a branch out, giving back the work saved in `saved`."""

    type: ClassVar[Literal["enterBranch"]] = "enterBranch"
    branch: str
    saved: str | None
    worktree: str


@dataclasses.dataclass(kw_only=True)
class MoveBranchStep(Data):
    """Move a branch forward, with the current worktree's files if it is checked out there."""

    type: ClassVar[Literal["moveBranch"]] = "moveBranch"
    branch: str
    from_: str
    to: str


@dataclasses.dataclass(kw_only=True)
class DeleteRefStep(Data):
    """DeleteRefStep"""

    type: ClassVar[Literal["deleteRef"]] = "deleteRef"
    expected: str
    name: str


@dataclasses.dataclass(kw_only=True)
class PushTagStep(Data):
    """Create the ref `name` on the remote, for the tag that this group makes as `tag`. A group's pushes
    happen together, and before it changes anything here."""

    type: ClassVar[Literal["pushTag"]] = "pushTag"
    name: str
    remote: str
    tag: str


@dataclasses.dataclass(kw_only=True)
class DeleteRemoteRefStep(Data):
    """DeleteRemoteRefStep"""

    type: ClassVar[Literal["deleteRemoteRef"]] = "deleteRemoteRef"
    expected: str
    name: str
    remote: str


@dataclasses.dataclass(kw_only=True)
class SharePlanStep(Data):
    """Merge `facts` into the state on the remote. Unless that is `required`, a failure is only a warning."""

    type: ClassVar[Literal["sharePlan"]] = "sharePlan"
    branch: str
    facts: SharedFacts
    remote: str
    required: bool


@dataclasses.dataclass(kw_only=True)
class ShareAuditStep(Data):
    """Add the group's audit entries to the state on the remote."""

    type: ClassVar[Literal["shareAudit"]] = "shareAudit"
    remote: str


@dataclasses.dataclass(kw_only=True)
class ForgetSettingsStep(Data):
    """Remove a deleted branch's `branch.*` settings."""

    type: ClassVar[Literal["forgetSettings"]] = "forgetSettings"
    branch: str


@dataclasses.dataclass(kw_only=True)
class RestoreSettingsStep(Data):
    """RestoreSettingsStep"""

    type: ClassVar[Literal["restoreSettings"]] = "restoreSettings"
    branch: str
    settings: list[tuple[str, str]]


@dataclasses.dataclass(kw_only=True)
class StashStep(Data):
    """Add the work saved in a ref to the stash."""

    type: ClassVar[Literal["stash"]] = "stash"
    message: str
    saved: str


@dataclasses.dataclass(kw_only=True)
class TrashStep(Data):
    """Move a file or a folder, by its absolute path, to a path within the trash."""

    type: ClassVar[Literal["trash"]] = "trash"
    from_: str
    to: str


@dataclasses.dataclass(kw_only=True)
class TrashWorktreeStep(Data):
    """Move a linked worktree's whole folder into the trash, and its own git folder too."""

    type: ClassVar[Literal["trashWorktree"]] = "trashWorktree"
    branch: str | None
    """Absent if it was detached."""
    entry: str
    """Its name in the trash."""
    git_name: str
    """The name of its own git folder, under `worktrees/`."""
    head: str
    path: str
    """Its folder, as an absolute path."""


@dataclasses.dataclass(kw_only=True)
class RestoreWorktreeStep(Data):
    """Move a worktree from the trash back to its place. It is detached if its branch is no longer at its commit."""

    type: ClassVar[Literal["restoreWorktree"]] = "restoreWorktree"
    branch: str | None
    """Absent if it was detached."""
    entry: str
    """Its name in the trash."""
    git_name: str
    """The name of its own git folder, under `worktrees/`."""
    head: str
    path: str
    """Its folder, as an absolute path."""


@dataclasses.dataclass(kw_only=True)
class EmptyTrashStep(Data):
    """Remove one entry of the trash for good."""

    type: ClassVar[Literal["emptyTrash"]] = "emptyTrash"
    entry: str


@dataclasses.dataclass(kw_only=True)
class CommitStep(Data):
    """Commit the changes of `paths` alone or, without `only`, all others."""

    type: ClassVar[Literal["commit"]] = "commit"
    branch: str
    message: str
    only: bool
    paths: list[str]
    worktree: str


@dataclasses.dataclass(kw_only=True)
class ResetBranchStep(Data):
    """Move a branch to any commit. A worktree that has it checked out keeps its index and its files."""

    type: ClassVar[Literal["resetBranch"]] = "resetBranch"
    branch: str
    from_: str
    to: str


@dataclasses.dataclass(kw_only=True)
class ReplaceFileStep(Data):
    """Write the blob `object` to a file whose contents have the fingerprint `expected`, or that is missing.
    Those contents go to the file `copy` first. Both paths are absolute."""

    type: ClassVar[Literal["replaceFile"]] = "replaceFile"
    copy: str
    expected: str | None
    object: str
    path: str


@dataclasses.dataclass(kw_only=True)
class PushBranchStep(Data):
    """Push a branch, never by force."""

    type: ClassVar[Literal["pushBranch"]] = "pushBranch"
    branch: str
    remote: str


@dataclasses.dataclass(kw_only=True)
class SaveLeftoversStep(Data):
    """Snapshot an agent's uncommitted work into a new ref, without the changes of `keep`."""

    type: ClassVar[Literal["saveLeftovers"]] = "saveLeftovers"
    head: str
    into: str
    keep: list[str]
    worktree: str


@dataclasses.dataclass(kw_only=True)
class AddWorktreeStep(Data):
    """Make a worktree of planward's own on a branch, and copy `files` into it from the worktree `from`.
    They replace the branch's only with `overwrite`."""

    type: ClassVar[Literal["addWorktree"]] = "addWorktree"
    branch: str
    files: list[str]
    from_: str
    overwrite: bool
    path: str


@dataclasses.dataclass(kw_only=True)
class RemoveWorktreeStep(Data):
    """Remove a worktree of planward's own that holds nothing but what its commit has."""

    type: ClassVar[Literal["removeWorktree"]] = "removeWorktree"
    path: str


@dataclasses.dataclass(kw_only=True)
class ForgetAttemptsStep(Data):
    """Delete a plan's kept attempts."""

    type: ClassVar[Literal["forgetAttempts"]] = "forgetAttempts"
    id: str


@dataclasses.dataclass(kw_only=True)
class SaveRunStep(Data):
    """Store a run, and keep or give up its lease. With `wake`, its driver is told to look."""

    type: ClassVar[Literal["saveRun"]] = "saveRun"
    id: str
    lease: str | None
    state: str
    wake: bool


@dataclasses.dataclass(kw_only=True)
class WriteAnalysisStep(Data):
    """Put the record's breaker analysis into STATE.md."""

    type: ClassVar[Literal["writeAnalysis"]] = "writeAnalysis"
    id: str
    worktree: str


@dataclasses.dataclass(kw_only=True)
class SaveRecordStep(Data):
    """SaveRecordStep"""

    type: ClassVar[Literal["saveRecord"]] = "saveRecord"
    id: str
    record: str


@dataclasses.dataclass(kw_only=True)
class SetAsideFileStep(Data):
    """Undo planward's own uncommitted write-back, which must still be `contents`."""

    type: ClassVar[Literal["setAsideFile"]] = "setAsideFile"
    contents: str
    path: str
    worktree: str


@dataclasses.dataclass(kw_only=True)
class WriteBackStep(Data):
    """Bring the plan file in this worktree up to date with the record. It is `dispensable` if it has
    no uncommitted change but planward's."""

    type: ClassVar[Literal["writeBack"]] = "writeBack"
    dispensable: bool
    id: str
    worktree: str


@dataclasses.dataclass(kw_only=True)
class AttachStep(Data):
    """Put a detached worktree, which is still at `head`, on the branch that is there too."""

    type: ClassVar[Literal["attach"]] = "attach"
    branch: str
    head: str
    worktree: str


@dataclasses.dataclass(kw_only=True)
class CreateRemoteRefStep(Data):
    """Create the ref `name` on the remote, if it still has none."""

    type: ClassVar[Literal["createRemoteRef"]] = "createRemoteRef"
    name: str
    object: str
    remote: str


@dataclasses.dataclass(kw_only=True)
class TakeFromTrashStep(Data):
    """Move a path within the trash back to an absolute one, where nothing is."""

    type: ClassVar[Literal["takeFromTrash"]] = "takeFromTrash"
    from_: str
    to: str


@dataclasses.dataclass(kw_only=True)
class EditFileStep(Data):
    """Turn one exact version of a plan file into another."""

    type: ClassVar[Literal["editFile"]] = "editFile"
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


@dataclasses.dataclass(kw_only=True)
class RemoveRecordStep(Data):
    """RemoveRecordStep"""

    type: ClassVar[Literal["removeRecord"]] = "removeRecord"
    id: str


@dataclasses.dataclass(kw_only=True)
class Summary(Data):
    """Task counts, under the keys that a status.json uses."""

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


@dataclasses.dataclass(kw_only=True)
class SweepOptions(Data):
    """Which plans a sweep archives. Given `all`, `merged` or `olderThanDays`, idleness archives no others."""

    all: bool = False
    """A person named these plans: archive them now, pinned or not."""
    merged: bool = False
    """Archive merged and local empty branches now."""
    older_than_days: int | None = None
    """Archive the branches that have been idle this long."""
    require_warning: bool = False
    """Archive unmerged work only when its final warning was delivered long enough ago."""


@dataclasses.dataclass(kw_only=True)
class Task(Data):
    """One piece of a plan's work. Only `id` is required."""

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


@dataclasses.dataclass(kw_only=True)
class TaskWork(Data):
    """The attempts at one task, or at other work of the plan."""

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


@dataclasses.dataclass(kw_only=True)
class TranscriptEntry(Data):
    """One thing that an agent said or did."""

    failed: bool
    kind: EntryKind
    output: str
    """A call's result."""
    text: str
    """For a call, as in `Bash: npm test`."""


@dataclasses.dataclass(kw_only=True)
class TrashFacts(Data):
    """TrashFacts"""

    holds_work: bool = False
    """Whether it is a worktree with work that is nowhere else."""
    path: str
    trashed_at: datetime


@dataclasses.dataclass(kw_only=True)
class NeedTurn(Data):
    """NeedTurn"""

    type: ClassVar[Literal["need"]] = "need"
    value: Request


@dataclasses.dataclass(kw_only=True)
class DoneTurn(Data):
    """DoneTurn"""

    type: ClassVar[Literal["done"]] = "done"
    value: Report


@dataclasses.dataclass(kw_only=True)
class Usage(Data):
    """What agents have used, by their own account."""

    cost_usd: float | None = None
    """Absent unless the agent itself reports it."""
    input_tokens: int = 0
    """Those read from a cache and written to one included."""
    output_tokens: int = 0
    """Those spent on reasoning included."""


@dataclasses.dataclass(kw_only=True)
class GoOnVerdict(Data):
    """GoOnVerdict"""

    type: ClassVar[Literal["goOn"]] = "goOn"


@dataclasses.dataclass(kw_only=True)
class RetryVerdict(Data):
    """Try the task again; `attempt` counts from 1."""

    type: ClassVar[Literal["retry"]] = "retry"
    attempt: int
    task: str


@dataclasses.dataclass(kw_only=True)
class RepairVerdict(Data):
    """Start a repair agent, then run the phase's check again; `attempt` counts from 1."""

    type: ClassVar[Literal["repair"]] = "repair"
    attempt: int
    phase: str


@dataclasses.dataclass(kw_only=True)
class WaitVerdict(Data):
    """Start no agent before then."""

    type: ClassVar[Literal["wait"]] = "wait"
    until: datetime


@dataclasses.dataclass(kw_only=True)
class AskPersonVerdict(Data):
    """A limit was reached, and only a person can choose the way on."""

    type: ClassVar[Literal["askPerson"]] = "askPerson"
    choices: list[Choice]
    limit: Limit


@dataclasses.dataclass(kw_only=True)
class StopVerdict(Data):
    """The plan is completed, abandoned or archived."""

    type: ClassVar[Literal["stop"]] = "stop"


@dataclasses.dataclass(kw_only=True)
class WatchPolicy(Data):
    """When an agent counts as stuck. A threshold of 0 turns its signal off."""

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


@dataclasses.dataclass(kw_only=True)
class WatchReport(Data):
    """All that a watcher knows so far."""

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


@dataclasses.dataclass(kw_only=True)
class WorkSize(Data):
    """How much uncommitted work there is."""

    bytes: int
    """Their size on the disk."""
    files: int
    """The files that are new, changed or deleted."""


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

AttemptOutcome: TypeAlias = Literal[
    "completed",
    "failed",
    "blocked",
    "stopped",
]
"""How an attempt ended."""

Awaited: TypeAlias = Literal[
    "answer",
    "reset",
]
"""What a run cannot go on without."""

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

ChangeKind: TypeAlias = Literal[
    "added",
    "edited",
    "deleted",
]
"""What became of a file."""

CheckStatus: TypeAlias = Literal[
    "pending",
    "passed",
    "waived",
    "repairing",
    "failed",
]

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

Closing: TypeAlias = Literal[
    "commentAndClose",
    "merged",
    "otherBranch",
    "closedEarlier",
    "comment",
]
"""What to do with a superseded pull request, or why it is left alone."""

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
    "salvage",
]
"""What becomes of an abandoned plan's branch."""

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

GuardAction: TypeAlias = Literal[
    "continue",
    "nudge",
    "stop",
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

OnStuck: TypeAlias = Literal[
    "stop",
    "continue",
]
"""What follows when a task has used up its attempts."""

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
    "cursor",
    "beads",
    "conductor",
    "gsd-roadmap",
    "phased-plan",
    "checklist",
    "bmad",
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

PublishArchives: TypeAlias = Literal[
    "always",
    "published",
]
"""Whose archives are pushed."""

RefusalCause: TypeAlias = Literal[
    "credit",
    "credentials",
    "spendingCap",
    "setup",
]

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

ReportFormat: TypeAlias = Literal[
    "text",
    "markdown",
    "html",
]
"""A form in which a report can be read."""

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

Role: TypeAlias = Literal[
    "work",
    "repair",
    "message",
    "plan",
    "fresh",
]
"""What an agent is started for."""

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

RunOutcome: TypeAlias = Literal[
    "completed",
    "stuck",
    "aborted",
    "interrupted",
    "failed",
]

RunStatus: TypeAlias = Literal[
    "running",
    "interrupted",
]
"""A run that is not over."""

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

TaskStatus: TypeAlias = Literal[
    "pending",
    "in_progress",
    "completed",
    "failed",
    "skipped",
]

ToolKind: TypeAlias = Literal[
    "other",
    "shell",
    "read",
    "edit",
    "wait",
]
"""What a tool does, for one whose name and arguments do not show it."""

Turn: TypeAlias = (
    NeedTurn
    | DoneTurn
)
"""Whose move it is."""

Verdict: TypeAlias = (
    GoOnVerdict
    | RetryVerdict
    | RepairVerdict
    | WaitVerdict
    | AskPersonVerdict
    | StopVerdict
)
"""How the work goes on."""

WaitCause: TypeAlias = Literal[
    "rateLimit",
    "outage",
]

Whereabouts: TypeAlias = Literal[
    "hereAndRemote",
    "remoteOnly",
]
"""Where a cleanup of the remote found a plan's branch. The plan's delivered notices are shared."""
