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
"""What becomes of an abandoned plan's branch.

- `archive`: Tag its tip, then delete it.
- `keep`: Leave it as it is, so that the plan can be resumed.
- `delete`: Delete it with no tag. A backup stays for `retention.backupDays`.
- `salvage`: Copy its good work to a new branch, then archive it."""


@dataclass(kw_only=True)
class Abandonment(Data):
    """Who gave a plan up, why, and what became of its branch.

    Attributes:
        abandoned_at: The time of the `abandon` event.
        abandoned_by: The actor of that event.
        archive_tag: The tag that holds the work, while the plan has one.
        reason: The person's own words, with secrets redacted.
        salvage_action: What was done with the branch.
    """

    abandoned_at: datetime
    """The time of the `abandon` event."""
    abandoned_by: str
    """The actor of that event."""
    archive_tag: str | None = None
    """The tag that holds the work, while the plan has one."""
    reason: str | None
    """The person's own words, with secrets redacted."""
    salvage_action: Disposition
    """What was done with the branch."""


@dataclass(kw_only=True)
class StartBranchAction(Variant):
    """Check the branch out, making it from the base if it does not exist.

    Attributes:
        branch: The plan's branch, without `refs/heads/`.
    """

    type: Literal["startBranch"] = dataclasses.field(default="startBranch", repr=False)
    branch: str
    """The plan's branch, without `refs/heads/`."""


@dataclass(kw_only=True)
class RevertTasksAction(Variant):
    """Add commits that undo these tasks' commits.

    Attributes:
        branch: The plan's branch, without `refs/heads/`.
        tasks: Their ids, with those of their subtasks. Some may have no commit.
    """

    type: Literal["revertTasks"] = dataclasses.field(default="revertTasks", repr=False)
    branch: str
    """The plan's branch, without `refs/heads/`."""
    tasks: list[str]
    """Their ids, with those of their subtasks. Some may have no commit."""


@dataclass(kw_only=True)
class SalvageTasksAction(Variant):
    """Make the branch `into` from the base, with these tasks' commits and, unless `tasksOnly`, those of
    no task. A new plan goes on there, in which the other tasks are pending.

    Attributes:
        branch: The abandoned branch, which has the commits.
        into: A name for the new branch. Whether it is free has not been checked.
        tasks: The ids of the tasks whose commits are kept.
        tasks_only: Leave out the commits that belong to no task.
    """

    type: Literal["salvageTasks"] = dataclasses.field(default="salvageTasks", repr=False)
    branch: str
    """The abandoned branch, which has the commits."""
    into: str
    """A name for the new branch. Whether it is free has not been checked."""
    tasks: list[str]
    """The ids of the tasks whose commits are kept."""
    tasks_only: bool
    """Leave out the commits that belong to no task."""


@dataclass(kw_only=True)
class TrashArtefactsAction(Variant):
    """Move those of these files that exist from the plan's output folder to the trash.

    Attributes:
        paths: From the plan's output folder, with `/`.
    """

    type: Literal["trashArtefacts"] = dataclasses.field(default="trashArtefacts", repr=False)
    paths: list[str]
    """From the plan's output folder, with `/`."""


@dataclass(kw_only=True)
class ClosePullRequestAction(Variant):
    """Comment on a superseded pull request and close it. This waits in the outbox too.

    Attributes:
        branch: The branch that it was linked with.
        comment: The text to post. It has no words of the user's, so it mentions nobody.
        id: Its id in the outbox. Put it in the comment, so that a second try can tell that it was made.
        number: The pull request's number on its forge.
        superseded_at: When the plan was replanned or restarted. A pull request that was closed well before gets no comment.
    """

    type: Literal["closePullRequest"] = dataclasses.field(default="closePullRequest", repr=False)
    branch: str | None = None
    """The branch that it was linked with."""
    comment: str
    """The text to post. It has no words of the user's, so it mentions nobody."""
    id: str
    """Its id in the outbox. Put it in the comment, so that a second try can tell that it was made."""
    number: int
    """The pull request's number on its forge."""
    superseded_at: datetime
    """When the plan was replanned or restarted. A pull request that was closed well before gets no comment."""


@dataclass(kw_only=True)
class StartRepairAction(Variant):
    """Start an agent to make a phase's failed check pass.

    Attributes:
        phase: The phase's id.
        prompt: All that the agent needs to be told, with the check's output. Secrets are redacted.
    """

    type: Literal["startRepair"] = dataclasses.field(default="startRepair", repr=False)
    phase: str
    """The phase's id."""
    prompt: str
    """All that the agent needs to be told, with the check's output. Secrets are redacted."""


@dataclass(kw_only=True)
class ArchiveBranchAction(Variant):
    """Tag the branch's tip, then delete the branch.

    Attributes:
        branch: The plan's branch, without `refs/heads/`.
        expires_at: The tag must be kept at least until then.
        tag: As in `archive/abandoned-login`. Whether it is free has not been checked.
    """

    type: Literal["archiveBranch"] = dataclasses.field(default="archiveBranch", repr=False)
    branch: str
    """The plan's branch, without `refs/heads/`."""
    expires_at: datetime
    """The tag must be kept at least until then."""
    tag: str
    """As in `archive/abandoned-login`. Whether it is free has not been checked."""


@dataclass(kw_only=True)
class DeleteBranchAction(Variant):
    """Keep a backup of the branch's tip until it expires, then delete the branch.

    Attributes:
        backup_expires_at: The backup must be kept at least until then.
        branch: The plan's branch, without `refs/heads/`.
    """

    type: Literal["deleteBranch"] = dataclasses.field(default="deleteBranch", repr=False)
    backup_expires_at: datetime
    """The backup must be kept at least until then."""
    branch: str
    """The plan's branch, without `refs/heads/`."""


@dataclass(kw_only=True)
class RestoreBranchAction(Variant):
    """Make the branch again from its archive or backup.

    Attributes:
        branch: The branch to make, without `refs/heads/`.
        tag: The archive's tag. Absent if only a backup is left.
    """

    type: Literal["restoreBranch"] = dataclasses.field(default="restoreBranch", repr=False)
    branch: str
    """The branch to make, without `refs/heads/`."""
    tag: str | None = None
    """The archive's tag. Absent if only a backup is left."""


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
        api_error_status: The HTTP status of the provider's error, if the agent reports one.
        failed: Decided from all of the provider's fields, and true for some agents that exit with 0.
        message: The last answer, or the error.
        terminal_reason: Claude Code's own word for why it ended, such as `max_turns`. Other agents have none.
    """

    api_error_status: int | None = None
    """The HTTP status of the provider's error, if the agent reports one."""
    failed: bool
    """Decided from all of the provider's fields, and true for some agents that exit with 0."""
    message: str
    """The last answer, or the error."""
    terminal_reason: str | None = None
    """Claude Code's own word for why it ended, such as `max_turns`. Other agents have none."""


ToolKind: TypeAlias = Literal[
    "shell",
    "read",
    "edit",
    "wait",
    "other",
]
"""What a tool does, for one whose name and arguments do not show it.

- `shell`: Runs a command, a build or tests.
- `read`: Shows or searches something, and changes nothing.
- `edit`: Changes the work, so that a check may well be run again.
- `wait`: Waits or polls, so that its repeats are no loop.
- `other`: None of these."""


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
        output: The call's result or its error, as text. By it, a repeat is told from progress.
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
    """The call's result or its error, as text. By it, a repeat is told from progress."""
    tool: str
    """`shell`, `read`, `edit`, `wait`, or any other name. Claude Code's names are understood too."""


ArchiveKind: TypeAlias = Literal[
    "completed",
    "abandoned",
    "failed",
    "stale",
]
"""What an archive's tag is named for.

- `completed`: The plan was completed or merged. Its tag is `archive/plan-NAME`.
- `abandoned`: A person gave the plan up, or archived it unfinished. Its tag is `archive/abandoned-NAME`.
- `failed`: A person archived a failed plan. Its tag is `archive/failed-NAME`.
- `stale`: The plan had been idle for long. Its tag is `archive/stale-NAME`."""


@dataclass(kw_only=True)
class Summary(Data):
    """Task counts, under the keys that a status.json uses.

    Attributes:
        completed: The tasks that are done, without those that were skipped.
        failed: The tasks whose last attempt failed, whether or not they have attempts left.
        gates: How many of the open tasks are gates for a person.
        in_progress: The tasks with an attempt under way.
        on_hold: How many of the open tasks are on hold.
        optional: How many of the pending tasks are optional.
        pending: The tasks that have not begun, optional ones and those on hold included.
        skipped: The tasks that were closed without being done.
        total_tasks: All tasks, subtasks included. The counts of the five statuses add up to it.
    """

    completed: int
    """The tasks that are done, without those that were skipped."""
    failed: int
    """The tasks whose last attempt failed, whether or not they have attempts left."""
    gates: int = 0
    """How many of the open tasks are gates for a person."""
    in_progress: int = dataclasses.field(metadata={"key": "in_progress"})
    """The tasks with an attempt under way."""
    on_hold: int = 0
    """How many of the open tasks are on hold."""
    optional: int = 0
    """How many of the pending tasks are optional."""
    pending: int
    """The tasks that have not begun, optional ones and those on hold included."""
    skipped: int
    """The tasks that were closed without being done."""
    total_tasks: int
    """All tasks, subtasks included. The counts of the five statuses add up to it."""


@dataclass(kw_only=True)
class Archive(Data):
    """Something that `recover` can bring back.

    Attributes:
        archived_at: When it was made. Of a plan's several archives, `recover` takes the newest.
        backup: Whether it is a backup, which is deleted for good when it expires.
        branch: The branch that was archived. Absent for a plan that had none, and for a tag that planward did not
            make.
        commit: The id of the commit that it holds. Absent for a plan that had no branch.
        expires_at: Absent for what never expires.
        has_uncommitted_work: Whether uncommitted files were saved with it. Only the clone that had them has them.
        is_published: Whether planward pushed it to the remote.
        is_remote_tip: Whether this holds the remote's tip of a branch whose local tip has an archive of its own.
        kind: Absent for a tag that planward did not make.
        plan: The plan's name.
        reason: Why the plan was archived or abandoned, if that was given.
        summary: The plan's task counts when it was archived.
        tag: `archive/…`, or the full ref of a backup. Absent for a plan that had no branch.
        worktree: For a worktree in the trash: its path, by which `recover` knows it.
    """

    archived_at: datetime
    """When it was made. Of a plan's several archives, `recover` takes the newest."""
    backup: bool = False
    """Whether it is a backup, which is deleted for good when it expires."""
    branch: str | None = None
    """The branch that was archived. Absent for a plan that had none, and for a tag that planward did not
    make."""
    commit: str | None = None
    """The id of the commit that it holds. Absent for a plan that had no branch."""
    expires_at: datetime | None = None
    """Absent for what never expires."""
    has_uncommitted_work: bool = False
    """Whether uncommitted files were saved with it. Only the clone that had them has them."""
    is_published: bool = False
    """Whether planward pushed it to the remote."""
    is_remote_tip: bool = False
    """Whether this holds the remote's tip of a branch whose local tip has an archive of its own."""
    kind: ArchiveKind | None = None
    """Absent for a tag that planward did not make."""
    plan: str
    """The plan's name."""
    reason: str | None = None
    """Why the plan was archived or abandoned, if that was given."""
    summary: Summary | None = None
    """The plan's task counts when it was archived."""
    tag: str | None = None
    """`archive/…`, or the full ref of a backup. Absent for a plan that had no branch."""
    worktree: str | None = None
    """For a worktree in the trash: its path, by which `recover` knows it."""


ArchiveCause: TypeAlias = Literal[
    "requested",
    "idle",
    "merged",
]
"""Why a plan is archived.

- `requested`: A person asked for it.
- `idle`: A cleanup found it idle. It is kept at least as long as a stale plan, and a notice says so.
- `merged`: Its work is on the base, so it is archived as completed."""


RetentionClass: TypeAlias = Literal[
    "completed",
    "substantial",
    "minimal",
    "failed",
    "stale",
    "backup",
]
"""Which retention period applies.

- `completed`: A completed or merged plan, kept for `retention.completedDays`.
- `substantial`: An unfinished plan with much work done, kept for `retention.substantialDays`.
- `minimal`: An unfinished plan with little work done, kept for `retention.minimalDays`.
- `failed`: A failed plan that a person archived, kept for `retention.failedDays`.
- `stale`: A plan that was archived for idleness, kept for `retention.staleDays`.
- `backup`: What is left of a deleted plan or an expired archive, kept for `retention.backupDays`."""


@dataclass(kw_only=True)
class Retention(Data):
    """What kind of archive a plan gets, and how long it is kept.

    Attributes:
        class_: Decides which period of the policy applies.
        days: The class's period, unless a person chose another.
        expires_at: From then on, a cleanup turns an archive into a backup, or deletes a backup.
        kind: Decides how the tag's name starts.
    """

    class_: RetentionClass
    """Decides which period of the policy applies."""
    days: int
    """The class's period, unless a person chose another."""
    expires_at: datetime
    """From then on, a cleanup turns an archive into a backup, or deletes a backup."""
    kind: ArchiveKind
    """Decides how the tag's name starts."""


@dataclass(kw_only=True)
class ArchiveInfo(Data):
    """How and when a plan was archived.

    Attributes:
        archived_at: When the retention period began.
        branch_settings: The branch's `branch.*` settings, for `recover` to put back. They stay in the local record.
        key: The tag's name without `archive/`. It also names the archive's refs under `refs/planward/`.
        retention: How long it is kept. When the archive expires, this becomes the period of its backup.
    """

    archived_at: datetime
    """When the retention period began."""
    branch_settings: list[tuple[str, str]] = dataclasses.field(default_factory=lambda: [])
    """The branch's `branch.*` settings, for `recover` to put back. They stay in the local record."""
    key: str
    """The tag's name without `archive/`. It also names the archive's refs under `refs/planward/`."""
    retention: Retention
    """How long it is kept. When the archive expires, this becomes the period of its backup."""


FindingKind: TypeAlias = Literal[
    "noChange",
    "noCheck",
    "testsRemoved",
    "testsSkipped",
    "protectedChanged",
    "commitsDropped",
    "commitsKept",
    "tasksPutBack",
    "tasksAdded",
    "filesLeftOut",
    "workElsewhere",
    "deniedCalls",
]
"""What a finding is about.

- `noChange`: A task was completed with no change.
- `noCheck`: The run had no check. Its item is the project's own test command, if that is known.
- `testsRemoved`: An agent deleted test files, which are its items.
- `testsSkipped`: An agent marked tests as skipped, in the files that are its items.
- `protectedChanged`: An agent changed paths of `run.protect`.
- `commitsDropped`: An agent dropped or rewrote earlier commits.
- `commitsKept`: An agent's commits were taken off the branch. Its item is the ref that has them.
- `tasksPutBack`: An agent ticked, unticked, rewrote or deleted tasks, and the run put them back.
- `tasksAdded`: An agent added tasks to the plan file. Their ids are its items.
- `filesLeftOut`: Files that were ignored, or look like secrets or installed dependencies, were not committed.
- `workElsewhere`: An agent left work in another worktree.
- `deniedCalls`: An agent was denied permission for calls, which are its items. The text names the flags that allow them."""


@dataclass(kw_only=True)
class Finding(Data):
    """Something about a run that deserves a person's look.

    Attributes:
        items: The paths, task ids or refs that it is about.
        kind: What was found, which also says what `items` holds.
        subject: As in `task 1.2`, or `run`.
        text: All of it, as a sentence.
    """

    items: list[str]
    """The paths, task ids or refs that it is about."""
    kind: FindingKind
    """What was found, which also says what `items` holds."""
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
"""How an attempt ended.

- `completed`: Its work was accepted.
- `failed`: Its agent, its check or its commit failed, or its work was refused.
- `blocked`: The agent asked a question. This is no failure.
- `stopped`: A person, the provider or a budget cut it short. This is no failure either."""


Role: TypeAlias = Literal[
    "work",
    "repair",
    "fresh",
    "message",
    "plan",
]
"""What an agent is started for.

- `work`: It does one of the plan's tasks.
- `repair`: It makes a phase's failed check pass.
- `fresh`: It takes over from an agent that was stuck.
- `message`: It does what a person sent to the run.
- `plan`: It rewrites the plan's tasks after a replan."""


@dataclass(kw_only=True)
class Attempt(Data):
    """One agent, from its start through the check and the commit of its work.

    Attributes:
        commit: The commit that has its work, if it completed and changed something.
        ended_at: When its outcome was settled.
        findings: What a person should look at in its work.
        job: The number of its agent's job.
        outcome: How it ended, after its check and its commit.
        reason: Its error, its question, or why nothing needed changing.
        role: What its agent was started for.
        saved: The ref that has its uncommitted work.
        started_at: When its agent was started.
        subject: As in `task 1.2`, `phase 3`, `message` or `planning`.
        task: The task's id. Absent for a repair, a message or planning.
    """

    commit: str | None
    """The commit that has its work, if it completed and changed something."""
    ended_at: datetime
    """When its outcome was settled."""
    findings: list[Finding] = dataclasses.field(default_factory=lambda: [])
    """What a person should look at in its work."""
    job: int
    """The number of its agent's job."""
    outcome: AttemptOutcome
    """How it ended, after its check and its commit."""
    reason: str | None
    """Its error, its question, or why nothing needed changing."""
    role: Role
    """What its agent was started for."""
    saved: str | None
    """The ref that has its uncommitted work."""
    started_at: datetime
    """When its agent was started."""
    subject: str
    """As in `task 1.2`, `phase 3`, `message` or `planning`."""
    task: str | None
    """The task's id. Absent for a repair, a message or planning."""


@dataclass(kw_only=True)
class Audience(Data):
    """Who hears of notices. It comes from the user, never from the repository.

    Attributes:
        author_domains: A branch's last human author gets its notices too, if their address is in one of these.
        command: Whether the host has a command to give every notice to.
        email: Addresses that get every notice.
        project: Tells recipients which repository a message is about.
        slack: Whether the host has a Slack webhook to post every notice to.
        sms: Phone numbers that get every notice, such as `+15555550100`.
        terminal: Print every notice. One that goes nowhere else is printed anyway.
        webhook: Whether the host has a webhook to post every notice to. Its address stays with the host.
    """

    author_domains: list[str] = dataclasses.field(default_factory=lambda: [])
    """A branch's last human author gets its notices too, if their address is in one of these."""
    command: bool = False
    """Whether the host has a command to give every notice to."""
    email: list[str] = dataclasses.field(default_factory=lambda: [])
    """Addresses that get every notice."""
    project: str | None = None
    """Tells recipients which repository a message is about."""
    slack: bool = False
    """Whether the host has a Slack webhook to post every notice to."""
    sms: list[str] = dataclasses.field(default_factory=lambda: [])
    """Phone numbers that get every notice, such as `+15555550100`."""
    terminal: bool = False
    """Print every notice. One that goes nowhere else is printed anyway."""
    webhook: bool = False
    """Whether the host has a webhook to post every notice to. Its address stays with the host."""


PlanState: TypeAlias = Literal[
    "created",
    "active",
    "completed",
    "failed",
    "abandoned",
    "stale",
    "archived",
]
"""Where a plan is in its lifecycle.

- `created`: It has no branch yet, and no task has begun.
- `active`: It is being worked on. An open breaker pauses it without changing this.
- `completed`: It waits for no task, and its checks have passed or been waived.
- `failed`: A task or a check has reached its limit, and a person must choose the way on.
- `abandoned`: A person gave it up, and kept its branch.
- `stale`: It has been idle for `idle.staleDays`. Any activity restores the state that it had.
- `archived`: Its branch is gone. A tag or a backup holds the work until that expires."""


@dataclass(kw_only=True)
class RefChange(Data):
    """A ref's object id before and after; absent where the ref did not or does not exist.

    Attributes:
        after: Absent for a ref that was deleted.
        before: Absent for a ref that was made.
        name: In full. A remote's ref has the remote's name and a colon in front.
    """

    after: str | None
    """Absent for a ref that was deleted."""
    before: str | None
    """Absent for a ref that was made."""
    name: str
    """In full. A remote's ref has the remote's name and a colon in front."""


@dataclass(kw_only=True)
class AuditEntry(Data):
    """One line of the audit log.

    Attributes:
        actor: Who did it: the event's `actor`, or else the command's.
        event: What happened, such as `task_failed`, `archive` or `replan_attempt`.
        from_: The plan's state before. Absent for an entry that only notes something.
        operation: The same for all entries of one repository command.
        plan: The plan's name at that time.
        plan_id: The plan's `id`, which outlasts a change of name.
        reason: The error or the reason that came with the event, with secrets redacted.
        refs: The refs that the command made, moved or deleted.
        subject: The task, phase or number that the event is about.
        time: The time that the event or the command was given.
        to: The plan's state afterwards, where the entry has one.
    """

    actor: str
    """Who did it: the event's `actor`, or else the command's."""
    event: str
    """What happened, such as `task_failed`, `archive` or `replan_attempt`."""
    from_: PlanState | None
    """The plan's state before. Absent for an entry that only notes something."""
    operation: str | None = None
    """The same for all entries of one repository command."""
    plan: str
    """The plan's name at that time."""
    plan_id: str
    """The plan's `id`, which outlasts a change of name."""
    reason: str | None
    """The error or the reason that came with the event, with secrets redacted."""
    refs: list[RefChange] = dataclasses.field(default_factory=lambda: [])
    """The refs that the command made, moved or deleted."""
    subject: str | None = None
    """The task, phase or number that the event is about."""
    time: datetime
    """The time that the event or the command was given."""
    to: PlanState | None
    """The plan's state afterwards, where the entry has one."""


Awaited: TypeAlias = Literal[
    "reset",
    "answer",
]
"""What a run cannot go on without.

- `reset`: The end of a rate limit or an outage.
- `answer`: A person's answer to a question."""


@dataclass(kw_only=True)
class BranchPrefix(Data):
    """Branches that start alike, and might be the plans of a repository in which none was found.

    Attributes:
        command: The command that would list these branches.
        count: How many branches there are of it.
        pattern: As in `feature/*`. A lone `*` stands for the branches that have no prefix.
    """

    command: str
    """The command that would list these branches."""
    count: int
    """How many branches there are of it."""
    pattern: str
    """As in `feature/*`. A lone `*` stands for the branches that have no prefix."""


@dataclass(kw_only=True)
class FailedAttempt(Data):
    """One of the failures that the breaker has counted.

    Attributes:
        at: When the failure was reported.
        error: With secrets redacted. Of a long one only both ends are kept.
        task: The task's id.
    """

    at: datetime
    """When the failure was reported."""
    error: str
    """With secrets redacted. Of a long one only both ends are kept."""
    task: str
    """The task's id."""


@dataclass(kw_only=True)
class Breaker(Data):
    """Counts consecutive failed attempts across tasks.

    Attributes:
        analysis: What the failures had in common when the breaker opened.
        failure_count: The failed attempts since a task was last completed, a check passed or the plan was resumed.
        open: Whether it has paused the plan. `resume` closes it.
        recent: The latest failures, oldest first.
        spans_tasks: Whether the failures belong to more than one task.
    """

    analysis: list[str] = dataclasses.field(default_factory=lambda: [])
    """What the failures had in common when the breaker opened."""
    failure_count: int
    """The failed attempts since a task was last completed, a check passed or the plan was resumed."""
    open: bool
    """Whether it has paused the plan. `resume` closes it."""
    recent: list[FailedAttempt]
    """The latest failures, oldest first."""
    spans_tasks: bool
    """Whether the failures belong to more than one task."""


@dataclass(kw_only=True)
class GitCall(Variant):
    """Run git, never through a shell. The outcome is `exited`, whatever the status.

    Attributes:
        args: The arguments that follow `git`, to be passed as they are.
        dir: The folder to run it in.
        env: Changes to the host's environment; an absent value removes the variable.
        input: All of standard input.
        timeout_millis: After this long, end git and its children, and fail with `timedOut`.
    """

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["git"] = dataclasses.field(default="git", repr=False)
    args: list[str]
    """The arguments that follow `git`, to be passed as they are."""
    dir: str
    """The folder to run it in."""
    env: list[tuple[str, str | None]]
    """Changes to the host's environment; an absent value removes the variable."""
    input: bytes
    """All of standard input."""
    timeout_millis: int | None
    """After this long, end git and its children, and fail with `timedOut`."""


@dataclass(kw_only=True)
class ReadFileCall(Variant):
    """Read the start of a file. The outcome is `contents`.

    Attributes:
        limit: The most bytes to read. A longer file is cut short, which is no failure.
        path: The file, or a symbolic link that leads to it.
    """

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["readFile"] = dataclasses.field(default="readFile", repr=False)
    limit: int
    """The most bytes to read. A longer file is cut short, which is no failure."""
    path: bytes
    """The file, or a symbolic link that leads to it."""


@dataclass(kw_only=True)
class ListCall(Variant):
    """List a folder. The outcome is `names`.

    Attributes:
        path: The folder. Those within it are named, but not entered.
    """

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["list"] = dataclasses.field(default="list", repr=False)
    path: bytes
    """The folder. Those within it are named, but not entered."""


@dataclass(kw_only=True)
class StatCall(Variant):
    """Find out what is at a path. The outcome is `info`.

    Attributes:
        path: If it is a symbolic link, the link itself is described.
    """

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["stat"] = dataclasses.field(default="stat", repr=False)
    path: bytes
    """If it is a symbolic link, the link itself is described."""


@dataclass(kw_only=True)
class WriteFileCall(Variant):
    """Write a file atomically, making its folders.

    Attributes:
        contents: All of the new file.
        durable: Whether the contents must reach the disk before the call is done.
        path: An existing file keeps its permissions, and a symbolic link is replaced, not followed.
    """

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["writeFile"] = dataclasses.field(default="writeFile", repr=False)
    contents: bytes
    """All of the new file."""
    durable: bool
    """Whether the contents must reach the disk before the call is done."""
    path: bytes
    """An existing file keeps its permissions, and a symbolic link is replaced, not followed."""


@dataclass(kw_only=True)
class AppendCall(Variant):
    """Add to the end of a file.

    Attributes:
        contents: These bytes must reach the disk before the call is done.
        path: The file and its folders are made if they are missing.
    """

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["append"] = dataclasses.field(default="append", repr=False)
    contents: bytes
    """These bytes must reach the disk before the call is done."""
    path: bytes
    """The file and its folders are made if they are missing."""


@dataclass(kw_only=True)
class MoveCall(Variant):
    """Rename in one step, never by copying. A folder never replaces one that has entries: `exists`.

    Attributes:
        from_: A file, a folder or a symbolic link.
        to: Its whole new path, whose folders are made if they are missing.
    """

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["move"] = dataclasses.field(default="move", repr=False)
    from_: bytes
    """A file, a folder or a symbolic link."""
    to: bytes
    """Its whole new path, whose folders are made if they are missing."""


@dataclass(kw_only=True)
class RemoveCall(Variant):
    """Remove a file or a folder.

    Attributes:
        path: If nothing is there, the outcome is `done` all the same.
        recursive: Whether a folder goes with all that is in it. If not, one that has entries fails with `exists`.
    """

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["remove"] = dataclasses.field(default="remove", repr=False)
    path: bytes
    """If nothing is there, the outcome is `done` all the same."""
    recursive: bool
    """Whether a folder goes with all that is in it. If not, one that has entries fails with `exists`."""


@dataclass(kw_only=True)
class MakeDirCall(Variant):
    """Make one folder, failing with `exists` if it is there. That is how other tools' locks are taken.

    Attributes:
        path: Its parent exists already.
    """

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["makeDir"] = dataclasses.field(default="makeDir", repr=False)
    path: bytes
    """Its parent exists already."""


@dataclass(kw_only=True)
class IsAliveCall(Variant):
    """Find out whether a process is running. The outcome is `alive`.

    Attributes:
        pid: The id of a process on this machine, which may be another user's.
    """

    type: Literal["isAlive"] = dataclasses.field(default="isAlive", repr=False)
    pid: int
    """The id of a process on this machine, which may be another user's."""


@dataclass(kw_only=True)
class SleepCall(Variant):
    """Pause, as between two tries at a lock.

    Attributes:
        millis: The length of the pause, in milliseconds.
    """

    type: Literal["sleep"] = dataclasses.field(default="sleep", repr=False)
    millis: int
    """The length of the pause, in milliseconds."""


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
"""One of the few things that a driver can do.

The outcome is `done` unless another is named, and `failed` if the call could not be made."""


@dataclass(kw_only=True)
class Candidate(Data):
    """Branches that an agent made, and that are not listed as plans. Each counts once, here or on the remote.

    Attributes:
        branches: How many branches the pattern matches.
        command: The command that would list them.
        merged: How many of them have all their work on the base.
        pattern: As `--branches` and the setting `branches` take it.
        remote_only: How many only the remote has.
        stale: How many are unmerged, and idle for `idle.staleDays` or longer.
    """

    branches: int
    """How many branches the pattern matches."""
    command: str
    """The command that would list them."""
    merged: int
    """How many of them have all their work on the base."""
    pattern: str
    """As `--branches` and the setting `branches` take it."""
    remote_only: int
    """How many only the remote has."""
    stale: int
    """How many are unmerged, and idle for `idle.staleDays` or longer."""


ChangeKind: TypeAlias = Literal[
    "added",
    "edited",
    "deleted",
]
"""What became of a file.

- `added`: The commit on which the agent started does not have it.
- `edited`: It exists before and after, and differs.
- `deleted`: The commit on which the agent started has it, and the worktree no longer does."""


@dataclass(kw_only=True)
class ChangedFile(Data):
    """One file that an agent added, edited or deleted.

    Attributes:
        after: Its text now.
        before: Its text before the agent started. With `after`, this shows a test that is skipped or moved.
        is_committed: Whether the agent committed it itself.
        kind: Whether it was added, edited or deleted. The default is `edited`.
        path: From the root of the worktree, with `/`.
        was_ignored: Whether git ignored it when the agent started.
    """

    after: str | None = None
    """Its text now."""
    before: str | None = None
    """Its text before the agent started. With `after`, this shows a test that is skipped or moved."""
    is_committed: bool = False
    """Whether the agent committed it itself."""
    kind: ChangeKind = "edited"
    """Whether it was added, edited or deleted. The default is `edited`."""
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
    "repairing",
    "failed",
    "passed",
    "waived",
]
"""Where a phase's check stands.

- `pending`: It has yet to run, or must run again since the phase's work has changed.
- `repairing`: It failed, and a repair is due.
- `failed`: It failed, and no repairs are left.
- `passed`: It passed the last time that it ran.
- `waived`: A person skipped the phase, so it need not pass."""


WaitCause: TypeAlias = Literal[
    "rateLimit",
    "outage",
]
"""Why a provider is not serving for now.

- `rateLimit`: The account has reached a limit of requests or of usage.
- `outage`: The provider is overloaded, failing or out of reach."""


@dataclass(kw_only=True)
class ProviderWait(Data):
    """A time in which the provider does not serve the agent, and that passes by itself.

    Attributes:
        cause: Whether it is a limit or an outage.
        message: In the provider's words. A date in them is used if no reset is given.
        resets_at: When it ends. Present only if the provider names a time whose zone is known.
        resets_in_seconds: How long it lasts, counted from when the event arrived. `resetsAt` outranks it.
    """

    cause: WaitCause
    """Whether it is a limit or an outage."""
    message: str
    """In the provider's words. A date in them is used if no reset is given."""
    resets_at: datetime | None = None
    """When it ends. Present only if the provider names a time whose zone is known."""
    resets_in_seconds: int | None = None
    """How long it lasts, counted from when the event arrived. `resetsAt` outranks it."""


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
    """An attempt at a task has begun.

    Attributes:
        task: The task's id.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["taskStarted"] = dataclasses.field(default="taskStarted", repr=False)
    task: str
    """The task's id."""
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
    """A task is done. That clears its count of failures, and the breaker's.

    Attributes:
        task: The task's id.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["taskCompleted"] = dataclasses.field(default="taskCompleted", repr=False)
    task: str
    """The task's id."""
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
    """An attempt at a task has failed. It counts towards the task's limit, and the breaker's.

    Attributes:
        error: What went wrong. Secrets are redacted, and of a long text only both ends are kept.
        task: The task's id.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["taskFailed"] = dataclasses.field(default="taskFailed", repr=False)
    error: str
    """What went wrong. Secrets are redacted, and of a long text only both ends are kept."""
    task: str
    """The task's id."""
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
        phases: The phases' ids.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["requireChecks"] = dataclasses.field(default="requireChecks", repr=False)
    phases: list[str]
    """The phases' ids."""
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
    """A phase's check has passed. That clears its count of repairs, and the breaker's.

    Attributes:
        phase: The phase's id.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["phasePassed"] = dataclasses.field(default="phasePassed", repr=False)
    phase: str
    """The phase's id."""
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
    """A phase's check has failed. A repair follows or, if none is left, the plan fails.

    Attributes:
        command: The check's command line, for the repair's prompt.
        error: The check's whole output, which goes into the repair's prompt.
        phase: The phase's id.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["phaseFailed"] = dataclasses.field(default="phaseFailed", repr=False)
    command: str | None = None
    """The check's command line, for the repair's prompt."""
    error: str
    """The check's whole output, which goes into the repair's prompt."""
    phase: str
    """The phase's id."""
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
        wait: Why, and until when if the provider says so. A watcher's report has it.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["providerUnavailable"] = dataclasses.field(default="providerUnavailable", repr=False)
    wait: ProviderWait
    """Why, and until when if the provider says so. A watcher's report has it."""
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
    """Close a task without doing it, so that the plan no longer waits for it.

    Attributes:
        reason: Kept with the task, and in the audit log.
        task: The task's id.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["skipTask"] = dataclasses.field(default="skipTask", repr=False)
    reason: str | None = None
    """Kept with the task, and in the audit log."""
    task: str
    """The task's id."""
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
        phase: The phase's id.
        reason: Kept with each task that is skipped, and in the audit log.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["skipPhase"] = dataclasses.field(default="skipPhase", repr=False)
    phase: str
    """The phase's id."""
    reason: str | None = None
    """Kept with each task that is skipped, and in the audit log."""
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
        task: The task's id. Its subtasks are undone with it.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["retryTask"] = dataclasses.field(default="retryTask", repr=False)
    task: str
    """The task's id. Its subtasks are undone with it."""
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
    """Undo all the phase's tasks, and make its first the next to run.

    Attributes:
        phase: The phase's id.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["retryPhase"] = dataclasses.field(default="retryPhase", repr=False)
    phase: str
    """The phase's id."""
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
    """Undo the task and leave it pending, without putting it first.

    Attributes:
        task: The task's id. Its subtasks are undone with it.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["rollbackTask"] = dataclasses.field(default="rollbackTask", repr=False)
    task: str
    """The task's id. Its subtasks are undone with it."""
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
    """Undo all the phase's tasks and leave them pending, without putting them first.

    Attributes:
        phase: The phase's id.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["rollbackPhase"] = dataclasses.field(default="rollbackPhase", repr=False)
    phase: str
    """The phase's id."""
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
        number: Its number on the forge.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["linkPullRequest"] = dataclasses.field(default="linkPullRequest", repr=False)
    number: int
    """Its number on the forge."""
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
    """Give the plan up, and archive, keep, delete or salvage its branch.

    Attributes:
        commits: The branch's own commits, which measure the work of a plan with no tasks.
        confirm_name: The plan's name, which deleting substantial work needs.
        disposition: Archives when absent; a repository command asks first, if it can.
        reason: Kept in the record, the audit log and the archive's tag.
        retention_days: How long to keep the archive or the backup, in place of the policy's period.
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
    """Kept in the record, the audit log and the archive's tag."""
    retention_days: int | None = None
    """How long to keep the archive or the backup, in place of the policy's period."""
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
    """Put the plan away: its branch becomes a tag.

    Attributes:
        cause: Together with the plan's state, it decides the archive's kind and period.
        commits: The branch's own commits, which measure the work of a plan with no tasks.
        reason: Kept in the record, the audit log and the tag. By default, the reason for which it was abandoned.
        retention_days: How long to keep the archive, in place of the policy's period.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["archive"] = dataclasses.field(default="archive", repr=False)
    cause: ArchiveCause = "requested"
    """Together with the plan's state, it decides the archive's kind and period."""
    commits: int | None = None
    """The branch's own commits, which measure the work of a plan with no tasks."""
    reason: str | None = None
    """Kept in the record, the audit log and the tag. By default, the reason for which it was abandoned."""
    retention_days: int | None = None
    """How long to keep the archive, in place of the policy's period."""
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
    """Bring an archived plan back to work, with its counts of failures as they were.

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
    """Exempt the plan from idle notices and from cleanup.

    Attributes:
        until: When that ends. Absent for a pin that lasts until `unpin`.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["pin"] = dataclasses.field(default="pin", repr=False)
    until: datetime | None = None
    """When that ends. Absent for a pin that lasts until `unpin`."""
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
    """End the plan's pin.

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
    """Let time pass: go stale or warn, as is due.

    Attributes:
        active_at: The latest activity that only the host saw, such as a commit.
        actor: Who to name in the audit log.
        attempt: The plan's `attempt` that the sender works on. An event from another attempt is refused.
        id: With an id, sending the event again changes nothing.
        if_offered: Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    """

    type: Literal["checkIdle"] = dataclasses.field(default="checkIdle", repr=False)
    active_at: datetime | None = None
    """The latest activity that only the host saw, such as a commit."""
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
        label: What it does, for a menu, as in `Retry task 1.2`.
    """

    command: str | None = None
    """The same as a shell command line. Absent for leaving things as they are."""
    event: Event | None = None
    """The same as an event to apply."""
    key: str
    """The letter or word that picks it, at a prompt or in a reply."""
    label: str
    """What it does, for a menu, as in `Retry task 1.2`."""


@dataclass(kw_only=True)
class ApplyChore(Variant):
    """Apply the event to the plan, and carry out its actions.

    Attributes:
        event: The `start` that puts the plan on its branch, or a person's command such as a retry.
    """

    type: Literal["apply"] = dataclasses.field(default="apply", repr=False)
    event: Event
    """The `start` that puts the plan on its branch, or a person's command such as a retry."""


@dataclass(kw_only=True)
class CommitWorkChore(Variant):
    """Commit the agent's work, if there is any.

    Attributes:
        message: The whole message. A rollback finds the task's commit by it, so use it as it is.
    """

    type: Literal["commitWork"] = dataclasses.field(default="commitWork", repr=False)
    message: str
    """The whole message. A rollback finds the task's commit by it, so use it as it is."""


@dataclass(kw_only=True)
class CommitPlanFilesChore(Variant):
    """Commit the plan's own files, if they have changed.

    Attributes:
        message: The whole message, which names the plan and no task.
    """

    type: Literal["commitPlanFiles"] = dataclasses.field(default="commitPlanFiles", repr=False)
    message: str
    """The whole message, which names the plan and no task."""


@dataclass(kw_only=True)
class PushChore(Variant):
    """Publish the plan's branch, for its pull request."""

    type: Literal["push"] = dataclasses.field(default="push", repr=False)


@dataclass(kw_only=True)
class SaveWorkChore(Variant):
    """Save uncommitted work to a ref, and give that ref as the job's `saved`.

    Attributes:
        clear: Whether to take the work out of the worktree once it is saved.
        subject: What the work was for, as in `task 1.2`. The ref is named for it.
    """

    type: Literal["saveWork"] = dataclasses.field(default="saveWork", repr=False)
    clear: bool
    """Whether to take the work out of the worktree once it is saved."""
    subject: str
    """What the work was for, as in `task 1.2`. The ref is named for it."""


@dataclass(kw_only=True)
class ResetBranchChore(Variant):
    """Put the plan's branch back on the commit on which the last agent started, and leave the files as they
    are. Keep the agent's tip in a ref named for `subject`. Only for a host that reports `changes`.

    Attributes:
        subject: What the agent worked on, as in `task 1.2`.
    """

    type: Literal["resetBranch"] = dataclasses.field(default="resetBranch", repr=False)
    subject: str
    """What the agent worked on, as in `task 1.2`."""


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
    "notice",
    "warn",
    "finalWarn",
    "archive",
    "expire",
    "delete",
    "remind",
    "stash",
    "trash",
    "hold",
    "report",
]
"""What a cleanup does with an item.

- `none`: Nothing is due.
- `notice`: Say that the plan is inactive.
- `warn`: Mark the plan as stale, and say so.
- `finalWarn`: Give the last warning, with the date on which the plan is archived.
- `archive`: Tag the plan's branch, then delete it.
- `expire`: Turn the archive into a backup.
- `delete`: Remove the backup or the trash for good.
- `remind`: Remind of the uncommitted work.
- `stash`: Save the uncommitted work as a stash entry, and leave the files.
- `trash`: Move the folder to the trash.
- `hold`: Something is due, but cannot be done.
- `report`: Something is due that only a person should do."""


CleanupKind: TypeAlias = Literal[
    "plan",
    "work",
    "archive",
    "backup",
    "output",
    "trash",
    "worktree",
]
"""What sort of thing a cleanup's item is about.

- `plan`: A plan that is not archived, with its branch.
- `work`: A plan's uncommitted work.
- `archive`: An archive, which becomes a backup when it expires.
- `backup`: What is left of a deleted plan or an expired archive.
- `output`: A folder under `docs/plan-outputs` that belongs to no plan.
- `trash`: An entry in the trash.
- `worktree`: A linked worktree."""


MergeState: TypeAlias = Literal[
    "unmerged",
    "empty",
    "merged",
    "squashed",
    "rebased",
]
"""How a branch's work relates to the base.

- `unmerged`: Some of its work is not on the base, or that could not be ruled out.
- `empty`: The branch has no work of its own.
- `merged`: Its own commits are in the base's history.
- `squashed`: Its changes reached the base as one commit.
- `rebased`: Its commits reached the base as copies."""


@dataclass(kw_only=True)
class CleanupItem(Data):
    """What is to become of one thing, and why.

    Attributes:
        action: What is due, or in a confirmed cleanup what was done.
        archive_at: With a notice: the earliest time at which the plan is archived, if it stays idle.
        branch: The branch of the plan, the archive or the worktree, if it has one.
        cause: With the action `archive`: the cause for the `archive` event.
        commit: The branch's tip, or the commit that the archive holds.
        idle_days: Whole days since the last activity or, for uncommitted work, since the last edit.
        kind: What sort of thing the item is about.
        merge_state: For a plan or a worktree: how its work relates to the base.
        merged: Whether its work is on the base, by a merge, a squash or a rebase.
        path: For an output folder, an entry of the trash or a worktree: where it is.
        plan: The plan's name or, for a folder, the folder's.
        reason: Why, in words for a person. For a hold, it says how to lift that.
        size_bytes: The size of a worktree's files. Only the `planward` command measures it.
        tag: The archive's tag, or the full ref of a backup.
    """

    action: CleanupAction = "none"
    """What is due, or in a confirmed cleanup what was done."""
    archive_at: datetime | None = None
    """With a notice: the earliest time at which the plan is archived, if it stays idle."""
    branch: str | None = None
    """The branch of the plan, the archive or the worktree, if it has one."""
    cause: ArchiveCause | None = None
    """With the action `archive`: the cause for the `archive` event."""
    commit: str | None = None
    """The branch's tip, or the commit that the archive holds."""
    idle_days: int | None = None
    """Whole days since the last activity or, for uncommitted work, since the last edit."""
    kind: CleanupKind = "plan"
    """What sort of thing the item is about."""
    merge_state: MergeState | None = None
    """For a plan or a worktree: how its work relates to the base."""
    merged: bool = False
    """Whether its work is on the base, by a merge, a squash or a rebase."""
    path: str | None = None
    """For an output folder, an entry of the trash or a worktree: where it is."""
    plan: str = ""
    """The plan's name or, for a folder, the folder's."""
    reason: str = ""
    """Why, in words for a person. For a hold, it says how to lift that."""
    size_bytes: int | None = None
    """The size of a worktree's files. Only the `planward` command measures it."""
    tag: str | None = None
    """The archive's tag, or the full ref of a backup."""


Closing: TypeAlias = Literal[
    "commentAndClose",
    "comment",
    "merged",
    "otherBranch",
    "closedEarlier",
]
"""What to do with a superseded pull request, or why it is left alone.

- `commentAndClose`: It is still open: post the comment, then close it.
- `comment`: The forge closed it when its branch was archived: only post the comment.
- `merged`: Leave it alone, since it was merged.
- `otherBranch`: Leave it alone, since it is for another branch than the one it was linked with.
- `closedEarlier`: Leave it alone, since it was closed before the plan was begun again."""


OnStuck: TypeAlias = Literal[
    "stop",
    "continue",
]
"""What follows when a task has used up its attempts.

- `stop`: Ask a person or, if none can answer, end the run.
- `continue`: Set it aside, and go on with the tasks that do not depend on it."""


@dataclass(kw_only=True)
class Denial(Data):
    """A call that the agent's own permission rules did not allow.

    Attributes:
        input: The command or the file.
        tool: As the provider names it, such as `Bash`.
    """

    input: str
    """The command or the file."""
    tool: str
    """As the provider names it, such as `Bash`."""


StreamFormat: TypeAlias = Literal[
    "auto",
    "steps",
    "claude",
    "codex",
    "text",
    "gemini",
    "opencode",
]
"""What an agent's output looks like.

- `auto`: Decided by the first lines.
- `steps`: One `AgentStep` a line.
- `claude`: Claude Code's `stream-json` or `json` output, or one of its transcripts.
- `codex`: `codex exec --json`.
- `text`: Any other output. Each line is a step, and one that reports an error is a failed one.
- `gemini`: `gemini --output-format stream-json`.
- `opencode`: `opencode run --format json`."""


RefusalCause: TypeAlias = Literal[
    "credentials",
    "credit",
    "spendingCap",
    "setup",
]
"""What keeps an agent from working until a person mends it.

- `credentials`: A bad key, or no login.
- `credit`: The account has no credit left.
- `spendingCap`: A limit on spending that is set in the agent or at its provider, and not by planward.
- `setup`: The program is missing, or does not know one of its options or its model."""


@dataclass(kw_only=True)
class Refusal(Data):
    """Why an agent cannot work at all.

    Attributes:
        cause: What a person must mend.
        message: In the provider's words.
    """

    cause: RefusalCause
    """What a person must mend."""
    message: str
    """In the provider's words."""


SignalKind: TypeAlias = Literal[
    "identicalFailures",
    "noProgress",
    "similarErrors",
    "repeatedEdits",
    "numberedAttempt",
]
"""A pattern in the steps of an agent that may be stuck. Only the first two raise the alarm, unless the
policy is `strict`.

- `identicalFailures`: The same call failed several times in a row.
- `noProgress`: Recent steps mostly gave results that the agent had already seen.
- `similarErrors`: Several recent errors differ only in their numbers.
- `repeatedEdits`: One file was edited several times in a row.
- `numberedAttempt`: The agent or a command said \"attempt N\", with N at least `attemptNumber`."""


@dataclass(kw_only=True)
class Signal(Data):
    """A sign of thrashing, where it first showed.

    Attributes:
        detail: What happened, for a person or for the next agent.
        kind: Which pattern was seen.
        step: Counted from 1. In plain text, the line.
    """

    detail: str
    """What happened, for a person or for the next agent."""
    kind: SignalKind
    """Which pattern was seen."""
    step: int
    """Counted from 1. In plain text, the line."""


@dataclass(kw_only=True)
class Usage(Data):
    """What agents have used, by their own account.

    Attributes:
        cost_usd: Absent unless the agent itself reports it.
        input_tokens: With those read from a cache or written to one.
        output_tokens: With those spent on reasoning.
    """

    cost_usd: float | None = None
    """Absent unless the agent itself reports it."""
    input_tokens: int = 0
    """With those read from a cache or written to one."""
    output_tokens: int = 0
    """With those spent on reasoning."""


@dataclass(kw_only=True)
class WatchReport(Data):
    """All that a watcher knows so far.

    Attributes:
        denials: The first few distinct calls that were denied permission.
        format: `auto` until the output has shown its format.
        last_error: The output of the last step that failed.
        reason: Why the alarm was raised, as a sentence.
        refusal: Present when only a person can make the agent work again. That is no failure of its task.
        result: Absent until the agent ends, and for good if it is killed.
        session_id: The agent's own name for its session, by which it can be resumed.
        signals: One for each kind that showed up to the alarm, whether or not it raises one.
        step: The step that raised the alarm, counted from 1.
        steps: How many steps there were.
        stuck: Whether the alarm has been raised.
        tail: The end of what the agent said and printed, without its events.
        unknown_json: The output is JSON of a format that is not known, so it was read as plain text.
        unread_lines: Lines of a JSON format that were no event of it.
        usage: What the agent has used so far. Some agents report it only as they end.
        wait: Present while the provider is not serving. An agent that ends so has not failed.
    """

    denials: list[Denial] = dataclasses.field(default_factory=lambda: [])
    """The first few distinct calls that were denied permission."""
    format: StreamFormat = "auto"
    """`auto` until the output has shown its format."""
    last_error: str | None = None
    """The output of the last step that failed."""
    reason: str | None = None
    """Why the alarm was raised, as a sentence."""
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
    """Whether the alarm has been raised."""
    tail: str = ""
    """The end of what the agent said and printed, without its events."""
    unknown_json: bool = False
    """The output is JSON of a format that is not known, so it was read as plain text."""
    unread_lines: int = 0
    """Lines of a JSON format that were no event of it."""
    usage: Usage | None = None
    """What the agent has used so far. Some agents report it only as they end."""
    wait: ProviderWait | None = None
    """Present while the provider is not serving. An agent that ends so has not failed."""


@dataclass(kw_only=True)
class StartRunEvent(Variant):
    """Begin, or begin again after the run has finished. Interrupted work and the queue are kept.

    Attributes:
        agent: `claude`, `codex`, `gemini` and `opencode` stand for ready-made command lines, with any flags of yours.
        attended: Whether a person can answer. If not, a question ends the run.
        check_phase: A command line that must pass after each phase.
        check_task: A command line that must pass after each task.
        fallback_agent: Works while `agent` is rate-limited or out of credit, and has a task's last attempt.
        git: Whether the host keeps the work in git, and so wants `git` steps.
        health_url: A URL for the host to ping. Missed pings, or a new boot id, interrupt the run.
        max_cost: A budget in dollars, as the agents report them. Each budget counts from a plan's first run until one
            completes.
        max_seconds: A budget of running time, waits for a provider included.
        max_tokens: A budget of tokens, input and output together.
        on_stuck: What follows when a task has used up its attempts.
        open_pr: Ask for a pull request once the plan is completed.
        optional: Do the optional tasks too.
        retry_first: With `attended`: replace a stuck agent without asking, and ask only at the task's limit.
        self_driven: The agent is not started by the host. It asks for its steps and reports through tools, as it does
            with `planward mcp`, and a `start` that it sends lifts no limit.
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
    """A command line that must pass after each phase."""
    check_task: str | None = None
    """A command line that must pass after each task."""
    fallback_agent: str | None = None
    """Works while `agent` is rate-limited or out of credit, and has a task's last attempt."""
    git: bool = False
    """Whether the host keeps the work in git, and so wants `git` steps."""
    health_url: str | None = None
    """A URL for the host to ping. Missed pings, or a new boot id, interrupt the run."""
    max_cost: float | None = None
    """A budget in dollars, as the agents report them. Each budget counts from a plan's first run until one
    completes."""
    max_seconds: int | None = None
    """A budget of running time, waits for a provider included."""
    max_tokens: int | None = None
    """A budget of tokens, input and output together."""
    on_stuck: OnStuck = "stop"
    """What follows when a task has used up its attempts."""
    open_pr: bool = False
    """Ask for a pull request once the plan is completed."""
    optional: bool = False
    """Do the optional tasks too."""
    retry_first: bool = False
    """With `attended`: replace a stuck agent without asking, and ask only at the task's limit."""
    self_driven: bool = False
    """The agent is not started by the host. It asks for its steps and reports through tools, as it does
    with `planward mcp`, and a `start` that it sends lifts no limit."""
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
        blocked: The question of an agent that cannot go on without a person, if it asked through a tool.
        changed: Whether the agent changed any file besides the plan's own. A host that gives neither this nor
            `changes` has its agents taken at their word. After `commitWork`, it says whether any of the attempt's
            changes is on the branch.
        changes: What the agent changed.
        commit: The newest commit of the plan's work.
        error: Present if it failed: a check's whole output, or an agent's status and standard error.
        job: With the job's number, a late or repeated event changes nothing.
        saved: The ref that now holds the work which is not committed.
        unchanged: Why nothing needed changing, if the agent said that through a tool.
        wait: Present if the agent ended because its provider is not serving. No attempt is spent: the run waits.
        watch: The report of the agent's watcher.
    """

    type: Literal["jobEnded"] = dataclasses.field(default="jobEnded", repr=False)
    blocked: str | None = None
    """The question of an agent that cannot go on without a person, if it asked through a tool."""
    changed: bool | None = None
    """Whether the agent changed any file besides the plan's own. A host that gives neither this nor
    `changes` has its agents taken at their word. After `commitWork`, it says whether any of the attempt's
    changes is on the branch."""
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
    unchanged: str | None = None
    """Why nothing needed changing, if the agent said that through a tool."""
    wait: ProviderWait | None = None
    """Present if the agent ended because its provider is not serving. No attempt is spent: the run waits."""
    watch: WatchReport | None = None
    """The report of the agent's watcher."""


@dataclass(kw_only=True)
class AlarmRunEvent(Variant):
    """The agent's watcher raised its alarm.

    Attributes:
        signal: The watcher's alarm. The next agent is told its `detail`.
    """

    type: Literal["alarm"] = dataclasses.field(default="alarm", repr=False)
    signal: Signal
    """The watcher's alarm. The next agent is told its `detail`."""


@dataclass(kw_only=True)
class TickRunEvent(Variant):
    """Let time pass. Send it at the deadline, and when the watcher's `wait` comes or goes.

    Attributes:
        last_output_at: When the agent last printed anything. Its silence counts from then.
        wait: The watcher's `wait`, while the agent itself waits for its provider.
    """

    type: Literal["tick"] = dataclasses.field(default="tick", repr=False)
    last_output_at: datetime | None = None
    """When the agent last printed anything. Its silence counts from then."""
    wait: ProviderWait | None = None
    """The watcher's `wait`, while the agent itself waits for its provider."""


@dataclass(kw_only=True)
class HealthRunEvent(Variant):
    """The answer to a ping.

    Attributes:
        alive: Whether the URL answered.
        boot_id: Anything that changes when the machine restarts. A change interrupts the run.
    """

    type: Literal["health"] = dataclasses.field(default="health", repr=False)
    alive: bool
    """Whether the URL answered."""
    boot_id: str | None = None
    """Anything that changes when the machine restarts. A change interrupts the run."""


@dataclass(kw_only=True)
class MessageRunEvent(Variant):
    """What a person typed: an answer, a command, or work for the agent.

    Attributes:
        text: At most 32 KiB.
    """

    type: Literal["message"] = dataclasses.field(default="message", repr=False)
    text: str
    """At most 32 KiB."""


@dataclass(kw_only=True)
class InterruptRunEvent(Variant):
    """Stop for now, as on Ctrl-C.

    Attributes:
        reason: A sentence for the run's report and its notice.
    """

    type: Literal["interrupt"] = dataclasses.field(default="interrupt", repr=False)
    reason: str | None = None
    """A sentence for the run's report and its notice."""


@dataclass(kw_only=True)
class LostRunEvent(Variant):
    """The process that drove the run is gone, and its agent with it."""

    type: Literal["lost"] = dataclasses.field(default="lost", repr=False)


@dataclass(kw_only=True)
class ProgressRunEvent(Variant):
    """The watcher's `usage` or `result` has changed. Once a second is often enough.

    Attributes:
        has_result: Whether it has given its result. One that then does not exit is ended.
        usage: What it has used so far, by which a budget can stop it before it ends.
    """

    type: Literal["progress"] = dataclasses.field(default="progress", repr=False)
    has_result: bool = False
    """Whether it has given its result. One that then does not exit is ended."""
    usage: Usage | None = None
    """What it has used so far, by which a budget can stop it before it ends."""


@dataclass(kw_only=True)
class ResumeRunEvent(Variant):
    """Begin again with the last options.

    Attributes:
        max_cost: A new budget in dollars, which counts what is spent already.
        max_seconds: A new budget of running time, which counts what has passed already.
        max_tokens: A new budget of tokens, which counts those used already.
        unattended: Never ask from now on.
    """

    type: Literal["resume"] = dataclasses.field(default="resume", repr=False)
    max_cost: float | None = None
    """A new budget in dollars, which counts what is spent already."""
    max_seconds: int | None = None
    """A new budget of running time, which counts what has passed already."""
    max_tokens: int | None = None
    """A new budget of tokens, which counts those used already."""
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
"""A form in which a report can be read.

- `text`: Plain text with aligned tables, for a terminal or a log.
- `markdown`: Short enough for a pull request, and with no transcript.
- `html`: One page that needs no other file, with transcripts and diffs."""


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
    """Show one plan's record.

    Attributes:
        plan: The plan's name. Absent for the current branch's.
    """

    type: Literal["show"] = dataclasses.field(default="show", repr=False)
    plan: str | None = None
    """The plan's name. Absent for the current branch's."""


@dataclass(kw_only=True)
class InspectCommand(Variant):
    """Read a plan file. Needs no repository.

    Attributes:
        file: The file's path, absolute or from the context's `dir`.
    """

    type: Literal["inspect"] = dataclasses.field(default="inspect", repr=False)
    file: str
    """The file's path, absolute or from the context's `dir`."""


@dataclass(kw_only=True)
class AddCommand(Variant):
    """Make a plan from a file, or from the current branch alone.

    Attributes:
        file: The plan file's path, absolute or from the context's `dir`.
        name: The plan's name, which also picks one plan of a file with several. By default it comes from the
            branch, or else from the file's path.
    """

    type: Literal["add"] = dataclasses.field(default="add", repr=False)
    file: str | None = None
    """The plan file's path, absolute or from the context's `dir`."""
    name: str | None = None
    """The plan's name, which also picks one plan of a file with several. By default it comes from the
    branch, or else from the file's path."""


@dataclass(kw_only=True)
class ApplyCommand(Variant):
    """Apply an event to a plan, and carry out the git actions that follow from it.

    Attributes:
        event: Its `actor` defaults to the context's.
        plan: The plan's name. Absent for the current branch's.
    """

    type: Literal["apply"] = dataclasses.field(default="apply", repr=False)
    event: Event
    """Its `actor` defaults to the context's."""
    plan: str | None = None
    """The plan's name. Absent for the current branch's."""


@dataclass(kw_only=True)
class RunCommand(Variant):
    """Give a plan's run an event, and do the `git` steps that follow.

    Attributes:
        event: The run is loaded before it and stored after it, so the host keeps no state.
        plan: The plan's name. Absent for the current branch's.
    """

    type: Literal["run"] = dataclasses.field(default="run", repr=False)
    event: RunEvent
    """The run is loaded before it and stored after it, so the host keeps no state."""
    plan: str | None = None
    """The plan's name. Absent for the current branch's."""


@dataclass(kw_only=True)
class ReportCommand(Variant):
    """Say what a plan's runs have come to.

    Attributes:
        format: With this, the report has a `document` in that form too.
        plan: The plan's name. Absent for the current branch's.
    """

    type: Literal["report"] = dataclasses.field(default="report", repr=False)
    format: ReportFormat | None = None
    """With this, the report has a `document` in that form too."""
    plan: str | None = None
    """The plan's name. Absent for the current branch's."""


@dataclass(kw_only=True)
class AttemptCommand(Variant):
    """Show one attempt in full.

    Attributes:
        number: Counts from 1. Absent for the latest.
        plan: The plan's name. Absent for the current branch's.
        task: A task's id, or a subject such as `phase 3`.
    """

    type: Literal["attempt"] = dataclasses.field(default="attempt", repr=False)
    number: int | None = None
    """Counts from 1. Absent for the latest."""
    plan: str | None = None
    """The plan's name. Absent for the current branch's."""
    task: str
    """A task's id, or a subject such as `phase 3`."""


@dataclass(kw_only=True)
class ArchivesCommand(Variant):
    """List what can be recovered."""

    type: Literal["archives"] = dataclasses.field(default="archives", repr=False)


@dataclass(kw_only=True)
class RecoverCommand(Variant):
    """Bring back the newest archive of a plan, or a tag.

    Attributes:
        as_name: Bring the plan back under this name, on a branch that is named for it.
        plan: A plan's name, an archive's tag, or the path of a worktree that is in the trash.
    """

    type: Literal["recover"] = dataclasses.field(default="recover", repr=False)
    as_name: str | None = None
    """Bring the plan back under this name, on a branch that is named for it."""
    plan: str
    """A plan's name, an archive's tag, or the path of a worktree that is in the trash."""


@dataclass(kw_only=True)
class CleanupCommand(Variant):
    """List what is merged, idle or expired, or put it away.

    Attributes:
        confirm: Do what is due. Without this, the items are only listed.
        gc: Afterwards, expire old reflog entries and let git collect its garbage.
        only: The items of an earlier listing that a person agreed to. Whatever else is due by now is held.
        options: Which plans to archive. By default, those that the policy says are due.
        plan: Look at this plan alone.
        pull_request_bases: Each open pull request, as the branch that it would merge into and its number. Those branches are held
            too. When this is absent, no forge was asked, so an unmerged plan with a linked pull request is held.
        pull_requests: Each open pull request, as its branch and its number. Those branches are held.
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
    """Which plans to archive. By default, those that the policy says are due."""
    plan: str | None = None
    """Look at this plan alone."""
    pull_request_bases: list[tuple[str, int]] | None = None
    """Each open pull request, as the branch that it would merge into and its number. Those branches are held
    too. When this is absent, no forge was asked, so an unmerged plan with a linked pull request is held."""
    pull_requests: list[tuple[str, int]] = dataclasses.field(default_factory=lambda: [])
    """Each open pull request, as its branch and its number. Those branches are held."""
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
    """Read the audit log, whole or for one plan.

    Attributes:
        plan: The plan's name. Absent for the whole log, and not for the current branch's plan.
    """

    type: Literal["log"] = dataclasses.field(default="log", repr=False)
    plan: str | None = None
    """The plan's name. Absent for the whole log, and not for the current branch's plan."""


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
    """Take one Claude Code hook event, and say whether the agent should be stopped.

    Attributes:
        event: The JSON that the hook got on standard input. Its `cwd` says where the agent works.
    """

    type: Literal["hook"] = dataclasses.field(default="hook", repr=False)
    event: str
    """The JSON that the hook got on standard input. Its `cwd` says where the agent works."""


@dataclass(kw_only=True)
class AcknowledgeCommand(Variant):
    """Take delivered items out of their outboxes.

    Attributes:
        ids: The ids of outbox items, or the receipts of digests.
    """

    type: Literal["acknowledge"] = dataclasses.field(default="acknowledge", repr=False)
    ids: list[str]
    """The ids of outbox items, or the receipts of digests."""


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
"""A repository command."""


@dataclass(kw_only=True)
class Context(Data):
    """Where, when and for whom a command runs.

    Attributes:
        actor: Who to name in the audit log, unless an event names someone.
        branches: Replaces the policy's `branches`.
        clock: The host's clock.
        detach: Detach a worktree's HEAD instead of holding its branch.
        dir: An absolute path inside the repository. Relative file names start here.
        dry_run: Return the program without running it.
        host_name: The machine's name. Whether a process is alive is asked only on its own machine.
        interactive: Whether a person can answer prompts.
        local: Neither read nor change the remote.
        log_file: Have `log` report where the log is instead of its entries, for a host that reads it line by line.
        nonce: Different for every operation.
        now: The time to act at, if not the clock's. Only a command that writes nothing accepts a later one.
        pid: The id of the host's process. Locks and leases carry it, so that others can tell when their owner is
            gone.
    """

    actor: str
    """Who to name in the audit log, unless an event names someone."""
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
    """The machine's name. Whether a process is alive is asked only on its own machine."""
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
    """The id of the host's process. Locks and leases carry it, so that others can tell when their owner is
    gone."""


NoticeKind: TypeAlias = Literal[
    "taskLimit",
    "repairLimit",
    "breakerOpen",
    "agentStuck",
    "interrupted",
    "runStopped",
    "messageFailed",
    "completed",
    "leftBehind",
    "inactive",
    "stale",
    "finalWarning",
    "archived",
    "uncommitted",
    "stashed",
]
"""What a notice is about.

- `taskLimit`: A task has used up its attempts, so the plan has failed.
- `repairLimit`: A phase's check still fails after its last repair, so the plan has failed.
- `breakerOpen`: Too many attempts in a row failed, across tasks, so the plan is paused.
- `agentStuck`: The watcher raised its alarm.
- `interrupted`: A run was cut short, and can be resumed.
- `runStopped`: A run ended early, for another cause than a limit.
- `messageFailed`: An agent failed at work that a person had sent to the run.
- `completed`: The plan's last task is closed, and its checks have passed or been waived.
- `leftBehind`: Another plan was started while this one was unfinished.
- `inactive`: The plan has been idle for `idle.noticeDays`.
- `stale`: The plan has been idle for `idle.staleDays`.
- `finalWarning`: The plan has been idle for `idle.finalWarningDays`. The notice says when it is archived.
- `archived`: Cleanup archived the plan.
- `uncommitted`: Uncommitted work lies idle.
- `stashed`: Cleanup saved idle uncommitted work as a stash entry."""


Severity: TypeAlias = Literal[
    "info",
    "warning",
    "error",
]
"""How urgent a notice is. An e-mail or a message puts the most urgent first.

- `info`: News that needs no answer.
- `warning`: Work is held up, or a plan is on its way to being archived.
- `error`: Something has failed."""


@dataclass(kw_only=True)
class Notice(Data):
    """Something that a person should hear about. Its text is plain: no markup and no control characters.

    Attributes:
        at: When it arose, which may be long before it is delivered.
        author: The e-mail address of the branch's last human author, where cleanup found one.
        choices: What the person can do about it. Empty if nothing is called for.
        details: Further lines, such as the plan's progress or the end of an error.
        headline: One line that names the plan and says what happened.
        id: Its id in the outbox.
        kind: What it is about. A program should go by this, since the words may change.
        plan: The plan's name.
        severity: Follows from its kind.
    """

    at: datetime
    """When it arose, which may be long before it is delivered."""
    author: str | None = None
    """The e-mail address of the branch's last human author, where cleanup found one."""
    choices: list[Choice]
    """What the person can do about it. Empty if nothing is called for."""
    details: list[str]
    """Further lines, such as the plan's progress or the end of an error."""
    headline: str
    """One line that names the plan and says what happened."""
    id: str
    """Its id in the outbox."""
    kind: NoticeKind
    """What it is about. A program should go by this, since the words may change."""
    plan: str
    """The plan's name."""
    severity: Severity
    """Follows from its kind."""


Limit: TypeAlias = Literal[
    "task",
    "repair",
    "breaker",
]
"""An allowance of failures that has been used up.

- `task`: One task failed `failures.taskAttempts` times in a row.
- `repair`: A phase's check still fails after `failures.repairAttempts` repairs.
- `breaker`: `failures.breakerFailures` attempts in a row failed, across tasks."""


@dataclass(kw_only=True)
class GoOnVerdict(Variant):
    """Nothing stands in the way: take the next task that is ready."""

    type: Literal["goOn"] = dataclasses.field(default="goOn", repr=False)


@dataclass(kw_only=True)
class RetryVerdict(Variant):
    """Try the task again.

    Attributes:
        attempt: The number of the coming attempt, counted from 1.
        task: The task's id.
    """

    type: Literal["retry"] = dataclasses.field(default="retry", repr=False)
    attempt: int
    """The number of the coming attempt, counted from 1."""
    task: str
    """The task's id."""


@dataclass(kw_only=True)
class RepairVerdict(Variant):
    """Start a repair agent, then run the phase's check again.

    Attributes:
        attempt: The number of the coming repair, counted from 1.
        phase: The phase's id.
    """

    type: Literal["repair"] = dataclasses.field(default="repair", repr=False)
    attempt: int
    """The number of the coming repair, counted from 1."""
    phase: str
    """The phase's id."""


@dataclass(kw_only=True)
class WaitVerdict(Variant):
    """The provider is not serving, so start no agent for now.

    Attributes:
        until: The provider's reset or, if that is unknown, the end of a pause.
    """

    type: Literal["wait"] = dataclasses.field(default="wait", repr=False)
    until: datetime
    """The provider's reset or, if that is unknown, the end of a pause."""


@dataclass(kw_only=True)
class AskPersonVerdict(Variant):
    """A limit was reached, and only a person can choose the way on.

    Attributes:
        choices: What to offer the person, likeliest first.
        limit: Which one. If the breaker is open, that comes first.
    """

    type: Literal["askPerson"] = dataclasses.field(default="askPerson", repr=False)
    choices: list[Choice]
    """What to offer the person, likeliest first."""
    limit: Limit
    """Which one. If the breaker is open, that comes first."""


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
        audit: The entries to add to the audit log. Empty if nothing changed.
        duplicate: Whether the event's id was seen before, so that nothing changed.
        notices: What this event gives a person to hear. They are in the plan's outbox too.
        reached_limit: Whether this very event used up an allowance of failures.
        revision: The plan's revision after the event. It stays the same if nothing changed.
        state: The plan's state after the event.
        verdict: What to do next with the plan's work.
    """

    actions: list[Action]
    """What the host should do, in order."""
    ask_again_at: datetime | None
    """When time alone next changes something: send `checkIdle` then."""
    audit: list[AuditEntry]
    """The entries to add to the audit log. Empty if nothing changed."""
    duplicate: bool
    """Whether the event's id was seen before, so that nothing changed."""
    notices: list[Notice]
    """What this event gives a person to hear. They are in the plan's outbox too."""
    reached_limit: bool
    """Whether this very event used up an allowance of failures."""
    revision: int
    """The plan's revision after the event. It stays the same if nothing changed."""
    state: PlanState
    """The plan's state after the event."""
    verdict: Verdict
    """What to do next with the plan's work."""


@dataclass(kw_only=True)
class TerminalDigest(Variant):
    """For the host to show in its own way.

    Attributes:
        notices: In the order of the outbox.
        may_bounce: Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
            have opted out, and for an author, who may have left, while others get the same notices.
        receipts: What to acknowledge once it is sent. A notice leaves the outbox with its last receipt.
    """

    channel: Literal["terminal"] = dataclasses.field(default="terminal", repr=False)
    notices: list[Notice]
    """In the order of the outbox."""
    may_bounce: bool
    """Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
    have opted out, and for an author, who may have left, while others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclass(kw_only=True)
class EmailDigest(Variant):
    """One e-mail, in plain text.

    Attributes:
        subject: One line: the project, and the notice's headline or the number of notices.
        text: Every notice in full, the most urgent first.
        to: One address.
        may_bounce: Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
            have opted out, and for an author, who may have left, while others get the same notices.
        receipts: What to acknowledge once it is sent. A notice leaves the outbox with its last receipt.
    """

    channel: Literal["email"] = dataclasses.field(default="email", repr=False)
    subject: str
    """One line: the project, and the notice's headline or the number of notices."""
    text: str
    """Every notice in full, the most urgent first."""
    to: str
    """One address."""
    may_bounce: bool
    """Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
    have opted out, and for an author, who may have left, while others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclass(kw_only=True)
class SmsDigest(Variant):
    """One text message, of at most two segments.

    Attributes:
        text: The most urgent notice, cut to fit. It ends with the words to reply, if there are any.
        to: One phone number, such as `+15555550100`.
        may_bounce: Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
            have opted out, and for an author, who may have left, while others get the same notices.
        receipts: What to acknowledge once it is sent. A notice leaves the outbox with its last receipt.
    """

    channel: Literal["sms"] = dataclasses.field(default="sms", repr=False)
    text: str
    """The most urgent notice, cut to fit. It ends with the words to reply, if there are any."""
    to: str
    """One phone number, such as `+15555550100`."""
    may_bounce: bool
    """Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
    have opted out, and for an author, who may have left, while others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclass(kw_only=True)
class WebhookDigest(Variant):
    """One request to the user's webhook.

    Attributes:
        body: JSON to post, with `project` and `notices`.
        may_bounce: Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
            have opted out, and for an author, who may have left, while others get the same notices.
        receipts: What to acknowledge once it is sent. A notice leaves the outbox with its last receipt.
    """

    channel: Literal["webhook"] = dataclasses.field(default="webhook", repr=False)
    body: str
    """JSON to post, with `project` and `notices`."""
    may_bounce: bool
    """Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
    have opted out, and for an author, who may have left, while others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclass(kw_only=True)
class SlackDigest(Variant):
    """One message in Slack.

    Attributes:
        body: JSON to post to an incoming webhook.
        may_bounce: Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
            have opted out, and for an author, who may have left, while others get the same notices.
        receipts: What to acknowledge once it is sent. A notice leaves the outbox with its last receipt.
    """

    channel: Literal["slack"] = dataclasses.field(default="slack", repr=False)
    body: str
    """JSON to post to an incoming webhook."""
    may_bounce: bool
    """Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
    have opted out, and for an author, who may have left, while others get the same notices."""
    receipts: list[str]
    """What to acknowledge once it is sent. A notice leaves the outbox with its last receipt."""


@dataclass(kw_only=True)
class CommandDigest(Variant):
    """One run of the user's command.

    Attributes:
        input: The webhook's JSON, for its standard input.
        may_bounce: Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
            have opted out, and for an author, who may have left, while others get the same notices.
        receipts: What to acknowledge once it is sent. A notice leaves the outbox with its last receipt.
    """

    channel: Literal["command"] = dataclasses.field(default="command", repr=False)
    input: str
    """The webhook's JSON, for its standard input."""
    may_bounce: bool
    """Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
    have opted out, and for an author, who may have left, while others get the same notices."""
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
"""What an entry of a transcript is.

- `said`: Words of the agent or of a subagent.
- `call`: A tool call, with its result.
- `openCall`: A call that has no result, because the agent was ended or is still at it.
- `printed`: Lines that are no event."""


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
    "changed_since",
    "conflict",
    "nothing_to_undo",
    "shallow_clone",
    "shared_commit",
    "git",
    "io",
    "locked",
    "protocol",
    "remote",
]
"""The stable name of a kind of error.

- `usage`: The call itself is wrong, such as an unknown function, or options that rule each other out.
- `invalid_input`: An argument, a message or a saved state cannot be read, or has an impossible value.
- `invalid_name`: The text cannot be the name of a plan or a branch.
- `invalid_policy`: A setting is unknown, or has an impossible value.
- `invalid_time`: A time cannot be read or is out of range, or a command that writes was asked to act in the future.
- `limit_exceeded`: An input is larger than planward takes, such as a plan file, a message or a queue.
- `confirmation_required`: A person must choose or confirm something first, and could not be asked.
- `event_not_allowed`: The event does not fit the plan as it stands.
- `outdated_attempt`: The event is from another attempt than the plan's, as after a replan or a restart.
- `unknown_phase`: The plan has no phase with that id.
- `unknown_task`: The plan has no task with that id.
- `conflict_markers`: A plan file has the markers of an unresolved merge.
- `damaged_record`: Something that planward stored cannot be read. It is left as it is.
- `dependency_cycle`: Tasks wait for each other.
- `invalid_plan_file`: A plan file's JSON or YAML is damaged, or its tasks have the wrong shape.
- `newer_schema`: A newer release stored this, in a form that this one cannot read.
- `no_tasks`: A plan file has no tasks, or none under the key that was asked for.
- `ambiguous_name`: The name fits several plans, or the id several commands.
- `archive_not_found`: There is no archive or backup of that name.
- `held`: Something is in use, or changed meanwhile, so it was left alone.
- `name_taken`: A plan, a branch or a file already has the name that was to be used.
- `no_base`: No base branch was found.
- `not_a_repository`: The folder is in no git repository, or in a bare one where a worktree is needed.
- `plan_not_found`: No plan has that name, or none was named and the current branch has none.
- `protected`: The command would move or delete the base, or another protected branch.
- `uncommitted_changes`: Uncommitted work is in the way: it would be overwritten, or end up in a task's commit.
- `already_on_base`: The work to take back has reached the base.
- `changed_since`: What an undo would take back is no longer as the command left it.
- `conflict`: Reverting or salvaging commits ran into a merge conflict.
- `nothing_to_undo`: No command that can be taken back was found.
- `shallow_clone`: The clone lacks a part of the branch's history.
- `shared_commit`: A commit also holds the work of another task or plan, so it cannot be taken alone.
- `git`: Git failed, or gave an answer that could not be understood.
- `io`: A file could not be read or written.
- `locked`: Another command, run or tool holds a lock that is needed.
- `protocol`: A driver answered a request wrongly.
- `remote`: The remote cannot be reached, or refused."""


@dataclass(kw_only=True)
class ErrorData(Data):
    """Why something was refused or failed, and what to do about it.

    Attributes:
        code: What a program should match on. The words of the other fields may change.
        hint: What the user can do about it, as a sentence.
        message: Names the cause and its place.
    """

    code: ErrorCode
    """What a program should match on. The words of the other fields may change."""
    hint: str
    """What the user can do about it, as a sentence."""
    message: str
    """Names the cause and its place."""


Failure: TypeAlias = Literal[
    "notFound",
    "exists",
    "timedOut",
    "other",
]
"""Why a call failed.

- `notFound`: Nothing is at the path. Also when a part of the path is no folder, or is too long to exist.
- `exists`: Something is at the path already, or a folder is not empty.
- `timedOut`: Git was ended because its `timeoutMillis` had passed.
- `other`: Any other cause, such as a lack of permission or a full disk."""


FailureType: TypeAlias = Literal[
    "task",
    "verification",
]
"""What made a plan fail.

- `task`: A task used up its attempts.
- `verification`: A phase's check still failed after its last repair."""


@dataclass(kw_only=True)
class FailureInfo(Data):
    """Why a plan is `failed`.

    Attributes:
        failed_phase: The phase whose check failed, or that the failed task is in.
        failed_task_id: Absent if a check failed, or if only the plan file says that the plan has failed.
        failure_count: The task's failed attempts in a row, or the check's failures: one more than its repairs.
        failure_type: Whether a task or a phase's check failed.
        last_error: The latest error, with secrets redacted. Of a long one only both ends are kept.
        last_failure_at: When this became the cause of the plan's failure.
    """

    failed_phase: str | None = None
    """The phase whose check failed, or that the failed task is in."""
    failed_task_id: str | None = None
    """Absent if a check failed, or if only the plan file says that the plan has failed."""
    failure_count: int
    """The task's failed attempts in a row, or the check's failures: one more than its repairs."""
    failure_type: FailureType
    """Whether a task or a phase's check failed."""
    last_error: str
    """The latest error, with secrets redacted. Of a long one only both ends are kept."""
    last_failure_at: datetime
    """When this became the cause of the plan's failure."""


@dataclass(kw_only=True)
class FailurePolicy(Data):
    """How many failures stop a plan and ask a person.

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
"""What a path holds.

- `file`: Anything that is neither a folder nor a symbolic link.
- `folder`: A directory, but not a symbolic link to one.
- `link`: A symbolic link, even one that leads nowhere."""


@dataclass(kw_only=True)
class FileLines(Data):
    """How much of a file changed. A binary or very large file has no counts.

    Attributes:
        added: How many lines were added.
        path: From the root of the worktree, with `/`.
        removed: How many lines were removed.
    """

    added: int | None
    """How many lines were added."""
    path: str
    """From the root of the worktree, with `/`."""
    removed: int | None
    """How many lines were removed."""


PlanFormat: TypeAlias = Literal[
    "status-json",
    "phased-plan",
    "spec-kit",
    "kiro",
    "openspec",
    "task-master",
    "ralph-prd",
    "ralph-fix-plan",
    "gsd",
    "superpowers",
    "checklist",
    "cursor",
    "beads",
    "conductor",
    "bmad",
    "gsd-roadmap",
]
"""The kind of a plan file, which says where its tasks and their done marks are.

- `status-json`: A status.json with a list of `tasks`. It alone also holds the plan's state.
- `phased-plan`: The Markdown plan that a status.json tracks.
- `spec-kit`: Spec Kit's tasks.md, with ids such as `T001`.
- `kiro`: Kiro's tasks.md, in which `[ ]*` marks an optional task.
- `openspec`: OpenSpec's tasks.md, with numbered sections and ids such as `1.1`.
- `task-master`: Task Master's tasks.json, with one plan for each tag.
- `ralph-prd`: Ralph's prd.json, whose stories are done when `passes` is true.
- `ralph-fix-plan`: Ralph's fix_plan.md, a checklist under headings of priority.
- `gsd`: One GSD plan, with `<task>` elements. It is done when its summary exists.
- `superpowers`: A Superpowers plan, with headings such as `### Task 1` and a checkbox for each step.
- `checklist`: Any other Markdown with checkboxes, or with its work in headings.
- `cursor`: A Cursor plan, with `todos` in its front matter.
- `beads`: The issues.jsonl of beads. It is an export, so nothing is written back.
- `conductor`: The plan.md of a Conductor track.
- `bmad`: BMAD's sprint-status.yaml.
- `gsd-roadmap`: GSD's ROADMAP.md, whose plans are the tasks."""


@dataclass(kw_only=True)
class FoundFile(Data):
    """A plan file that could be added.

    Attributes:
        command: The command that would add it.
        format: The format that it was recognised as.
        path: From the root of the worktree.
        summary: Its task counts, as the file has them.
    """

    command: str
    """The command that would add it."""
    format: PlanFormat
    """The format that it was recognised as."""
    path: str
    """From the root of the worktree."""
    summary: Summary
    """Its task counts, as the file has them."""


IdleStage: TypeAlias = Literal[
    "fresh",
    "inactive",
    "stale",
    "finalWarning",
    "overdue",
]
"""How far a plan has gone towards being archived for idleness.

- `fresh`: Idle for less than `idle.noticeDays`.
- `inactive`: Idle for `idle.noticeDays` or longer.
- `stale`: Idle for `idle.staleDays` or longer.
- `finalWarning`: Idle for `idle.finalWarningDays` or longer.
- `overdue`: Idle for `idle.archiveDays` or longer, so a cleanup archives it."""


@dataclass(kw_only=True)
class IdleSpell(Data):
    """Which notices went out since the plan's last activity.

    Attributes:
        final_warning_delivered_at: When a host acknowledged the final warning. A sweep with `requireWarning` counts from this.
        notified: The highest stage that a notice went out for.
    """

    final_warning_delivered_at: datetime | None = None
    """When a host acknowledged the final warning. A sweep with `requireWarning` counts from this."""
    notified: IdleStage
    """The highest stage that a notice went out for."""


@dataclass(kw_only=True)
class Pin(Data):
    """An exemption from cleanup.

    Attributes:
        pinned_at: When it was made, which orders it against an `unpin` in another clone.
        until: Absent for a pin that lasts.
    """

    pinned_at: datetime
    """When it was made, which orders it against an `unpin` in another clone."""
    until: datetime | None = None
    """Absent for a pin that lasts."""


@dataclass(kw_only=True)
class SharedFacts(Data):
    """What every clone should know of a published branch. It is kept on the remote.

    Attributes:
        idle_spell: The notices that were delivered since then.
        last_activity_at: The latest activity that any clone has shared.
        pin: A pin made in any clone, which holds the branch in all of them.
        unpinned_at: Ends the pins that were made until then.
    """

    idle_spell: IdleSpell | None = None
    """The notices that were delivered since then."""
    last_activity_at: datetime
    """The latest activity that any clone has shared."""
    pin: Pin | None = None
    """A pin made in any clone, which holds the branch in all of them."""
    unpinned_at: datetime | None = None
    """Ends the pins that were made until then."""


@dataclass(kw_only=True)
class CreateTagStep(Variant):
    """Make an annotated tag of `commit`, and create each of `refs` to hold it.

    Attributes:
        commit: The id of the commit to tag.
        message: Lines for people, then one line of JSON with the plan's record.
        refs: Empty for a tag that is only pushed.
        tag: The name within the tag object: `archive/…`, or the full ref of a backup.
    """

    type: Literal["createTag"] = dataclasses.field(default="createTag", repr=False)
    commit: str
    """The id of the commit to tag."""
    message: str
    """Lines for people, then one line of JSON with the plan's record."""
    refs: list[str]
    """Empty for a tag that is only pushed."""
    tag: str
    """The name within the tag object: `archive/…`, or the full ref of a backup."""


@dataclass(kw_only=True)
class CreateRefStep(Variant):
    """Make a ref that does not exist yet.

    Attributes:
        name: In full, even for a branch.
        object: The id of the object that it points to.
    """

    type: Literal["createRef"] = dataclasses.field(default="createRef", repr=False)
    name: str
    """In full, even for a branch."""
    object: str
    """The id of the object that it points to."""


@dataclass(kw_only=True)
class SaveWorkStep(Variant):
    """Snapshot a worktree's uncommitted work into a new ref. Its files stay.

    Attributes:
        except_: Untracked files at or under these paths are left out.
        head: The commit that it has checked out.
        into: The ref to make.
        worktree: The worktree that has the work.
    """

    type: Literal["saveWork"] = dataclasses.field(default="saveWork", repr=False)
    except_: list[str]
    """Untracked files at or under these paths are left out."""
    head: str
    """The commit that it has checked out."""
    into: str
    """The ref to make."""
    worktree: str
    """The worktree that has the work."""


@dataclass(kw_only=True)
class LeaveBranchStep(Variant):
    """Move a worktree from a branch to the base, taking away the work saved in `saved`.

    Attributes:
        branch: The branch that it is on.
        detached: Whether the worktree ends up on no branch.
        saved: The ref that holds its uncommitted work, if that is to be taken away.
        to: The branch to check out or, if `detached`, the id of a commit.
        worktree: The worktree to move.
    """

    type: Literal["leaveBranch"] = dataclasses.field(default="leaveBranch", repr=False)
    branch: str
    """The branch that it is on."""
    detached: bool
    """Whether the worktree ends up on no branch."""
    saved: str | None
    """The ref that holds its uncommitted work, if that is to be taken away."""
    to: str
    """The branch to check out or, if `detached`, the id of a commit."""
    worktree: str
    """The worktree to move."""


@dataclass(kw_only=True)
class DetachStep(Variant):
    """Detach a worktree's HEAD and leave its files.

    Attributes:
        branch: The branch that it is on.
        head: The commit that it stays at.
        worktree: The worktree to detach.
    """

    type: Literal["detach"] = dataclasses.field(default="detach", repr=False)
    branch: str
    """The branch that it is on."""
    head: str
    """The commit that it stays at."""
    worktree: str
    """The worktree to detach."""


@dataclass(kw_only=True)
class EnterBranchStep(Variant):
    """Check a branch out, giving back the work saved in `saved`.

    Attributes:
        branch: The branch to check out, which the same group may make.
        saved: The ref that holds uncommitted work, if there is any to give back.
        worktree: The worktree in which to check it out.
    """

    type: Literal["enterBranch"] = dataclasses.field(default="enterBranch", repr=False)
    branch: str
    """The branch to check out, which the same group may make."""
    saved: str | None
    """The ref that holds uncommitted work, if there is any to give back."""
    worktree: str
    """The worktree in which to check it out."""


@dataclass(kw_only=True)
class MoveBranchStep(Variant):
    """Move a branch forward, with the current worktree's files if it is checked out there.

    Attributes:
        branch: The branch to move.
        from_: The commit that it must still be at.
        to: Its new tip.
    """

    type: Literal["moveBranch"] = dataclasses.field(default="moveBranch", repr=False)
    branch: str
    """The branch to move."""
    from_: str
    """The commit that it must still be at."""
    to: str
    """Its new tip."""


@dataclass(kw_only=True)
class DeleteRefStep(Variant):
    """Delete a ref in this clone.

    Attributes:
        expected: The id of the object that it must still point to.
        name: In full, even for a branch.
    """

    type: Literal["deleteRef"] = dataclasses.field(default="deleteRef", repr=False)
    expected: str
    """The id of the object that it must still point to."""
    name: str
    """In full, even for a branch."""


@dataclass(kw_only=True)
class PushTagStep(Variant):
    """Create the ref `name` on the remote, for the tag that this group makes as `tag`. A group's pushes
    happen together, and before it changes anything here.

    Attributes:
        name: The ref to make on the remote.
        remote: The remote's name.
        tag: The `tag` of a `createTag` step in the same group.
    """

    type: Literal["pushTag"] = dataclasses.field(default="pushTag", repr=False)
    name: str
    """The ref to make on the remote."""
    remote: str
    """The remote's name."""
    tag: str
    """The `tag` of a `createTag` step in the same group."""


@dataclass(kw_only=True)
class DeleteRemoteRefStep(Variant):
    """Delete a ref on the remote, by a push that git refuses if the ref has moved.

    Attributes:
        expected: The id of the object that it must still point to.
        name: In full as the remote has it, even for a branch.
        remote: The remote's name.
    """

    type: Literal["deleteRemoteRef"] = dataclasses.field(default="deleteRemoteRef", repr=False)
    expected: str
    """The id of the object that it must still point to."""
    name: str
    """In full as the remote has it, even for a branch."""
    remote: str
    """The remote's name."""


@dataclass(kw_only=True)
class SharePlanStep(Variant):
    """Merge what this clone knows of a plan into the state on the remote.

    Attributes:
        branch: The plan's branch, by which that state knows it.
        facts: Its last activity, its pin and its delivered notices.
        remote: The remote's name.
        required: Whether a failure fails the group. If not, it is only a warning.
    """

    type: Literal["sharePlan"] = dataclasses.field(default="sharePlan", repr=False)
    branch: str
    """The plan's branch, by which that state knows it."""
    facts: SharedFacts
    """Its last activity, its pin and its delivered notices."""
    remote: str
    """The remote's name."""
    required: bool
    """Whether a failure fails the group. If not, it is only a warning."""


@dataclass(kw_only=True)
class ShareAuditStep(Variant):
    """Add the group's audit entries to the state on the remote.

    Attributes:
        remote: The remote's name.
    """

    type: Literal["shareAudit"] = dataclasses.field(default="shareAudit", repr=False)
    remote: str
    """The remote's name."""


@dataclass(kw_only=True)
class ForgetSettingsStep(Variant):
    """Remove a deleted branch's `branch.*` settings.

    Attributes:
        branch: The branch that the same group deletes.
    """

    type: Literal["forgetSettings"] = dataclasses.field(default="forgetSettings", repr=False)
    branch: str
    """The branch that the same group deletes."""


@dataclass(kw_only=True)
class RestoreSettingsStep(Variant):
    """Give a recovered branch its `branch.*` settings again.

    Attributes:
        branch: The branch that the same group makes.
        settings: Each key with its value, as they were when it was archived.
    """

    type: Literal["restoreSettings"] = dataclasses.field(default="restoreSettings", repr=False)
    branch: str
    """The branch that the same group makes."""
    settings: list[tuple[str, str]]
    """Each key with its value, as they were when it was archived."""


@dataclass(kw_only=True)
class StashStep(Variant):
    """Add the work saved in a ref to the stash.

    Attributes:
        message: What `git stash list` shows for it.
        saved: The ref that holds the work.
    """

    type: Literal["stash"] = dataclasses.field(default="stash", repr=False)
    message: str
    """What `git stash list` shows for it."""
    saved: str
    """The ref that holds the work."""


@dataclass(kw_only=True)
class TrashStep(Variant):
    """Move a file or a folder into the trash. One that is missing is passed over.

    Attributes:
        from_: Where it is, as an absolute path.
        to: A path within the trash.
    """

    type: Literal["trash"] = dataclasses.field(default="trash", repr=False)
    from_: str
    """Where it is, as an absolute path."""
    to: str
    """A path within the trash."""


@dataclass(kw_only=True)
class TrashWorktreeStep(Variant):
    """Move a linked worktree's whole folder into the trash, and its own git folder too.

    Attributes:
        branch: Absent if it was detached.
        entry: Its name in the trash.
        git_name: The name of its own git folder, under `worktrees/`.
        head: The id of the commit that it had checked out.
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
    """The id of the commit that it had checked out."""
    path: str
    """Its folder, as an absolute path."""


@dataclass(kw_only=True)
class RestoreWorktreeStep(Variant):
    """Move a worktree from the trash back to its place. It is detached if its branch is no longer at its commit.

    Attributes:
        branch: Absent if it was detached.
        entry: Its name in the trash.
        git_name: The name of its own git folder, under `worktrees/`.
        head: The id of the commit that it had checked out.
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
    """The id of the commit that it had checked out."""
    path: str
    """Its folder, as an absolute path."""


@dataclass(kw_only=True)
class EmptyTrashStep(Variant):
    """Remove one entry of the trash for good.

    Attributes:
        entry: Its path within the trash.
    """

    type: Literal["emptyTrash"] = dataclasses.field(default="emptyTrash", repr=False)
    entry: str
    """Its path within the trash."""


@dataclass(kw_only=True)
class CommitStep(Variant):
    """Commit some or all of a worktree's changes.

    Attributes:
        branch: The branch that it is on, which must not be protected.
        message: The commit's whole message.
        only: Whether to commit the changes of `paths` alone. If not, all others are committed.
        paths: The files and folders to take or to leave out, from the root of the worktree.
        worktree: The worktree that has the changes.
    """

    type: Literal["commit"] = dataclasses.field(default="commit", repr=False)
    branch: str
    """The branch that it is on, which must not be protected."""
    message: str
    """The commit's whole message."""
    only: bool
    """Whether to commit the changes of `paths` alone. If not, all others are committed."""
    paths: list[str]
    """The files and folders to take or to leave out, from the root of the worktree."""
    worktree: str
    """The worktree that has the changes."""


@dataclass(kw_only=True)
class ResetBranchStep(Variant):
    """Move a branch to any commit. A worktree that has it checked out keeps its index and its files.

    Attributes:
        branch: The branch to move.
        from_: The commit that it must still be at.
        to: Its new tip.
    """

    type: Literal["resetBranch"] = dataclasses.field(default="resetBranch", repr=False)
    branch: str
    """The branch to move."""
    from_: str
    """The commit that it must still be at."""
    to: str
    """Its new tip."""


@dataclass(kw_only=True)
class ReplaceFileStep(Variant):
    """Replace a file's contents with a blob, after keeping a copy of them.

    Attributes:
        copy: The absolute path to which its contents go first.
        expected: The fingerprint that its contents must still have. Absent if it must be missing.
        object: The id of the blob to write.
        path: The file's absolute path.
    """

    type: Literal["replaceFile"] = dataclasses.field(default="replaceFile", repr=False)
    copy: str
    """The absolute path to which its contents go first."""
    expected: str | None
    """The fingerprint that its contents must still have. Absent if it must be missing."""
    object: str
    """The id of the blob to write."""
    path: str
    """The file's absolute path."""


@dataclass(kw_only=True)
class PushBranchStep(Variant):
    """Push a branch, never by force.

    Attributes:
        branch: The branch to push, which keeps its name there.
        remote: The remote's name.
    """

    type: Literal["pushBranch"] = dataclasses.field(default="pushBranch", repr=False)
    branch: str
    """The branch to push, which keeps its name there."""
    remote: str
    """The remote's name."""


@dataclass(kw_only=True)
class SaveLeftoversStep(Variant):
    """Snapshot an agent's uncommitted work into a new ref.

    Attributes:
        head: The commit that it has checked out.
        into: The ref to make.
        keep: Changes at or under these paths are left out, and so stay when the work is taken away.
        worktree: The worktree that has the work.
    """

    type: Literal["saveLeftovers"] = dataclasses.field(default="saveLeftovers", repr=False)
    head: str
    """The commit that it has checked out."""
    into: str
    """The ref to make."""
    keep: list[str]
    """Changes at or under these paths are left out, and so stay when the work is taken away."""
    worktree: str
    """The worktree that has the work."""


@dataclass(kw_only=True)
class AddWorktreeStep(Variant):
    """Make a worktree of planward's own on a branch, and copy files into it.

    Attributes:
        branch: The branch to check out there.
        files: What to copy, from the root of that worktree.
        from_: The worktree to copy from.
        overwrite: Whether the copies replace files that the branch has.
        path: The new worktree's folder, as an absolute path.
    """

    type: Literal["addWorktree"] = dataclasses.field(default="addWorktree", repr=False)
    branch: str
    """The branch to check out there."""
    files: list[str]
    """What to copy, from the root of that worktree."""
    from_: str
    """The worktree to copy from."""
    overwrite: bool
    """Whether the copies replace files that the branch has."""
    path: str
    """The new worktree's folder, as an absolute path."""


@dataclass(kw_only=True)
class RemoveWorktreeStep(Variant):
    """Remove a worktree of planward's own that holds nothing but what its commit has.

    Attributes:
        path: Its folder, as an absolute path.
    """

    type: Literal["removeWorktree"] = dataclasses.field(default="removeWorktree", repr=False)
    path: str
    """Its folder, as an absolute path."""


@dataclass(kw_only=True)
class ForgetAttemptsStep(Variant):
    """Delete a plan's kept attempts.

    Attributes:
        id: The plan's id.
    """

    type: Literal["forgetAttempts"] = dataclasses.field(default="forgetAttempts", repr=False)
    id: str
    """The plan's id."""


@dataclass(kw_only=True)
class SaveRunStep(Variant):
    """Store a run, and keep or give up its lease.

    Attributes:
        id: The plan's id.
        lease: Its claim on the plan, as JSON. Absent to give that up.
        state: The run's state, as JSON.
        wake: Whether to tell the process that drives the run that its state has changed.
    """

    type: Literal["saveRun"] = dataclasses.field(default="saveRun", repr=False)
    id: str
    """The plan's id."""
    lease: str | None
    """Its claim on the plan, as JSON. Absent to give that up."""
    state: str
    """The run's state, as JSON."""
    wake: bool
    """Whether to tell the process that drives the run that its state has changed."""


@dataclass(kw_only=True)
class WriteAnalysisStep(Variant):
    """Put the record's breaker analysis into STATE.md.

    Attributes:
        id: The plan's id.
        worktree: Its `.planning/STATE.md` gets the analysis. If it has none, a STATE.md beside the record does.
    """

    type: Literal["writeAnalysis"] = dataclasses.field(default="writeAnalysis", repr=False)
    id: str
    """The plan's id."""
    worktree: str
    """Its `.planning/STATE.md` gets the analysis. If it has none, a STATE.md beside the record does."""


@dataclass(kw_only=True)
class SaveRecordStep(Variant):
    """Store a plan's record, in place of any that it has.

    Attributes:
        id: The plan's id.
        record: The whole record, as JSON.
    """

    type: Literal["saveRecord"] = dataclasses.field(default="saveRecord", repr=False)
    id: str
    """The plan's id."""
    record: str
    """The whole record, as JSON."""


@dataclass(kw_only=True)
class SetAsideFileStep(Variant):
    """Undo planward's own uncommitted write-back, so that the plan file is as git's index has it.

    Attributes:
        contents: What planward wrote, which the file must still hold.
        path: The plan file, from the root of the worktree.
        worktree: The worktree that has the file.
    """

    type: Literal["setAsideFile"] = dataclasses.field(default="setAsideFile", repr=False)
    contents: str
    """What planward wrote, which the file must still hold."""
    path: str
    """The plan file, from the root of the worktree."""
    worktree: str
    """The worktree that has the file."""


@dataclass(kw_only=True)
class WriteBackStep(Variant):
    """Bring the plan file up to date with the record.

    Attributes:
        dispensable: Whether the file has no uncommitted change but planward's, so that this write can be set aside
            later.
        id: The plan's id.
        worktree: The worktree whose copy of the file is written.
    """

    type: Literal["writeBack"] = dataclasses.field(default="writeBack", repr=False)
    dispensable: bool
    """Whether the file has no uncommitted change but planward's, so that this write can be set aside
    later."""
    id: str
    """The plan's id."""
    worktree: str
    """The worktree whose copy of the file is written."""


@dataclass(kw_only=True)
class AttachStep(Variant):
    """Put a detached worktree back on a branch, and leave its files.

    Attributes:
        branch: The branch to put it on.
        head: The commit that both must still be at.
        worktree: The detached worktree.
    """

    type: Literal["attach"] = dataclasses.field(default="attach", repr=False)
    branch: str
    """The branch to put it on."""
    head: str
    """The commit that both must still be at."""
    worktree: str
    """The detached worktree."""


@dataclass(kw_only=True)
class CreateRemoteRefStep(Variant):
    """Create the ref `name` on the remote, if it still has none.

    Attributes:
        name: In full as the remote will have it, even for a branch.
        object: The id of the object that it points to.
        remote: The remote's name.
    """

    type: Literal["createRemoteRef"] = dataclasses.field(default="createRemoteRef", repr=False)
    name: str
    """In full as the remote will have it, even for a branch."""
    object: str
    """The id of the object that it points to."""
    remote: str
    """The remote's name."""


@dataclass(kw_only=True)
class TakeFromTrashStep(Variant):
    """Move a file or a folder out of the trash, unless something else is in its place by now.

    Attributes:
        from_: A path within the trash.
        to: Where it was, as an absolute path.
    """

    type: Literal["takeFromTrash"] = dataclasses.field(default="takeFromTrash", repr=False)
    from_: str
    """A path within the trash."""
    to: str
    """Where it was, as an absolute path."""


@dataclass(kw_only=True)
class EditFileStep(Variant):
    """Turn one exact version of a plan file into another.

    Attributes:
        after: A fingerprint of the whole file after the edit.
        at: Where the stretch starts, in bytes from the start of the file.
        before: A fingerprint of the whole file before the edit. No other version is edited.
        inserted: The bytes that take their place, in base64.
        path: The file, from the root of the worktree.
        removed: The bytes that are there, in base64.
        worktree: The absolute path of the worktree that has the file.
    """

    type: Literal["editFile"] = dataclasses.field(default="editFile", repr=False)
    after: str
    """A fingerprint of the whole file after the edit."""
    at: int
    """Where the stretch starts, in bytes from the start of the file."""
    before: str
    """A fingerprint of the whole file before the edit. No other version is edited."""
    inserted: str
    """The bytes that take their place, in base64."""
    path: str
    """The file, from the root of the worktree."""
    removed: str
    """The bytes that are there, in base64."""
    worktree: str
    """The absolute path of the worktree that has the file."""


@dataclass(kw_only=True)
class RemoveRecordStep(Variant):
    """Delete a plan's record, to undo the command that made it.

    Attributes:
        id: The plan's id.
    """

    type: Literal["removeRecord"] = dataclasses.field(default="removeRecord", repr=False)
    id: str
    """The plan's id."""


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
"""One change to the repository, with the value that it expects to find. A branch is named without
`refs/heads/` and any other ref in full. A `worktree` is an absolute path."""


@dataclass(kw_only=True)
class Group(Data):
    """One plan's share of a command. It happens whole or not at all, whatever becomes of other groups.

    Attributes:
        audit: The entries that the audit log gets once it is done.
        plan: The plan's name or, for a folder or a worktree, the name of that.
        steps: Its changes. They are carried out in stages, so not always in this order.
    """

    audit: list[AuditEntry]
    """The entries that the audit log gets once it is done."""
    plan: str
    """The plan's name or, for a folder or a worktree, the name of that."""
    steps: list[Step]
    """Its changes. They are carried out in stages, so not always in this order."""


GuardAction: TypeAlias = Literal[
    "continue",
    "nudge",
    "stop",
]
"""What a guard asks of the agent's loop.

- `continue`: There is no sign of a loop: go on.
- `nudge`: Give the agent the verdict's message, and go on.
- `stop`: End the agent. The guard says so again until it is reset."""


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
        window_steps: How many of the latest steps count towards `noProgressPoints`.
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
    """How many of the latest steps count towards `noProgressPoints`."""


@dataclass(kw_only=True)
class GuardSettings(Data):
    """How a guard judges and acts. What is left out has its default.

    Attributes:
        nudge: Whether the first alarm only nudges the agent.
        tools: The kinds of tools, by name. Any other is judged from its name and arguments.
        watch: The thresholds at which the agent counts as stuck.
    """

    nudge: bool = True
    """Whether the first alarm only nudges the agent."""
    tools: dict[str, ToolKind] = dataclasses.field(default_factory=lambda: {})
    """The kinds of tools, by name. Any other is judged from its name and arguments."""
    watch: WatchPolicy = dataclasses.field(default_factory=lambda: WatchPolicy())
    """The thresholds at which the agent counts as stuck."""


@dataclass(kw_only=True)
class GuardVerdict(Data):
    """What to do with the agent after a call.

    Attributes:
        action: What the agent's loop should do now.
        message: The nudge to give the agent, or why it is stopped. Otherwise empty.
    """

    action: GuardAction
    """What the agent's loop should do now."""
    message: str
    """The nudge to give the agent, or why it is stopped. Otherwise empty."""


@dataclass(kw_only=True)
class Halt(Data):
    """What a hook prints to stop Claude Code.

    Attributes:
        continue_: Always false.
        stop_reason: What Claude Code shows the person.
    """

    continue_: bool
    """Always false."""
    stop_reason: str
    """What Claude Code shows the person."""


@dataclass(kw_only=True)
class IdlePolicy(Data):
    """After how many idle days each thing happens.

    Attributes:
        archive_days: When a cleanup archives it.
        final_warning_days: When it gets its last warning, with the date of its archiving.
        merged_days: When a merged branch is archived.
        notice_days: When a plan gets its first notice.
        orphan_days: When an output folder that belongs to no plan is orphaned.
        reminder_hours: When uncommitted work gets a reminder, in hours.
        stale_days: When it becomes stale, with a warning.
        stash_days: When uncommitted work is saved as a stash entry.
    """

    archive_days: int = 90
    """When a cleanup archives it."""
    final_warning_days: int = 75
    """When it gets its last warning, with the date of its archiving."""
    merged_days: int = 7
    """When a merged branch is archived."""
    notice_days: int = 7
    """When a plan gets its first notice."""
    orphan_days: int = 90
    """When an output folder that belongs to no plan is orphaned."""
    reminder_hours: int = 24
    """When uncommitted work gets a reminder, in hours."""
    stale_days: int = 60
    """When it becomes stale, with a warning."""
    stash_days: int = 7
    """When uncommitted work is saved as a stash entry."""


@dataclass(kw_only=True)
class IdleWork(Data):
    """What was done about a plan's uncommitted work. It counts until that is edited again.

    Attributes:
        edited_at: The last edit before the reminder.
        is_stashed: Whether the work was also saved as a stash entry.
    """

    edited_at: datetime
    """The last edit before the reminder."""
    is_stashed: bool = False
    """Whether the work was also saved as a stash entry."""


@dataclass(kw_only=True)
class IdleWorktree(Data):
    """A linked worktree that has been idle for `idle.noticeDays` or longer, or whose folder is gone.

    Attributes:
        branch: Absent if it is detached.
        idle_days: Whole days since its last activity.
        merged: Whether its commits are on the base, by a merge, a squash or a rebase.
        missing: Whether its folder is gone.
        path: Its folder, as an absolute path.
    """

    branch: str | None
    """Absent if it is detached."""
    idle_days: int
    """Whole days since its last activity."""
    merged: bool
    """Whether its commits are on the base, by a merge, a squash or a rebase."""
    missing: bool
    """Whether its folder is gone."""
    path: str
    """Its folder, as an absolute path."""


@dataclass(kw_only=True)
class OutputFacts(Data):
    """What a sweep needs to know of a folder under `docs/plan-outputs`.

    Attributes:
        changed_at: Nothing in it changed after this.
        is_tracked: Whether git tracks a file in it, or it holds a repository.
        path: With `/` between its parts. The last part names it in the sweep's item.
    """

    changed_at: datetime
    """Nothing in it changed after this."""
    is_tracked: bool = False
    """Whether git tracks a file in it, or it holds a repository."""
    path: str
    """With `/` between its parts. The last part names it in the sweep's item."""


@dataclass(kw_only=True)
class PlanFacts(Data):
    """What a sweep needs to know of a plan.

    Attributes:
        base_of_pull_request: The number of an open pull request that would change the branch.
        branch: A plan without a branch gets no idle notices, and is never archived for idleness.
        commit: The branch's tip.
        edited_at: When its uncommitted work, if it has any, was last edited.
        hold: Why the branch cannot be archived now, and the way on. Notices still go out.
        idle_spell: The idle notices that went out already, so that none goes twice.
        idle_work: What was done about its uncommitted work already, so that nothing is done twice.
        last_activity_at: Idle days count from this.
        merge_state: Only the host can know this. The default is `unmerged`.
        open_tasks: How many tasks the plan still waits for. A merged branch counts as completed only with none.
        pin: While it holds, the plan is left alone, unless a person names it.
        plan: The plan's name.
        problem: Why nothing at all can be done with the plan, and the way on.
        pull_request: The number of the branch's open pull request.
        remote_only: Whether the branch exists on the remote alone.
        unknown_pull_request: The number of the plan's pull request, if nobody could say whether it is open.
    """

    base_of_pull_request: int | None = None
    """The number of an open pull request that would change the branch."""
    branch: str | None = None
    """A plan without a branch gets no idle notices, and is never archived for idleness."""
    commit: str | None = None
    """The branch's tip."""
    edited_at: datetime | None = None
    """When its uncommitted work, if it has any, was last edited."""
    hold: str | None = None
    """Why the branch cannot be archived now, and the way on. Notices still go out."""
    idle_spell: IdleSpell | None = None
    """The idle notices that went out already, so that none goes twice."""
    idle_work: IdleWork | None = None
    """What was done about its uncommitted work already, so that nothing is done twice."""
    last_activity_at: datetime
    """Idle days count from this."""
    merge_state: MergeState = "unmerged"
    """Only the host can know this. The default is `unmerged`."""
    open_tasks: int = 0
    """How many tasks the plan still waits for. A merged branch counts as completed only with none."""
    pin: Pin | None = None
    """While it holds, the plan is left alone, unless a person names it."""
    plan: str
    """The plan's name."""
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
    """What a sweep needs to know of an entry in the trash.

    Attributes:
        holds_work: Whether it is a worktree with work that is nowhere else.
        path: With `/` between its parts. The last part names it in the sweep's item.
        trashed_at: Its time in the trash counts from this.
    """

    holds_work: bool = False
    """Whether it is a worktree with work that is nowhere else."""
    path: str
    """With `/` between its parts. The last part names it in the sweep's item."""
    trashed_at: datetime
    """Its time in the trash counts from this."""


@dataclass(kw_only=True)
class Inventory(Data):
    """All that a sweep looks at.

    Attributes:
        archives: The archives and backups, which may have expired.
        outputs: Output folders that belong to no plan, or to one whose archive and backup are both gone.
        plans: The plans that are not archived.
        trash: The entries of the trash, which may be due for deletion.
    """

    archives: list[Archive] = dataclasses.field(default_factory=lambda: [])
    """The archives and backups, which may have expired."""
    outputs: list[OutputFacts] = dataclasses.field(default_factory=lambda: [])
    """Output folders that belong to no plan, or to one whose archive and backup are both gone."""
    plans: list[PlanFacts] = dataclasses.field(default_factory=lambda: [])
    """The plans that are not archived."""
    trash: list[TrashFacts] = dataclasses.field(default_factory=lambda: [])
    """The entries of the trash, which may be due for deletion."""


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
        command: The command line, as the run was given it.
        ended_at: Absent until it has ended.
        passed: Absent until it has ended.
        started_at: When the run asked for it.
        subject: As in `task 1.2` or `phase 3`.
    """

    command: str
    """The command line, as the run was given it."""
    ended_at: datetime | None
    """Absent until it has ended."""
    passed: bool | None
    """Absent until it has ended."""
    started_at: datetime
    """When the run asked for it."""
    subject: str
    """As in `task 1.2` or `phase 3`."""


@dataclass(kw_only=True)
class KeptAttempt(Data):
    """One agent's attempt, with what it used and what it changed.

    Attributes:
        agent: The agent's command line.
        checks: The checks that ran after its agent, and before the next.
        commit: The commit that has its work.
        cost_usd: Absent unless the agent reports it.
        denials: The first few distinct calls that its agent was denied permission for.
        ended_at: When its agent ended.
        files: The files that its agent changed, whatever became of that.
        findings: What a person should look at in its work.
        input_tokens: With those read from a cache or written to one. Absent unless the agent reports them.
        number: Counts from 1 for each subject.
        outcome: Absent while it is under way.
        output_tokens: With those spent on reasoning. Absent unless the agent reports them.
        plan_attempt: The plan's own `attempt`, which grows with each replan and restart.
        reason: Its error, its question, or why nothing needed changing.
        role: What its agent was started for.
        saved: The ref that has its uncommitted work.
        seconds: How long its agent and its own checks ran.
        session_id: The agent's own id for resuming it.
        started_at: When its agent was started.
        subject: As in `task 1.2`, `phase 3`, `message` or `planning`.
        task: The task's id. Absent for a repair, a message or planning.
    """

    agent: str | None
    """The agent's command line."""
    checks: list[KeptCheck]
    """The checks that ran after its agent, and before the next."""
    commit: str | None
    """The commit that has its work."""
    cost_usd: float | None
    """Absent unless the agent reports it."""
    denials: list[Denial]
    """The first few distinct calls that its agent was denied permission for."""
    ended_at: datetime | None
    """When its agent ended."""
    files: list[FileLines]
    """The files that its agent changed, whatever became of that."""
    findings: list[Finding]
    """What a person should look at in its work."""
    input_tokens: int | None
    """With those read from a cache or written to one. Absent unless the agent reports them."""
    number: int
    """Counts from 1 for each subject."""
    outcome: AttemptOutcome | None
    """Absent while it is under way."""
    output_tokens: int | None
    """With those spent on reasoning. Absent unless the agent reports them."""
    plan_attempt: int
    """The plan's own `attempt`, which grows with each replan and restart."""
    reason: str | None
    """Its error, its question, or why nothing needed changing."""
    role: Role
    """What its agent was started for."""
    saved: str | None
    """The ref that has its uncommitted work."""
    seconds: int
    """How long its agent and its own checks ran."""
    session_id: str | None
    """The agent's own id for resuming it."""
    started_at: datetime
    """When its agent was started."""
    subject: str
    """As in `task 1.2`, `phase 3`, `message` or `planning`."""
    task: str | None
    """The task's id. Absent for a repair, a message or planning."""


TaskStatus: TypeAlias = Literal[
    "pending",
    "in_progress",
    "completed",
    "failed",
    "skipped",
]
"""How far a task has come.

- `pending`: It has not begun, or its work was undone.
- `in_progress`: An attempt has begun, and has not ended.
- `completed`: It is done.
- `failed`: Its last attempt failed. It is still open, and may have attempts left.
- `skipped`: It was closed without being done, so the plan does not wait for it."""


@dataclass(kw_only=True)
class Task(Data):
    """One piece of a plan's work. Only `id` is required.

    Attributes:
        completed_at: Absent unless it is completed, and also if only a plan file's mark says so.
        depends_on: The ids of the tasks that must be completed or skipped before it is ready.
        details: What the plan file says about the task besides its title. A long text is cut, and ends in `…`.
        failure_count: Consecutive failed attempts.
        gate: What a person is asked here. No run starts this task, or a later one, until it is closed.
        hold: Why the task is on hold, such as `deferred`. No run starts it, and it keeps the plan open.
        id: Unique within its plan, such as `1.2` or `T001`. Events and commits name the task by it.
        in_ledger: Its status came from a ledger, which its tool deletes in the end.
        last_error: The error of its last failed attempt, with secrets redacted. Completing or undoing it clears this.
        optional: Until it is begun, it does not keep the plan open, and a run starts it only when asked to.
        parent: The id of the task that this is a subtask of.
        phase: The phase's id, such as `3`. In a plan it defaults to the part of `id` before the first dot.
        priority: Of the tasks that are ready, the lowest goes first, and those without one go last.
        seen_in_commit: What the committed plan file said. It lags behind the worktree's, and that lag is no change.
        seen_in_file: What the plan file said when planward last looked.
        skip_reason: Why it was skipped, if that was given.
        started_at: When its latest attempt began.
        status: How far it has come. The default is `pending`.
        title: One line that says what to do.
    """

    completed_at: datetime | None = None
    """Absent unless it is completed, and also if only a plan file's mark says so."""
    depends_on: list[str] = dataclasses.field(default_factory=lambda: [])
    """The ids of the tasks that must be completed or skipped before it is ready."""
    details: str | None = None
    """What the plan file says about the task besides its title. A long text is cut, and ends in `…`."""
    failure_count: int = 0
    """Consecutive failed attempts."""
    gate: str | None = None
    """What a person is asked here. No run starts this task, or a later one, until it is closed."""
    hold: str | None = None
    """Why the task is on hold, such as `deferred`. No run starts it, and it keeps the plan open."""
    id: str
    """Unique within its plan, such as `1.2` or `T001`. Events and commits name the task by it."""
    in_ledger: bool = False
    """Its status came from a ledger, which its tool deletes in the end."""
    last_error: str | None = None
    """The error of its last failed attempt, with secrets redacted. Completing or undoing it clears this."""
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
    """Why it was skipped, if that was given."""
    started_at: datetime | None = None
    """When its latest attempt began."""
    status: TaskStatus = "pending"
    """How far it has come. The default is `pending`."""
    title: str = ""
    """One line that says what to do."""


@dataclass(kw_only=True)
class NewPlan(Data):
    """What a plan is built from.

    Attributes:
        branch: With a branch, the plan begins as `active` and can go stale.
        id: Derived from the name and the time when absent.
        name: One line of text. The names of its branch and its archive are made from it.
        tasks: In the order of work, with unique ids. A plan may have none.
        title: A longer name for people.
    """

    branch: str | None = None
    """With a branch, the plan begins as `active` and can go stale."""
    id: str | None = None
    """Derived from the name and the time when absent."""
    name: str
    """One line of text. The names of its branch and its archive are made from it."""
    tasks: list[Task] = dataclasses.field(default_factory=lambda: [])
    """In the order of work, with unique ids. A plan may have none."""
    title: str | None = None
    """A longer name for people."""


@dataclass(kw_only=True)
class Offer(Data):
    """A question whose answer is an event for `plan`.

    Attributes:
        choices: The answers. One without an event leaves things as they are.
        plan: The plan's name. It may be another than the one that the command changed.
    """

    choices: list[Choice]
    """The answers. One without an event leaves things as they are."""
    plan: str
    """The plan's name. It may be another than the one that the command changed."""


@dataclass(kw_only=True)
class OutboxItem(Data):
    """A notice or an outward action. It stays with its plan until a host acknowledges its id.

    Attributes:
        action: Present unless the item is a notice.
        id: What to acknowledge once it is delivered.
        notice: Present unless the item is an action.
        sent_to: The destinations that a notice has reached, while others still wait for it.
    """

    action: Action | None = None
    """Present unless the item is a notice."""
    id: str
    """What to acknowledge once it is delivered."""
    notice: Notice | None = None
    """Present unless the item is an action."""
    sent_to: list[str] = dataclasses.field(default_factory=lambda: [], metadata={"key": "sent_to"})
    """The destinations that a notice has reached, while others still wait for it."""


@dataclass(kw_only=True)
class DoneOutcome(Variant):
    """The call succeeded, and has nothing to return."""

    type: Literal["done"] = dataclasses.field(default="done", repr=False)


@dataclass(kw_only=True)
class ExitedOutcome(Variant):
    """Git ran and has ended, whether or not it succeeded.

    Attributes:
        status: The exit status. Absent when a signal ended git.
        stderr: All of standard error, whose end an error message may quote.
        stdout: All of standard output, with nothing trimmed or decoded.
    """

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["exited"] = dataclasses.field(default="exited", repr=False)
    status: int | None = None
    """The exit status. Absent when a signal ended git."""
    stderr: bytes
    """All of standard error, whose end an error message may quote."""
    stdout: bytes
    """All of standard output, with nothing trimmed or decoded."""


@dataclass(kw_only=True)
class ContentsOutcome(Variant):
    """The outcome of `readFile`.

    Attributes:
        contents: The file's bytes, up to the call's `limit`.
    """

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["contents"] = dataclasses.field(default="contents", repr=False)
    contents: bytes
    """The file's bytes, up to the call's `limit`."""


@dataclass(kw_only=True)
class NamesOutcome(Variant):
    """The outcome of `list`.

    Attributes:
        names: The entries' own names, in any order, without `.` and `..`.
    """

    __pydantic_config__ = BYTES_AS_BASE64
    type: Literal["names"] = dataclasses.field(default="names", repr=False)
    names: list[bytes]
    """The entries' own names, in any order, without `.` and `..`."""


@dataclass(kw_only=True)
class InfoOutcome(Variant):
    """The outcome of `stat`.

    Attributes:
        kind: What is at the path itself, and not behind a symbolic link.
        modified_at: The file system's time of the last change to its contents.
    """

    type: Literal["info"] = dataclasses.field(default="info", repr=False)
    kind: FileKind
    """What is at the path itself, and not behind a symbolic link."""
    modified_at: datetime
    """The file system's time of the last change to its contents."""


@dataclass(kw_only=True)
class AliveOutcome(Variant):
    """The outcome of `isAlive`.

    Attributes:
        alive: False only if the process has surely ended, since its locks are then cleared.
    """

    type: Literal["alive"] = dataclasses.field(default="alive", repr=False)
    alive: bool
    """False only if the process has surely ended, since its locks are then cleared."""


@dataclass(kw_only=True)
class FailedOutcome(Variant):
    """The call could not be made, or git ran out of time.

    Attributes:
        failure: The cause, as far as the core acts on it.
        message: For a person: what was tried on which path, and the system's own words for the cause.
    """

    type: Literal["failed"] = dataclasses.field(default="failed", repr=False)
    failure: Failure
    """The cause, as far as the core acts on it."""
    message: str
    """For a person: what was tried on which path, and the system's own words for the cause."""


Outcome: TypeAlias = (
    DoneOutcome
    | ExitedOutcome
    | ContentsOutcome
    | NamesOutcome
    | InfoOutcome
    | AliveOutcome
    | FailedOutcome
)
"""What came of one call."""


@dataclass(kw_only=True)
class Phase(Data):
    """A group of tasks that is checked together.

    Attributes:
        id: What tasks and commands call it, such as `3`.
        title: Without its number. Empty if the file gives none.
    """

    id: str
    """What tasks and commands call it, such as `3`."""
    title: str
    """Without its number. Empty if the file gives none."""


@dataclass(kw_only=True)
class Outline(Data):
    """One plan as its file describes it.

    Attributes:
        abandonment: The abandonment that a status.json gives. Absent for other formats.
        branch: The branch that the file names.
        failure_info: The failure that a status.json gives. Absent for other formats.
        key: Tells the plans of one file apart.
        left_out: What looks like a task and was not taken for one, each with its line.
        phases: In the order in which the file names them. Empty for a plan without phases.
        plan_state: The state that a status.json gives. Absent for other formats.
        rule: What was taken for a task, in words.
        tasks: Flat, in the file's order, with unique ids.
        title: The file's own title for the plan, if it gives one.
        updated_at: When the file says that it was last changed. Only a status.json and Task Master's file do.
    """

    abandonment: Abandonment | None
    """The abandonment that a status.json gives. Absent for other formats."""
    branch: str | None
    """The branch that the file names."""
    failure_info: FailureInfo | None
    """The failure that a status.json gives. Absent for other formats."""
    key: str | None
    """Tells the plans of one file apart."""
    left_out: list[str] = dataclasses.field(default_factory=lambda: [])
    """What looks like a task and was not taken for one, each with its line."""
    phases: list[Phase]
    """In the order in which the file names them. Empty for a plan without phases."""
    plan_state: PlanState | None
    """The state that a status.json gives. Absent for other formats."""
    rule: str | None = None
    """What was taken for a task, in words."""
    tasks: list[Task]
    """Flat, in the file's order, with unique ids."""
    title: str | None
    """The file's own title for the plan, if it gives one."""
    updated_at: datetime | None
    """When the file says that it was last changed. Only a status.json and Task Master's file do."""


@dataclass(kw_only=True)
class PendingCommand(Data):
    """A command that was killed while it was writing.

    Attributes:
        command: The command's name, such as `cleanup`.
        plans: The names of the plans that it was changing.
        started_at: The time at which it acted.
    """

    command: str
    """The command's name, such as `cleanup`."""
    plans: list[str]
    """The names of the plans that it was changing."""
    started_at: datetime
    """The time at which it acted."""


@dataclass(kw_only=True)
class PhaseCheck(Data):
    """The check that follows a phase. It counts towards completion once it is required or has run.

    Attributes:
        last_error: The output of its last failure, with secrets redacted. Passing clears it.
        phase: The phase's id.
        repairs: Repair agents started since the check last passed.
        status: The plan is completed only when this is `passed` or `waived`.
    """

    last_error: str | None = None
    """The output of its last failure, with secrets redacted. Passing clears it."""
    phase: str
    """The phase's id."""
    repairs: int
    """Repair agents started since the check last passed."""
    status: CheckStatus
    """The plan is completed only when this is `passed` or `waived`."""


@dataclass(kw_only=True)
class PlanFile(Data):
    """The file that supplies a plan's tasks.

    Attributes:
        format: The format that the file was recognised as.
        home_branch: For a plan with no branch, the branch whose copy of the file counts.
        key: Which plan, in a file that holds several.
        only_written: Whether planward's last write left the file with no other uncommitted change.
        path: From the root of the worktree, with `/`.
        written: A fingerprint of planward's last write, which is not activity.
    """

    format: PlanFormat
    """The format that the file was recognised as."""
    home_branch: str | None = None
    """For a plan with no branch, the branch whose copy of the file counts."""
    key: str | None = None
    """Which plan, in a file that holds several."""
    only_written: bool = False
    """Whether planward's last write left the file with no other uncommitted change."""
    path: str
    """From the root of the worktree, with `/`."""
    written: str | None = None
    """A fingerprint of planward's last write, which is not activity."""


Whereabouts: TypeAlias = Literal[
    "hereAndRemote",
    "remoteOnly",
]
"""Where a cleanup of the remote found a plan's branch. The plan's delivered notices are shared.

- `remoteOnly`: It is someone else's plan, which only such a cleanup lists."""


@dataclass(kw_only=True)
class PlanData(Data):
    """All that is known about a plan. As JSON, this is its record.

    Attributes:
        abandonment: Present from when the plan is abandoned until it is taken up again.
        archive: Present while the plan is archived.
        attempt: Counts from 1, and grows with each replan and restart.
        breaker: The failed attempts in a row, across tasks.
        checks: One for each phase whose check is required, has run or was waived.
        decided: The run's own notes, while its agent is at work. Their form may change.
        failure_info: Present from when a limit fails the plan until its cause is dealt with.
        former_names: What the plan was called before it was salvaged. Its commits may still say so.
        git_archive_tag: While it is archived: its tag, as in `archive/plan-login`. Absent if only a backup is kept.
        git_branch: Its branch, without `refs/heads/`. An archived plan keeps the name. Without one, it never goes stale.
        id: Identifies the plan for good: it never changes, and archives carry it.
        idle_spell: The idle notices since its last activity. Absent until the first.
        idle_work: What a cleanup last did about its uncommitted work.
        last_activity_at: The latest activity that planward knows of.
        name: What people and commands call the plan. Unlike `id`, it can change.
        needs_planning: Whether a replan dropped the cached plan, and nothing has been planned since.
        next_task: The task that a retry put first in line.
        only_swept: Whether only `cleanup --branches` ever took its branch for a plan. A cleanup without that option
            leaves it out.
        outbox: Notices and outward actions that no host has acknowledged yet.
        pin: Its exemption from cleanup. One whose time has passed may still be here.
        plan_file: The file that its tasks come from, if a repository command linked one.
        plan_state: Where the plan is in its lifecycle.
        plan_state_changed_at: When it entered that state.
        plan_state_reason: Why it is failed, stale, abandoned or archived, where that is known.
        pr_branch: The branch that the plan had when that pull request was linked.
        pr_number: The number of its linked pull request. A replan or a restart clears it.
        recent_event_ids: The ids of its latest events, so that one which is sent again changes nothing.
        replan_attempt: How often the plan was replanned.
        revision: Grows with every change, for hosts that write with compare-and-swap.
        schema_version: The version of the record's form. A release refuses a record that is newer than its own.
        state_before_stale: While it is stale: the state that activity restores.
        summary: Counted from `tasks`. What a stored record says here is ignored.
        tasks: Flat, in the plan's order. A subtask names its `parent`.
        title: A longer name for people, such as the plan file's heading.
        whereabouts: Where a cleanup of the remote last found its branch.
    """

    abandonment: Abandonment | None
    """Present from when the plan is abandoned until it is taken up again."""
    archive: ArchiveInfo | None = None
    """Present while the plan is archived."""
    attempt: int
    """Counts from 1, and grows with each replan and restart."""
    breaker: Breaker | None = None
    """The failed attempts in a row, across tasks."""
    checks: list[PhaseCheck] = dataclasses.field(default_factory=lambda: [])
    """One for each phase whose check is required, has run or was waived."""
    decided: Any | None = None
    """The run's own notes, while its agent is at work. Their form may change."""
    failure_info: FailureInfo | None
    """Present from when a limit fails the plan until its cause is dealt with."""
    former_names: list[str] = dataclasses.field(default_factory=lambda: [])
    """What the plan was called before it was salvaged. Its commits may still say so."""
    git_archive_tag: str | None
    """While it is archived: its tag, as in `archive/plan-login`. Absent if only a backup is kept."""
    git_branch: str | None
    """Its branch, without `refs/heads/`. An archived plan keeps the name. Without one, it never goes stale."""
    id: str
    """Identifies the plan for good: it never changes, and archives carry it."""
    idle_spell: IdleSpell | None = None
    """The idle notices since its last activity. Absent until the first."""
    idle_work: IdleWork | None = None
    """What a cleanup last did about its uncommitted work."""
    last_activity_at: datetime
    """The latest activity that planward knows of."""
    name: str
    """What people and commands call the plan. Unlike `id`, it can change."""
    needs_planning: bool = False
    """Whether a replan dropped the cached plan, and nothing has been planned since."""
    next_task: str | None = None
    """The task that a retry put first in line."""
    only_swept: bool = False
    """Whether only `cleanup --branches` ever took its branch for a plan. A cleanup without that option
    leaves it out."""
    outbox: list[OutboxItem] = dataclasses.field(default_factory=lambda: [])
    """Notices and outward actions that no host has acknowledged yet."""
    pin: Pin | None = None
    """Its exemption from cleanup. One whose time has passed may still be here."""
    plan_file: PlanFile | None = None
    """The file that its tasks come from, if a repository command linked one."""
    plan_state: PlanState
    """Where the plan is in its lifecycle."""
    plan_state_changed_at: datetime
    """When it entered that state."""
    plan_state_reason: str | None
    """Why it is failed, stale, abandoned or archived, where that is known."""
    pr_branch: str | None
    """The branch that the plan had when that pull request was linked."""
    pr_number: int | None
    """The number of its linked pull request. A replan or a restart clears it."""
    recent_event_ids: list[str] = dataclasses.field(default_factory=lambda: [])
    """The ids of its latest events, so that one which is sent again changes nothing."""
    replan_attempt: int
    """How often the plan was replanned."""
    revision: int
    """Grows with every change, for hosts that write with compare-and-swap."""
    schema_version: int
    """The version of the record's form. A release refuses a record that is newer than its own."""
    state_before_stale: PlanState | None = None
    """While it is stale: the state that activity restores."""
    summary: Summary
    """Counted from `tasks`. What a stored record says here is ignored."""
    tasks: list[Task]
    """Flat, in the plan's order. A subtask names its `parent`."""
    title: str | None = None
    """A longer name for people, such as the plan file's heading."""
    whereabouts: Whereabouts | None = None
    """Where a cleanup of the remote last found its branch."""


@dataclass(kw_only=True)
class PlanDocument(Data):
    """What a plan file holds.

    Attributes:
        format: The format that the file was recognised as.
        plans: At least one. Only a Task Master file has more: one for each tag.
        warnings: What was odd but could be read, each as a sentence that names the file.
    """

    format: PlanFormat
    """The format that the file was recognised as."""
    plans: list[Outline]
    """At least one. Only a Task Master file has more: one for each tag."""
    warnings: list[str]
    """What was odd but could be read, each as a sentence that names the file."""


@dataclass(kw_only=True)
class RunProgress(Data):
    """What a run is doing now.

    Attributes:
        activity: The task or the check, or what is waited for.
        call: The agent's current call, as in `Bash: npm test`.
        seconds: How long the current agent or check has run.
        usage: What all the plan's attempts have used so far.
        waits_for: Absent while it is at work.
    """

    activity: str
    """The task or the check, or what is waited for."""
    call: str | None
    """The agent's current call, as in `Bash: npm test`."""
    seconds: int | None
    """How long the current agent or check has run."""
    usage: Usage | None
    """What all the plan's attempts have used so far."""
    waits_for: Awaited | None
    """Absent while it is at work."""


RunStatus: TypeAlias = Literal[
    "running",
    "interrupted",
]
"""A run that is not over.

- `running`: A process holds its lease, and is driving it.
- `interrupted`: Its process is gone, or it stopped with work to go on with."""


@dataclass(kw_only=True)
class PlanRow(Data):
    """One plan in the list of `status`.

    Attributes:
        current: Whether commands that name no plan mean this one.
        git_archive_tag: While it is archived: its tag. Absent if only a backup is kept.
        git_branch: Its branch, without `refs/heads/`. An archived plan keeps the name.
        idle_days: Whole days since its last activity.
        merge_state: How its work relates to the base.
        merged: Whether its work is on the base, by a merge, a squash or a rebase.
        name: What commands call the plan.
        next: What a person would do next, likeliest first.
        paused: Whether the breaker is open.
        pinned: Whether it has a pin that still holds.
        plan_state: Where it is in its lifecycle.
        progress: What its run is doing, or waiting for.
        run: Present if it has a run that is not over.
        summary: Its task counts, which are all 0 for a branch with no tasks.
    """

    current: bool
    """Whether commands that name no plan mean this one."""
    git_archive_tag: str | None
    """While it is archived: its tag. Absent if only a backup is kept."""
    git_branch: str | None
    """Its branch, without `refs/heads/`. An archived plan keeps the name."""
    idle_days: int
    """Whole days since its last activity."""
    merge_state: MergeState
    """How its work relates to the base."""
    merged: bool
    """Whether its work is on the base, by a merge, a squash or a rebase."""
    name: str
    """What commands call the plan."""
    next: list[Choice]
    """What a person would do next, likeliest first."""
    paused: bool
    """Whether the breaker is open."""
    pinned: bool
    """Whether it has a pin that still holds."""
    plan_state: PlanState
    """Where it is in its lifecycle."""
    progress: RunProgress | None = None
    """What its run is doing, or waiting for."""
    run: RunStatus | None = None
    """Present if it has a run that is not over."""
    summary: Summary
    """Its task counts, which are all 0 for a branch with no tasks."""


PublishArchives: TypeAlias = Literal[
    "published",
    "always",
]
"""Whose archives are pushed.

- `published`: Those of the branches that are on the remote.
- `always`: Those of all branches, even of one that was never pushed."""


@dataclass(kw_only=True)
class PublishPolicy(Data):
    """What goes to the remote.

    Attributes:
        archives: Whose archives are pushed.
        timeout_seconds: How long one push, fetch or listing may take.
    """

    archives: PublishArchives = "published"
    """Whose archives are pushed."""
    timeout_seconds: int = 300
    """How long one push, fetch or listing may take."""


@dataclass(kw_only=True)
class RetentionPolicy(Data):
    """How many days each kind of archive is kept, and what counts as substantial work.

    Attributes:
        backup_days: For the backup of a deleted plan or an expired archive.
        completed_days: For a completed or merged plan.
        failed_days: For a failed plan that a person archives.
        minimal_days: For an unfinished plan with less work.
        reflog_days: How old the reflog entries and unreachable objects are that `cleanup --gc` removes.
        stale_days: For a plan that is archived for idleness. None of those is kept for less.
        substantial_commits: For a plan with no tasks, this many commits are substantial work.
        substantial_days: For an unfinished plan with substantial work.
        substantial_percent: This share of completed tasks, from 0 to 100, is substantial work too.
        substantial_tasks: This many completed tasks are substantial work.
        trash_days: For an entry in the trash. A worktree with work that is nowhere else may stay longer.
    """

    backup_days: int = 30
    """For the backup of a deleted plan or an expired archive."""
    completed_days: int = 365
    """For a completed or merged plan."""
    failed_days: int = 30
    """For a failed plan that a person archives."""
    minimal_days: int = 90
    """For an unfinished plan with less work."""
    reflog_days: int = 180
    """How old the reflog entries and unreachable objects are that `cleanup --gc` removes."""
    stale_days: int = 90
    """For a plan that is archived for idleness. None of those is kept for less."""
    substantial_commits: int = 5
    """For a plan with no tasks, this many commits are substantial work."""
    substantial_days: int = 180
    """For an unfinished plan with substantial work."""
    substantial_percent: int = 50
    """This share of completed tasks, from 0 to 100, is substantial work too."""
    substantial_tasks: int = 5
    """This many completed tasks are substantial work."""
    trash_days: int = 30
    """For an entry in the trash. A worktree with work that is nowhere else may stay longer."""


@dataclass(kw_only=True)
class RunPolicy(Data):
    """A run's timers and bounds.

    Attributes:
        added_tasks: How many tasks agents may add before the run stops for a person's look.
        attempt_seconds: How long one agent or one check may run.
        max_wait_seconds: How long a provider is waited for.
        ping_misses: Adjacent unanswered pings that interrupt the run.
        ping_seconds: The time between two pings of the run's `healthUrl`.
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
    """The time between two pings of the run's `healthUrl`."""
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
        base: The branch that plans start from and merge into. Detected when absent: the remote's HEAD, `main` or
            `master`.
        branch_prefix: Starts the name of a new plan's branch, and is no part of a plan's name.
        branches: Branches that are plans; `*` crosses `/`. When empty, those that start with `branchPrefix`.
        failures: How many failures stop a plan.
        idle: When idle plans get notices, and are archived.
        protected: Branches that no command moves or deletes, besides the base.
        publish: What goes to the remote.
        remote: The name of the remote that plans' branches are published to.
        retention: How long archives, backups and trash are kept.
        run: A run's timers and bounds.
        watch: When an agent counts as stuck.
    """

    base: str | None = None
    """The branch that plans start from and merge into. Detected when absent: the remote's HEAD, `main` or
    `master`."""
    branch_prefix: str = "plan/"
    """Starts the name of a new plan's branch, and is no part of a plan's name."""
    branches: list[str] = dataclasses.field(default_factory=lambda: [])
    """Branches that are plans; `*` crosses `/`. When empty, those that start with `branchPrefix`."""
    failures: FailurePolicy = dataclasses.field(default_factory=lambda: FailurePolicy())
    """How many failures stop a plan."""
    idle: IdlePolicy = dataclasses.field(default_factory=lambda: IdlePolicy())
    """When idle plans get notices, and are archived."""
    protected: list[str] = dataclasses.field(default_factory=lambda: ["main","master"])
    """Branches that no command moves or deletes, besides the base."""
    publish: PublishPolicy = dataclasses.field(default_factory=lambda: PublishPolicy())
    """What goes to the remote."""
    remote: str = "origin"
    """The name of the remote that plans' branches are published to."""
    retention: RetentionPolicy = dataclasses.field(default_factory=lambda: RetentionPolicy())
    """How long archives, backups and trash are kept."""
    run: RunPolicy = dataclasses.field(default_factory=lambda: RunPolicy())
    """A run's timers and bounds."""
    watch: WatchPolicy = dataclasses.field(default_factory=lambda: WatchPolicy())
    """When an agent counts as stuck."""


@dataclass(kw_only=True)
class PromptOption(Data):
    """One of the answers that a question offers.

    Attributes:
        key: The text to answer with, such as `y` or a task's id.
        label: What choosing it means, for a person to read.
    """

    key: str
    """The text to answer with, such as `y` or a task's id."""
    label: str
    """What choosing it means, for a person to read."""


@dataclass(kw_only=True)
class TextPrompt(Variant):
    """The answer is a line of text.

    Attributes:
        question: What to type and why, with no closing punctuation.
    """

    type: Literal["text"] = dataclasses.field(default="text", repr=False)
    question: str
    """What to type and why, with no closing punctuation."""


@dataclass(kw_only=True)
class ChoosePrompt(Variant):
    """The answer is one option's key.

    Attributes:
        options: In the order to show them. The first is the recommended one.
        question: Plain text, to show above the options.
    """

    type: Literal["choose"] = dataclasses.field(default="choose", repr=False)
    options: list[PromptOption]
    """In the order to show them. The first is the recommended one."""
    question: str
    """Plain text, to show above the options."""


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
        closed_at: Tells a pull request that was closed with its archived branch from one that a person closed earlier.
        is_merged: Whether the forge merged it. Such a one is left alone.
        is_open: False once it is closed or merged.
    """

    branch: str | None = None
    """The branch that it would merge, if the forge still knows."""
    closed_at: datetime | None = None
    """Tells a pull request that was closed with its archived branch from one that a person closed earlier."""
    is_merged: bool = False
    """Whether the forge merged it. Such a one is left alone."""
    is_open: bool = False
    """False once it is closed or merged."""


@dataclass(kw_only=True)
class Question(Data):
    """What an agent needs to know before it can go on.

    Attributes:
        subject: As in `task 1.2`.
        task: The id of the task that waits for the answer. Absent for other work, such as a repair.
        text: The question, in the agent's words.
    """

    subject: str
    """As in `task 1.2`."""
    task: str | None
    """The id of the task that waits for the answer. Absent for other work, such as a repair."""
    text: str
    """The question, in the agent's words."""


@dataclass(kw_only=True)
class Recovery(Data):
    """What it took to get a task or a check through.

    Attributes:
        error: One line of the last error.
        failures: Failed attempts or checks, in this run.
        recovered: Whether it succeeded after its last failure.
        repairs: How many of those failures were followed by a repair.
        subject: As in `task 1.2` or `phase 3`.
    """

    error: str
    """One line of the last error."""
    failures: int
    """Failed attempts or checks, in this run."""
    recovered: bool
    """Whether it succeeded after its last failure."""
    repairs: int
    """How many of those failures were followed by a repair."""
    subject: str
    """As in `task 1.2` or `phase 3`."""


@dataclass(kw_only=True)
class Remark(Data):
    """Something that a report points out.

    Attributes:
        subject: As in `task 1.2`, or `run`.
        text: For a person. It does not repeat the subject.
    """

    subject: str
    """As in `task 1.2`, or `run`."""
    text: str
    """For a person. It does not repeat the subject."""


@dataclass(kw_only=True)
class OutcomesReply(Variant):
    """The reply to a `read` or a `write`.

    Attributes:
        outcomes: In the order of the calls, whichever ended first.
    """

    type: Literal["outcomes"] = dataclasses.field(default="outcomes", repr=False)
    outcomes: list[Outcome]
    """In the order of the calls, whichever ended first."""


@dataclass(kw_only=True)
class AnswerReply(Variant):
    """The reply to a `prompt`.

    Attributes:
        text: The line that was typed, or the chosen option's key. Absent when the person gave no answer.
    """

    type: Literal["answer"] = dataclasses.field(default="answer", repr=False)
    text: str | None = None
    """The line that was typed, or the chosen option's key. Absent when the person gave no answer."""


@dataclass(kw_only=True)
class ContinueReply(Variant):
    """The reply to `progress`."""

    type: Literal["continue"] = dataclasses.field(default="continue", repr=False)


Reply: TypeAlias = (
    OutcomesReply
    | AnswerReply
    | ContinueReply
)
"""What a host resumes an operation with, once it has carried out the request."""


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
"""What ended a run.

- `completed`: Nothing is left to do.
- `stuck`: Only a person can choose the way on.
- `aborted`: A person ended it.
- `interrupted`: `resume` continues it.
- `failed`: The repository could not be made ready, or work could not be saved."""


@dataclass(kw_only=True)
class SavedWork(Data):
    """An agent's uncommitted work, which a run has put into a ref.

    Attributes:
        at: When it was saved.
        name: The ref's full name.
        subject: What the work was for, as in `task 1.2`.
    """

    at: datetime
    """When it was saved."""
    name: str
    """The ref's full name."""
    subject: str
    """What the work was for, as in `task 1.2`."""


@dataclass(kw_only=True)
class RunReport(Data):
    """How a run ended.

    Attributes:
        blocked: Tasks that wait for one that failed.
        choices: The ways on.
        ended_at: When it finished, with its work committed or saved.
        findings: What deserves a look, since the last run that completed.
        open_pr: Whether the host should open a pull request now.
        outcome: Whether it finished its work, and if not, what kind of thing ended it.
        questions: What agents have asked. A `message` answers the first.
        queued: Messages that are still in the queue.
        reason: Why the run ended, as a sentence.
        recovery: The latest tasks and checks that did not succeed at once.
        saved: Where uncommitted work went.
        started_at: When the run was last started or resumed.
        summary: The plan's task counts at that time.
        waited_seconds: How long the provider was waited for.
    """

    blocked: list[str]
    """Tasks that wait for one that failed."""
    choices: list[Choice]
    """The ways on."""
    ended_at: datetime
    """When it finished, with its work committed or saved."""
    findings: list[Finding] = dataclasses.field(default_factory=lambda: [])
    """What deserves a look, since the last run that completed."""
    open_pr: bool
    """Whether the host should open a pull request now."""
    outcome: RunOutcome
    """Whether it finished its work, and if not, what kind of thing ended it."""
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
    """When the run was last started or resumed."""
    summary: Summary
    """The plan's task counts at that time."""
    waited_seconds: int
    """How long the provider was waited for."""


@dataclass(kw_only=True)
class IdleRunStep(Variant):
    """The run has not started."""

    type: Literal["idle"] = dataclasses.field(default="idle", repr=False)


@dataclass(kw_only=True)
class AgentRunStep(Variant):
    """Run an agent, then send `jobEnded`.

    Attributes:
        command: The command line to run, with a preset written out. Absent if the run was given no `agent`.
        label: One line for a person, as in `Task 1.2: Add the form (attempt 2 of 3)`.
        prompt: All that the agent is to be told.
        role: What the agent is started for.
        task: The task's id. Absent for a repair, a message or planning.
    """

    type: Literal["agent"] = dataclasses.field(default="agent", repr=False)
    command: str | None
    """The command line to run, with a preset written out. Absent if the run was given no `agent`."""
    label: str
    """One line for a person, as in `Task 1.2: Add the form (attempt 2 of 3)`."""
    prompt: str
    """All that the agent is to be told."""
    role: Role
    """What the agent is started for."""
    task: str | None
    """The task's id. Absent for a repair, a message or planning."""


@dataclass(kw_only=True)
class CheckRunStep(Variant):
    """Run a check, then send `jobEnded`.

    Attributes:
        command: The run's `checkTask`, `checkPhase` or `setup`, for a shell.
        label: One line for a person, as in `Checking phase 3`.
        phase: For the check after a phase: the phase's id.
        task: For the check after a task: the task's id.
    """

    type: Literal["check"] = dataclasses.field(default="check", repr=False)
    command: str
    """The run's `checkTask`, `checkPhase` or `setup`, for a shell."""
    label: str
    """One line for a person, as in `Checking phase 3`."""
    phase: str | None
    """For the check after a phase: the phase's id."""
    task: str | None
    """For the check after a task: the task's id."""


@dataclass(kw_only=True)
class GitRunStep(Variant):
    """Do this in the repository, then send `jobEnded`.

    Attributes:
        chore: What to do there. Only a run with the option `git` has such steps.
    """

    type: Literal["git"] = dataclasses.field(default="git", repr=False)
    chore: Chore
    """What to do there. Only a run with the option `git` has such steps."""


@dataclass(kw_only=True)
class StopRunStep(Variant):
    """End the job and all that it started, then send `jobEnded`."""

    type: Literal["stop"] = dataclasses.field(default="stop", repr=False)


@dataclass(kw_only=True)
class WaitRunStep(Variant):
    """The provider is not serving.

    Attributes:
        until: When the run tries again. Send `tick` at the decision's deadline.
    """

    type: Literal["wait"] = dataclasses.field(default="wait", repr=False)
    until: datetime
    """When the run tries again. Send `tick` at the decision's deadline."""


@dataclass(kw_only=True)
class AskRunStep(Variant):
    """Send the key of a person's choice as a `message`.

    Attributes:
        choices: The answers to offer.
        question: Why the run cannot go on by itself.
    """

    type: Literal["ask"] = dataclasses.field(default="ask", repr=False)
    choices: list[Choice]
    """The answers to offer."""
    question: str
    """Why the run cannot go on by itself."""


@dataclass(kw_only=True)
class FinishedRunStep(Variant):
    """The run is over. `start` or `resume` begins it again.

    Attributes:
        report: How it ended, and the ways on.
    """

    type: Literal["finished"] = dataclasses.field(default="finished", repr=False)
    report: RunReport
    """How it ended, and the ways on."""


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
"""What a run's host should be doing."""


@dataclass(kw_only=True)
class RunDecision(Data):
    """The answer to a run's event.

    Attributes:
        actions: What follows from a person's command, for a host without `git` steps.
        attempts: The attempts that ended with this event. Every agent that was started appears in exactly one decision.
        audit: The entries to add to the audit log.
        deadline: When to send `tick`.
        duplicate: The event's id was known, or its job is over, so nothing changed.
        job: Grows with each new job. While it stays the same, so does the job: do not start it again.
        leave_out: With a `git` step: the files and folders that it neither commits, saves nor clears.
        notices: What this event gives a person to hear. They are in the plan's outbox too.
        outcome: What happened, as sentences for a person. After a message, this is the reply.
        ping: A URL to request now. Send `health` with the result.
        step: What should be going on now.
    """

    actions: list[Action]
    """What follows from a person's command, for a host without `git` steps."""
    attempts: list[Attempt] = dataclasses.field(default_factory=lambda: [])
    """The attempts that ended with this event. Every agent that was started appears in exactly one decision."""
    audit: list[AuditEntry]
    """The entries to add to the audit log."""
    deadline: datetime | None
    """When to send `tick`."""
    duplicate: bool = False
    """The event's id was known, or its job is over, so nothing changed."""
    job: int
    """Grows with each new job. While it stays the same, so does the job: do not start it again."""
    leave_out: list[str] = dataclasses.field(default_factory=lambda: [])
    """With a `git` step: the files and folders that it neither commits, saves nor clears."""
    notices: list[Notice]
    """What this event gives a person to hear. They are in the plan's outbox too."""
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
        attempt_count: How many agents were started.
        attempts_without_cost: How many of the attempts reported no cost.
        cost_usd: Absent if no attempt reported a cost.
        files: The paths that any of its attempts changed, sorted.
        input_tokens: Absent if no attempt reported its tokens.
        output_tokens: Absent if no attempt reported its tokens.
        seconds: How long those agents and their own checks ran.
        status: The task's status now. Absent where `task` is.
        subject: As in `task 1.2`, `phase 3`, `message`, `planning`, or `earlier` for all before a replan.
        task: The task's id. Absent for other work, and for a task that is no longer in the plan.
        title: The task's title, or a few words on what the other work was.
    """

    attempt_count: int
    """How many agents were started."""
    attempts_without_cost: int
    """How many of the attempts reported no cost."""
    cost_usd: float | None
    """Absent if no attempt reported a cost."""
    files: list[str]
    """The paths that any of its attempts changed, sorted."""
    input_tokens: int | None
    """Absent if no attempt reported its tokens."""
    output_tokens: int | None
    """Absent if no attempt reported its tokens."""
    seconds: int
    """How long those agents and their own checks ran."""
    status: TaskStatus | None
    """The task's status now. Absent where `task` is."""
    subject: str
    """As in `task 1.2`, `phase 3`, `message`, `planning`, or `earlier` for all before a replan."""
    task: str | None
    """The task's id. Absent for other work, and for a task that is no longer in the plan."""
    title: str
    """The task's title, or a few words on what the other work was."""


@dataclass(kw_only=True)
class TranscriptEntry(Data):
    """One thing that an agent said or did.

    Attributes:
        failed: Whether it is a call that is known to have failed.
        kind: Whether it is the agent's words, a call or other output.
        output: A call's result.
        text: For a call, as in `Bash: npm test`.
    """

    failed: bool
    """Whether it is a call that is known to have failed."""
    kind: EntryKind
    """Whether it is the agent's words, a call or other output."""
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
        value: The value in force, after all the files have been read.
    """

    key: str
    """As in `planward.toml`, such as `idle.stale_days`."""
    source: str
    """A file's path, or `default`."""
    value: Any
    """The value in force, after all the files have been read."""


@dataclass(kw_only=True)
class StatusReport(Variant):
    """Every plan, for `status`.

    Attributes:
        base: The base branch, as set or detected. Absent if there is none.
        candidates: Agents' branches that are not among the plans, commonest first.
        idle_worktrees: Linked worktrees that are idle or whose folders are gone, the longest idle first.
        other_branches: With no plans at all: the other branch prefixes, commonest first.
        pending: A command that was killed. The next one that writes finishes it or rolls it back.
        plan_files: Plan files in the usual places that no plan has.
        plans: Every plan, archived ones too, by name.
        problems: Records and plan files that could not be read.
        deliver: What the host should deliver and then acknowledge.
        dry_run: Whether the command only said what it would do.
        program: On a dry run, all that the command would do.
        warnings: What went wrong or was odd without failing the command, as sentences for a person.
    """

    type: Literal["status"] = dataclasses.field(default="status", repr=False)
    base: str | None
    """The base branch, as set or detected. Absent if there is none."""
    candidates: list[Candidate] = dataclasses.field(default_factory=lambda: [])
    """Agents' branches that are not among the plans, commonest first."""
    idle_worktrees: list[IdleWorktree] = dataclasses.field(default_factory=lambda: [])
    """Linked worktrees that are idle or whose folders are gone, the longest idle first."""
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
    """Whether the command only said what it would do."""
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]
    """What went wrong or was odd without failing the command, as sentences for a person."""


@dataclass(kw_only=True)
class PlanReport(Variant):
    """One plan, for `show`.

    Attributes:
        abandonment: Present from when the plan is abandoned until it is taken up again.
        archive: Present while the plan is archived.
        attempt: Counts from 1, and grows with each replan and restart.
        breaker: The failed attempts in a row, across tasks.
        checks: One for each phase whose check is required, has run or was waived.
        current: Whether commands that name no plan mean this one.
        decided: The run's own notes, while its agent is at work. Their form may change.
        failure_info: Present from when a limit fails the plan until its cause is dealt with.
        former_names: What the plan was called before it was salvaged. Its commits may still say so.
        git_archive_tag: While it is archived: its tag, as in `archive/plan-login`. Absent if only a backup is kept.
        git_branch: Its branch, without `refs/heads/`. An archived plan keeps the name. Without one, it never goes stale.
        id: Identifies the plan for good: it never changes, and archives carry it.
        idle_days: Whole days since its last activity.
        idle_spell: The idle notices since its last activity. Absent until the first.
        idle_work: What a cleanup last did about its uncommitted work.
        last_activity_at: The latest activity that planward knows of.
        merge_state: How its work relates to the base.
        merged: Whether its work is on the base, by a merge, a squash or a rebase.
        name: What people and commands call the plan. Unlike `id`, it can change.
        needs_planning: Whether a replan dropped the cached plan, and nothing has been planned since.
        next: What a person would do next, likeliest first.
        next_task: The task that a retry put first in line.
        only_swept: Whether only `cleanup --branches` ever took its branch for a plan. A cleanup without that option
            leaves it out.
        outbox: Notices and outward actions that no host has acknowledged yet.
        paused: Whether the breaker is open.
        pending: A command that was killed, on any plan. The next one that writes finishes it or rolls it back.
        pin: Its exemption from cleanup. One whose time has passed may still be here.
        pinned: Whether it has a pin that still holds.
        plan_file: The file that its tasks come from, if a repository command linked one.
        plan_state: Where the plan is in its lifecycle.
        plan_state_changed_at: When it entered that state.
        plan_state_reason: Why it is failed, stale, abandoned or archived, where that is known.
        pr_branch: The branch that the plan had when that pull request was linked.
        pr_number: The number of its linked pull request. A replan or a restart clears it.
        progress: What its run is doing, or waiting for.
        recent_event_ids: The ids of its latest events, so that one which is sent again changes nothing.
        replan_attempt: How often the plan was replanned.
        revision: Grows with every change, for hosts that write with compare-and-swap.
        run: Present if it has a run that is not over.
        schema_version: The version of the record's form. A release refuses a record that is newer than its own.
        state_before_stale: While it is stale: the state that activity restores.
        summary: Counted from `tasks`. What a stored record says here is ignored.
        tasks: Flat, in the plan's order. A subtask names its `parent`.
        title: A longer name for people, such as the plan file's heading.
        whereabouts: Where a cleanup of the remote last found its branch.
        deliver: What the host should deliver and then acknowledge.
        dry_run: Whether the command only said what it would do.
        program: On a dry run, all that the command would do.
        warnings: What went wrong or was odd without failing the command, as sentences for a person.
    """

    type: Literal["plan"] = dataclasses.field(default="plan", repr=False)
    abandonment: Abandonment | None
    """Present from when the plan is abandoned until it is taken up again."""
    archive: ArchiveInfo | None = None
    """Present while the plan is archived."""
    attempt: int
    """Counts from 1, and grows with each replan and restart."""
    breaker: Breaker | None = None
    """The failed attempts in a row, across tasks."""
    checks: list[PhaseCheck] = dataclasses.field(default_factory=lambda: [])
    """One for each phase whose check is required, has run or was waived."""
    current: bool
    """Whether commands that name no plan mean this one."""
    decided: Any | None = None
    """The run's own notes, while its agent is at work. Their form may change."""
    failure_info: FailureInfo | None
    """Present from when a limit fails the plan until its cause is dealt with."""
    former_names: list[str] = dataclasses.field(default_factory=lambda: [])
    """What the plan was called before it was salvaged. Its commits may still say so."""
    git_archive_tag: str | None
    """While it is archived: its tag, as in `archive/plan-login`. Absent if only a backup is kept."""
    git_branch: str | None
    """Its branch, without `refs/heads/`. An archived plan keeps the name. Without one, it never goes stale."""
    id: str
    """Identifies the plan for good: it never changes, and archives carry it."""
    idle_days: int
    """Whole days since its last activity."""
    idle_spell: IdleSpell | None = None
    """The idle notices since its last activity. Absent until the first."""
    idle_work: IdleWork | None = None
    """What a cleanup last did about its uncommitted work."""
    last_activity_at: datetime
    """The latest activity that planward knows of."""
    merge_state: MergeState
    """How its work relates to the base."""
    merged: bool
    """Whether its work is on the base, by a merge, a squash or a rebase."""
    name: str
    """What people and commands call the plan. Unlike `id`, it can change."""
    needs_planning: bool = False
    """Whether a replan dropped the cached plan, and nothing has been planned since."""
    next: list[Choice]
    """What a person would do next, likeliest first."""
    next_task: str | None = None
    """The task that a retry put first in line."""
    only_swept: bool = False
    """Whether only `cleanup --branches` ever took its branch for a plan. A cleanup without that option
    leaves it out."""
    outbox: list[OutboxItem] = dataclasses.field(default_factory=lambda: [])
    """Notices and outward actions that no host has acknowledged yet."""
    paused: bool
    """Whether the breaker is open."""
    pending: PendingCommand | None
    """A command that was killed, on any plan. The next one that writes finishes it or rolls it back."""
    pin: Pin | None = None
    """Its exemption from cleanup. One whose time has passed may still be here."""
    pinned: bool
    """Whether it has a pin that still holds."""
    plan_file: PlanFile | None = None
    """The file that its tasks come from, if a repository command linked one."""
    plan_state: PlanState
    """Where the plan is in its lifecycle."""
    plan_state_changed_at: datetime
    """When it entered that state."""
    plan_state_reason: str | None
    """Why it is failed, stale, abandoned or archived, where that is known."""
    pr_branch: str | None
    """The branch that the plan had when that pull request was linked."""
    pr_number: int | None
    """The number of its linked pull request. A replan or a restart clears it."""
    progress: RunProgress | None = None
    """What its run is doing, or waiting for."""
    recent_event_ids: list[str] = dataclasses.field(default_factory=lambda: [])
    """The ids of its latest events, so that one which is sent again changes nothing."""
    replan_attempt: int
    """How often the plan was replanned."""
    revision: int
    """Grows with every change, for hosts that write with compare-and-swap."""
    run: RunStatus | None = None
    """Present if it has a run that is not over."""
    schema_version: int
    """The version of the record's form. A release refuses a record that is newer than its own."""
    state_before_stale: PlanState | None = None
    """While it is stale: the state that activity restores."""
    summary: Summary
    """Counted from `tasks`. What a stored record says here is ignored."""
    tasks: list[Task]
    """Flat, in the plan's order. A subtask names its `parent`."""
    title: str | None = None
    """A longer name for people, such as the plan file's heading."""
    whereabouts: Whereabouts | None = None
    """Where a cleanup of the remote last found its branch."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    """Whether the command only said what it would do."""
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]
    """What went wrong or was odd without failing the command, as sentences for a person."""


@dataclass(kw_only=True)
class DocumentReport(Variant):
    """A plan file. Its warnings are the report's.

    Attributes:
        format: The format that the file was recognised as.
        plans: At least one. Only a Task Master file has more: one for each tag.
        deliver: What the host should deliver and then acknowledge.
        dry_run: Whether the command only said what it would do.
        program: On a dry run, all that the command would do.
        warnings: What went wrong or was odd without failing the command, as sentences for a person.
    """

    type: Literal["document"] = dataclasses.field(default="document", repr=False)
    format: PlanFormat
    """The format that the file was recognised as."""
    plans: list[Outline]
    """At least one. Only a Task Master file has more: one for each tag."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    """Whether the command only said what it would do."""
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]
    """What went wrong or was odd without failing the command, as sentences for a person."""


@dataclass(kw_only=True)
class FoundReport(Variant):
    """The plan files that could be added.

    Attributes:
        files: Those in the places where tools usually keep plans.
        deliver: What the host should deliver and then acknowledge.
        dry_run: Whether the command only said what it would do.
        program: On a dry run, all that the command would do.
        warnings: What went wrong or was odd without failing the command, as sentences for a person.
    """

    type: Literal["found"] = dataclasses.field(default="found", repr=False)
    files: list[FoundFile]
    """Those in the places where tools usually keep plans."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    """Whether the command only said what it would do."""
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]
    """What went wrong or was odd without failing the command, as sentences for a person."""


@dataclass(kw_only=True)
class ChangeReport(Variant):
    """A plan after `add`, `apply` or `recover`.

    Attributes:
        abandonment: Present from when the plan is abandoned until it is taken up again.
        archive: Present while the plan is archived.
        attempt: Counts from 1, and grows with each replan and restart.
        breaker: The failed attempts in a row, across tasks.
        checks: One for each phase whose check is required, has run or was waived.
        decided: The run's own notes, while its agent is at work. Their form may change.
        decision: What the rules decided. The command carries out its git actions itself.
        failure_info: Present from when a limit fails the plan until its cause is dealt with.
        former_names: What the plan was called before it was salvaged. Its commits may still say so.
        git_archive_tag: While it is archived: its tag, as in `archive/plan-login`. Absent if only a backup is kept.
        git_branch: Its branch, without `refs/heads/`. An archived plan keeps the name. Without one, it never goes stale.
        id: Identifies the plan for good: it never changes, and archives carry it.
        idle_spell: The idle notices since its last activity. Absent until the first.
        idle_work: What a cleanup last did about its uncommitted work.
        last_activity_at: The latest activity that planward knows of.
        name: What people and commands call the plan. Unlike `id`, it can change.
        needs_planning: Whether a replan dropped the cached plan, and nothing has been planned since.
        next: What a person would do next, likeliest first.
        next_task: The task that a retry put first in line.
        offer: What a host with a person at hand should ask now.
        only_swept: Whether only `cleanup --branches` ever took its branch for a plan. A cleanup without that option
            leaves it out.
        outbox: Notices and outward actions that no host has acknowledged yet.
        outcome: What happened, as sentences for a person.
        pin: Its exemption from cleanup. One whose time has passed may still be here.
        plan_file: The file that its tasks come from, if a repository command linked one.
        plan_state: Where the plan is in its lifecycle.
        plan_state_changed_at: When it entered that state.
        plan_state_reason: Why it is failed, stale, abandoned or archived, where that is known.
        pr_branch: The branch that the plan had when that pull request was linked.
        pr_number: The number of its linked pull request. A replan or a restart clears it.
        recent_event_ids: The ids of its latest events, so that one which is sent again changes nothing.
        replan_attempt: How often the plan was replanned.
        revision: Grows with every change, for hosts that write with compare-and-swap.
        saved_work: The uncommitted work that was saved with the plan, or in a dry run would be.
        schema_version: The version of the record's form. A release refuses a record that is newer than its own.
        state_before_stale: While it is stale: the state that activity restores.
        summary: Counted from `tasks`. What a stored record says here is ignored.
        tasks: Flat, in the plan's order. A subtask names its `parent`.
        title: A longer name for people, such as the plan file's heading.
        whereabouts: Where a cleanup of the remote last found its branch.
        deliver: What the host should deliver and then acknowledge.
        dry_run: Whether the command only said what it would do.
        program: On a dry run, all that the command would do.
        warnings: What went wrong or was odd without failing the command, as sentences for a person.
    """

    type: Literal["change"] = dataclasses.field(default="change", repr=False)
    abandonment: Abandonment | None
    """Present from when the plan is abandoned until it is taken up again."""
    archive: ArchiveInfo | None = None
    """Present while the plan is archived."""
    attempt: int
    """Counts from 1, and grows with each replan and restart."""
    breaker: Breaker | None = None
    """The failed attempts in a row, across tasks."""
    checks: list[PhaseCheck] = dataclasses.field(default_factory=lambda: [])
    """One for each phase whose check is required, has run or was waived."""
    decided: Any | None = None
    """The run's own notes, while its agent is at work. Their form may change."""
    decision: Decision
    """What the rules decided. The command carries out its git actions itself."""
    failure_info: FailureInfo | None
    """Present from when a limit fails the plan until its cause is dealt with."""
    former_names: list[str] = dataclasses.field(default_factory=lambda: [])
    """What the plan was called before it was salvaged. Its commits may still say so."""
    git_archive_tag: str | None
    """While it is archived: its tag, as in `archive/plan-login`. Absent if only a backup is kept."""
    git_branch: str | None
    """Its branch, without `refs/heads/`. An archived plan keeps the name. Without one, it never goes stale."""
    id: str
    """Identifies the plan for good: it never changes, and archives carry it."""
    idle_spell: IdleSpell | None = None
    """The idle notices since its last activity. Absent until the first."""
    idle_work: IdleWork | None = None
    """What a cleanup last did about its uncommitted work."""
    last_activity_at: datetime
    """The latest activity that planward knows of."""
    name: str
    """What people and commands call the plan. Unlike `id`, it can change."""
    needs_planning: bool = False
    """Whether a replan dropped the cached plan, and nothing has been planned since."""
    next: list[Choice]
    """What a person would do next, likeliest first."""
    next_task: str | None = None
    """The task that a retry put first in line."""
    offer: Offer | None
    """What a host with a person at hand should ask now."""
    only_swept: bool = False
    """Whether only `cleanup --branches` ever took its branch for a plan. A cleanup without that option
    leaves it out."""
    outbox: list[OutboxItem] = dataclasses.field(default_factory=lambda: [])
    """Notices and outward actions that no host has acknowledged yet."""
    outcome: list[str]
    """What happened, as sentences for a person."""
    pin: Pin | None = None
    """Its exemption from cleanup. One whose time has passed may still be here."""
    plan_file: PlanFile | None = None
    """The file that its tasks come from, if a repository command linked one."""
    plan_state: PlanState
    """Where the plan is in its lifecycle."""
    plan_state_changed_at: datetime
    """When it entered that state."""
    plan_state_reason: str | None
    """Why it is failed, stale, abandoned or archived, where that is known."""
    pr_branch: str | None
    """The branch that the plan had when that pull request was linked."""
    pr_number: int | None
    """The number of its linked pull request. A replan or a restart clears it."""
    recent_event_ids: list[str] = dataclasses.field(default_factory=lambda: [])
    """The ids of its latest events, so that one which is sent again changes nothing."""
    replan_attempt: int
    """How often the plan was replanned."""
    revision: int
    """Grows with every change, for hosts that write with compare-and-swap."""
    saved_work: WorkSize | None = None
    """The uncommitted work that was saved with the plan, or in a dry run would be."""
    schema_version: int
    """The version of the record's form. A release refuses a record that is newer than its own."""
    state_before_stale: PlanState | None = None
    """While it is stale: the state that activity restores."""
    summary: Summary
    """Counted from `tasks`. What a stored record says here is ignored."""
    tasks: list[Task]
    """Flat, in the plan's order. A subtask names its `parent`."""
    title: str | None = None
    """A longer name for people, such as the plan file's heading."""
    whereabouts: Whereabouts | None = None
    """Where a cleanup of the remote last found its branch."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    """Whether the command only said what it would do."""
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]
    """What went wrong or was odd without failing the command, as sentences for a person."""


@dataclass(kw_only=True)
class RunReportVariant(Variant):
    """A plan and its run after one of the run's events.

    Attributes:
        abandonment: Present from when the plan is abandoned until it is taken up again.
        archive: Present while the plan is archived.
        attempt: Counts from 1, and grows with each replan and restart.
        breaker: The failed attempts in a row, across tasks.
        checks: One for each phase whose check is required, has run or was waived.
        decided: The run's own notes, while its agent is at work. Their form may change.
        failure_info: Present from when a limit fails the plan until its cause is dealt with.
        former_names: What the plan was called before it was salvaged. Its commits may still say so.
        git_archive_tag: While it is archived: its tag, as in `archive/plan-login`. Absent if only a backup is kept.
        git_branch: Its branch, without `refs/heads/`. An archived plan keeps the name. Without one, it never goes stale.
        id: Identifies the plan for good: it never changes, and archives carry it.
        idle_spell: The idle notices since its last activity. Absent until the first.
        idle_work: What a cleanup last did about its uncommitted work.
        is_driver: Whether the step is for the calling process, which then holds the plan's lease.
        job_files: Where to keep the output of the current agent or check.
        last_activity_at: The latest activity that planward knows of.
        name: What people and commands call the plan. Unlike `id`, it can change.
        needs_planning: Whether a replan dropped the cached plan, and nothing has been planned since.
        next_task: The task that a retry put first in line.
        only_swept: Whether only `cleanup --branches` ever took its branch for a plan. A cleanup without that option
            leaves it out.
        outbox: Notices and outward actions that no host has acknowledged yet.
        pin: Its exemption from cleanup. One whose time has passed may still be here.
        plan_file: The file that its tasks come from, if a repository command linked one.
        plan_state: Where the plan is in its lifecycle.
        plan_state_changed_at: When it entered that state.
        plan_state_reason: Why it is failed, stale, abandoned or archived, where that is known.
        policy: The settings for the run's watchers.
        pr_branch: The branch that the plan had when that pull request was linked.
        pr_number: The number of its linked pull request. A replan or a restart clears it.
        recent_event_ids: The ids of its latest events, so that one which is sent again changes nothing.
        replan_attempt: How often the plan was replanned.
        revision: Grows with every change, for hosts that write with compare-and-swap.
        run: What the host should do next.
        schema_version: The version of the record's form. A release refuses a record that is newer than its own.
        state_before_stale: While it is stale: the state that activity restores.
        summary: Counted from `tasks`. What a stored record says here is ignored.
        tasks: Flat, in the plan's order. A subtask names its `parent`.
        title: A longer name for people, such as the plan file's heading.
        wake_file: When this file's contents change, another process has sent a message: send `tick`.
        whereabouts: Where a cleanup of the remote last found its branch.
        worktree: Where agents and checks run.
        deliver: What the host should deliver and then acknowledge.
        dry_run: Whether the command only said what it would do.
        program: On a dry run, all that the command would do.
        warnings: What went wrong or was odd without failing the command, as sentences for a person.
    """

    type: Literal["run"] = dataclasses.field(default="run", repr=False)
    abandonment: Abandonment | None
    """Present from when the plan is abandoned until it is taken up again."""
    archive: ArchiveInfo | None = None
    """Present while the plan is archived."""
    attempt: int
    """Counts from 1, and grows with each replan and restart."""
    breaker: Breaker | None = None
    """The failed attempts in a row, across tasks."""
    checks: list[PhaseCheck] = dataclasses.field(default_factory=lambda: [])
    """One for each phase whose check is required, has run or was waived."""
    decided: Any | None = None
    """The run's own notes, while its agent is at work. Their form may change."""
    failure_info: FailureInfo | None
    """Present from when a limit fails the plan until its cause is dealt with."""
    former_names: list[str] = dataclasses.field(default_factory=lambda: [])
    """What the plan was called before it was salvaged. Its commits may still say so."""
    git_archive_tag: str | None
    """While it is archived: its tag, as in `archive/plan-login`. Absent if only a backup is kept."""
    git_branch: str | None
    """Its branch, without `refs/heads/`. An archived plan keeps the name. Without one, it never goes stale."""
    id: str
    """Identifies the plan for good: it never changes, and archives carry it."""
    idle_spell: IdleSpell | None = None
    """The idle notices since its last activity. Absent until the first."""
    idle_work: IdleWork | None = None
    """What a cleanup last did about its uncommitted work."""
    is_driver: bool
    """Whether the step is for the calling process, which then holds the plan's lease."""
    job_files: JobFiles | None = None
    """Where to keep the output of the current agent or check."""
    last_activity_at: datetime
    """The latest activity that planward knows of."""
    name: str
    """What people and commands call the plan. Unlike `id`, it can change."""
    needs_planning: bool = False
    """Whether a replan dropped the cached plan, and nothing has been planned since."""
    next_task: str | None = None
    """The task that a retry put first in line."""
    only_swept: bool = False
    """Whether only `cleanup --branches` ever took its branch for a plan. A cleanup without that option
    leaves it out."""
    outbox: list[OutboxItem] = dataclasses.field(default_factory=lambda: [])
    """Notices and outward actions that no host has acknowledged yet."""
    pin: Pin | None = None
    """Its exemption from cleanup. One whose time has passed may still be here."""
    plan_file: PlanFile | None = None
    """The file that its tasks come from, if a repository command linked one."""
    plan_state: PlanState
    """Where the plan is in its lifecycle."""
    plan_state_changed_at: datetime
    """When it entered that state."""
    plan_state_reason: str | None
    """Why it is failed, stale, abandoned or archived, where that is known."""
    policy: PolicyData
    """The settings for the run's watchers."""
    pr_branch: str | None
    """The branch that the plan had when that pull request was linked."""
    pr_number: int | None
    """The number of its linked pull request. A replan or a restart clears it."""
    recent_event_ids: list[str] = dataclasses.field(default_factory=lambda: [])
    """The ids of its latest events, so that one which is sent again changes nothing."""
    replan_attempt: int
    """How often the plan was replanned."""
    revision: int
    """Grows with every change, for hosts that write with compare-and-swap."""
    run: RunDecision
    """What the host should do next."""
    schema_version: int
    """The version of the record's form. A release refuses a record that is newer than its own."""
    state_before_stale: PlanState | None = None
    """While it is stale: the state that activity restores."""
    summary: Summary
    """Counted from `tasks`. What a stored record says here is ignored."""
    tasks: list[Task]
    """Flat, in the plan's order. A subtask names its `parent`."""
    title: str | None = None
    """A longer name for people, such as the plan file's heading."""
    wake_file: str
    """When this file's contents change, another process has sent a message: send `tick`."""
    whereabouts: Whereabouts | None = None
    """Where a cleanup of the remote last found its branch."""
    worktree: str
    """Where agents and checks run."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    """Whether the command only said what it would do."""
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]
    """What went wrong or was odd without failing the command, as sentences for a person."""


@dataclass(kw_only=True)
class WorkReport(Variant):
    """What a plan's runs have come to.

    Attributes:
        attempt_count: How many agents were started.
        attempts: Oldest first.
        attempts_without_cost: How many of the attempts reported no cost.
        cost_usd: Absent if no attempt reported a cost.
        deserves_look: The findings about the agents' work, which hold nothing up.
        document: All of this in the `format` that was asked for.
        git_branch: The plan's branch, without `refs/heads/`.
        headline: Where the plan and its run stand, as a sentence.
        input_tokens: Absent if no attempt reported its tokens.
        needs_person: What holds the work up: questions, failed tasks, and why the run ended early.
        next: What a person would do next, likeliest first.
        outcome: How the last run ended.
        output_tokens: Absent if no attempt reported its tokens.
        plan: The plan's name.
        plan_state: Where the plan is in its lifecycle.
        progress: Present while its run is going on.
        run: Present for a run that is not over.
        seconds: How long those agents and their own checks ran.
        summary: The plan's task counts now.
        tasks: The plan's tasks in their order, then repairs, messages and planning.
        title: The plan's longer name, if it has one.
        worktree: The worktree of planward's own that the plan has.
        deliver: What the host should deliver and then acknowledge.
        dry_run: Whether the command only said what it would do.
        program: On a dry run, all that the command would do.
        warnings: What went wrong or was odd without failing the command, as sentences for a person.
    """

    type: Literal["work"] = dataclasses.field(default="work", repr=False)
    attempt_count: int
    """How many agents were started."""
    attempts: list[KeptAttempt]
    """Oldest first."""
    attempts_without_cost: int
    """How many of the attempts reported no cost."""
    cost_usd: float | None
    """Absent if no attempt reported a cost."""
    deserves_look: list[Remark]
    """The findings about the agents' work, which hold nothing up."""
    document: str | None
    """All of this in the `format` that was asked for."""
    git_branch: str | None
    """The plan's branch, without `refs/heads/`."""
    headline: str
    """Where the plan and its run stand, as a sentence."""
    input_tokens: int | None
    """Absent if no attempt reported its tokens."""
    needs_person: list[Remark]
    """What holds the work up: questions, failed tasks, and why the run ended early."""
    next: list[Choice]
    """What a person would do next, likeliest first."""
    outcome: RunOutcome | None
    """How the last run ended."""
    output_tokens: int | None
    """Absent if no attempt reported its tokens."""
    plan: str
    """The plan's name."""
    plan_state: PlanState
    """Where the plan is in its lifecycle."""
    progress: RunProgress | None
    """Present while its run is going on."""
    run: RunStatus | None
    """Present for a run that is not over."""
    seconds: int
    """How long those agents and their own checks ran."""
    summary: Summary
    """The plan's task counts now."""
    tasks: list[TaskWork]
    """The plan's tasks in their order, then repairs, messages and planning."""
    title: str | None
    """The plan's longer name, if it has one."""
    worktree: str | None
    """The worktree of planward's own that the plan has."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    """Whether the command only said what it would do."""
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]
    """What went wrong or was odd without failing the command, as sentences for a person."""


@dataclass(kw_only=True)
class AttemptReport(Variant):
    """One attempt in full.

    Attributes:
        attempt: Its outcome and its figures.
        check_outputs: One for each of the attempt's `checks`.
        diff: What the agent changed, whatever became of that.
        errors: The agent's standard error.
        headline: Its outcome, time, tokens and cost, for a person.
        of: How many attempts its subject has had.
        prompt: What its agent was told.
        raw: The agent's standard output.
        transcript: The same, as what the agent said and did.
        deliver: What the host should deliver and then acknowledge.
        dry_run: Whether the command only said what it would do.
        program: On a dry run, all that the command would do.
        warnings: What went wrong or was odd without failing the command, as sentences for a person.
    """

    type: Literal["attempt"] = dataclasses.field(default="attempt", repr=False)
    attempt: KeptAttempt
    """Its outcome and its figures."""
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
    """What its agent was told."""
    raw: str
    """The agent's standard output."""
    transcript: list[TranscriptEntry]
    """The same, as what the agent said and did."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    """Whether the command only said what it would do."""
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]
    """What went wrong or was odd without failing the command, as sentences for a person."""


@dataclass(kw_only=True)
class ArchivesReport(Variant):
    """What can be recovered.

    Attributes:
        archives: Archives, backups, and worktrees that are in the trash.
        deliver: What the host should deliver and then acknowledge.
        dry_run: Whether the command only said what it would do.
        program: On a dry run, all that the command would do.
        warnings: What went wrong or was odd without failing the command, as sentences for a person.
    """

    type: Literal["archives"] = dataclasses.field(default="archives", repr=False)
    archives: list[Archive]
    """Archives, backups, and worktrees that are in the trash."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    """Whether the command only said what it would do."""
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]
    """What went wrong or was odd without failing the command, as sentences for a person."""


@dataclass(kw_only=True)
class CleanupReport(Variant):
    """What a cleanup found to be due, or did.

    Attributes:
        at: The time for which the items were judged.
        gc: Whether git's garbage was collected, or would be.
        is_done: Whether the actions were carried out.
        items: Every plan, then uncommitted work, archives, output folders, trash and worktrees.
        was_refused: Whether git or the remote refused something, or failed at it. A hold or a warning says what.
        deliver: What the host should deliver and then acknowledge.
        dry_run: Whether the command only said what it would do.
        program: On a dry run, all that the command would do.
        warnings: What went wrong or was odd without failing the command, as sentences for a person.
    """

    type: Literal["cleanup"] = dataclasses.field(default="cleanup", repr=False)
    at: datetime
    """The time for which the items were judged."""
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
    """Whether the command only said what it would do."""
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]
    """What went wrong or was odd without failing the command, as sentences for a person."""


@dataclass(kw_only=True)
class UndoReport(Variant):
    """What an undo took back, or would.

    Attributes:
        at: When that command ran.
        command: That command's name, such as `cleanup`.
        left: What was not taken back, such as a notice that was sent.
        operation: The id of the command that was taken back, as the log has it.
        outcome: What happened, as sentences for a person.
        plans: The plans that are as they were before it.
        deliver: What the host should deliver and then acknowledge.
        dry_run: Whether the command only said what it would do.
        program: On a dry run, all that the command would do.
        warnings: What went wrong or was odd without failing the command, as sentences for a person.
    """

    type: Literal["undo"] = dataclasses.field(default="undo", repr=False)
    at: datetime
    """When that command ran."""
    command: str
    """That command's name, such as `cleanup`."""
    left: list[str]
    """What was not taken back, such as a notice that was sent."""
    operation: str
    """The id of the command that was taken back, as the log has it."""
    outcome: list[str]
    """What happened, as sentences for a person."""
    plans: list[str]
    """The plans that are as they were before it."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    """Whether the command only said what it would do."""
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]
    """What went wrong or was odd without failing the command, as sentences for a person."""


@dataclass(kw_only=True)
class LogReport(Variant):
    """The audit log.

    Attributes:
        entries: In the order in which they were logged.
        deliver: What the host should deliver and then acknowledge.
        dry_run: Whether the command only said what it would do.
        program: On a dry run, all that the command would do.
        warnings: What went wrong or was odd without failing the command, as sentences for a person.
    """

    type: Literal["log"] = dataclasses.field(default="log", repr=False)
    entries: list[AuditEntry]
    """In the order in which they were logged."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    """Whether the command only said what it would do."""
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]
    """What went wrong or was odd without failing the command, as sentences for a person."""


@dataclass(kw_only=True)
class LogFileReport(Variant):
    """Where the audit log is, for a context with `logFile`.

    Attributes:
        if_none: The error to give if no entry is wanted.
        path: The log's file, which is missing until something is logged.
        plan: Entries with this plan name are wanted. When it is absent, all are.
        plan_id: Entries with this plan id are wanted too, whatever the plan was called then.
        deliver: What the host should deliver and then acknowledge.
        dry_run: Whether the command only said what it would do.
        program: On a dry run, all that the command would do.
        warnings: What went wrong or was odd without failing the command, as sentences for a person.
    """

    type: Literal["logFile"] = dataclasses.field(default="logFile", repr=False)
    if_none: ErrorData | None
    """The error to give if no entry is wanted."""
    path: str
    """The log's file, which is missing until something is logged."""
    plan: str | None
    """Entries with this plan name are wanted. When it is absent, all are."""
    plan_id: str | None
    """Entries with this plan id are wanted too, whatever the plan was called then."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    """Whether the command only said what it would do."""
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]
    """What went wrong or was odd without failing the command, as sentences for a person."""


@dataclass(kw_only=True)
class ConfigReport(Variant):
    """The policy in force.

    Attributes:
        base: The base branch, as set or detected. Absent if there is none.
        policy: The defaults, with the repository's files over them.
        settings: The same values one by one, each with its source.
        deliver: What the host should deliver and then acknowledge.
        dry_run: Whether the command only said what it would do.
        program: On a dry run, all that the command would do.
        warnings: What went wrong or was odd without failing the command, as sentences for a person.
    """

    type: Literal["config"] = dataclasses.field(default="config", repr=False)
    base: str | None
    """The base branch, as set or detected. Absent if there is none."""
    policy: PolicyData
    """The defaults, with the repository's files over them."""
    settings: list[Setting]
    """The same values one by one, each with its source."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    """Whether the command only said what it would do."""
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]
    """What went wrong or was odd without failing the command, as sentences for a person."""


@dataclass(kw_only=True)
class InitReport(Variant):
    """The `planward.toml` that `init` wrote, or would.

    Attributes:
        contents: The file's whole text, whether or not it was written.
        is_written: False on a dry run, and if a person said no.
        path: Where the file is, or would be.
        deliver: What the host should deliver and then acknowledge.
        dry_run: Whether the command only said what it would do.
        program: On a dry run, all that the command would do.
        warnings: What went wrong or was odd without failing the command, as sentences for a person.
    """

    type: Literal["init"] = dataclasses.field(default="init", repr=False)
    contents: str
    """The file's whole text, whether or not it was written."""
    is_written: bool
    """False on a dry run, and if a person said no."""
    path: str
    """Where the file is, or would be."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    """Whether the command only said what it would do."""
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]
    """What went wrong or was odd without failing the command, as sentences for a person."""


@dataclass(kw_only=True)
class HookReport(Variant):
    """The answer to a hook's event.

    Attributes:
        halt: Present if the agent should be stopped. The hook then prints it as JSON.
        deliver: What the host should deliver and then acknowledge.
        dry_run: Whether the command only said what it would do.
        program: On a dry run, all that the command would do.
        warnings: What went wrong or was odd without failing the command, as sentences for a person.
    """

    type: Literal["hook"] = dataclasses.field(default="hook", repr=False)
    halt: Halt | None
    """Present if the agent should be stopped. The hook then prints it as JSON."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    """Whether the command only said what it would do."""
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]
    """What went wrong or was odd without failing the command, as sentences for a person."""


@dataclass(kw_only=True)
class AcknowledgedReport(Variant):
    """The answer to `acknowledge`.

    Attributes:
        ids: Those of the given ids that were still in an outbox.
        deliver: What the host should deliver and then acknowledge.
        dry_run: Whether the command only said what it would do.
        program: On a dry run, all that the command would do.
        warnings: What went wrong or was odd without failing the command, as sentences for a person.
    """

    type: Literal["acknowledged"] = dataclasses.field(default="acknowledged", repr=False)
    ids: list[str]
    """Those of the given ids that were still in an outbox."""
    deliver: list[OutboxItem]
    """What the host should deliver and then acknowledge."""
    dry_run: bool
    """Whether the command only said what it would do."""
    program: list[Group] = dataclasses.field(default_factory=lambda: [])
    """On a dry run, all that the command would do."""
    warnings: list[str]
    """What went wrong or was odd without failing the command, as sentences for a person."""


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
    Reply with one outcome for each.

    Attributes:
        calls: Never empty. Make them all, even after one has failed.
    """

    type: Literal["read"] = dataclasses.field(default="read", repr=False)
    calls: list[Call]
    """Never empty. Make them all, even after one has failed."""


@dataclass(kw_only=True)
class WriteRequest(Variant):
    """Calls to make in order. Reply with their outcomes, stopping after the first that is `failed`.

    Attributes:
        calls: Never empty. Each may rely on those before it.
    """

    type: Literal["write"] = dataclasses.field(default="write", repr=False)
    calls: list[Call]
    """Never empty. Each may rely on those before it."""


@dataclass(kw_only=True)
class PromptRequest(Variant):
    """Ask a person, and reply with an `answer`. It comes only if the context is `interactive`.

    Attributes:
        prompt: The question, and the kind of answer that it takes.
    """

    type: Literal["prompt"] = dataclasses.field(default="prompt", repr=False)
    prompt: Prompt
    """The question, and the kind of answer that it takes."""


@dataclass(kw_only=True)
class ProgressRequest(Variant):
    """News of a long command, which a host need not show. Reply with `continue`.

    Attributes:
        done: How many parts of the work are over, from 0 to `total`.
        label: What is going on, as in `Pushing to origin`, or whom the command is waiting for.
        total: How many parts there are; 0 while the command is waiting.
    """

    type: Literal["progress"] = dataclasses.field(default="progress", repr=False)
    done: int
    """How many parts of the work are over, from 0 to `total`."""
    label: str
    """What is going on, as in `Pushing to origin`, or whom the command is waiting for."""
    total: int
    """How many parts there are; 0 while the command is waiting."""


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
    """It waits for the host: perform the request, and give the reply to `resume`."""

    type: Literal["need"] = dataclasses.field(default="need", repr=False)
    value: Request


@dataclass(kw_only=True)
class DoneTurn(Variant):
    """It has finished, and this is its report."""

    type: Literal["done"] = dataclasses.field(default="done", repr=False)
    value: Report


Turn: TypeAlias = (
    NeedTurn
    | DoneTurn
)
"""How far an operation has come."""
