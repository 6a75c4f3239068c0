// Made from the core by `cargo xtask generate`. Do not edit.

/** Who gave a plan up, why, and what became of its branch. */
export interface Abandonment {
  /** The time of the `abandon` event. */
  abandonedAt: Date;
  /** The actor of that event. */
  abandonedBy: string;
  /** The tag that holds the work, while the plan has one. */
  archiveTag?: string | null;
  /** The person's own words, with secrets redacted. */
  reason: string | null;
  /** What was done with the branch. */
  salvageAction: Disposition;
}

/** What a host should do. It says what, not how. */
export type Action =
  | StartBranchAction
  | RevertTasksAction
  | SalvageTasksAction
  | TrashArtefactsAction
  | ClosePullRequestAction
  | StartRepairAction
  | ArchiveBranchAction
  | DeleteBranchAction
  | RestoreBranchAction;

/** Check the branch out, making it from the base if it does not exist. */
export interface StartBranchAction {
  type: "startBranch";
  /** The plan's branch, without `refs/heads/`. */
  branch: string;
}

/** Add commits that undo these tasks' commits. */
export interface RevertTasksAction {
  type: "revertTasks";
  /** The plan's branch, without `refs/heads/`. */
  branch: string;
  /** Their ids, with those of their subtasks. Some may have no commit. */
  tasks: string[];
}

/**
 * Make the branch `into` from the base, with these tasks' commits and, unless `tasksOnly`, those of
 * no task. A new plan goes on there, in which the other tasks are pending.
 */
export interface SalvageTasksAction {
  type: "salvageTasks";
  /** The abandoned branch, which has the commits. */
  branch: string;
  /** A name for the new branch. Whether it is free has not been checked. */
  into: string;
  /** The ids of the tasks whose commits are kept. */
  tasks: string[];
  /** Leave out the commits that belong to no task. */
  tasksOnly: boolean;
}

/** Move those of these files that exist from the plan's output folder to the trash. */
export interface TrashArtefactsAction {
  type: "trashArtefacts";
  /** From the plan's output folder, with `/`. */
  paths: string[];
}

/** Comment on a superseded pull request and close it. This waits in the outbox too. */
export interface ClosePullRequestAction {
  type: "closePullRequest";
  /** The branch that it was linked with. */
  branch: string | null;
  /** The text to post. It has no words of the user's, so it mentions nobody. */
  comment: string;
  /** Its id in the outbox. Put it in the comment, so that a second try can tell that it was made. */
  id: string;
  /** The pull request's number on its forge. */
  number: number;
  /** When the plan was replanned or restarted. A pull request that was closed well before gets no comment. */
  supersededAt: Date;
}

/** Start an agent to make a phase's failed check pass. */
export interface StartRepairAction {
  type: "startRepair";
  /** The phase's id. */
  phase: string;
  /** All that the agent needs to be told, with the check's output. Secrets are redacted. */
  prompt: string;
}

/** Tag the branch's tip, then delete the branch. */
export interface ArchiveBranchAction {
  type: "archiveBranch";
  /** The plan's branch, without `refs/heads/`. */
  branch: string;
  /** The tag must be kept at least until then. */
  expiresAt: Date;
  /** As in `archive/abandoned-login`. Whether it is free has not been checked. */
  tag: string;
}

/** Keep a backup of the branch's tip until it expires, then delete the branch. */
export interface DeleteBranchAction {
  type: "deleteBranch";
  /** The backup must be kept at least until then. */
  backupExpiresAt: Date;
  /** The plan's branch, without `refs/heads/`. */
  branch: string;
}

/** Make the branch again from its archive or backup. */
export interface RestoreBranchAction {
  type: "restoreBranch";
  /** The branch to make, without `refs/heads/`. */
  branch: string;
  /** The archive's tag. Absent if only a backup is left. */
  tag: string | null;
}

/** What a host should do. It says what, not how. */
export type ActionInput =
  | StartBranchActionInput
  | RevertTasksActionInput
  | SalvageTasksActionInput
  | TrashArtefactsActionInput
  | ClosePullRequestActionInput
  | StartRepairActionInput
  | ArchiveBranchActionInput
  | DeleteBranchActionInput
  | RestoreBranchActionInput;

/** Check the branch out, making it from the base if it does not exist. */
export interface StartBranchActionInput {
  type: "startBranch";
  /** The plan's branch, without `refs/heads/`. */
  branch: string;
}

/** Add commits that undo these tasks' commits. */
export interface RevertTasksActionInput {
  type: "revertTasks";
  /** The plan's branch, without `refs/heads/`. */
  branch: string;
  /** Their ids, with those of their subtasks. Some may have no commit. */
  tasks: string[];
}

/**
 * Make the branch `into` from the base, with these tasks' commits and, unless `tasksOnly`, those of
 * no task. A new plan goes on there, in which the other tasks are pending.
 */
export interface SalvageTasksActionInput {
  type: "salvageTasks";
  /** The abandoned branch, which has the commits. */
  branch: string;
  /** A name for the new branch. Whether it is free has not been checked. */
  into: string;
  /** The ids of the tasks whose commits are kept. */
  tasks: string[];
  /** Leave out the commits that belong to no task. */
  tasksOnly: boolean;
}

/** Move those of these files that exist from the plan's output folder to the trash. */
export interface TrashArtefactsActionInput {
  type: "trashArtefacts";
  /** From the plan's output folder, with `/`. */
  paths: string[];
}

/** Comment on a superseded pull request and close it. This waits in the outbox too. */
export interface ClosePullRequestActionInput {
  type: "closePullRequest";
  /** The branch that it was linked with. */
  branch?: string | null | undefined;
  /** The text to post. It has no words of the user's, so it mentions nobody. */
  comment: string;
  /** Its id in the outbox. Put it in the comment, so that a second try can tell that it was made. */
  id: string;
  /** The pull request's number on its forge. */
  number: number;
  /** When the plan was replanned or restarted. A pull request that was closed well before gets no comment. */
  supersededAt: Date;
}

/** Start an agent to make a phase's failed check pass. */
export interface StartRepairActionInput {
  type: "startRepair";
  /** The phase's id. */
  phase: string;
  /** All that the agent needs to be told, with the check's output. Secrets are redacted. */
  prompt: string;
}

/** Tag the branch's tip, then delete the branch. */
export interface ArchiveBranchActionInput {
  type: "archiveBranch";
  /** The plan's branch, without `refs/heads/`. */
  branch: string;
  /** The tag must be kept at least until then. */
  expiresAt: Date;
  /** As in `archive/abandoned-login`. Whether it is free has not been checked. */
  tag: string;
}

/** Keep a backup of the branch's tip until it expires, then delete the branch. */
export interface DeleteBranchActionInput {
  type: "deleteBranch";
  /** The backup must be kept at least until then. */
  backupExpiresAt: Date;
  /** The plan's branch, without `refs/heads/`. */
  branch: string;
}

/** Make the branch again from its archive or backup. */
export interface RestoreBranchActionInput {
  type: "restoreBranch";
  /** The branch to make, without `refs/heads/`. */
  branch: string;
  /** The archive's tag. Absent if only a backup is left. */
  tag?: string | null | undefined;
}

/** How the agent ended, by its own account. */
export interface AgentResult {
  /** The HTTP status of the provider's error, if the agent reports one. */
  apiErrorStatus: number | null;
  /** Decided from all of the provider's fields, and true for some agents that exit with 0. */
  failed: boolean;
  /** The last answer, or the error. */
  message: string;
  /** Claude Code's own word for why it ended, such as `max_turns`. Other agents have none. */
  terminalReason: string | null;
}

/** How the agent ended, by its own account. */
export interface AgentResultInput {
  /** The HTTP status of the provider's error, if the agent reports one. */
  apiErrorStatus?: number | null | undefined;
  /** Decided from all of the provider's fields, and true for some agents that exit with 0. */
  failed: boolean;
  /** The last answer, or the error. */
  message: string;
  /** Claude Code's own word for why it ended, such as `max_turns`. Other agents have none. */
  terminalReason?: string | null | undefined;
}

/** One tool call, and what came of it. */
export interface AgentStep {
  /** The subagent that made the call. Each is judged by its own steps. */
  agent?: string | null | undefined;
  /** The same for calls that the agent made together, before it saw any of their results. */
  batch?: string | null | undefined;
  /** Absent when the tool does not say. */
  failed?: boolean | null | undefined;
  /** The file that an edit changes. */
  file?: string | null | undefined;
  /** The command, or the tool's arguments as text. */
  input?: string | undefined;
  /** What the tool does. When absent, that is judged from its name and arguments. */
  kind?: ToolKind | null | undefined;
  /** The call's result or its error, as text. By it, a repeat is told from progress. */
  output?: string | undefined;
  /** `shell`, `read`, `edit`, `wait`, or any other name. Claude Code's names are understood too. */
  tool: string;
}

/** Something that `recover` can bring back. */
export interface Archive {
  /** When it was made. Of a plan's several archives, `recover` takes the newest. */
  archivedAt: Date;
  /** Whether it is a backup, which is deleted for good when it expires. */
  backup: boolean;
  /**
   * The branch that was archived. Absent for a plan that had none, and for a tag that planward did not
   * make.
   */
  branch: string | null;
  /** The id of the commit that it holds. Absent for a plan that had no branch. */
  commit: string | null;
  /** Absent for what never expires. */
  expiresAt: Date | null;
  /** Whether uncommitted files were saved with it. Only the clone that had them has them. */
  hasUncommittedWork: boolean;
  /** Whether planward pushed it to the remote. */
  isPublished?: boolean;
  /** Whether this holds the remote's tip of a branch whose local tip has an archive of its own. */
  isRemoteTip?: boolean;
  /** Absent for a tag that planward did not make. */
  kind: ArchiveKind | null;
  /** The plan's name. */
  plan: string;
  /** Why the plan was archived or abandoned, if that was given. */
  reason: string | null;
  /** The plan's task counts when it was archived. */
  summary: Summary;
  /** `archive/…`, or the full ref of a backup. Absent for a plan that had no branch. */
  tag: string | null;
  /** For a worktree in the trash: its path, by which `recover` knows it. */
  worktree?: string | null;
}

/** Something that `recover` can bring back. */
export interface ArchiveInput {
  /** When it was made. Of a plan's several archives, `recover` takes the newest. */
  archivedAt: Date;
  /** Whether it is a backup, which is deleted for good when it expires. */
  backup?: boolean | undefined;
  /**
   * The branch that was archived. Absent for a plan that had none, and for a tag that planward did not
   * make.
   */
  branch?: string | null | undefined;
  /** The id of the commit that it holds. Absent for a plan that had no branch. */
  commit?: string | null | undefined;
  /** Absent for what never expires. */
  expiresAt?: Date | null | undefined;
  /** Whether uncommitted files were saved with it. Only the clone that had them has them. */
  hasUncommittedWork?: boolean | undefined;
  /** Whether planward pushed it to the remote. */
  isPublished?: boolean | undefined;
  /** Whether this holds the remote's tip of a branch whose local tip has an archive of its own. */
  isRemoteTip?: boolean | undefined;
  /** Absent for a tag that planward did not make. */
  kind?: ArchiveKind | null | undefined;
  /** The plan's name. */
  plan: string;
  /** Why the plan was archived or abandoned, if that was given. */
  reason?: string | null | undefined;
  /** The plan's task counts when it was archived. */
  summary?: Summary | undefined;
  /** `archive/…`, or the full ref of a backup. Absent for a plan that had no branch. */
  tag?: string | null | undefined;
  /** For a worktree in the trash: its path, by which `recover` knows it. */
  worktree?: string | null | undefined;
}

/**
 * Why a plan is archived.
 *
 * - `requested`: A person asked for it.
 * - `idle`: A cleanup found it idle. It is kept at least as long as a stale plan, and a notice says so.
 * - `merged`: Its work is on the base, so it is archived as completed.
 */
export type ArchiveCause =
  | "requested"
  | "idle"
  | "merged";

/** How and when a plan was archived. */
export interface ArchiveInfo {
  /** When the retention period began. */
  archivedAt: Date;
  /** The branch's `branch.*` settings, for `recover` to put back. They stay in the local record. */
  branchSettings?: [string, string][];
  /** The tag's name without `archive/`. It also names the archive's refs under `refs/planward/`. */
  key: string;
  /** How long it is kept. When the archive expires, this becomes the period of its backup. */
  retention: Retention;
}

/**
 * What an archive's tag is named for.
 *
 * - `completed`: The plan was completed or merged. Its tag is `archive/plan-NAME`.
 * - `abandoned`: A person gave the plan up, or archived it unfinished. Its tag is `archive/abandoned-NAME`.
 * - `failed`: A person archived a failed plan. Its tag is `archive/failed-NAME`.
 * - `stale`: The plan had been idle for long. Its tag is `archive/stale-NAME`.
 */
export type ArchiveKind =
  | "completed"
  | "abandoned"
  | "failed"
  | "stale";

/** One agent, from its start through the check and the commit of its work. */
export interface Attempt {
  /** The commit that has its work, if it completed and changed something. */
  commit: string | null;
  /** When its outcome was settled. */
  endedAt: Date;
  /** What a person should look at in its work. */
  findings?: Finding[];
  /** The number of its agent's job. */
  job: number;
  /** How it ended, after its check and its commit. */
  outcome: AttemptOutcome;
  /** Its error, its question, or why nothing needed changing. */
  reason: string | null;
  /** What its agent was started for. */
  role: Role;
  /** The ref that has its uncommitted work. */
  saved: string | null;
  /** When its agent was started. */
  startedAt: Date;
  /** As in `task 1.2`, `phase 3`, `message` or `planning`. */
  subject: string;
  /** The task's id. Absent for a repair, a message or planning. */
  task: string | null;
}

/**
 * How an attempt ended.
 *
 * - `completed`: Its work was accepted.
 * - `failed`: Its agent, its check or its commit failed, or its work was refused.
 * - `blocked`: The agent asked a question. This is no failure.
 * - `stopped`: A person, the provider or a budget cut it short. This is no failure either.
 */
export type AttemptOutcome =
  | "completed"
  | "failed"
  | "blocked"
  | "stopped";

/** Who hears of notices. It comes from the user, never from the repository. */
export interface Audience {
  /** A branch's last human author gets its notices too, if their address is in one of these. */
  authorDomains?: string[] | undefined;
  /** Whether the host has a command to give every notice to. */
  command?: boolean | undefined;
  /** Addresses that get every notice. */
  email?: string[] | undefined;
  /** Tells recipients which repository a message is about. */
  project?: string | null | undefined;
  /** Whether the host has a Slack webhook to post every notice to. */
  slack?: boolean | undefined;
  /** Phone numbers that get every notice, such as `+15555550100`. */
  sms?: string[] | undefined;
  /** Print every notice. One that goes nowhere else is printed anyway. */
  terminal?: boolean | undefined;
  /** Whether the host has a webhook to post every notice to. Its address stays with the host. */
  webhook?: boolean | undefined;
}

/** One line of the audit log. */
export interface AuditEntry {
  /** Who did it: the event's `actor`, or else the command's. */
  actor: string;
  /** What happened, such as `task_failed`, `archive` or `replan_attempt`. */
  event: string;
  /** The plan's state before. Absent for an entry that only notes something. */
  from: PlanState | null;
  /** The same for all entries of one repository command. */
  operation?: string | null;
  /** The plan's name at that time. */
  plan: string;
  /** The plan's `id`, which outlasts a change of name. */
  planId: string;
  /** The error or the reason that came with the event, with secrets redacted. */
  reason: string | null;
  /** The refs that the command made, moved or deleted. */
  refs?: RefChange[];
  /** The task, phase or number that the event is about. */
  subject?: string | null;
  /** The time that the event or the command was given. */
  time: Date;
  /** The plan's state afterwards, where the entry has one. */
  to: PlanState | null;
}

/**
 * What a run cannot go on without.
 *
 * - `reset`: The end of a rate limit or an outage.
 * - `answer`: A person's answer to a question.
 */
export type Awaited =
  | "reset"
  | "answer";

/** Branches that start alike, and might be the plans of a repository in which none was found. */
export interface BranchPrefix {
  /** The command that would list these branches. */
  command: string;
  /** How many branches there are of it. */
  count: number;
  /** As in `feature/*`. A lone `*` stands for the branches that have no prefix. */
  pattern: string;
}

/** Counts consecutive failed attempts across tasks. */
export interface Breaker {
  /** What the failures had in common when the breaker opened. */
  analysis?: string[];
  /** The failed attempts since a task was last completed, a check passed or the plan was resumed. */
  failureCount: number;
  /** Whether it has paused the plan. `resume` closes it. */
  open: boolean;
  /** The latest failures, oldest first. */
  recent: FailedAttempt[];
  /** Whether the failures belong to more than one task. */
  spansTasks: boolean;
}

/**
 * One of the few things that a driver can do.
 *
 * The outcome is `done` unless another is named, and `failed` if the call could not be made.
 */
export type Call =
  | GitCall
  | ReadFileCall
  | ListCall
  | StatCall
  | WriteFileCall
  | AppendCall
  | MoveCall
  | RemoveCall
  | MakeDirCall
  | IsAliveCall
  | SleepCall;

/** Run git, never through a shell. The outcome is `exited`, whatever the status. */
export interface GitCall {
  type: "git";
  /** The arguments that follow `git`, to be passed as they are. */
  args: string[];
  /** The folder to run it in. */
  dir: string;
  /** Changes to the host's environment; an absent value removes the variable. */
  env: [string, string | null][];
  /** All of standard input. */
  input: Uint8Array;
  /** After this long, end git and its children, and fail with `timedOut`. */
  timeoutMillis: number | null;
}

/** Read the start of a file. The outcome is `contents`. */
export interface ReadFileCall {
  type: "readFile";
  /** The most bytes to read. A longer file is cut short, which is no failure. */
  limit: number;
  /** The file, or a symbolic link that leads to it. */
  path: Uint8Array;
}

/** List a folder. The outcome is `names`. */
export interface ListCall {
  type: "list";
  /** The folder. Those within it are named, but not entered. */
  path: Uint8Array;
}

/** Find out what is at a path. The outcome is `info`. */
export interface StatCall {
  type: "stat";
  /** If it is a symbolic link, the link itself is described. */
  path: Uint8Array;
}

/** Write a file atomically, making its folders. */
export interface WriteFileCall {
  type: "writeFile";
  /** All of the new file. */
  contents: Uint8Array;
  /** Whether the contents must reach the disk before the call is done. */
  durable: boolean;
  /** An existing file keeps its permissions, and a symbolic link is replaced, not followed. */
  path: Uint8Array;
}

/** Add to the end of a file. */
export interface AppendCall {
  type: "append";
  /** These bytes must reach the disk before the call is done. */
  contents: Uint8Array;
  /** The file and its folders are made if they are missing. */
  path: Uint8Array;
}

/** Rename in one step, never by copying. A folder never replaces one that has entries: `exists`. */
export interface MoveCall {
  type: "move";
  /** A file, a folder or a symbolic link. */
  from: Uint8Array;
  /** Its whole new path, whose folders are made if they are missing. */
  to: Uint8Array;
}

/** Remove a file or a folder. */
export interface RemoveCall {
  type: "remove";
  /** If nothing is there, the outcome is `done` all the same. */
  path: Uint8Array;
  /** Whether a folder goes with all that is in it. If not, one that has entries fails with `exists`. */
  recursive: boolean;
}

/** Make one folder, failing with `exists` if it is there. That is how other tools' locks are taken. */
export interface MakeDirCall {
  type: "makeDir";
  /** Its parent exists already. */
  path: Uint8Array;
}

/** Find out whether a process is running. The outcome is `alive`. */
export interface IsAliveCall {
  type: "isAlive";
  /** The id of a process on this machine, which may be another user's. */
  pid: number;
}

/** Pause, as between two tries at a lock. */
export interface SleepCall {
  type: "sleep";
  /** The length of the pause, in milliseconds. */
  millis: number;
}

/** Branches that an agent made, and that are not listed as plans. Each counts once, here or on the remote. */
export interface Candidate {
  /** How many branches the pattern matches. */
  branches: number;
  /** The command that would list them. */
  command: string;
  /** How many of them have all their work on the base. */
  merged: number;
  /** As `--branches` and the setting `branches` take it. */
  pattern: string;
  /** How many only the remote has. */
  remoteOnly: number;
  /** How many are unmerged, and idle for `idle.staleDays` or longer. */
  stale: number;
}

/**
 * What became of a file.
 *
 * - `added`: The commit on which the agent started does not have it.
 * - `edited`: It exists before and after, and differs.
 * - `deleted`: The commit on which the agent started has it, and the worktree no longer does.
 */
export type ChangeKind =
  | "added"
  | "edited"
  | "deleted";

/** One file that an agent added, edited or deleted. */
export interface ChangedFile {
  /** Its text now. */
  after?: string | null | undefined;
  /** Its text before the agent started. With `after`, this shows a test that is skipped or moved. */
  before?: string | null | undefined;
  /** Whether the agent committed it itself. */
  isCommitted?: boolean | undefined;
  /** Whether it was added, edited or deleted. The default is `edited`. */
  kind?: ChangeKind | undefined;
  /** From the root of the worktree, with `/`. */
  path: string;
  /** Whether git ignored it when the agent started. */
  wasIgnored?: boolean | undefined;
}

/** What an agent left in the repository. */
export interface Changes {
  /** Whether the plan's branch no longer has that commit. */
  droppedCommits?: boolean | undefined;
  /** The other worktrees in which it left work. */
  elsewhere?: string[] | undefined;
  /** The files that differ from the commit on which the agent started, committed or not. */
  files?: ChangedFile[] | undefined;
  /** Whether the worktree is no longer on the plan's branch. */
  leftBranch?: boolean | undefined;
}

/**
 * Where a phase's check stands.
 *
 * - `pending`: It has yet to run, or must run again since the phase's work has changed.
 * - `repairing`: It failed, and a repair is due.
 * - `failed`: It failed, and no repairs are left.
 * - `passed`: It passed the last time that it ran.
 * - `waived`: A person skipped the phase, so it need not pass.
 */
export type CheckStatus =
  | "pending"
  | "repairing"
  | "failed"
  | "passed"
  | "waived";

/** One way on that a person can pick. */
export interface Choice {
  /** The same as a shell command line. Absent for leaving things as they are. */
  command: string | null;
  /** The same as an event to apply. */
  event: Event | null;
  /** The letter or word that picks it, at a prompt or in a reply. */
  key: string;
  /** What it does, for a menu, as in `Retry task 1.2`. */
  label: string;
}

/** One way on that a person can pick. */
export interface ChoiceInput {
  /** The same as a shell command line. Absent for leaving things as they are. */
  command?: string | null | undefined;
  /** The same as an event to apply. */
  event?: Event | null | undefined;
  /** The letter or word that picks it, at a prompt or in a reply. */
  key: string;
  /** What it does, for a menu, as in `Retry task 1.2`. */
  label: string;
}

/** A run's work in the repository. */
export type Chore =
  | ApplyChore
  | CommitWorkChore
  | CommitPlanFilesChore
  | PushChore
  | SaveWorkChore
  | ResetBranchChore;

/** Apply the event to the plan, and carry out its actions. */
export interface ApplyChore {
  type: "apply";
  /** The `start` that puts the plan on its branch, or a person's command such as a retry. */
  event: Event;
}

/** Commit the agent's work, if there is any. */
export interface CommitWorkChore {
  type: "commitWork";
  /** The whole message. A rollback finds the task's commit by it, so use it as it is. */
  message: string;
}

/** Commit the plan's own files, if they have changed. */
export interface CommitPlanFilesChore {
  type: "commitPlanFiles";
  /** The whole message, which names the plan and no task. */
  message: string;
}

/** Publish the plan's branch, for its pull request. */
export interface PushChore {
  type: "push";
}

/** Save uncommitted work to a ref, and give that ref as the job's `saved`. */
export interface SaveWorkChore {
  type: "saveWork";
  /** Whether to take the work out of the worktree once it is saved. */
  clear: boolean;
  /** What the work was for, as in `task 1.2`. The ref is named for it. */
  subject: string;
}

/**
 * Put the plan's branch back on the commit on which the last agent started, and leave the files as they
 * are. Keep the agent's tip in a ref named for `subject`. Only for a host that reports `changes`.
 */
export interface ResetBranchChore {
  type: "resetBranch";
  /** What the agent worked on, as in `task 1.2`. */
  subject: string;
}

/**
 * What a cleanup does with an item.
 *
 * - `none`: Nothing is due.
 * - `notice`: Say that the plan is inactive.
 * - `warn`: Mark the plan as stale, and say so.
 * - `finalWarn`: Give the last warning, with the date on which the plan is archived.
 * - `archive`: Tag the plan's branch, then delete it.
 * - `expire`: Turn the archive into a backup.
 * - `delete`: Remove the backup or the trash for good.
 * - `remind`: Remind of the uncommitted work.
 * - `stash`: Save the uncommitted work as a stash entry, and leave the files.
 * - `trash`: Move the folder to the trash.
 * - `hold`: Something is due, but cannot be done.
 * - `report`: Something is due that only a person should do.
 */
export type CleanupAction =
  | "none"
  | "notice"
  | "warn"
  | "finalWarn"
  | "archive"
  | "expire"
  | "delete"
  | "remind"
  | "stash"
  | "trash"
  | "hold"
  | "report";

/** What is to become of one thing, and why. */
export interface CleanupItem {
  /** What is due, or in a confirmed cleanup what was done. */
  action: CleanupAction;
  /** With a notice: the earliest time at which the plan is archived, if it stays idle. */
  archiveAt?: Date | null;
  /** The branch of the plan, the archive or the worktree, if it has one. */
  branch: string | null;
  /** With the action `archive`: the cause for the `archive` event. */
  cause?: ArchiveCause | null;
  /** The branch's tip, or the commit that the archive holds. */
  commit?: string | null;
  /** Whole days since the last activity or, for uncommitted work, since the last edit. */
  idleDays?: number | null;
  /** What sort of thing the item is about. */
  kind: CleanupKind;
  /** For a plan or a worktree: how its work relates to the base. */
  mergeState?: MergeState | null;
  /** Whether its work is on the base, by a merge, a squash or a rebase. */
  merged: boolean;
  /** For an output folder, an entry of the trash or a worktree: where it is. */
  path?: string | null;
  /** The plan's name or, for a folder, the folder's. */
  plan: string;
  /** Why, in words for a person. For a hold, it says how to lift that. */
  reason: string;
  /** The size of a worktree's files. Only the `planward` command measures it. */
  sizeBytes?: number | null;
  /** The archive's tag, or the full ref of a backup. */
  tag?: string | null;
}

/** What is to become of one thing, and why. */
export interface CleanupItemInput {
  /** What is due, or in a confirmed cleanup what was done. */
  action?: CleanupAction | undefined;
  /** With a notice: the earliest time at which the plan is archived, if it stays idle. */
  archiveAt?: Date | null | undefined;
  /** The branch of the plan, the archive or the worktree, if it has one. */
  branch?: string | null | undefined;
  /** With the action `archive`: the cause for the `archive` event. */
  cause?: ArchiveCause | null | undefined;
  /** The branch's tip, or the commit that the archive holds. */
  commit?: string | null | undefined;
  /** Whole days since the last activity or, for uncommitted work, since the last edit. */
  idleDays?: number | null | undefined;
  /** What sort of thing the item is about. */
  kind?: CleanupKind | undefined;
  /** For a plan or a worktree: how its work relates to the base. */
  mergeState?: MergeState | null | undefined;
  /** Whether its work is on the base, by a merge, a squash or a rebase. */
  merged?: boolean | undefined;
  /** For an output folder, an entry of the trash or a worktree: where it is. */
  path?: string | null | undefined;
  /** The plan's name or, for a folder, the folder's. */
  plan?: string | undefined;
  /** Why, in words for a person. For a hold, it says how to lift that. */
  reason?: string | undefined;
  /** The size of a worktree's files. Only the `planward` command measures it. */
  sizeBytes?: number | null | undefined;
  /** The archive's tag, or the full ref of a backup. */
  tag?: string | null | undefined;
}

/**
 * What sort of thing a cleanup's item is about.
 *
 * - `plan`: A plan that is not archived, with its branch.
 * - `work`: A plan's uncommitted work.
 * - `archive`: An archive, which becomes a backup when it expires.
 * - `backup`: What is left of a deleted plan or an expired archive.
 * - `output`: A folder under `docs/plan-outputs` that belongs to no plan.
 * - `trash`: An entry in the trash.
 * - `worktree`: A linked worktree.
 */
export type CleanupKind =
  | "plan"
  | "work"
  | "archive"
  | "backup"
  | "output"
  | "trash"
  | "worktree";

/**
 * What to do with a superseded pull request, or why it is left alone.
 *
 * - `commentAndClose`: It is still open: post the comment, then close it.
 * - `comment`: The forge closed it when its branch was archived: only post the comment.
 * - `merged`: Leave it alone, since it was merged.
 * - `otherBranch`: Leave it alone, since it is for another branch than the one it was linked with.
 * - `closedEarlier`: Leave it alone, since it was closed before the plan was begun again.
 */
export type Closing =
  | "commentAndClose"
  | "comment"
  | "merged"
  | "otherBranch"
  | "closedEarlier";

/** A repository command. */
export type Command =
  | StatusCommand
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
  | AcknowledgeCommand;

/** List every plan. */
export interface StatusCommand {
  type: "status";
}

/** Show one plan's record. */
export interface ShowCommand {
  type: "show";
  /** The plan's name. Absent for the current branch's. */
  plan?: string | null | undefined;
}

/** Read a plan file. Needs no repository. */
export interface InspectCommand {
  type: "inspect";
  /** The file's path, absolute or from the context's `dir`. */
  file: string;
}

/** Make a plan from a file, or from the current branch alone. */
export interface AddCommand {
  type: "add";
  /** The plan file's path, absolute or from the context's `dir`. */
  file?: string | null | undefined;
  /**
   * The plan's name, which also picks one plan of a file with several. By default it comes from the
   * branch, or else from the file's path.
   */
  name?: string | null | undefined;
}

/** Apply an event to a plan, and carry out the git actions that follow from it. */
export interface ApplyCommand {
  type: "apply";
  /** Its `actor` defaults to the context's. */
  event: Event;
  /** The plan's name. Absent for the current branch's. */
  plan?: string | null | undefined;
}

/** Give a plan's run an event, and do the `git` steps that follow. */
export interface RunCommand {
  type: "run";
  /** The run is loaded before it and stored after it, so the host keeps no state. */
  event: RunEvent;
  /** The plan's name. Absent for the current branch's. */
  plan?: string | null | undefined;
}

/** Say what a plan's runs have come to. */
export interface ReportCommand {
  type: "report";
  /** With this, the report has a `document` in that form too. */
  format?: ReportFormat | null | undefined;
  /** The plan's name. Absent for the current branch's. */
  plan?: string | null | undefined;
}

/** Show one attempt in full. */
export interface AttemptCommand {
  type: "attempt";
  /** Counts from 1. Absent for the latest. */
  number?: number | null | undefined;
  /** The plan's name. Absent for the current branch's. */
  plan?: string | null | undefined;
  /** A task's id, or a subject such as `phase 3`. */
  task: string;
}

/** List what can be recovered. */
export interface ArchivesCommand {
  type: "archives";
}

/** Bring back the newest archive of a plan, or a tag. */
export interface RecoverCommand {
  type: "recover";
  /** Bring the plan back under this name, on a branch that is named for it. */
  asName?: string | null | undefined;
  /** A plan's name, an archive's tag, or the path of a worktree that is in the trash. */
  plan: string;
}

/** List what is merged, idle or expired, or put it away. */
export interface CleanupCommand {
  type: "cleanup";
  /** Do what is due. Without this, the items are only listed. */
  confirm?: boolean | undefined;
  /** Afterwards, expire old reflog entries and let git collect its garbage. */
  gc?: boolean | undefined;
  /** The items of an earlier listing that a person agreed to. Whatever else is due by now is held. */
  only?: CleanupItemInput[] | null | undefined;
  /** Which plans to archive. By default, those that the policy says are due. */
  options?: SweepOptions | undefined;
  /** Look at this plan alone. */
  plan?: string | null | undefined;
  /**
   * Each open pull request, as the branch that it would merge into and its number. Those branches are held
   * too. When this is absent, no forge was asked, so an unmerged plan with a linked pull request is held.
   */
  pullRequestBases?: [string, number][] | null | undefined;
  /** Each open pull request, as its branch and its number. Those branches are held. */
  pullRequests?: [string, number][] | undefined;
  /** Include the remote's branches and archives, and share pins, delivered notices and the log there. */
  remote?: boolean | undefined;
  /** Also act on the branches that only a pattern with `?` or `[…]` makes plans. Without this they are held. */
  wildcards?: boolean | undefined;
  /** Include linked worktrees, and put those that are due in the trash. */
  worktrees?: boolean | undefined;
}

/** Take back the last command that wrote, or the one that the log names. */
export interface UndoCommand {
  type: "undo";
  /** The `operation` of its entries in the log, or the start of that. Without one, the last that wrote. */
  operation?: string | null | undefined;
  /** Leave the plans that have changed since, instead of refusing. */
  partial?: boolean | undefined;
  /** Only what the command did to this plan. Without `operation`, the last command that changed it. */
  plan?: string | null | undefined;
}

/** Read the audit log, whole or for one plan. */
export interface LogCommand {
  type: "log";
  /** The plan's name. Absent for the whole log, and not for the current branch's plan. */
  plan?: string | null | undefined;
}

/** Show the policy in force. */
export interface ConfigCommand {
  type: "config";
}

/** Write a first `planward.toml`, from the branches that there are. It never overwrites one. */
export interface InitCommand {
  type: "init";
}

/** Take one Claude Code hook event, and say whether the agent should be stopped. */
export interface HookCommand {
  type: "hook";
  /** The JSON that the hook got on standard input. Its `cwd` says where the agent works. */
  event: string;
}

/** Take delivered items out of their outboxes. */
export interface AcknowledgeCommand {
  type: "acknowledge";
  /** The ids of outbox items, or the receipts of digests. */
  ids: string[];
}

/** Where, when and for whom a command runs. */
export interface Context {
  /** Who to name in the audit log, unless an event names someone. */
  actor: string;
  /** Replaces the policy's `branches`. */
  branches?: string[] | undefined;
  /** The host's clock. */
  clock: Date;
  /** Detach a worktree's HEAD instead of holding its branch. */
  detach?: boolean | undefined;
  /** An absolute path inside the repository. Relative file names start here. */
  dir: string;
  /** Return the program without running it. */
  dryRun?: boolean | undefined;
  /** The machine's name. Whether a process is alive is asked only on its own machine. */
  hostName: string;
  /** Whether a person can answer prompts. */
  interactive?: boolean | undefined;
  /** Neither read nor change the remote. */
  local?: boolean | undefined;
  /** Have `log` report where the log is instead of its entries, for a host that reads it line by line. */
  logFile?: boolean | undefined;
  /** Different for every operation. */
  nonce: string;
  /** The time to act at, if not the clock's. Only a command that writes nothing accepts a later one. */
  now?: Date | null | undefined;
  /**
   * The id of the host's process. Locks and leases carry it, so that others can tell when their owner is
   * gone.
   */
  pid: number;
}

/** The answer to an event. */
export interface Decision {
  /** What the host should do, in order. */
  actions: Action[];
  /** When time alone next changes something: send `checkIdle` then. */
  askAgainAt: Date | null;
  /** The entries to add to the audit log. Empty if nothing changed. */
  audit: AuditEntry[];
  /** Whether the event's id was seen before, so that nothing changed. */
  duplicate: boolean;
  /** What this event gives a person to hear. They are in the plan's outbox too. */
  notices: Notice[];
  /** Whether this very event used up an allowance of failures. */
  reachedLimit: boolean;
  /** The plan's revision after the event. It stays the same if nothing changed. */
  revision: number;
  /** The plan's state after the event. */
  state: PlanState;
  /** What to do next with the plan's work. */
  verdict: Verdict;
}

/** A call that the agent's own permission rules did not allow. */
export interface Denial {
  /** The command or the file. */
  input: string;
  /** As the provider names it, such as `Bash`. */
  tool: string;
}

/** All that one destination has yet to hear, ready to send. */
export type Digest =
  | TerminalDigest
  | EmailDigest
  | SmsDigest
  | WebhookDigest
  | SlackDigest
  | CommandDigest;

/** For the host to show in its own way. */
export interface TerminalDigest {
  channel: "terminal";
  /** In the order of the outbox. */
  notices: Notice[];
  /**
   * Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
   * have opted out, and for an author, who may have left, while others get the same notices.
   */
  mayBounce: boolean;
  /** What to acknowledge once it is sent. A notice leaves the outbox with its last receipt. */
  receipts: string[];
}

/** One e-mail, in plain text. */
export interface EmailDigest {
  channel: "email";
  /** One line: the project, and the notice's headline or the number of notices. */
  subject: string;
  /** Every notice in full, the most urgent first. */
  text: string;
  /** One address. */
  to: string;
  /**
   * Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
   * have opted out, and for an author, who may have left, while others get the same notices.
   */
  mayBounce: boolean;
  /** What to acknowledge once it is sent. A notice leaves the outbox with its last receipt. */
  receipts: string[];
}

/** One text message, of at most two segments. */
export interface SmsDigest {
  channel: "sms";
  /** The most urgent notice, cut to fit. It ends with the words to reply, if there are any. */
  text: string;
  /** One phone number, such as `+15555550100`. */
  to: string;
  /**
   * Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
   * have opted out, and for an author, who may have left, while others get the same notices.
   */
  mayBounce: boolean;
  /** What to acknowledge once it is sent. A notice leaves the outbox with its last receipt. */
  receipts: string[];
}

/** One request to the user's webhook. */
export interface WebhookDigest {
  channel: "webhook";
  /** JSON to post, with `project` and `notices`. */
  body: string;
  /**
   * Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
   * have opted out, and for an author, who may have left, while others get the same notices.
   */
  mayBounce: boolean;
  /** What to acknowledge once it is sent. A notice leaves the outbox with its last receipt. */
  receipts: string[];
}

/** One message in Slack. */
export interface SlackDigest {
  channel: "slack";
  /** JSON to post to an incoming webhook. */
  body: string;
  /**
   * Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
   * have opted out, and for an author, who may have left, while others get the same notices.
   */
  mayBounce: boolean;
  /** What to acknowledge once it is sent. A notice leaves the outbox with its last receipt. */
  receipts: string[];
}

/** One run of the user's command. */
export interface CommandDigest {
  channel: "command";
  /** The webhook's JSON, for its standard input. */
  input: string;
  /**
   * Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
   * have opted out, and for an author, who may have left, while others get the same notices.
   */
  mayBounce: boolean;
  /** What to acknowledge once it is sent. A notice leaves the outbox with its last receipt. */
  receipts: string[];
}

/**
 * What becomes of an abandoned plan's branch.
 *
 * - `archive`: Tag its tip, then delete it.
 * - `keep`: Leave it as it is, so that the plan can be resumed.
 * - `delete`: Delete it with no tag. A backup stays for `retention.backupDays`.
 * - `salvage`: Copy its good work to a new branch, then archive it.
 */
export type Disposition =
  | "archive"
  | "keep"
  | "delete"
  | "salvage";

/**
 * What an entry of a transcript is.
 *
 * - `said`: Words of the agent or of a subagent.
 * - `call`: A tool call, with its result.
 * - `openCall`: A call that has no result, because the agent was ended or is still at it.
 * - `printed`: Lines that are no event.
 */
export type EntryKind =
  | "said"
  | "call"
  | "openCall"
  | "printed";

/** Why something was refused or failed, and what to do about it. */
export interface ErrorData {
  /** What a program should match on. The words of the other fields may change. */
  code: ErrorCode;
  /** What the user can do about it, as a sentence. */
  hint: string;
  /** Names the cause and its place. */
  message: string;
}

/**
 * The stable name of a kind of error.
 *
 * - `usage`: The call itself is wrong, such as an unknown function, or options that rule each other out.
 * - `invalid_input`: An argument, a message or a saved state cannot be read, or has an impossible value.
 * - `invalid_name`: The text cannot be the name of a plan or a branch.
 * - `invalid_policy`: A setting is unknown, or has an impossible value.
 * - `invalid_time`: A time cannot be read or is out of range, or a command that writes was asked to act in the future.
 * - `limit_exceeded`: An input is larger than planward takes, such as a plan file, a message or a queue.
 * - `confirmation_required`: A person must choose or confirm something first, and could not be asked.
 * - `event_not_allowed`: The event does not fit the plan as it stands.
 * - `outdated_attempt`: The event is from another attempt than the plan's, as after a replan or a restart.
 * - `unknown_phase`: The plan has no phase with that id.
 * - `unknown_task`: The plan has no task with that id.
 * - `conflict_markers`: A plan file has the markers of an unresolved merge.
 * - `damaged_record`: Something that planward stored cannot be read. It is left as it is.
 * - `dependency_cycle`: Tasks wait for each other.
 * - `invalid_plan_file`: A plan file's JSON or YAML is damaged, or its tasks have the wrong shape.
 * - `newer_schema`: A newer release stored this, in a form that this one cannot read.
 * - `no_tasks`: A plan file has no tasks, or none under the key that was asked for.
 * - `ambiguous_name`: The name fits several plans, or the id several commands.
 * - `archive_not_found`: There is no archive or backup of that name.
 * - `held`: Something is in use, or changed meanwhile, so it was left alone.
 * - `name_taken`: A plan, a branch or a file already has the name that was to be used.
 * - `no_base`: No base branch was found.
 * - `not_a_repository`: The folder is in no git repository, or in a bare one where a worktree is needed.
 * - `plan_not_found`: No plan has that name, or none was named and the current branch has none.
 * - `protected`: The command would move or delete the base, or another protected branch.
 * - `uncommitted_changes`: Uncommitted work is in the way: it would be overwritten, or end up in a task's commit.
 * - `already_on_base`: The work to take back has reached the base.
 * - `changed_since`: What an undo would take back is no longer as the command left it.
 * - `conflict`: Reverting or salvaging commits ran into a merge conflict.
 * - `nothing_to_undo`: No command that can be taken back was found.
 * - `shallow_clone`: The clone lacks a part of the branch's history.
 * - `shared_commit`: A commit also holds the work of another task or plan, so it cannot be taken alone.
 * - `git`: Git failed, or gave an answer that could not be understood.
 * - `io`: A file could not be read or written.
 * - `locked`: Another command, run or tool holds a lock that is needed.
 * - `protocol`: A driver answered a request wrongly.
 * - `remote`: The remote cannot be reached, or refused.
 */
export type ErrorCode =
  | "usage"
  | "invalid_input"
  | "invalid_name"
  | "invalid_policy"
  | "invalid_time"
  | "limit_exceeded"
  | "confirmation_required"
  | "event_not_allowed"
  | "outdated_attempt"
  | "unknown_phase"
  | "unknown_task"
  | "conflict_markers"
  | "damaged_record"
  | "dependency_cycle"
  | "invalid_plan_file"
  | "newer_schema"
  | "no_tasks"
  | "ambiguous_name"
  | "archive_not_found"
  | "held"
  | "name_taken"
  | "no_base"
  | "not_a_repository"
  | "plan_not_found"
  | "protected"
  | "uncommitted_changes"
  | "already_on_base"
  | "changed_since"
  | "conflict"
  | "nothing_to_undo"
  | "shallow_clone"
  | "shared_commit"
  | "git"
  | "io"
  | "locked"
  | "protocol"
  | "remote";

/** Something that happened to a plan, or that a person asks of it. */
export type Event =
  | StartEvent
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
  | CheckIdleEvent;

/** Begin work, on a new branch if the plan has none. */
export interface StartEvent {
  type: "start";
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** An attempt at a task has begun. */
export interface TaskStartedEvent {
  type: "taskStarted";
  /** The task's id. */
  task: string;
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** A task is done. That clears its count of failures, and the breaker's. */
export interface TaskCompletedEvent {
  type: "taskCompleted";
  /** The task's id. */
  task: string;
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** An attempt at a task has failed. It counts towards the task's limit, and the breaker's. */
export interface TaskFailedEvent {
  type: "taskFailed";
  /** What went wrong. Secrets are redacted, and of a long text only both ends are kept. */
  error: string;
  /** The task's id. */
  task: string;
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** The plan is not completed until these phases' checks have passed or been waived. */
export interface RequireChecksEvent {
  type: "requireChecks";
  /** The phases' ids. */
  phases: string[];
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** A phase's check has passed. That clears its count of repairs, and the breaker's. */
export interface PhasePassedEvent {
  type: "phasePassed";
  /** The phase's id. */
  phase: string;
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** A phase's check has failed. A repair follows or, if none is left, the plan fails. */
export interface PhaseFailedEvent {
  type: "phaseFailed";
  /** The check's command line, for the repair's prompt. */
  command?: string | null | undefined;
  /** The check's whole output, which goes into the repair's prompt. */
  error: string;
  /** The phase's id. */
  phase: string;
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** The agent's provider is not serving. That is a wait, and no counter moves. */
export interface ProviderUnavailableEvent {
  type: "providerUnavailable";
  /** Why, and until when if the provider says so. A watcher's report has it. */
  wait: ProviderWaitInput;
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** Close a task without doing it, so that the plan no longer waits for it. */
export interface SkipTaskEvent {
  type: "skipTask";
  /** Kept with the task, and in the audit log. */
  reason?: string | null | undefined;
  /** The task's id. */
  task: string;
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** Skip the phase's open tasks and waive its check. */
export interface SkipPhaseEvent {
  type: "skipPhase";
  /** The phase's id. */
  phase: string;
  /** Kept with each task that is skipped, and in the audit log. */
  reason?: string | null | undefined;
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** Undo the task and make it the next to run. */
export interface RetryTaskEvent {
  type: "retryTask";
  /** The task's id. Its subtasks are undone with it. */
  task: string;
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** Undo all the phase's tasks, and make its first the next to run. */
export interface RetryPhaseEvent {
  type: "retryPhase";
  /** The phase's id. */
  phase: string;
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** Undo the task and leave it pending, without putting it first. */
export interface RollbackTaskEvent {
  type: "rollbackTask";
  /** The task's id. Its subtasks are undone with it. */
  task: string;
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** Undo all the phase's tasks and leave them pending, without putting them first. */
export interface RollbackPhaseEvent {
  type: "rollbackPhase";
  /** The phase's id. */
  phase: string;
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** Take up an abandoned or stale plan again, or close the breaker. */
export interface ResumeEvent {
  type: "resume";
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** Begin again on a new branch, and plan afresh. */
export interface ReplanEvent {
  type: "replan";
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** Begin again on a new branch, with the cached plan. */
export interface RestartEvent {
  type: "restart";
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** The planning that a replan called for is done. */
export interface PlannedEvent {
  type: "planned";
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** Record the pull request of the plan's branch. */
export interface LinkPullRequestEvent {
  type: "linkPullRequest";
  /** Its number on the forge. */
  number: number;
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** Give the plan up, and archive, keep, delete or salvage its branch. */
export interface AbandonEvent {
  type: "abandon";
  /** The branch's own commits, which measure the work of a plan with no tasks. */
  commits?: number | null | undefined;
  /** The plan's name, which deleting substantial work needs. */
  confirmName?: string | null | undefined;
  /** Archives when absent; a repository command asks first, if it can. */
  disposition?: Disposition | null | undefined;
  /** Kept in the record, the audit log and the archive's tag. */
  reason?: string | null | undefined;
  /** How long to keep the archive or the backup, in place of the policy's period. */
  retentionDays?: number | null | undefined;
  /** The tasks to salvage. Absent for all that are completed; a repository command asks, if it can. */
  tasks?: string[] | null | undefined;
  /** Salvage none of the commits that belong to no task. */
  tasksOnly?: boolean | undefined;
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** Put the plan away: its branch becomes a tag. */
export interface ArchiveEvent {
  type: "archive";
  /** Together with the plan's state, it decides the archive's kind and period. */
  cause?: ArchiveCause | undefined;
  /** The branch's own commits, which measure the work of a plan with no tasks. */
  commits?: number | null | undefined;
  /** Kept in the record, the audit log and the tag. By default, the reason for which it was abandoned. */
  reason?: string | null | undefined;
  /** How long to keep the archive, in place of the policy's period. */
  retentionDays?: number | null | undefined;
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** Bring an archived plan back to work, with its counts of failures as they were. */
export interface RecoverEvent {
  type: "recover";
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** Exempt the plan from idle notices and from cleanup. */
export interface PinEvent {
  type: "pin";
  /** When that ends. Absent for a pin that lasts until `unpin`. */
  until?: Date | null | undefined;
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** End the plan's pin. */
export interface UnpinEvent {
  type: "unpin";
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** Let time pass: go stale or warn, as is due. */
export interface CheckIdleEvent {
  type: "checkIdle";
  /** The latest activity that only the host saw, such as a commit. */
  activeAt?: Date | null | undefined;
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
  /** Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days. */
  ifOffered?: boolean | null | undefined;
}

/** One of the failures that the breaker has counted. */
export interface FailedAttempt {
  /** When the failure was reported. */
  at: Date;
  /** With secrets redacted. Of a long one only both ends are kept. */
  error: string;
  /** The task's id. */
  task: string;
}

/**
 * Why a call failed.
 *
 * - `notFound`: Nothing is at the path. Also when a part of the path is no folder, or is too long to exist.
 * - `exists`: Something is at the path already, or a folder is not empty.
 * - `timedOut`: Git was ended because its `timeoutMillis` had passed.
 * - `other`: Any other cause, such as a lack of permission or a full disk.
 */
export type Failure =
  | "notFound"
  | "exists"
  | "timedOut"
  | "other";

/** Why a plan is `failed`. */
export interface FailureInfo {
  /** The phase whose check failed, or that the failed task is in. */
  failedPhase?: string | null;
  /** Absent if a check failed, or if only the plan file says that the plan has failed. */
  failedTaskId?: string | null;
  /** The task's failed attempts in a row, or the check's failures: one more than its repairs. */
  failureCount: number;
  /** Whether a task or a phase's check failed. */
  failureType: FailureType;
  /** The latest error, with secrets redacted. Of a long one only both ends are kept. */
  lastError: string;
  /** When this became the cause of the plan's failure. */
  lastFailureAt: Date;
}

/** How many failures stop a plan and ask a person. */
export interface FailurePolicy {
  /** Consecutive failed attempts across tasks that open the breaker. */
  breakerFailures: number;
  /** Repair agents that a failed phase check gets. */
  repairAttempts: number;
  /** Consecutive failed attempts of one task that fail the plan. */
  taskAttempts: number;
}

/** How many failures stop a plan and ask a person. */
export interface FailurePolicyInput {
  /** Consecutive failed attempts across tasks that open the breaker. */
  breakerFailures?: number | undefined;
  /** Repair agents that a failed phase check gets. */
  repairAttempts?: number | undefined;
  /** Consecutive failed attempts of one task that fail the plan. */
  taskAttempts?: number | undefined;
}

/**
 * What made a plan fail.
 *
 * - `task`: A task used up its attempts.
 * - `verification`: A phase's check still failed after its last repair.
 */
export type FailureType =
  | "task"
  | "verification";

/**
 * What a path holds.
 *
 * - `file`: Anything that is neither a folder nor a symbolic link.
 * - `folder`: A directory, but not a symbolic link to one.
 * - `link`: A symbolic link, even one that leads nowhere.
 */
export type FileKind =
  | "file"
  | "folder"
  | "link";

/** How much of a file changed. A binary or very large file has no counts. */
export interface FileLines {
  /** How many lines were added. */
  added: number | null;
  /** From the root of the worktree, with `/`. */
  path: string;
  /** How many lines were removed. */
  removed: number | null;
}

/** Something about a run that deserves a person's look. */
export interface Finding {
  /** The paths, task ids or refs that it is about. */
  items: string[];
  /** What was found, which also says what `items` holds. */
  kind: FindingKind;
  /** As in `task 1.2`, or `run`. */
  subject: string;
  /** All of it, as a sentence. */
  text: string;
}

/**
 * What a finding is about.
 *
 * - `noChange`: A task was completed with no change.
 * - `noCheck`: The run had no check. Its item is the project's own test command, if that is known.
 * - `testsRemoved`: An agent deleted test files, which are its items.
 * - `testsSkipped`: An agent marked tests as skipped, in the files that are its items.
 * - `protectedChanged`: An agent changed paths of `run.protect`.
 * - `commitsDropped`: An agent dropped or rewrote earlier commits.
 * - `commitsKept`: An agent's commits were taken off the branch. Its item is the ref that has them.
 * - `tasksPutBack`: An agent ticked, unticked, rewrote or deleted tasks, and the run put them back.
 * - `tasksAdded`: An agent added tasks to the plan file. Their ids are its items.
 * - `filesLeftOut`: Files that were ignored, or look like secrets or installed dependencies, were not committed.
 * - `workElsewhere`: An agent left work in another worktree.
 * - `deniedCalls`: An agent was denied permission for calls, which are its items. The text names the flags that allow them.
 */
export type FindingKind =
  | "noChange"
  | "noCheck"
  | "testsRemoved"
  | "testsSkipped"
  | "protectedChanged"
  | "commitsDropped"
  | "commitsKept"
  | "tasksPutBack"
  | "tasksAdded"
  | "filesLeftOut"
  | "workElsewhere"
  | "deniedCalls";

/** A plan file that could be added. */
export interface FoundFile {
  /** The command that would add it. */
  command: string;
  /** The format that it was recognised as. */
  format: PlanFormat;
  /** From the root of the worktree. */
  path: string;
  /** Its task counts, as the file has them. */
  summary: Summary;
}

/** One plan's share of a command. It happens whole or not at all, whatever becomes of other groups. */
export interface Group {
  /** The entries that the audit log gets once it is done. */
  audit: AuditEntry[];
  /** The plan's name or, for a folder or a worktree, the name of that. */
  plan: string;
  /** Its changes. They are carried out in stages, so not always in this order. */
  steps: Step[];
}

/**
 * What a guard asks of the agent's loop.
 *
 * - `continue`: There is no sign of a loop: go on.
 * - `nudge`: Give the agent the verdict's message, and go on.
 * - `stop`: End the agent. The guard says so again until it is reset.
 */
export type GuardAction =
  | "continue"
  | "nudge"
  | "stop";

/** How a guard judges and acts. What is left out has its default. */
export interface GuardSettings {
  /** Whether the first alarm only nudges the agent. */
  nudge?: boolean | undefined;
  /** The kinds of tools, by name. Any other is judged from its name and arguments. */
  tools?: Record<string, ToolKind> | undefined;
  /** The thresholds at which the agent counts as stuck. */
  watch?: WatchPolicyInput | undefined;
}

/** What to do with the agent after a call. */
export interface GuardVerdict {
  /** What the agent's loop should do now. */
  action: GuardAction;
  /** The nudge to give the agent, or why it is stopped. Otherwise empty. */
  message: string;
}

/** What a hook prints to stop Claude Code. */
export interface Halt {
  /** Always false. */
  continue: boolean;
  /** What Claude Code shows the person. */
  stopReason: string;
}

/** After how many idle days each thing happens. */
export interface IdlePolicy {
  /** When a cleanup archives it. */
  archiveDays: number;
  /** When it gets its last warning, with the date of its archiving. */
  finalWarningDays: number;
  /** When a merged branch is archived. */
  mergedDays: number;
  /** When a plan gets its first notice. */
  noticeDays: number;
  /** When an output folder that belongs to no plan is orphaned. */
  orphanDays: number;
  /** When uncommitted work gets a reminder, in hours. */
  reminderHours: number;
  /** When it becomes stale, with a warning. */
  staleDays: number;
  /** When uncommitted work is saved as a stash entry. */
  stashDays: number;
}

/** After how many idle days each thing happens. */
export interface IdlePolicyInput {
  /** When a cleanup archives it. */
  archiveDays?: number | undefined;
  /** When it gets its last warning, with the date of its archiving. */
  finalWarningDays?: number | undefined;
  /** When a merged branch is archived. */
  mergedDays?: number | undefined;
  /** When a plan gets its first notice. */
  noticeDays?: number | undefined;
  /** When an output folder that belongs to no plan is orphaned. */
  orphanDays?: number | undefined;
  /** When uncommitted work gets a reminder, in hours. */
  reminderHours?: number | undefined;
  /** When it becomes stale, with a warning. */
  staleDays?: number | undefined;
  /** When uncommitted work is saved as a stash entry. */
  stashDays?: number | undefined;
}

/** Which notices went out since the plan's last activity. */
export interface IdleSpell {
  /** When a host acknowledged the final warning. A sweep with `requireWarning` counts from this. */
  finalWarningDeliveredAt?: Date | null;
  /** The highest stage that a notice went out for. */
  notified: IdleStage;
}

/**
 * How far a plan has gone towards being archived for idleness.
 *
 * - `fresh`: Idle for less than `idle.noticeDays`.
 * - `inactive`: Idle for `idle.noticeDays` or longer.
 * - `stale`: Idle for `idle.staleDays` or longer.
 * - `finalWarning`: Idle for `idle.finalWarningDays` or longer.
 * - `overdue`: Idle for `idle.archiveDays` or longer, so a cleanup archives it.
 */
export type IdleStage =
  | "fresh"
  | "inactive"
  | "stale"
  | "finalWarning"
  | "overdue";

/** What was done about a plan's uncommitted work. It counts until that is edited again. */
export interface IdleWork {
  /** The last edit before the reminder. */
  editedAt: Date;
  /** Whether the work was also saved as a stash entry. */
  isStashed: boolean;
}

/** What was done about a plan's uncommitted work. It counts until that is edited again. */
export interface IdleWorkInput {
  /** The last edit before the reminder. */
  editedAt: Date;
  /** Whether the work was also saved as a stash entry. */
  isStashed?: boolean | undefined;
}

/** A linked worktree that has been idle for `idle.noticeDays` or longer, or whose folder is gone. */
export interface IdleWorktree {
  /** Absent if it is detached. */
  branch: string | null;
  /** Whole days since its last activity. */
  idleDays: number;
  /** Whether its commits are on the base, by a merge, a squash or a rebase. */
  merged: boolean;
  /** Whether its folder is gone. */
  missing: boolean;
  /** Its folder, as an absolute path. */
  path: string;
}

/** All that a sweep looks at. */
export interface Inventory {
  /** The archives and backups, which may have expired. */
  archives?: ArchiveInput[] | undefined;
  /** Output folders that belong to no plan, or to one whose archive and backup are both gone. */
  outputs?: OutputFacts[] | undefined;
  /** The plans that are not archived. */
  plans?: PlanFactsInput[] | undefined;
  /** The entries of the trash, which may be due for deletion. */
  trash?: TrashFacts[] | undefined;
}

/** Where a host keeps the output of the current job, as a `Recorder` gives it, for the user alone to read. */
export interface JobFiles {
  /** For an agent's standard error, or all the output of a check. */
  errors: string;
  /** For an agent's standard output. A check has none. */
  output: string | null;
  /** What the plan's earlier attempts have used. */
  usedBefore: Usage | null;
}

/** One agent's attempt, with what it used and what it changed. */
export interface KeptAttempt {
  /** The agent's command line. */
  agent: string | null;
  /** The checks that ran after its agent, and before the next. */
  checks: KeptCheck[];
  /** The commit that has its work. */
  commit: string | null;
  /** Absent unless the agent reports it. */
  costUsd: number | null;
  /** The first few distinct calls that its agent was denied permission for. */
  denials: Denial[];
  /** When its agent ended. */
  endedAt: Date | null;
  /** The files that its agent changed, whatever became of that. */
  files: FileLines[];
  /** What a person should look at in its work. */
  findings: Finding[];
  /** With those read from a cache or written to one. Absent unless the agent reports them. */
  inputTokens: number | null;
  /** Counts from 1 for each subject. */
  number: number;
  /** Absent while it is under way. */
  outcome: AttemptOutcome | null;
  /** With those spent on reasoning. Absent unless the agent reports them. */
  outputTokens: number | null;
  /** The plan's own `attempt`, which grows with each replan and restart. */
  planAttempt: number;
  /** Its error, its question, or why nothing needed changing. */
  reason: string | null;
  /** What its agent was started for. */
  role: Role;
  /** The ref that has its uncommitted work. */
  saved: string | null;
  /** How long its agent and its own checks ran. */
  seconds: number;
  /** The agent's own id for resuming it. */
  sessionId: string | null;
  /** When its agent was started. */
  startedAt: Date;
  /** As in `task 1.2`, `phase 3`, `message` or `planning`. */
  subject: string;
  /** The task's id. Absent for a repair, a message or planning. */
  task: string | null;
}

/** One run of a check. */
export interface KeptCheck {
  /** The command line, as the run was given it. */
  command: string;
  /** Absent until it has ended. */
  endedAt: Date | null;
  /** Absent until it has ended. */
  passed: boolean | null;
  /** When the run asked for it. */
  startedAt: Date;
  /** As in `task 1.2` or `phase 3`. */
  subject: string;
}

/**
 * An allowance of failures that has been used up.
 *
 * - `task`: One task failed `failures.taskAttempts` times in a row.
 * - `repair`: A phase's check still fails after `failures.repairAttempts` repairs.
 * - `breaker`: `failures.breakerFailures` attempts in a row failed, across tasks.
 */
export type Limit =
  | "task"
  | "repair"
  | "breaker";

/**
 * How a branch's work relates to the base.
 *
 * - `unmerged`: Some of its work is not on the base, or that could not be ruled out.
 * - `empty`: The branch has no work of its own.
 * - `merged`: Its own commits are in the base's history.
 * - `squashed`: Its changes reached the base as one commit.
 * - `rebased`: Its commits reached the base as copies.
 */
export type MergeState =
  | "unmerged"
  | "empty"
  | "merged"
  | "squashed"
  | "rebased";

/** What a plan is built from. */
export interface NewPlan {
  /** With a branch, the plan begins as `active` and can go stale. */
  branch?: string | null | undefined;
  /** Derived from the name and the time when absent. */
  id?: string | null | undefined;
  /** One line of text. The names of its branch and its archive are made from it. */
  name: string;
  /** In the order of work, with unique ids. A plan may have none. */
  tasks?: TaskInput[] | undefined;
  /** A longer name for people. */
  title?: string | null | undefined;
}

/** Something that a person should hear about. Its text is plain: no markup and no control characters. */
export interface Notice {
  /** When it arose, which may be long before it is delivered. */
  at: Date;
  /** The e-mail address of the branch's last human author, where cleanup found one. */
  author?: string | null;
  /** What the person can do about it. Empty if nothing is called for. */
  choices: Choice[];
  /** Further lines, such as the plan's progress or the end of an error. */
  details: string[];
  /** One line that names the plan and says what happened. */
  headline: string;
  /** Its id in the outbox. */
  id: string;
  /** What it is about. A program should go by this, since the words may change. */
  kind: NoticeKind;
  /** The plan's name. */
  plan: string;
  /** Follows from its kind. */
  severity: Severity;
}

/** Something that a person should hear about. Its text is plain: no markup and no control characters. */
export interface NoticeInput {
  /** When it arose, which may be long before it is delivered. */
  at: Date;
  /** The e-mail address of the branch's last human author, where cleanup found one. */
  author?: string | null | undefined;
  /** What the person can do about it. Empty if nothing is called for. */
  choices: ChoiceInput[];
  /** Further lines, such as the plan's progress or the end of an error. */
  details: string[];
  /** One line that names the plan and says what happened. */
  headline: string;
  /** Its id in the outbox. */
  id: string;
  /** What it is about. A program should go by this, since the words may change. */
  kind: NoticeKind;
  /** The plan's name. */
  plan: string;
  /** Follows from its kind. */
  severity: Severity;
}

/**
 * What a notice is about.
 *
 * - `taskLimit`: A task has used up its attempts, so the plan has failed.
 * - `repairLimit`: A phase's check still fails after its last repair, so the plan has failed.
 * - `breakerOpen`: Too many attempts in a row failed, across tasks, so the plan is paused.
 * - `agentStuck`: The watcher raised its alarm.
 * - `interrupted`: A run was cut short, and can be resumed.
 * - `runStopped`: A run ended early, for another cause than a limit.
 * - `messageFailed`: An agent failed at work that a person had sent to the run.
 * - `completed`: The plan's last task is closed, and its checks have passed or been waived.
 * - `leftBehind`: Another plan was started while this one was unfinished.
 * - `inactive`: The plan has been idle for `idle.noticeDays`.
 * - `stale`: The plan has been idle for `idle.staleDays`.
 * - `finalWarning`: The plan has been idle for `idle.finalWarningDays`. The notice says when it is archived.
 * - `archived`: Cleanup archived the plan.
 * - `uncommitted`: Uncommitted work lies idle.
 * - `stashed`: Cleanup saved idle uncommitted work as a stash entry.
 */
export type NoticeKind =
  | "taskLimit"
  | "repairLimit"
  | "breakerOpen"
  | "agentStuck"
  | "interrupted"
  | "runStopped"
  | "messageFailed"
  | "completed"
  | "leftBehind"
  | "inactive"
  | "stale"
  | "finalWarning"
  | "archived"
  | "uncommitted"
  | "stashed";

/** A question whose answer is an event for `plan`. */
export interface Offer {
  /** The answers. One without an event leaves things as they are. */
  choices: Choice[];
  /** The plan's name. It may be another than the one that the command changed. */
  plan: string;
}

/**
 * What follows when a task has used up its attempts.
 *
 * - `stop`: Ask a person or, if none can answer, end the run.
 * - `continue`: Set it aside, and go on with the tasks that do not depend on it.
 */
export type OnStuck =
  | "stop"
  | "continue";

/** A notice or an outward action. It stays with its plan until a host acknowledges its id. */
export interface OutboxItem {
  /** Present unless the item is a notice. */
  action?: Action | null;
  /** What to acknowledge once it is delivered. */
  id: string;
  /** Present unless the item is an action. */
  notice?: Notice | null;
  /** The destinations that a notice has reached, while others still wait for it. */
  sent_to?: string[];
}

/** A notice or an outward action. It stays with its plan until a host acknowledges its id. */
export interface OutboxItemInput {
  /** Present unless the item is a notice. */
  action?: ActionInput | null | undefined;
  /** What to acknowledge once it is delivered. */
  id: string;
  /** Present unless the item is an action. */
  notice?: NoticeInput | null | undefined;
  /** The destinations that a notice has reached, while others still wait for it. */
  sent_to?: string[] | undefined;
}

/** What came of one call. */
export type Outcome =
  | DoneOutcome
  | ExitedOutcome
  | ContentsOutcome
  | NamesOutcome
  | InfoOutcome
  | AliveOutcome
  | FailedOutcome;

/** The call succeeded, and has nothing to return. */
export interface DoneOutcome {
  type: "done";
}

/** Git ran and has ended, whether or not it succeeded. */
export interface ExitedOutcome {
  type: "exited";
  /** The exit status. Absent when a signal ended git. */
  status?: number | null | undefined;
  /** All of standard error, whose end an error message may quote. */
  stderr: Uint8Array;
  /** All of standard output, with nothing trimmed or decoded. */
  stdout: Uint8Array;
}

/** The outcome of `readFile`. */
export interface ContentsOutcome {
  type: "contents";
  /** The file's bytes, up to the call's `limit`. */
  contents: Uint8Array;
}

/** The outcome of `list`. */
export interface NamesOutcome {
  type: "names";
  /** The entries' own names, in any order, without `.` and `..`. */
  names: Uint8Array[];
}

/** The outcome of `stat`. */
export interface InfoOutcome {
  type: "info";
  /** What is at the path itself, and not behind a symbolic link. */
  kind: FileKind;
  /** The file system's time of the last change to its contents. */
  modifiedAt: Date;
}

/** The outcome of `isAlive`. */
export interface AliveOutcome {
  type: "alive";
  /** False only if the process has surely ended, since its locks are then cleared. */
  alive: boolean;
}

/** The call could not be made, or git ran out of time. */
export interface FailedOutcome {
  type: "failed";
  /** The cause, as far as the core acts on it. */
  failure: Failure;
  /** For a person: what was tried on which path, and the system's own words for the cause. */
  message: string;
}

/** One plan as its file describes it. */
export interface Outline {
  /** The abandonment that a status.json gives. Absent for other formats. */
  abandonment: Abandonment | null;
  /** The branch that the file names. */
  branch: string | null;
  /** The failure that a status.json gives. Absent for other formats. */
  failureInfo: FailureInfo | null;
  /** Tells the plans of one file apart. */
  key: string | null;
  /** What looks like a task and was not taken for one, each with its line. */
  leftOut?: string[];
  /** In the order in which the file names them. Empty for a plan without phases. */
  phases: Phase[];
  /** The state that a status.json gives. Absent for other formats. */
  planState: PlanState | null;
  /** What was taken for a task, in words. */
  rule?: string | null;
  /** Flat, in the file's order, with unique ids. */
  tasks: Task[];
  /** The file's own title for the plan, if it gives one. */
  title: string | null;
  /** When the file says that it was last changed. Only a status.json and Task Master's file do. */
  updatedAt: Date | null;
}

/** What a sweep needs to know of a folder under `docs/plan-outputs`. */
export interface OutputFacts {
  /** Nothing in it changed after this. */
  changedAt: Date;
  /** Whether git tracks a file in it, or it holds a repository. */
  isTracked?: boolean | undefined;
  /** With `/` between its parts. The last part names it in the sweep's item. */
  path: string;
}

/** A command that was killed while it was writing. */
export interface PendingCommand {
  /** The command's name, such as `cleanup`. */
  command: string;
  /** The names of the plans that it was changing. */
  plans: string[];
  /** The time at which it acted. */
  startedAt: Date;
}

/** A group of tasks that is checked together. */
export interface Phase {
  /** What tasks and commands call it, such as `3`. */
  id: string;
  /** Without its number. Empty if the file gives none. */
  title: string;
}

/** The check that follows a phase. It counts towards completion once it is required or has run. */
export interface PhaseCheck {
  /** The output of its last failure, with secrets redacted. Passing clears it. */
  lastError?: string | null;
  /** The phase's id. */
  phase: string;
  /** Repair agents started since the check last passed. */
  repairs: number;
  /** The plan is completed only when this is `passed` or `waived`. */
  status: CheckStatus;
}

/** An exemption from cleanup. */
export interface Pin {
  /** When it was made, which orders it against an `unpin` in another clone. */
  pinnedAt: Date;
  /** Absent for a pin that lasts. */
  until: Date | null;
}

/** An exemption from cleanup. */
export interface PinInput {
  /** When it was made, which orders it against an `unpin` in another clone. */
  pinnedAt: Date;
  /** Absent for a pin that lasts. */
  until?: Date | null | undefined;
}

/** All that is known about a plan. As JSON, this is its record. */
export interface PlanData {
  /** Present from when the plan is abandoned until it is taken up again. */
  abandonment: Abandonment | null;
  /** Present while the plan is archived. */
  archive?: ArchiveInfo | null;
  /** Counts from 1, and grows with each replan and restart. */
  attempt: number;
  /** The failed attempts in a row, across tasks. */
  breaker?: Breaker;
  /** One for each phase whose check is required, has run or was waived. */
  checks?: PhaseCheck[];
  /** The run's own notes, while its agent is at work. Their form may change. */
  decided?: unknown;
  /** Present from when a limit fails the plan until its cause is dealt with. */
  failureInfo: FailureInfo | null;
  /** What the plan was called before it was salvaged. Its commits may still say so. */
  formerNames?: string[];
  /** While it is archived: its tag, as in `archive/plan-login`. Absent if only a backup is kept. */
  gitArchiveTag: string | null;
  /** Its branch, without `refs/heads/`. An archived plan keeps the name. Without one, it never goes stale. */
  gitBranch: string | null;
  /** Identifies the plan for good: it never changes, and archives carry it. */
  id: string;
  /** The idle notices since its last activity. Absent until the first. */
  idleSpell?: IdleSpell | null;
  /** What a cleanup last did about its uncommitted work. */
  idleWork?: IdleWork | null;
  /** The latest activity that planward knows of. */
  lastActivityAt: Date;
  /** What people and commands call the plan. Unlike `id`, it can change. */
  name: string;
  /** Whether a replan dropped the cached plan, and nothing has been planned since. */
  needsPlanning?: boolean;
  /** The task that a retry put first in line. */
  nextTask?: string | null;
  /**
   * Whether only `cleanup --branches` ever took its branch for a plan. A cleanup without that option
   * leaves it out.
   */
  onlySwept?: boolean;
  /** Notices and outward actions that no host has acknowledged yet. */
  outbox?: OutboxItem[];
  /** Its exemption from cleanup. One whose time has passed may still be here. */
  pin?: Pin | null;
  /** The file that its tasks come from, if a repository command linked one. */
  planFile?: PlanFile | null;
  /** Where the plan is in its lifecycle. */
  planState: PlanState;
  /** When it entered that state. */
  planStateChangedAt: Date;
  /** Why it is failed, stale, abandoned or archived, where that is known. */
  planStateReason: string | null;
  /** The branch that the plan had when that pull request was linked. */
  prBranch: string | null;
  /** The number of its linked pull request. A replan or a restart clears it. */
  prNumber: number | null;
  /** The ids of its latest events, so that one which is sent again changes nothing. */
  recentEventIds?: string[];
  /** How often the plan was replanned. */
  replanAttempt: number;
  /** Grows with every change, for hosts that write with compare-and-swap. */
  revision: number;
  /** The version of the record's form. A release refuses a record that is newer than its own. */
  schemaVersion: number;
  /** While it is stale: the state that activity restores. */
  stateBeforeStale?: PlanState | null;
  /** Counted from `tasks`. What a stored record says here is ignored. */
  summary: Summary;
  /** Flat, in the plan's order. A subtask names its `parent`. */
  tasks: Task[];
  /** A longer name for people, such as the plan file's heading. */
  title?: string | null;
  /** Where a cleanup of the remote last found its branch. */
  whereabouts?: Whereabouts | null;
}

/** What a plan file holds. */
export interface PlanDocument {
  /** The format that the file was recognised as. */
  format: PlanFormat;
  /** At least one. Only a Task Master file has more: one for each tag. */
  plans: Outline[];
  /** What was odd but could be read, each as a sentence that names the file. */
  warnings: string[];
}

/** What a sweep needs to know of a plan. */
export interface PlanFacts {
  /** The number of an open pull request that would change the branch. */
  baseOfPullRequest?: number | null;
  /** A plan without a branch gets no idle notices, and is never archived for idleness. */
  branch: string | null;
  /** The branch's tip. */
  commit: string | null;
  /** When its uncommitted work, if it has any, was last edited. */
  editedAt: Date | null;
  /** Why the branch cannot be archived now, and the way on. Notices still go out. */
  hold: string | null;
  /** The idle notices that went out already, so that none goes twice. */
  idleSpell: IdleSpell | null;
  /** What was done about its uncommitted work already, so that nothing is done twice. */
  idleWork: IdleWork | null;
  /** Idle days count from this. */
  lastActivityAt: Date;
  /** Only the host can know this. The default is `unmerged`. */
  mergeState: MergeState;
  /** How many tasks the plan still waits for. A merged branch counts as completed only with none. */
  openTasks: number;
  /** While it holds, the plan is left alone, unless a person names it. */
  pin: Pin | null;
  /** The plan's name. */
  plan: string;
  /** Why nothing at all can be done with the plan, and the way on. */
  problem: string | null;
  /** The number of the branch's open pull request. */
  pullRequest: number | null;
  /** Whether the branch exists on the remote alone. */
  remoteOnly: boolean;
  /** The number of the plan's pull request, if nobody could say whether it is open. */
  unknownPullRequest?: number | null;
}

/** What a sweep needs to know of a plan. */
export interface PlanFactsInput {
  /** The number of an open pull request that would change the branch. */
  baseOfPullRequest?: number | null | undefined;
  /** A plan without a branch gets no idle notices, and is never archived for idleness. */
  branch?: string | null | undefined;
  /** The branch's tip. */
  commit?: string | null | undefined;
  /** When its uncommitted work, if it has any, was last edited. */
  editedAt?: Date | null | undefined;
  /** Why the branch cannot be archived now, and the way on. Notices still go out. */
  hold?: string | null | undefined;
  /** The idle notices that went out already, so that none goes twice. */
  idleSpell?: IdleSpell | null | undefined;
  /** What was done about its uncommitted work already, so that nothing is done twice. */
  idleWork?: IdleWorkInput | null | undefined;
  /** Idle days count from this. */
  lastActivityAt: Date;
  /** Only the host can know this. The default is `unmerged`. */
  mergeState?: MergeState | undefined;
  /** How many tasks the plan still waits for. A merged branch counts as completed only with none. */
  openTasks?: number | undefined;
  /** While it holds, the plan is left alone, unless a person names it. */
  pin?: PinInput | null | undefined;
  /** The plan's name. */
  plan: string;
  /** Why nothing at all can be done with the plan, and the way on. */
  problem?: string | null | undefined;
  /** The number of the branch's open pull request. */
  pullRequest?: number | null | undefined;
  /** Whether the branch exists on the remote alone. */
  remoteOnly?: boolean | undefined;
  /** The number of the plan's pull request, if nobody could say whether it is open. */
  unknownPullRequest?: number | null | undefined;
}

/** The file that supplies a plan's tasks. */
export interface PlanFile {
  /** The format that the file was recognised as. */
  format: PlanFormat;
  /** For a plan with no branch, the branch whose copy of the file counts. */
  homeBranch?: string | null;
  /** Which plan, in a file that holds several. */
  key?: string | null;
  /** Whether planward's last write left the file with no other uncommitted change. */
  onlyWritten?: boolean;
  /** From the root of the worktree, with `/`. */
  path: string;
  /** A fingerprint of planward's last write, which is not activity. */
  written?: string | null;
}

/**
 * The kind of a plan file, which says where its tasks and their done marks are.
 *
 * - `status-json`: A status.json with a list of `tasks`. It alone also holds the plan's state.
 * - `phased-plan`: The Markdown plan that a status.json tracks.
 * - `spec-kit`: Spec Kit's tasks.md, with ids such as `T001`.
 * - `kiro`: Kiro's tasks.md, in which `[ ]*` marks an optional task.
 * - `openspec`: OpenSpec's tasks.md, with numbered sections and ids such as `1.1`.
 * - `task-master`: Task Master's tasks.json, with one plan for each tag.
 * - `ralph-prd`: Ralph's prd.json, whose stories are done when `passes` is true.
 * - `ralph-fix-plan`: Ralph's fix_plan.md, a checklist under headings of priority.
 * - `gsd`: One GSD plan, with `<task>` elements. It is done when its summary exists.
 * - `superpowers`: A Superpowers plan, with headings such as `### Task 1` and a checkbox for each step.
 * - `checklist`: Any other Markdown with checkboxes, or with its work in headings.
 * - `cursor`: A Cursor plan, with `todos` in its front matter.
 * - `beads`: The issues.jsonl of beads. It is an export, so nothing is written back.
 * - `conductor`: The plan.md of a Conductor track.
 * - `bmad`: BMAD's sprint-status.yaml.
 * - `gsd-roadmap`: GSD's ROADMAP.md, whose plans are the tasks.
 */
export type PlanFormat =
  | "status-json"
  | "phased-plan"
  | "spec-kit"
  | "kiro"
  | "openspec"
  | "task-master"
  | "ralph-prd"
  | "ralph-fix-plan"
  | "gsd"
  | "superpowers"
  | "checklist"
  | "cursor"
  | "beads"
  | "conductor"
  | "bmad"
  | "gsd-roadmap";

/** One plan in the list of `status`. */
export interface PlanRow {
  /** Whether commands that name no plan mean this one. */
  current: boolean;
  /** While it is archived: its tag. Absent if only a backup is kept. */
  gitArchiveTag: string | null;
  /** Its branch, without `refs/heads/`. An archived plan keeps the name. */
  gitBranch: string | null;
  /** Whole days since its last activity. */
  idleDays: number;
  /** How its work relates to the base. */
  mergeState: MergeState;
  /** Whether its work is on the base, by a merge, a squash or a rebase. */
  merged: boolean;
  /** What commands call the plan. */
  name: string;
  /** What a person would do next, likeliest first. */
  next: Choice[];
  /** Whether the breaker is open. */
  paused: boolean;
  /** Whether it has a pin that still holds. */
  pinned: boolean;
  /** Where it is in its lifecycle. */
  planState: PlanState;
  /** What its run is doing, or waiting for. */
  progress?: RunProgress | null;
  /** Present if it has a run that is not over. */
  run?: RunStatus | null;
  /** Its task counts, which are all 0 for a branch with no tasks. */
  summary: Summary;
}

/**
 * Where a plan is in its lifecycle.
 *
 * - `created`: It has no branch yet, and no task has begun.
 * - `active`: It is being worked on. An open breaker pauses it without changing this.
 * - `completed`: It waits for no task, and its checks have passed or been waived.
 * - `failed`: A task or a check has reached its limit, and a person must choose the way on.
 * - `abandoned`: A person gave it up, and kept its branch.
 * - `stale`: It has been idle for `idle.staleDays`. Any activity restores the state that it had.
 * - `archived`: Its branch is gone. A tag or a backup holds the work until that expires.
 */
export type PlanState =
  | "created"
  | "active"
  | "completed"
  | "failed"
  | "abandoned"
  | "stale"
  | "archived";

/** Every setting. In `planward.toml` the keys are in snake_case. */
export interface PolicyData {
  /**
   * The branch that plans start from and merge into. Detected when absent: the remote's HEAD, `main` or
   * `master`.
   */
  base: string | null;
  /** Starts the name of a new plan's branch, and is no part of a plan's name. */
  branchPrefix: string;
  /** Branches that are plans; `*` crosses `/`. When empty, those that start with `branchPrefix`. */
  branches: string[];
  /** How many failures stop a plan. */
  failures: FailurePolicy;
  /** When idle plans get notices, and are archived. */
  idle: IdlePolicy;
  /** Branches that no command moves or deletes, besides the base. */
  protected: string[];
  /** What goes to the remote. */
  publish: PublishPolicy;
  /** The name of the remote that plans' branches are published to. */
  remote: string;
  /** How long archives, backups and trash are kept. */
  retention: RetentionPolicy;
  /** A run's timers and bounds. */
  run: RunPolicy;
  /** When an agent counts as stuck. */
  watch: WatchPolicy;
}

/** Every setting. In `planward.toml` the keys are in snake_case. */
export interface PolicyInput {
  /**
   * The branch that plans start from and merge into. Detected when absent: the remote's HEAD, `main` or
   * `master`.
   */
  base?: string | null | undefined;
  /** Starts the name of a new plan's branch, and is no part of a plan's name. */
  branchPrefix?: string | undefined;
  /** Branches that are plans; `*` crosses `/`. When empty, those that start with `branchPrefix`. */
  branches?: string[] | undefined;
  /** How many failures stop a plan. */
  failures?: FailurePolicyInput | undefined;
  /** When idle plans get notices, and are archived. */
  idle?: IdlePolicyInput | undefined;
  /** Branches that no command moves or deletes, besides the base. */
  protected?: string[] | undefined;
  /** What goes to the remote. */
  publish?: PublishPolicyInput | undefined;
  /** The name of the remote that plans' branches are published to. */
  remote?: string | undefined;
  /** How long archives, backups and trash are kept. */
  retention?: RetentionPolicyInput | undefined;
  /** A run's timers and bounds. */
  run?: RunPolicyInput | undefined;
  /** When an agent counts as stuck. */
  watch?: WatchPolicyInput | undefined;
}

/** A question for a person. No lock is held while it is open. */
export type Prompt =
  | TextPrompt
  | ChoosePrompt;

/** The answer is a line of text. */
export interface TextPrompt {
  type: "text";
  /** What to type and why, with no closing punctuation. */
  question: string;
}

/** The answer is one option's key. */
export interface ChoosePrompt {
  type: "choose";
  /** In the order to show them. The first is the recommended one. */
  options: PromptOption[];
  /** Plain text, to show above the options. */
  question: string;
}

/** One of the answers that a question offers. */
export interface PromptOption {
  /** The text to answer with, such as `y` or a task's id. */
  key: string;
  /** What choosing it means, for a person to read. */
  label: string;
}

/** A time in which the provider does not serve the agent, and that passes by itself. */
export interface ProviderWait {
  /** Whether it is a limit or an outage. */
  cause: WaitCause;
  /** In the provider's words. A date in them is used if no reset is given. */
  message: string;
  /** When it ends. Present only if the provider names a time whose zone is known. */
  resetsAt: Date | null;
  /** How long it lasts, counted from when the event arrived. `resetsAt` outranks it. */
  resetsInSeconds: number | null;
}

/** A time in which the provider does not serve the agent, and that passes by itself. */
export interface ProviderWaitInput {
  /** Whether it is a limit or an outage. */
  cause: WaitCause;
  /** In the provider's words. A date in them is used if no reset is given. */
  message: string;
  /** When it ends. Present only if the provider names a time whose zone is known. */
  resetsAt?: Date | null | undefined;
  /** How long it lasts, counted from when the event arrived. `resetsAt` outranks it. */
  resetsInSeconds?: number | null | undefined;
}

/**
 * Whose archives are pushed.
 *
 * - `published`: Those of the branches that are on the remote.
 * - `always`: Those of all branches, even of one that was never pushed.
 */
export type PublishArchives =
  | "published"
  | "always";

/** What goes to the remote. */
export interface PublishPolicy {
  /** Whose archives are pushed. */
  archives: PublishArchives;
  /** How long one push, fetch or listing may take. */
  timeoutSeconds: number;
}

/** What goes to the remote. */
export interface PublishPolicyInput {
  /** Whose archives are pushed. */
  archives?: PublishArchives | undefined;
  /** How long one push, fetch or listing may take. */
  timeoutSeconds?: number | undefined;
}

/** What a forge says of a pull request. */
export interface PullRequestFacts {
  /** The branch that it would merge, if the forge still knows. */
  branch?: string | null | undefined;
  /** Tells a pull request that was closed with its archived branch from one that a person closed earlier. */
  closedAt?: Date | null | undefined;
  /** Whether the forge merged it. Such a one is left alone. */
  isMerged?: boolean | undefined;
  /** False once it is closed or merged. */
  isOpen?: boolean | undefined;
}

/** What an agent needs to know before it can go on. */
export interface Question {
  /** As in `task 1.2`. */
  subject: string;
  /** The id of the task that waits for the answer. Absent for other work, such as a repair. */
  task: string | null;
  /** The question, in the agent's words. */
  text: string;
}

/** What it took to get a task or a check through. */
export interface Recovery {
  /** One line of the last error. */
  error: string;
  /** Failed attempts or checks, in this run. */
  failures: number;
  /** Whether it succeeded after its last failure. */
  recovered: boolean;
  /** How many of those failures were followed by a repair. */
  repairs: number;
  /** As in `task 1.2` or `phase 3`. */
  subject: string;
}

/** A ref's object id before and after; absent where the ref did not or does not exist. */
export interface RefChange {
  /** Absent for a ref that was deleted. */
  after: string | null;
  /** Absent for a ref that was made. */
  before: string | null;
  /** In full. A remote's ref has the remote's name and a colon in front. */
  name: string;
}

/** Why an agent cannot work at all. */
export interface Refusal {
  /** What a person must mend. */
  cause: RefusalCause;
  /** In the provider's words. */
  message: string;
}

/**
 * What keeps an agent from working until a person mends it.
 *
 * - `credentials`: A bad key, or no login.
 * - `credit`: The account has no credit left.
 * - `spendingCap`: A limit on spending that is set in the agent or at its provider, and not by planward.
 * - `setup`: The program is missing, or does not know one of its options or its model.
 */
export type RefusalCause =
  | "credentials"
  | "credit"
  | "spendingCap"
  | "setup";

/** Something that a report points out. */
export interface Remark {
  /** As in `task 1.2`, or `run`. */
  subject: string;
  /** For a person. It does not repeat the subject. */
  text: string;
}

/** What a host resumes an operation with, once it has carried out the request. */
export type Reply =
  | OutcomesReply
  | AnswerReply
  | ContinueReply;

/** The reply to a `read` or a `write`. */
export interface OutcomesReply {
  type: "outcomes";
  /** In the order of the calls, whichever ended first. */
  outcomes: Outcome[];
}

/** The reply to a `prompt`. */
export interface AnswerReply {
  type: "answer";
  /** The line that was typed, or the chosen option's key. Absent when the person gave no answer. */
  text?: string | null | undefined;
}

/** The reply to `progress`. */
export interface ContinueReply {
  type: "continue";
}

/** What a repository command found or did. */
export type Report =
  | StatusReport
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
  | AcknowledgedReport;

/** Every plan, for `status`. */
export interface StatusReport {
  type: "status";
  /** The base branch, as set or detected. Absent if there is none. */
  base: string | null;
  /** Agents' branches that are not among the plans, commonest first. */
  candidates?: Candidate[];
  /** Linked worktrees that are idle or whose folders are gone, the longest idle first. */
  idleWorktrees?: IdleWorktree[];
  /** With no plans at all: the other branch prefixes, commonest first. */
  otherBranches: BranchPrefix[];
  /** A command that was killed. The next one that writes finishes it or rolls it back. */
  pending: PendingCommand | null;
  /** Plan files in the usual places that no plan has. */
  planFiles?: FoundFile[];
  /** Every plan, archived ones too, by name. */
  plans: PlanRow[];
  /** Records and plan files that could not be read. */
  problems: ErrorData[];
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  /** Whether the command only said what it would do. */
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  /** What went wrong or was odd without failing the command, as sentences for a person. */
  warnings: string[];
}

/** One plan, for `show`. */
export interface PlanReport {
  type: "plan";
  /** Present from when the plan is abandoned until it is taken up again. */
  abandonment: Abandonment | null;
  /** Present while the plan is archived. */
  archive?: ArchiveInfo | null;
  /** Counts from 1, and grows with each replan and restart. */
  attempt: number;
  /** The failed attempts in a row, across tasks. */
  breaker?: Breaker;
  /** One for each phase whose check is required, has run or was waived. */
  checks?: PhaseCheck[];
  /** Whether commands that name no plan mean this one. */
  current: boolean;
  /** The run's own notes, while its agent is at work. Their form may change. */
  decided?: unknown;
  /** Present from when a limit fails the plan until its cause is dealt with. */
  failureInfo: FailureInfo | null;
  /** What the plan was called before it was salvaged. Its commits may still say so. */
  formerNames?: string[];
  /** While it is archived: its tag, as in `archive/plan-login`. Absent if only a backup is kept. */
  gitArchiveTag: string | null;
  /** Its branch, without `refs/heads/`. An archived plan keeps the name. Without one, it never goes stale. */
  gitBranch: string | null;
  /** Identifies the plan for good: it never changes, and archives carry it. */
  id: string;
  /** Whole days since its last activity. */
  idleDays: number;
  /** The idle notices since its last activity. Absent until the first. */
  idleSpell?: IdleSpell | null;
  /** What a cleanup last did about its uncommitted work. */
  idleWork?: IdleWork | null;
  /** The latest activity that planward knows of. */
  lastActivityAt: Date;
  /** How its work relates to the base. */
  mergeState: MergeState;
  /** Whether its work is on the base, by a merge, a squash or a rebase. */
  merged: boolean;
  /** What people and commands call the plan. Unlike `id`, it can change. */
  name: string;
  /** Whether a replan dropped the cached plan, and nothing has been planned since. */
  needsPlanning?: boolean;
  /** What a person would do next, likeliest first. */
  next: Choice[];
  /** The task that a retry put first in line. */
  nextTask?: string | null;
  /**
   * Whether only `cleanup --branches` ever took its branch for a plan. A cleanup without that option
   * leaves it out.
   */
  onlySwept?: boolean;
  /** Notices and outward actions that no host has acknowledged yet. */
  outbox?: OutboxItem[];
  /** Whether the breaker is open. */
  paused: boolean;
  /** A command that was killed, on any plan. The next one that writes finishes it or rolls it back. */
  pending: PendingCommand | null;
  /** Its exemption from cleanup. One whose time has passed may still be here. */
  pin?: Pin | null;
  /** Whether it has a pin that still holds. */
  pinned: boolean;
  /** The file that its tasks come from, if a repository command linked one. */
  planFile?: PlanFile | null;
  /** Where the plan is in its lifecycle. */
  planState: PlanState;
  /** When it entered that state. */
  planStateChangedAt: Date;
  /** Why it is failed, stale, abandoned or archived, where that is known. */
  planStateReason: string | null;
  /** The branch that the plan had when that pull request was linked. */
  prBranch: string | null;
  /** The number of its linked pull request. A replan or a restart clears it. */
  prNumber: number | null;
  /** What its run is doing, or waiting for. */
  progress?: RunProgress | null;
  /** The ids of its latest events, so that one which is sent again changes nothing. */
  recentEventIds?: string[];
  /** How often the plan was replanned. */
  replanAttempt: number;
  /** Grows with every change, for hosts that write with compare-and-swap. */
  revision: number;
  /** Present if it has a run that is not over. */
  run?: RunStatus | null;
  /** The version of the record's form. A release refuses a record that is newer than its own. */
  schemaVersion: number;
  /** While it is stale: the state that activity restores. */
  stateBeforeStale?: PlanState | null;
  /** Counted from `tasks`. What a stored record says here is ignored. */
  summary: Summary;
  /** Flat, in the plan's order. A subtask names its `parent`. */
  tasks: Task[];
  /** A longer name for people, such as the plan file's heading. */
  title?: string | null;
  /** Where a cleanup of the remote last found its branch. */
  whereabouts?: Whereabouts | null;
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  /** Whether the command only said what it would do. */
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  /** What went wrong or was odd without failing the command, as sentences for a person. */
  warnings: string[];
}

/** A plan file. Its warnings are the report's. */
export interface DocumentReport {
  type: "document";
  /** The format that the file was recognised as. */
  format: PlanFormat;
  /** At least one. Only a Task Master file has more: one for each tag. */
  plans: Outline[];
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  /** Whether the command only said what it would do. */
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  /** What went wrong or was odd without failing the command, as sentences for a person. */
  warnings: string[];
}

/** The plan files that could be added. */
export interface FoundReport {
  type: "found";
  /** Those in the places where tools usually keep plans. */
  files: FoundFile[];
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  /** Whether the command only said what it would do. */
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  /** What went wrong or was odd without failing the command, as sentences for a person. */
  warnings: string[];
}

/** A plan after `add`, `apply` or `recover`. */
export interface ChangeReport {
  type: "change";
  /** Present from when the plan is abandoned until it is taken up again. */
  abandonment: Abandonment | null;
  /** Present while the plan is archived. */
  archive?: ArchiveInfo | null;
  /** Counts from 1, and grows with each replan and restart. */
  attempt: number;
  /** The failed attempts in a row, across tasks. */
  breaker?: Breaker;
  /** One for each phase whose check is required, has run or was waived. */
  checks?: PhaseCheck[];
  /** The run's own notes, while its agent is at work. Their form may change. */
  decided?: unknown;
  /** What the rules decided. The command carries out its git actions itself. */
  decision: Decision;
  /** Present from when a limit fails the plan until its cause is dealt with. */
  failureInfo: FailureInfo | null;
  /** What the plan was called before it was salvaged. Its commits may still say so. */
  formerNames?: string[];
  /** While it is archived: its tag, as in `archive/plan-login`. Absent if only a backup is kept. */
  gitArchiveTag: string | null;
  /** Its branch, without `refs/heads/`. An archived plan keeps the name. Without one, it never goes stale. */
  gitBranch: string | null;
  /** Identifies the plan for good: it never changes, and archives carry it. */
  id: string;
  /** The idle notices since its last activity. Absent until the first. */
  idleSpell?: IdleSpell | null;
  /** What a cleanup last did about its uncommitted work. */
  idleWork?: IdleWork | null;
  /** The latest activity that planward knows of. */
  lastActivityAt: Date;
  /** What people and commands call the plan. Unlike `id`, it can change. */
  name: string;
  /** Whether a replan dropped the cached plan, and nothing has been planned since. */
  needsPlanning?: boolean;
  /** What a person would do next, likeliest first. */
  next: Choice[];
  /** The task that a retry put first in line. */
  nextTask?: string | null;
  /** What a host with a person at hand should ask now. */
  offer: Offer | null;
  /**
   * Whether only `cleanup --branches` ever took its branch for a plan. A cleanup without that option
   * leaves it out.
   */
  onlySwept?: boolean;
  /** Notices and outward actions that no host has acknowledged yet. */
  outbox?: OutboxItem[];
  /** What happened, as sentences for a person. */
  outcome: string[];
  /** Its exemption from cleanup. One whose time has passed may still be here. */
  pin?: Pin | null;
  /** The file that its tasks come from, if a repository command linked one. */
  planFile?: PlanFile | null;
  /** Where the plan is in its lifecycle. */
  planState: PlanState;
  /** When it entered that state. */
  planStateChangedAt: Date;
  /** Why it is failed, stale, abandoned or archived, where that is known. */
  planStateReason: string | null;
  /** The branch that the plan had when that pull request was linked. */
  prBranch: string | null;
  /** The number of its linked pull request. A replan or a restart clears it. */
  prNumber: number | null;
  /** The ids of its latest events, so that one which is sent again changes nothing. */
  recentEventIds?: string[];
  /** How often the plan was replanned. */
  replanAttempt: number;
  /** Grows with every change, for hosts that write with compare-and-swap. */
  revision: number;
  /** The uncommitted work that was saved with the plan, or in a dry run would be. */
  savedWork?: WorkSize | null;
  /** The version of the record's form. A release refuses a record that is newer than its own. */
  schemaVersion: number;
  /** While it is stale: the state that activity restores. */
  stateBeforeStale?: PlanState | null;
  /** Counted from `tasks`. What a stored record says here is ignored. */
  summary: Summary;
  /** Flat, in the plan's order. A subtask names its `parent`. */
  tasks: Task[];
  /** A longer name for people, such as the plan file's heading. */
  title?: string | null;
  /** Where a cleanup of the remote last found its branch. */
  whereabouts?: Whereabouts | null;
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  /** Whether the command only said what it would do. */
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  /** What went wrong or was odd without failing the command, as sentences for a person. */
  warnings: string[];
}

/** A plan and its run after one of the run's events. */
export interface RunReportVariant {
  type: "run";
  /** Present from when the plan is abandoned until it is taken up again. */
  abandonment: Abandonment | null;
  /** Present while the plan is archived. */
  archive?: ArchiveInfo | null;
  /** Counts from 1, and grows with each replan and restart. */
  attempt: number;
  /** The failed attempts in a row, across tasks. */
  breaker?: Breaker;
  /** One for each phase whose check is required, has run or was waived. */
  checks?: PhaseCheck[];
  /** The run's own notes, while its agent is at work. Their form may change. */
  decided?: unknown;
  /** Present from when a limit fails the plan until its cause is dealt with. */
  failureInfo: FailureInfo | null;
  /** What the plan was called before it was salvaged. Its commits may still say so. */
  formerNames?: string[];
  /** While it is archived: its tag, as in `archive/plan-login`. Absent if only a backup is kept. */
  gitArchiveTag: string | null;
  /** Its branch, without `refs/heads/`. An archived plan keeps the name. Without one, it never goes stale. */
  gitBranch: string | null;
  /** Identifies the plan for good: it never changes, and archives carry it. */
  id: string;
  /** The idle notices since its last activity. Absent until the first. */
  idleSpell?: IdleSpell | null;
  /** What a cleanup last did about its uncommitted work. */
  idleWork?: IdleWork | null;
  /** Whether the step is for the calling process, which then holds the plan's lease. */
  isDriver: boolean;
  /** Where to keep the output of the current agent or check. */
  jobFiles?: JobFiles | null;
  /** The latest activity that planward knows of. */
  lastActivityAt: Date;
  /** What people and commands call the plan. Unlike `id`, it can change. */
  name: string;
  /** Whether a replan dropped the cached plan, and nothing has been planned since. */
  needsPlanning?: boolean;
  /** The task that a retry put first in line. */
  nextTask?: string | null;
  /**
   * Whether only `cleanup --branches` ever took its branch for a plan. A cleanup without that option
   * leaves it out.
   */
  onlySwept?: boolean;
  /** Notices and outward actions that no host has acknowledged yet. */
  outbox?: OutboxItem[];
  /** Its exemption from cleanup. One whose time has passed may still be here. */
  pin?: Pin | null;
  /** The file that its tasks come from, if a repository command linked one. */
  planFile?: PlanFile | null;
  /** Where the plan is in its lifecycle. */
  planState: PlanState;
  /** When it entered that state. */
  planStateChangedAt: Date;
  /** Why it is failed, stale, abandoned or archived, where that is known. */
  planStateReason: string | null;
  /** The settings for the run's watchers. */
  policy: PolicyData;
  /** The branch that the plan had when that pull request was linked. */
  prBranch: string | null;
  /** The number of its linked pull request. A replan or a restart clears it. */
  prNumber: number | null;
  /** The ids of its latest events, so that one which is sent again changes nothing. */
  recentEventIds?: string[];
  /** How often the plan was replanned. */
  replanAttempt: number;
  /** Grows with every change, for hosts that write with compare-and-swap. */
  revision: number;
  /** What the host should do next. */
  run: RunDecision;
  /** The version of the record's form. A release refuses a record that is newer than its own. */
  schemaVersion: number;
  /** While it is stale: the state that activity restores. */
  stateBeforeStale?: PlanState | null;
  /** Counted from `tasks`. What a stored record says here is ignored. */
  summary: Summary;
  /** Flat, in the plan's order. A subtask names its `parent`. */
  tasks: Task[];
  /** A longer name for people, such as the plan file's heading. */
  title?: string | null;
  /** When this file's contents change, another process has sent a message: send `tick`. */
  wakeFile: string;
  /** Where a cleanup of the remote last found its branch. */
  whereabouts?: Whereabouts | null;
  /** Where agents and checks run. */
  worktree: string;
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  /** Whether the command only said what it would do. */
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  /** What went wrong or was odd without failing the command, as sentences for a person. */
  warnings: string[];
}

/** What a plan's runs have come to. */
export interface WorkReport {
  type: "work";
  /** How many agents were started. */
  attemptCount: number;
  /** Oldest first. */
  attempts: KeptAttempt[];
  /** How many of the attempts reported no cost. */
  attemptsWithoutCost: number;
  /** Absent if no attempt reported a cost. */
  costUsd: number | null;
  /** The findings about the agents' work, which hold nothing up. */
  deservesLook: Remark[];
  /** All of this in the `format` that was asked for. */
  document: string | null;
  /** The plan's branch, without `refs/heads/`. */
  gitBranch: string | null;
  /** Where the plan and its run stand, as a sentence. */
  headline: string;
  /** Absent if no attempt reported its tokens. */
  inputTokens: number | null;
  /** What holds the work up: questions, failed tasks, and why the run ended early. */
  needsPerson: Remark[];
  /** What a person would do next, likeliest first. */
  next: Choice[];
  /** How the last run ended. */
  outcome: RunOutcome | null;
  /** Absent if no attempt reported its tokens. */
  outputTokens: number | null;
  /** The plan's name. */
  plan: string;
  /** Where the plan is in its lifecycle. */
  planState: PlanState;
  /** Present while its run is going on. */
  progress: RunProgress | null;
  /** Present for a run that is not over. */
  run: RunStatus | null;
  /** How long those agents and their own checks ran. */
  seconds: number;
  /** The plan's task counts now. */
  summary: Summary;
  /** The plan's tasks in their order, then repairs, messages and planning. */
  tasks: TaskWork[];
  /** The plan's longer name, if it has one. */
  title: string | null;
  /** The worktree of planward's own that the plan has. */
  worktree: string | null;
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  /** Whether the command only said what it would do. */
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  /** What went wrong or was odd without failing the command, as sentences for a person. */
  warnings: string[];
}

/** One attempt in full. */
export interface AttemptReport {
  type: "attempt";
  /** Its outcome and its figures. */
  attempt: KeptAttempt;
  /** One for each of the attempt's `checks`. */
  checkOutputs: string[];
  /** What the agent changed, whatever became of that. */
  diff: string;
  /** The agent's standard error. */
  errors: string;
  /** Its outcome, time, tokens and cost, for a person. */
  headline: string;
  /** How many attempts its subject has had. */
  of: number;
  /** What its agent was told. */
  prompt: string;
  /** The agent's standard output. */
  raw: string;
  /** The same, as what the agent said and did. */
  transcript: TranscriptEntry[];
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  /** Whether the command only said what it would do. */
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  /** What went wrong or was odd without failing the command, as sentences for a person. */
  warnings: string[];
}

/** What can be recovered. */
export interface ArchivesReport {
  type: "archives";
  /** Archives, backups, and worktrees that are in the trash. */
  archives: Archive[];
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  /** Whether the command only said what it would do. */
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  /** What went wrong or was odd without failing the command, as sentences for a person. */
  warnings: string[];
}

/** What a cleanup found to be due, or did. */
export interface CleanupReport {
  type: "cleanup";
  /** The time for which the items were judged. */
  at: Date;
  /** Whether git's garbage was collected, or would be. */
  gc: boolean;
  /** Whether the actions were carried out. */
  isDone: boolean;
  /** Every plan, then uncommitted work, archives, output folders, trash and worktrees. */
  items: CleanupItem[];
  /** Whether git or the remote refused something, or failed at it. A hold or a warning says what. */
  wasRefused?: boolean;
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  /** Whether the command only said what it would do. */
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  /** What went wrong or was odd without failing the command, as sentences for a person. */
  warnings: string[];
}

/** What an undo took back, or would. */
export interface UndoReport {
  type: "undo";
  /** When that command ran. */
  at: Date;
  /** That command's name, such as `cleanup`. */
  command: string;
  /** What was not taken back, such as a notice that was sent. */
  left: string[];
  /** The id of the command that was taken back, as the log has it. */
  operation: string;
  /** What happened, as sentences for a person. */
  outcome: string[];
  /** The plans that are as they were before it. */
  plans: string[];
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  /** Whether the command only said what it would do. */
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  /** What went wrong or was odd without failing the command, as sentences for a person. */
  warnings: string[];
}

/** The audit log. */
export interface LogReport {
  type: "log";
  /** In the order in which they were logged. */
  entries: AuditEntry[];
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  /** Whether the command only said what it would do. */
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  /** What went wrong or was odd without failing the command, as sentences for a person. */
  warnings: string[];
}

/** Where the audit log is, for a context with `logFile`. */
export interface LogFileReport {
  type: "logFile";
  /** The error to give if no entry is wanted. */
  ifNone: ErrorData | null;
  /** The log's file, which is missing until something is logged. */
  path: string;
  /** Entries with this plan name are wanted. When it is absent, all are. */
  plan: string | null;
  /** Entries with this plan id are wanted too, whatever the plan was called then. */
  planId: string | null;
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  /** Whether the command only said what it would do. */
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  /** What went wrong or was odd without failing the command, as sentences for a person. */
  warnings: string[];
}

/** The policy in force. */
export interface ConfigReport {
  type: "config";
  /** The base branch, as set or detected. Absent if there is none. */
  base: string | null;
  /** The defaults, with the repository's files over them. */
  policy: PolicyData;
  /** The same values one by one, each with its source. */
  settings: Setting[];
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  /** Whether the command only said what it would do. */
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  /** What went wrong or was odd without failing the command, as sentences for a person. */
  warnings: string[];
}

/** The `planward.toml` that `init` wrote, or would. */
export interface InitReport {
  type: "init";
  /** The file's whole text, whether or not it was written. */
  contents: string;
  /** False on a dry run, and if a person said no. */
  isWritten: boolean;
  /** Where the file is, or would be. */
  path: string;
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  /** Whether the command only said what it would do. */
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  /** What went wrong or was odd without failing the command, as sentences for a person. */
  warnings: string[];
}

/** The answer to a hook's event. */
export interface HookReport {
  type: "hook";
  /** Present if the agent should be stopped. The hook then prints it as JSON. */
  halt: Halt | null;
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  /** Whether the command only said what it would do. */
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  /** What went wrong or was odd without failing the command, as sentences for a person. */
  warnings: string[];
}

/** The answer to `acknowledge`. */
export interface AcknowledgedReport {
  type: "acknowledged";
  /** Those of the given ids that were still in an outbox. */
  ids: string[];
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  /** Whether the command only said what it would do. */
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  /** What went wrong or was odd without failing the command, as sentences for a person. */
  warnings: string[];
}

/**
 * A form in which a report can be read.
 *
 * - `text`: Plain text with aligned tables, for a terminal or a log.
 * - `markdown`: Short enough for a pull request, and with no transcript.
 * - `html`: One page that needs no other file, with transcripts and diffs.
 */
export type ReportFormat =
  | "text"
  | "markdown"
  | "html";

/**
 * What an operation needs from its host.
 *
 * Requests and replies are exhaustive on purpose: a new one must break every driver.
 */
export type Request =
  | ReadRequest
  | WriteRequest
  | PromptRequest
  | ProgressRequest;

/**
 * Calls that change nothing but for new git objects. They may run side by side.
 * Reply with one outcome for each.
 */
export interface ReadRequest {
  type: "read";
  /** Never empty. Make them all, even after one has failed. */
  calls: Call[];
}

/** Calls to make in order. Reply with their outcomes, stopping after the first that is `failed`. */
export interface WriteRequest {
  type: "write";
  /** Never empty. Each may rely on those before it. */
  calls: Call[];
}

/** Ask a person, and reply with an `answer`. It comes only if the context is `interactive`. */
export interface PromptRequest {
  type: "prompt";
  /** The question, and the kind of answer that it takes. */
  prompt: Prompt;
}

/** News of a long command, which a host need not show. Reply with `continue`. */
export interface ProgressRequest {
  type: "progress";
  /** How many parts of the work are over, from 0 to `total`. */
  done: number;
  /** What is going on, as in `Pushing to origin`, or whom the command is waiting for. */
  label: string;
  /** How many parts there are; 0 while the command is waiting. */
  total: number;
}

/** What kind of archive a plan gets, and how long it is kept. */
export interface Retention {
  /** Decides which period of the policy applies. */
  class: RetentionClass;
  /** The class's period, unless a person chose another. */
  days: number;
  /** From then on, a cleanup turns an archive into a backup, or deletes a backup. */
  expiresAt: Date;
  /** Decides how the tag's name starts. */
  kind: ArchiveKind;
}

/**
 * Which retention period applies.
 *
 * - `completed`: A completed or merged plan, kept for `retention.completedDays`.
 * - `substantial`: An unfinished plan with much work done, kept for `retention.substantialDays`.
 * - `minimal`: An unfinished plan with little work done, kept for `retention.minimalDays`.
 * - `failed`: A failed plan that a person archived, kept for `retention.failedDays`.
 * - `stale`: A plan that was archived for idleness, kept for `retention.staleDays`.
 * - `backup`: What is left of a deleted plan or an expired archive, kept for `retention.backupDays`.
 */
export type RetentionClass =
  | "completed"
  | "substantial"
  | "minimal"
  | "failed"
  | "stale"
  | "backup";

/** How many days each kind of archive is kept, and what counts as substantial work. */
export interface RetentionPolicy {
  /** For the backup of a deleted plan or an expired archive. */
  backupDays: number;
  /** For a completed or merged plan. */
  completedDays: number;
  /** For a failed plan that a person archives. */
  failedDays: number;
  /** For an unfinished plan with less work. */
  minimalDays: number;
  /** How old the reflog entries and unreachable objects are that `cleanup --gc` removes. */
  reflogDays: number;
  /** For a plan that is archived for idleness. None of those is kept for less. */
  staleDays: number;
  /** For a plan with no tasks, this many commits are substantial work. */
  substantialCommits: number;
  /** For an unfinished plan with substantial work. */
  substantialDays: number;
  /** This share of completed tasks, from 0 to 100, is substantial work too. */
  substantialPercent: number;
  /** This many completed tasks are substantial work. */
  substantialTasks: number;
  /** For an entry in the trash. A worktree with work that is nowhere else may stay longer. */
  trashDays: number;
}

/** How many days each kind of archive is kept, and what counts as substantial work. */
export interface RetentionPolicyInput {
  /** For the backup of a deleted plan or an expired archive. */
  backupDays?: number | undefined;
  /** For a completed or merged plan. */
  completedDays?: number | undefined;
  /** For a failed plan that a person archives. */
  failedDays?: number | undefined;
  /** For an unfinished plan with less work. */
  minimalDays?: number | undefined;
  /** How old the reflog entries and unreachable objects are that `cleanup --gc` removes. */
  reflogDays?: number | undefined;
  /** For a plan that is archived for idleness. None of those is kept for less. */
  staleDays?: number | undefined;
  /** For a plan with no tasks, this many commits are substantial work. */
  substantialCommits?: number | undefined;
  /** For an unfinished plan with substantial work. */
  substantialDays?: number | undefined;
  /** This share of completed tasks, from 0 to 100, is substantial work too. */
  substantialPercent?: number | undefined;
  /** This many completed tasks are substantial work. */
  substantialTasks?: number | undefined;
  /** For an entry in the trash. A worktree with work that is nowhere else may stay longer. */
  trashDays?: number | undefined;
}

/**
 * What an agent is started for.
 *
 * - `work`: It does one of the plan's tasks.
 * - `repair`: It makes a phase's failed check pass.
 * - `fresh`: It takes over from an agent that was stuck.
 * - `message`: It does what a person sent to the run.
 * - `plan`: It rewrites the plan's tasks after a replan.
 */
export type Role =
  | "work"
  | "repair"
  | "fresh"
  | "message"
  | "plan";

/** The answer to a run's event. */
export interface RunDecision {
  /** What follows from a person's command, for a host without `git` steps. */
  actions: Action[];
  /** The attempts that ended with this event. Every agent that was started appears in exactly one decision. */
  attempts?: Attempt[];
  /** The entries to add to the audit log. */
  audit: AuditEntry[];
  /** When to send `tick`. */
  deadline: Date | null;
  /** The event's id was known, or its job is over, so nothing changed. */
  duplicate?: boolean;
  /** Grows with each new job. While it stays the same, so does the job: do not start it again. */
  job: number;
  /** With a `git` step: the files and folders that it neither commits, saves nor clears. */
  leaveOut?: string[];
  /** What this event gives a person to hear. They are in the plan's outbox too. */
  notices: Notice[];
  /** What happened, as sentences for a person. After a message, this is the reply. */
  outcome: string[];
  /** A URL to request now. Send `health` with the result. */
  ping: string | null;
  /** What should be going on now. */
  step: RunStep;
}

/** Something that happened to a run. */
export type RunEvent =
  | StartRunEvent
  | JobEndedRunEvent
  | AlarmRunEvent
  | TickRunEvent
  | HealthRunEvent
  | MessageRunEvent
  | InterruptRunEvent
  | LostRunEvent
  | ProgressRunEvent
  | ResumeRunEvent;

/** Begin, or begin again after the run has finished. Interrupted work and the queue are kept. */
export interface StartRunEvent {
  type: "start";
  /** `claude`, `codex`, `gemini` and `opencode` stand for ready-made command lines, with any flags of yours. */
  agent?: string | null | undefined;
  /** Whether a person can answer. If not, a question ends the run. */
  attended?: boolean | undefined;
  /** A command line that must pass after each phase. */
  checkPhase?: string | null | undefined;
  /** A command line that must pass after each task. */
  checkTask?: string | null | undefined;
  /** Works while `agent` is rate-limited or out of credit, and has a task's last attempt. */
  fallbackAgent?: string | null | undefined;
  /** Whether the host keeps the work in git, and so wants `git` steps. */
  git?: boolean | undefined;
  /** A URL for the host to ping. Missed pings, or a new boot id, interrupt the run. */
  healthUrl?: string | null | undefined;
  /**
   * A budget in dollars, as the agents report them. Each budget counts from a plan's first run until one
   * completes.
   */
  maxCost?: number | null | undefined;
  /** A budget of running time, waits for a provider included. */
  maxSeconds?: number | null | undefined;
  /** A budget of tokens, input and output together. */
  maxTokens?: number | null | undefined;
  /** What follows when a task has used up its attempts. */
  onStuck?: OnStuck | undefined;
  /** Ask for a pull request once the plan is completed. */
  openPr?: boolean | undefined;
  /** Do the optional tasks too. */
  optional?: boolean | undefined;
  /** With `attended`: replace a stuck agent without asking, and ask only at the task's limit. */
  retryFirst?: boolean | undefined;
  /**
   * The agent is not started by the host. It asks for its steps and reports through tools, as it does
   * with `planward mcp`, and a `start` that it sends lifts no limit.
   */
  selfDriven?: boolean | undefined;
  /** Prepares that worktree when it is new. It is a `check` step with no task and no phase. */
  setup?: string | null | undefined;
  /** The project's own test command. It is never run, only suggested by a run that has no check. */
  suggestedCheck?: string | null | undefined;
  /** Never ask, even when it is resumed where a person could answer. */
  unattended?: boolean | undefined;
  /** For the repository command: work in a worktree of planward's own. */
  worktree?: boolean | undefined;
}

/** The current `agent`, `check`, `git` or `stop` step is over. */
export interface JobEndedRunEvent {
  type: "jobEnded";
  /** The question of an agent that cannot go on without a person, if it asked through a tool. */
  blocked?: string | null | undefined;
  /**
   * Whether the agent changed any file besides the plan's own. A host that gives neither this nor
   * `changes` has its agents taken at their word. After `commitWork`, it says whether any of the attempt's
   * changes is on the branch.
   */
  changed?: boolean | null | undefined;
  /** What the agent changed. */
  changes?: Changes | null | undefined;
  /** The newest commit of the plan's work. */
  commit?: string | null | undefined;
  /** Present if it failed: a check's whole output, or an agent's status and standard error. */
  error?: string | null | undefined;
  /** With the job's number, a late or repeated event changes nothing. */
  job?: number | null | undefined;
  /** The ref that now holds the work which is not committed. */
  saved?: string | null | undefined;
  /** Why nothing needed changing, if the agent said that through a tool. */
  unchanged?: string | null | undefined;
  /** Present if the agent ended because its provider is not serving. No attempt is spent: the run waits. */
  wait?: ProviderWaitInput | null | undefined;
  /** The report of the agent's watcher. */
  watch?: WatchReportInput | null | undefined;
}

/** The agent's watcher raised its alarm. */
export interface AlarmRunEvent {
  type: "alarm";
  /** The watcher's alarm. The next agent is told its `detail`. */
  signal: Signal;
}

/** Let time pass. Send it at the deadline, and when the watcher's `wait` comes or goes. */
export interface TickRunEvent {
  type: "tick";
  /** When the agent last printed anything. Its silence counts from then. */
  lastOutputAt?: Date | null | undefined;
  /** The watcher's `wait`, while the agent itself waits for its provider. */
  wait?: ProviderWaitInput | null | undefined;
}

/** The answer to a ping. */
export interface HealthRunEvent {
  type: "health";
  /** Whether the URL answered. */
  alive: boolean;
  /** Anything that changes when the machine restarts. A change interrupts the run. */
  bootId?: string | null | undefined;
}

/** What a person typed: an answer, a command, or work for the agent. */
export interface MessageRunEvent {
  type: "message";
  /** At most 32 KiB. */
  text: string;
}

/** Stop for now, as on Ctrl-C. */
export interface InterruptRunEvent {
  type: "interrupt";
  /** A sentence for the run's report and its notice. */
  reason?: string | null | undefined;
}

/** The process that drove the run is gone, and its agent with it. */
export interface LostRunEvent {
  type: "lost";
}

/** The watcher's `usage` or `result` has changed. Once a second is often enough. */
export interface ProgressRunEvent {
  type: "progress";
  /** Whether it has given its result. One that then does not exit is ended. */
  hasResult?: boolean | undefined;
  /** What it has used so far, by which a budget can stop it before it ends. */
  usage?: UsageInput | null | undefined;
}

/** Begin again with the last options. */
export interface ResumeRunEvent {
  type: "resume";
  /** A new budget in dollars, which counts what is spent already. */
  maxCost?: number | null | undefined;
  /** A new budget of running time, which counts what has passed already. */
  maxSeconds?: number | null | undefined;
  /** A new budget of tokens, which counts those used already. */
  maxTokens?: number | null | undefined;
  /** Never ask from now on. */
  unattended?: boolean | undefined;
}

/**
 * What ended a run.
 *
 * - `completed`: Nothing is left to do.
 * - `stuck`: Only a person can choose the way on.
 * - `aborted`: A person ended it.
 * - `interrupted`: `resume` continues it.
 * - `failed`: The repository could not be made ready, or work could not be saved.
 */
export type RunOutcome =
  | "completed"
  | "stuck"
  | "aborted"
  | "interrupted"
  | "failed";

/** A run's timers and bounds. */
export interface RunPolicy {
  /** How many tasks agents may add before the run stops for a person's look. */
  addedTasks: number;
  /** How long one agent or one check may run. */
  attemptSeconds: number;
  /** How long a provider is waited for. */
  maxWaitSeconds: number;
  /** Adjacent unanswered pings that interrupt the run. */
  pingMisses: number;
  /** The time between two pings of the run's `healthUrl`. */
  pingSeconds: number;
  /** Files and folders that no agent may change; `*` crosses `/`. */
  protect: string[];
  /** The first pause when a provider does not say when it is back. Later ones grow. */
  retrySeconds: number;
  /** How long an agent may print nothing. */
  silenceSeconds: number;
}

/** A run's timers and bounds. */
export interface RunPolicyInput {
  /** How many tasks agents may add before the run stops for a person's look. */
  addedTasks?: number | undefined;
  /** How long one agent or one check may run. */
  attemptSeconds?: number | undefined;
  /** How long a provider is waited for. */
  maxWaitSeconds?: number | undefined;
  /** Adjacent unanswered pings that interrupt the run. */
  pingMisses?: number | undefined;
  /** The time between two pings of the run's `healthUrl`. */
  pingSeconds?: number | undefined;
  /** Files and folders that no agent may change; `*` crosses `/`. */
  protect?: string[] | undefined;
  /** The first pause when a provider does not say when it is back. Later ones grow. */
  retrySeconds?: number | undefined;
  /** How long an agent may print nothing. */
  silenceSeconds?: number | undefined;
}

/** What a run is doing now. */
export interface RunProgress {
  /** The task or the check, or what is waited for. */
  activity: string;
  /** The agent's current call, as in `Bash: npm test`. */
  call: string | null;
  /** How long the current agent or check has run. */
  seconds: number | null;
  /** What all the plan's attempts have used so far. */
  usage: Usage | null;
  /** Absent while it is at work. */
  waitsFor: Awaited | null;
}

/** How a run ended. */
export interface RunReport {
  /** Tasks that wait for one that failed. */
  blocked: string[];
  /** The ways on. */
  choices: Choice[];
  /** When it finished, with its work committed or saved. */
  endedAt: Date;
  /** What deserves a look, since the last run that completed. */
  findings?: Finding[];
  /** Whether the host should open a pull request now. */
  openPr: boolean;
  /** Whether it finished its work, and if not, what kind of thing ended it. */
  outcome: RunOutcome;
  /** What agents have asked. A `message` answers the first. */
  questions?: Question[];
  /** Messages that are still in the queue. */
  queued: number;
  /** Why the run ended, as a sentence. */
  reason: string;
  /** The latest tasks and checks that did not succeed at once. */
  recovery: Recovery[];
  /** Where uncommitted work went. */
  saved: SavedWork[];
  /** When the run was last started or resumed. */
  startedAt: Date;
  /** The plan's task counts at that time. */
  summary: Summary;
  /** How long the provider was waited for. */
  waitedSeconds: number;
}

/**
 * A run that is not over.
 *
 * - `running`: A process holds its lease, and is driving it.
 * - `interrupted`: Its process is gone, or it stopped with work to go on with.
 */
export type RunStatus =
  | "running"
  | "interrupted";

/** What a run's host should be doing. */
export type RunStep =
  | IdleRunStep
  | AgentRunStep
  | CheckRunStep
  | GitRunStep
  | StopRunStep
  | WaitRunStep
  | AskRunStep
  | FinishedRunStep;

/** The run has not started. */
export interface IdleRunStep {
  type: "idle";
}

/** Run an agent, then send `jobEnded`. */
export interface AgentRunStep {
  type: "agent";
  /** The command line to run, with a preset written out. Absent if the run was given no `agent`. */
  command: string | null;
  /** One line for a person, as in `Task 1.2: Add the form (attempt 2 of 3)`. */
  label: string;
  /** All that the agent is to be told. */
  prompt: string;
  /** What the agent is started for. */
  role: Role;
  /** The task's id. Absent for a repair, a message or planning. */
  task: string | null;
}

/** Run a check, then send `jobEnded`. */
export interface CheckRunStep {
  type: "check";
  /** The run's `checkTask`, `checkPhase` or `setup`, for a shell. */
  command: string;
  /** One line for a person, as in `Checking phase 3`. */
  label: string;
  /** For the check after a phase: the phase's id. */
  phase: string | null;
  /** For the check after a task: the task's id. */
  task: string | null;
}

/** Do this in the repository, then send `jobEnded`. */
export interface GitRunStep {
  type: "git";
  /** What to do there. Only a run with the option `git` has such steps. */
  chore: Chore;
}

/** End the job and all that it started, then send `jobEnded`. */
export interface StopRunStep {
  type: "stop";
}

/** The provider is not serving. */
export interface WaitRunStep {
  type: "wait";
  /** When the run tries again. Send `tick` at the decision's deadline. */
  until: Date;
}

/** Send the key of a person's choice as a `message`. */
export interface AskRunStep {
  type: "ask";
  /** The answers to offer. */
  choices: Choice[];
  /** Why the run cannot go on by itself. */
  question: string;
}

/** The run is over. `start` or `resume` begins it again. */
export interface FinishedRunStep {
  type: "finished";
  /** How it ended, and the ways on. */
  report: RunReport;
}

/** An agent's uncommitted work, which a run has put into a ref. */
export interface SavedWork {
  /** When it was saved. */
  at: Date;
  /** The ref's full name. */
  name: string;
  /** What the work was for, as in `task 1.2`. */
  subject: string;
}

/** One value in force, and where it came from. */
export interface Setting {
  /** As in `planward.toml`, such as `idle.stale_days`. */
  key: string;
  /** A file's path, or `default`. */
  source: string;
  /** The value in force, after all the files have been read. */
  value: unknown;
}

/**
 * How urgent a notice is. An e-mail or a message puts the most urgent first.
 *
 * - `info`: News that needs no answer.
 * - `warning`: Work is held up, or a plan is on its way to being archived.
 * - `error`: Something has failed.
 */
export type Severity =
  | "info"
  | "warning"
  | "error";

/** What every clone should know of a published branch. It is kept on the remote. */
export interface SharedFacts {
  /** The notices that were delivered since then. */
  idleSpell?: IdleSpell | null;
  /** The latest activity that any clone has shared. */
  lastActivityAt: Date;
  /** A pin made in any clone, which holds the branch in all of them. */
  pin?: Pin | null;
  /** Ends the pins that were made until then. */
  unpinnedAt?: Date | null;
}

/** A sign of thrashing, where it first showed. */
export interface Signal {
  /** What happened, for a person or for the next agent. */
  detail: string;
  /** Which pattern was seen. */
  kind: SignalKind;
  /** Counted from 1. In plain text, the line. */
  step: number;
}

/**
 * A pattern in the steps of an agent that may be stuck. Only the first two raise the alarm, unless the
 * policy is `strict`.
 *
 * - `identicalFailures`: The same call failed several times in a row.
 * - `noProgress`: Recent steps mostly gave results that the agent had already seen.
 * - `similarErrors`: Several recent errors differ only in their numbers.
 * - `repeatedEdits`: One file was edited several times in a row.
 * - `numberedAttempt`: The agent or a command said "attempt N", with N at least `attemptNumber`.
 */
export type SignalKind =
  | "identicalFailures"
  | "noProgress"
  | "similarErrors"
  | "repeatedEdits"
  | "numberedAttempt";

/**
 * One change to the repository, with the value that it expects to find. A branch is named without
 * `refs/heads/` and any other ref in full. A `worktree` is an absolute path.
 */
export type Step =
  | CreateTagStep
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
  | RemoveRecordStep;

/** Make an annotated tag of `commit`, and create each of `refs` to hold it. */
export interface CreateTagStep {
  type: "createTag";
  /** The id of the commit to tag. */
  commit: string;
  /** Lines for people, then one line of JSON with the plan's record. */
  message: string;
  /** Empty for a tag that is only pushed. */
  refs: string[];
  /** The name within the tag object: `archive/…`, or the full ref of a backup. */
  tag: string;
}

/** Make a ref that does not exist yet. */
export interface CreateRefStep {
  type: "createRef";
  /** In full, even for a branch. */
  name: string;
  /** The id of the object that it points to. */
  object: string;
}

/** Snapshot a worktree's uncommitted work into a new ref. Its files stay. */
export interface SaveWorkStep {
  type: "saveWork";
  /** Untracked files at or under these paths are left out. */
  except: string[];
  /** The commit that it has checked out. */
  head: string;
  /** The ref to make. */
  into: string;
  /** The worktree that has the work. */
  worktree: string;
}

/** Move a worktree from a branch to the base, taking away the work saved in `saved`. */
export interface LeaveBranchStep {
  type: "leaveBranch";
  /** The branch that it is on. */
  branch: string;
  /** Whether the worktree ends up on no branch. */
  detached: boolean;
  /** The ref that holds its uncommitted work, if that is to be taken away. */
  saved: string | null;
  /** The branch to check out or, if `detached`, the id of a commit. */
  to: string;
  /** The worktree to move. */
  worktree: string;
}

/** Detach a worktree's HEAD and leave its files. */
export interface DetachStep {
  type: "detach";
  /** The branch that it is on. */
  branch: string;
  /** The commit that it stays at. */
  head: string;
  /** The worktree to detach. */
  worktree: string;
}

/** Check a branch out, giving back the work saved in `saved`. */
export interface EnterBranchStep {
  type: "enterBranch";
  /** The branch to check out, which the same group may make. */
  branch: string;
  /** The ref that holds uncommitted work, if there is any to give back. */
  saved: string | null;
  /** The worktree in which to check it out. */
  worktree: string;
}

/** Move a branch forward, with the current worktree's files if it is checked out there. */
export interface MoveBranchStep {
  type: "moveBranch";
  /** The branch to move. */
  branch: string;
  /** The commit that it must still be at. */
  from: string;
  /** Its new tip. */
  to: string;
}

/** Delete a ref in this clone. */
export interface DeleteRefStep {
  type: "deleteRef";
  /** The id of the object that it must still point to. */
  expected: string;
  /** In full, even for a branch. */
  name: string;
}

/**
 * Create the ref `name` on the remote, for the tag that this group makes as `tag`. A group's pushes
 * happen together, and before it changes anything here.
 */
export interface PushTagStep {
  type: "pushTag";
  /** The ref to make on the remote. */
  name: string;
  /** The remote's name. */
  remote: string;
  /** The `tag` of a `createTag` step in the same group. */
  tag: string;
}

/** Delete a ref on the remote, by a push that git refuses if the ref has moved. */
export interface DeleteRemoteRefStep {
  type: "deleteRemoteRef";
  /** The id of the object that it must still point to. */
  expected: string;
  /** In full as the remote has it, even for a branch. */
  name: string;
  /** The remote's name. */
  remote: string;
}

/** Merge what this clone knows of a plan into the state on the remote. */
export interface SharePlanStep {
  type: "sharePlan";
  /** The plan's branch, by which that state knows it. */
  branch: string;
  /** Its last activity, its pin and its delivered notices. */
  facts: SharedFacts;
  /** The remote's name. */
  remote: string;
  /** Whether a failure fails the group. If not, it is only a warning. */
  required: boolean;
}

/** Add the group's audit entries to the state on the remote. */
export interface ShareAuditStep {
  type: "shareAudit";
  /** The remote's name. */
  remote: string;
}

/** Remove a deleted branch's `branch.*` settings. */
export interface ForgetSettingsStep {
  type: "forgetSettings";
  /** The branch that the same group deletes. */
  branch: string;
}

/** Give a recovered branch its `branch.*` settings again. */
export interface RestoreSettingsStep {
  type: "restoreSettings";
  /** The branch that the same group makes. */
  branch: string;
  /** Each key with its value, as they were when it was archived. */
  settings: [string, string][];
}

/** Add the work saved in a ref to the stash. */
export interface StashStep {
  type: "stash";
  /** What `git stash list` shows for it. */
  message: string;
  /** The ref that holds the work. */
  saved: string;
}

/** Move a file or a folder into the trash. One that is missing is passed over. */
export interface TrashStep {
  type: "trash";
  /** Where it is, as an absolute path. */
  from: string;
  /** A path within the trash. */
  to: string;
}

/** Move a linked worktree's whole folder into the trash, and its own git folder too. */
export interface TrashWorktreeStep {
  type: "trashWorktree";
  /** Absent if it was detached. */
  branch: string | null;
  /** Its name in the trash. */
  entry: string;
  /** The name of its own git folder, under `worktrees/`. */
  gitName: string;
  /** The id of the commit that it had checked out. */
  head: string;
  /** Its folder, as an absolute path. */
  path: string;
}

/** Move a worktree from the trash back to its place. It is detached if its branch is no longer at its commit. */
export interface RestoreWorktreeStep {
  type: "restoreWorktree";
  /** Absent if it was detached. */
  branch: string | null;
  /** Its name in the trash. */
  entry: string;
  /** The name of its own git folder, under `worktrees/`. */
  gitName: string;
  /** The id of the commit that it had checked out. */
  head: string;
  /** Its folder, as an absolute path. */
  path: string;
}

/** Remove one entry of the trash for good. */
export interface EmptyTrashStep {
  type: "emptyTrash";
  /** Its path within the trash. */
  entry: string;
}

/** Commit some or all of a worktree's changes. */
export interface CommitStep {
  type: "commit";
  /** The branch that it is on, which must not be protected. */
  branch: string;
  /** The commit's whole message. */
  message: string;
  /** Whether to commit the changes of `paths` alone. If not, all others are committed. */
  only: boolean;
  /** The files and folders to take or to leave out, from the root of the worktree. */
  paths: string[];
  /** The worktree that has the changes. */
  worktree: string;
}

/** Move a branch to any commit. A worktree that has it checked out keeps its index and its files. */
export interface ResetBranchStep {
  type: "resetBranch";
  /** The branch to move. */
  branch: string;
  /** The commit that it must still be at. */
  from: string;
  /** Its new tip. */
  to: string;
}

/** Replace a file's contents with a blob, after keeping a copy of them. */
export interface ReplaceFileStep {
  type: "replaceFile";
  /** The absolute path to which its contents go first. */
  copy: string;
  /** The fingerprint that its contents must still have. Absent if it must be missing. */
  expected: string | null;
  /** The id of the blob to write. */
  object: string;
  /** The file's absolute path. */
  path: string;
}

/** Push a branch, never by force. */
export interface PushBranchStep {
  type: "pushBranch";
  /** The branch to push, which keeps its name there. */
  branch: string;
  /** The remote's name. */
  remote: string;
}

/** Snapshot an agent's uncommitted work into a new ref. */
export interface SaveLeftoversStep {
  type: "saveLeftovers";
  /** The commit that it has checked out. */
  head: string;
  /** The ref to make. */
  into: string;
  /** Changes at or under these paths are left out, and so stay when the work is taken away. */
  keep: string[];
  /** The worktree that has the work. */
  worktree: string;
}

/** Make a worktree of planward's own on a branch, and copy files into it. */
export interface AddWorktreeStep {
  type: "addWorktree";
  /** The branch to check out there. */
  branch: string;
  /** What to copy, from the root of that worktree. */
  files: string[];
  /** The worktree to copy from. */
  from: string;
  /** Whether the copies replace files that the branch has. */
  overwrite: boolean;
  /** The new worktree's folder, as an absolute path. */
  path: string;
}

/** Remove a worktree of planward's own that holds nothing but what its commit has. */
export interface RemoveWorktreeStep {
  type: "removeWorktree";
  /** Its folder, as an absolute path. */
  path: string;
}

/** Delete a plan's kept attempts. */
export interface ForgetAttemptsStep {
  type: "forgetAttempts";
  /** The plan's id. */
  id: string;
}

/** Store a run, and keep or give up its lease. */
export interface SaveRunStep {
  type: "saveRun";
  /** The plan's id. */
  id: string;
  /** Its claim on the plan, as JSON. Absent to give that up. */
  lease: string | null;
  /** The run's state, as JSON. */
  state: string;
  /** Whether to tell the process that drives the run that its state has changed. */
  wake: boolean;
}

/** Put the record's breaker analysis into STATE.md. */
export interface WriteAnalysisStep {
  type: "writeAnalysis";
  /** The plan's id. */
  id: string;
  /** Its `.planning/STATE.md` gets the analysis. If it has none, a STATE.md beside the record does. */
  worktree: string;
}

/** Store a plan's record, in place of any that it has. */
export interface SaveRecordStep {
  type: "saveRecord";
  /** The plan's id. */
  id: string;
  /** The whole record, as JSON. */
  record: string;
}

/** Undo planward's own uncommitted write-back, so that the plan file is as git's index has it. */
export interface SetAsideFileStep {
  type: "setAsideFile";
  /** What planward wrote, which the file must still hold. */
  contents: string;
  /** The plan file, from the root of the worktree. */
  path: string;
  /** The worktree that has the file. */
  worktree: string;
}

/** Bring the plan file up to date with the record. */
export interface WriteBackStep {
  type: "writeBack";
  /**
   * Whether the file has no uncommitted change but planward's, so that this write can be set aside
   * later.
   */
  dispensable: boolean;
  /** The plan's id. */
  id: string;
  /** The worktree whose copy of the file is written. */
  worktree: string;
}

/** Put a detached worktree back on a branch, and leave its files. */
export interface AttachStep {
  type: "attach";
  /** The branch to put it on. */
  branch: string;
  /** The commit that both must still be at. */
  head: string;
  /** The detached worktree. */
  worktree: string;
}

/** Create the ref `name` on the remote, if it still has none. */
export interface CreateRemoteRefStep {
  type: "createRemoteRef";
  /** In full as the remote will have it, even for a branch. */
  name: string;
  /** The id of the object that it points to. */
  object: string;
  /** The remote's name. */
  remote: string;
}

/** Move a file or a folder out of the trash, unless something else is in its place by now. */
export interface TakeFromTrashStep {
  type: "takeFromTrash";
  /** A path within the trash. */
  from: string;
  /** Where it was, as an absolute path. */
  to: string;
}

/** Turn one exact version of a plan file into another. */
export interface EditFileStep {
  type: "editFile";
  /** A fingerprint of the whole file after the edit. */
  after: string;
  /** Where the stretch starts, in bytes from the start of the file. */
  at: number;
  /** A fingerprint of the whole file before the edit. No other version is edited. */
  before: string;
  /** The bytes that take their place, in base64. */
  inserted: string;
  /** The file, from the root of the worktree. */
  path: string;
  /** The bytes that are there, in base64. */
  removed: string;
  /** The absolute path of the worktree that has the file. */
  worktree: string;
}

/** Delete a plan's record, to undo the command that made it. */
export interface RemoveRecordStep {
  type: "removeRecord";
  /** The plan's id. */
  id: string;
}

/**
 * What an agent's output looks like.
 *
 * - `auto`: Decided by the first lines.
 * - `steps`: One `AgentStep` a line.
 * - `claude`: Claude Code's `stream-json` or `json` output, or one of its transcripts.
 * - `codex`: `codex exec --json`.
 * - `text`: Any other output. Each line is a step, and one that reports an error is a failed one.
 * - `gemini`: `gemini --output-format stream-json`.
 * - `opencode`: `opencode run --format json`.
 */
export type StreamFormat =
  | "auto"
  | "steps"
  | "claude"
  | "codex"
  | "text"
  | "gemini"
  | "opencode";

/** Task counts, under the keys that a status.json uses. */
export interface Summary {
  /** The tasks that are done, without those that were skipped. */
  completed: number;
  /** The tasks whose last attempt failed, whether or not they have attempts left. */
  failed: number;
  /** How many of the open tasks are gates for a person. */
  gates?: number;
  /** The tasks with an attempt under way. */
  in_progress: number;
  /** How many of the open tasks are on hold. */
  onHold?: number;
  /** How many of the pending tasks are optional. */
  optional?: number;
  /** The tasks that have not begun, optional ones and those on hold included. */
  pending: number;
  /** The tasks that were closed without being done. */
  skipped: number;
  /** All tasks, subtasks included. The counts of the five statuses add up to it. */
  totalTasks: number;
}

/** Which plans a sweep archives. Given `all`, `merged` or `olderThanDays`, idleness archives no others. */
export interface SweepOptions {
  /** A person named these plans: archive them now, pinned or not. */
  all?: boolean | undefined;
  /** Archive merged and local empty branches now. */
  merged?: boolean | undefined;
  /** Archive the branches that have been idle this long. */
  olderThanDays?: number | null | undefined;
  /** Archive unmerged work only when its final warning was delivered long enough ago. */
  requireWarning?: boolean | undefined;
}

/** One piece of a plan's work. Only `id` is required. */
export interface Task {
  /** Absent unless it is completed, and also if only a plan file's mark says so. */
  completedAt?: Date | null;
  /** The ids of the tasks that must be completed or skipped before it is ready. */
  dependsOn?: string[];
  /** What the plan file says about the task besides its title. A long text is cut, and ends in `…`. */
  details?: string | null;
  /** Consecutive failed attempts. */
  failureCount?: number;
  /** What a person is asked here. No run starts this task, or a later one, until it is closed. */
  gate?: string | null;
  /** Why the task is on hold, such as `deferred`. No run starts it, and it keeps the plan open. */
  hold?: string | null;
  /** Unique within its plan, such as `1.2` or `T001`. Events and commits name the task by it. */
  id: string;
  /** Its status came from a ledger, which its tool deletes in the end. */
  inLedger?: boolean;
  /** The error of its last failed attempt, with secrets redacted. Completing or undoing it clears this. */
  lastError?: string | null;
  /** Until it is begun, it does not keep the plan open, and a run starts it only when asked to. */
  optional?: boolean;
  /** The id of the task that this is a subtask of. */
  parent?: string | null;
  /** The phase's id, such as `3`. In a plan it defaults to the part of `id` before the first dot. */
  phase?: string | null;
  /** Of the tasks that are ready, the lowest goes first, and those without one go last. */
  priority?: number | null;
  /** What the committed plan file said. It lags behind the worktree's, and that lag is no change. */
  seenInCommit?: TaskStatus | null;
  /** What the plan file said when planward last looked. */
  seenInFile?: TaskStatus | null;
  /** Why it was skipped, if that was given. */
  skipReason?: string | null;
  /** When its latest attempt began. */
  startedAt?: Date | null;
  /** How far it has come. The default is `pending`. */
  status: TaskStatus;
  /** One line that says what to do. */
  title: string;
}

/** One piece of a plan's work. Only `id` is required. */
export interface TaskInput {
  /** Absent unless it is completed, and also if only a plan file's mark says so. */
  completedAt?: Date | null | undefined;
  /** The ids of the tasks that must be completed or skipped before it is ready. */
  dependsOn?: string[] | undefined;
  /** What the plan file says about the task besides its title. A long text is cut, and ends in `…`. */
  details?: string | null | undefined;
  /** Consecutive failed attempts. */
  failureCount?: number | undefined;
  /** What a person is asked here. No run starts this task, or a later one, until it is closed. */
  gate?: string | null | undefined;
  /** Why the task is on hold, such as `deferred`. No run starts it, and it keeps the plan open. */
  hold?: string | null | undefined;
  /** Unique within its plan, such as `1.2` or `T001`. Events and commits name the task by it. */
  id: string;
  /** Its status came from a ledger, which its tool deletes in the end. */
  inLedger?: boolean | undefined;
  /** The error of its last failed attempt, with secrets redacted. Completing or undoing it clears this. */
  lastError?: string | null | undefined;
  /** Until it is begun, it does not keep the plan open, and a run starts it only when asked to. */
  optional?: boolean | undefined;
  /** The id of the task that this is a subtask of. */
  parent?: string | null | undefined;
  /** The phase's id, such as `3`. In a plan it defaults to the part of `id` before the first dot. */
  phase?: string | null | undefined;
  /** Of the tasks that are ready, the lowest goes first, and those without one go last. */
  priority?: number | null | undefined;
  /** What the committed plan file said. It lags behind the worktree's, and that lag is no change. */
  seenInCommit?: TaskStatus | null | undefined;
  /** What the plan file said when planward last looked. */
  seenInFile?: TaskStatus | null | undefined;
  /** Why it was skipped, if that was given. */
  skipReason?: string | null | undefined;
  /** When its latest attempt began. */
  startedAt?: Date | null | undefined;
  /** How far it has come. The default is `pending`. */
  status?: TaskStatus | undefined;
  /** One line that says what to do. */
  title?: string | undefined;
}

/**
 * How far a task has come.
 *
 * - `pending`: It has not begun, or its work was undone.
 * - `in_progress`: An attempt has begun, and has not ended.
 * - `completed`: It is done.
 * - `failed`: Its last attempt failed. It is still open, and may have attempts left.
 * - `skipped`: It was closed without being done, so the plan does not wait for it.
 */
export type TaskStatus =
  | "pending"
  | "in_progress"
  | "completed"
  | "failed"
  | "skipped";

/** The attempts at one task, or at other work of the plan. */
export interface TaskWork {
  /** How many agents were started. */
  attemptCount: number;
  /** How many of the attempts reported no cost. */
  attemptsWithoutCost: number;
  /** Absent if no attempt reported a cost. */
  costUsd: number | null;
  /** The paths that any of its attempts changed, sorted. */
  files: string[];
  /** Absent if no attempt reported its tokens. */
  inputTokens: number | null;
  /** Absent if no attempt reported its tokens. */
  outputTokens: number | null;
  /** How long those agents and their own checks ran. */
  seconds: number;
  /** The task's status now. Absent where `task` is. */
  status: TaskStatus | null;
  /** As in `task 1.2`, `phase 3`, `message`, `planning`, or `earlier` for all before a replan. */
  subject: string;
  /** The task's id. Absent for other work, and for a task that is no longer in the plan. */
  task: string | null;
  /** The task's title, or a few words on what the other work was. */
  title: string;
}

/**
 * What a tool does, for one whose name and arguments do not show it.
 *
 * - `shell`: Runs a command, a build or tests.
 * - `read`: Shows or searches something, and changes nothing.
 * - `edit`: Changes the work, so that a check may well be run again.
 * - `wait`: Waits or polls, so that its repeats are no loop.
 * - `other`: None of these.
 */
export type ToolKind =
  | "shell"
  | "read"
  | "edit"
  | "wait"
  | "other";

/** One thing that an agent said or did. */
export interface TranscriptEntry {
  /** Whether it is a call that is known to have failed. */
  failed: boolean;
  /** Whether it is the agent's words, a call or other output. */
  kind: EntryKind;
  /** A call's result. */
  output: string;
  /** For a call, as in `Bash: npm test`. */
  text: string;
}

/** What a sweep needs to know of an entry in the trash. */
export interface TrashFacts {
  /** Whether it is a worktree with work that is nowhere else. */
  holdsWork?: boolean | undefined;
  /** With `/` between its parts. The last part names it in the sweep's item. */
  path: string;
  /** Its time in the trash counts from this. */
  trashedAt: Date;
}

/** How far an operation has come. */
export type Turn =
  | NeedTurn
  | DoneTurn;

/** It waits for the host: perform the request, and give the reply to `resume`. */
export interface NeedTurn {
  type: "need";
  value: Request;
}

/** It has finished, and this is its report. */
export interface DoneTurn {
  type: "done";
  value: Report;
}

/** What agents have used, by their own account. */
export interface Usage {
  /** Absent unless the agent itself reports it. */
  costUsd: number | null;
  /** With those read from a cache or written to one. */
  inputTokens: number;
  /** With those spent on reasoning. */
  outputTokens: number;
}

/** What agents have used, by their own account. */
export interface UsageInput {
  /** Absent unless the agent itself reports it. */
  costUsd?: number | null | undefined;
  /** With those read from a cache or written to one. */
  inputTokens?: number | undefined;
  /** With those spent on reasoning. */
  outputTokens?: number | undefined;
}

/** How the work goes on. */
export type Verdict =
  | GoOnVerdict
  | RetryVerdict
  | RepairVerdict
  | WaitVerdict
  | AskPersonVerdict
  | StopVerdict;

/** Nothing stands in the way: take the next task that is ready. */
export interface GoOnVerdict {
  type: "goOn";
}

/** Try the task again. */
export interface RetryVerdict {
  type: "retry";
  /** The number of the coming attempt, counted from 1. */
  attempt: number;
  /** The task's id. */
  task: string;
}

/** Start a repair agent, then run the phase's check again. */
export interface RepairVerdict {
  type: "repair";
  /** The number of the coming repair, counted from 1. */
  attempt: number;
  /** The phase's id. */
  phase: string;
}

/** The provider is not serving, so start no agent for now. */
export interface WaitVerdict {
  type: "wait";
  /** The provider's reset or, if that is unknown, the end of a pause. */
  until: Date;
}

/** A limit was reached, and only a person can choose the way on. */
export interface AskPersonVerdict {
  type: "askPerson";
  /** What to offer the person, likeliest first. */
  choices: Choice[];
  /** Which one. If the breaker is open, that comes first. */
  limit: Limit;
}

/** The plan is completed, abandoned or archived. */
export interface StopVerdict {
  type: "stop";
}

/**
 * Why a provider is not serving for now.
 *
 * - `rateLimit`: The account has reached a limit of requests or of usage.
 * - `outage`: The provider is overloaded, failing or out of reach.
 */
export type WaitCause =
  | "rateLimit"
  | "outage";

/** When an agent counts as stuck. A threshold of 0 turns its signal off. */
export interface WatchPolicy {
  /** The lowest N for which "attempt N" is a signal. */
  attemptNumber: number;
  /** Adjacent failures of the same call. */
  identicalFailures: number;
  /**
   * Calls that were denied permission are not judged. It is for the watchers of a run, which reports
   * such calls as the cause, and is no setting of `planward.toml`.
   */
  ignoreDenials?: boolean;
  /**
   * Points within `windowSteps` that mean no progress: 2 for a step whose result the agent has
   * already seen, 1 for one more edit of a file that it has just edited.
   */
  noProgressPoints: number;
  /** How long an agent may sleep and poll before its polls count as repeats. */
  pollingMinutes: number;
  /** Adjacent edits of one file. */
  repeatedEdits: number;
  /** Recent errors that differ only in their numbers. */
  similarErrors: number;
  /** Every signal raises the alarm, not only `identicalFailures` and `noProgress`. */
  strict: boolean;
  /** How many of the latest steps count towards `noProgressPoints`. */
  windowSteps: number;
}

/** When an agent counts as stuck. A threshold of 0 turns its signal off. */
export interface WatchPolicyInput {
  /** The lowest N for which "attempt N" is a signal. */
  attemptNumber?: number | undefined;
  /** Adjacent failures of the same call. */
  identicalFailures?: number | undefined;
  /**
   * Calls that were denied permission are not judged. It is for the watchers of a run, which reports
   * such calls as the cause, and is no setting of `planward.toml`.
   */
  ignoreDenials?: boolean | undefined;
  /**
   * Points within `windowSteps` that mean no progress: 2 for a step whose result the agent has
   * already seen, 1 for one more edit of a file that it has just edited.
   */
  noProgressPoints?: number | undefined;
  /** How long an agent may sleep and poll before its polls count as repeats. */
  pollingMinutes?: number | undefined;
  /** Adjacent edits of one file. */
  repeatedEdits?: number | undefined;
  /** Recent errors that differ only in their numbers. */
  similarErrors?: number | undefined;
  /** Every signal raises the alarm, not only `identicalFailures` and `noProgress`. */
  strict?: boolean | undefined;
  /** How many of the latest steps count towards `noProgressPoints`. */
  windowSteps?: number | undefined;
}

/** All that a watcher knows so far. */
export interface WatchReport {
  /** The first few distinct calls that were denied permission. */
  denials: Denial[];
  /** `auto` until the output has shown its format. */
  format: StreamFormat;
  /** The output of the last step that failed. */
  lastError: string | null;
  /** Why the alarm was raised, as a sentence. */
  reason: string | null;
  /** Present when only a person can make the agent work again. That is no failure of its task. */
  refusal?: Refusal | null;
  /** Absent until the agent ends, and for good if it is killed. */
  result: AgentResult | null;
  /** The agent's own name for its session, by which it can be resumed. */
  sessionId?: string | null;
  /** One for each kind that showed up to the alarm, whether or not it raises one. */
  signals: Signal[];
  /** The step that raised the alarm, counted from 1. */
  step: number | null;
  /** How many steps there were. */
  steps: number;
  /** Whether the alarm has been raised. */
  stuck: boolean;
  /** The end of what the agent said and printed, without its events. */
  tail: string;
  /** The output is JSON of a format that is not known, so it was read as plain text. */
  unknownJson?: boolean;
  /** Lines of a JSON format that were no event of it. */
  unreadLines: number;
  /** What the agent has used so far. Some agents report it only as they end. */
  usage?: Usage | null;
  /** Present while the provider is not serving. An agent that ends so has not failed. */
  wait: ProviderWait | null;
}

/** All that a watcher knows so far. */
export interface WatchReportInput {
  /** The first few distinct calls that were denied permission. */
  denials?: Denial[] | undefined;
  /** `auto` until the output has shown its format. */
  format?: StreamFormat | undefined;
  /** The output of the last step that failed. */
  lastError?: string | null | undefined;
  /** Why the alarm was raised, as a sentence. */
  reason?: string | null | undefined;
  /** Present when only a person can make the agent work again. That is no failure of its task. */
  refusal?: Refusal | null | undefined;
  /** Absent until the agent ends, and for good if it is killed. */
  result?: AgentResultInput | null | undefined;
  /** The agent's own name for its session, by which it can be resumed. */
  sessionId?: string | null | undefined;
  /** One for each kind that showed up to the alarm, whether or not it raises one. */
  signals?: Signal[] | undefined;
  /** The step that raised the alarm, counted from 1. */
  step?: number | null | undefined;
  /** How many steps there were. */
  steps?: number | undefined;
  /** Whether the alarm has been raised. */
  stuck?: boolean | undefined;
  /** The end of what the agent said and printed, without its events. */
  tail?: string | undefined;
  /** The output is JSON of a format that is not known, so it was read as plain text. */
  unknownJson?: boolean | undefined;
  /** Lines of a JSON format that were no event of it. */
  unreadLines?: number | undefined;
  /** What the agent has used so far. Some agents report it only as they end. */
  usage?: UsageInput | null | undefined;
  /** Present while the provider is not serving. An agent that ends so has not failed. */
  wait?: ProviderWaitInput | null | undefined;
}

/**
 * Where a cleanup of the remote found a plan's branch. The plan's delivered notices are shared.
 *
 * - `remoteOnly`: It is someone else's plan, which only such a cleanup lists.
 */
export type Whereabouts =
  | "hereAndRemote"
  | "remoteOnly";

/** How much uncommitted work there is. */
export interface WorkSize {
  /** Their size on the disk. */
  bytes: number;
  /** The files that are new, changed or deleted. */
  files: number;
}
