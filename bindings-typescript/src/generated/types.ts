// Made from the core by `cargo xtask generate`. Do not edit.

export interface Abandonment {
  abandonedAt: Date;
  abandonedBy: string;
  archiveTag?: string | null;
  reason: string | null;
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
  branch: string;
}

/** Add commits that undo these tasks' commits. */
export interface RevertTasksAction {
  type: "revertTasks";
  branch: string;
  tasks: string[];
}

/**
 * Make the branch `into` from the base, with these tasks' commits and, unless `tasksOnly`, those of
 * no task. A new plan goes on there, in which the other tasks are pending.
 */
export interface SalvageTasksAction {
  type: "salvageTasks";
  branch: string;
  into: string;
  tasks: string[];
  tasksOnly: boolean;
}

/** Move those of these files that exist from the plan's output folder to the trash. */
export interface TrashArtefactsAction {
  type: "trashArtefacts";
  paths: string[];
}

export interface ClosePullRequestAction {
  type: "closePullRequest";
  /** The branch that it was linked with. */
  branch: string | null;
  comment: string;
  /** Its id in the outbox. Put it in the comment, so that a second try can tell that it was made. */
  id: string;
  number: number;
  supersededAt: Date;
}

export interface StartRepairAction {
  type: "startRepair";
  phase: string;
  prompt: string;
}

/** Tag the branch's tip, then delete the branch. */
export interface ArchiveBranchAction {
  type: "archiveBranch";
  branch: string;
  expiresAt: Date;
  tag: string;
}

/** Keep a backup of the branch's tip until it expires, then delete the branch. */
export interface DeleteBranchAction {
  type: "deleteBranch";
  backupExpiresAt: Date;
  branch: string;
}

/** Make the branch again from its archive or backup. */
export interface RestoreBranchAction {
  type: "restoreBranch";
  branch: string;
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
  branch: string;
}

/** Add commits that undo these tasks' commits. */
export interface RevertTasksActionInput {
  type: "revertTasks";
  branch: string;
  tasks: string[];
}

/**
 * Make the branch `into` from the base, with these tasks' commits and, unless `tasksOnly`, those of
 * no task. A new plan goes on there, in which the other tasks are pending.
 */
export interface SalvageTasksActionInput {
  type: "salvageTasks";
  branch: string;
  into: string;
  tasks: string[];
  tasksOnly: boolean;
}

/** Move those of these files that exist from the plan's output folder to the trash. */
export interface TrashArtefactsActionInput {
  type: "trashArtefacts";
  paths: string[];
}

export interface ClosePullRequestActionInput {
  type: "closePullRequest";
  /** The branch that it was linked with. */
  branch?: string | null | undefined;
  comment: string;
  /** Its id in the outbox. Put it in the comment, so that a second try can tell that it was made. */
  id: string;
  number: number;
  supersededAt: Date;
}

export interface StartRepairActionInput {
  type: "startRepair";
  phase: string;
  prompt: string;
}

/** Tag the branch's tip, then delete the branch. */
export interface ArchiveBranchActionInput {
  type: "archiveBranch";
  branch: string;
  expiresAt: Date;
  tag: string;
}

/** Keep a backup of the branch's tip until it expires, then delete the branch. */
export interface DeleteBranchActionInput {
  type: "deleteBranch";
  backupExpiresAt: Date;
  branch: string;
}

/** Make the branch again from its archive or backup. */
export interface RestoreBranchActionInput {
  type: "restoreBranch";
  branch: string;
  tag?: string | null | undefined;
}

/** How the agent ended, by its own account. */
export interface AgentResult {
  apiErrorStatus: number | null;
  /** Decided from all of the provider's fields, and true for some agents that exit with 0. */
  failed: boolean;
  /** The last answer, or the error. */
  message: string;
  terminalReason: string | null;
}

/** How the agent ended, by its own account. */
export interface AgentResultInput {
  apiErrorStatus?: number | null | undefined;
  /** Decided from all of the provider's fields, and true for some agents that exit with 0. */
  failed: boolean;
  /** The last answer, or the error. */
  message: string;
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
  output?: string | undefined;
  /** `shell`, `read`, `edit`, `wait`, or any other name. Claude Code's names are understood too. */
  tool: string;
}

/** Something that `recover` can bring back. */
export interface Archive {
  archivedAt: Date;
  /** Whether this is the last stage before the work goes. */
  backup: boolean;
  branch: string | null;
  commit: string | null;
  /** Absent for what never expires. */
  expiresAt: Date | null;
  hasUncommittedWork: boolean;
  /** Whether planward pushed it. */
  isPublished?: boolean;
  /** Whether this holds the remote's tip of a branch whose local tip has an archive of its own. */
  isRemoteTip?: boolean;
  /** Absent for a tag that planward did not make. */
  kind: ArchiveKind | null;
  plan: string;
  reason: string | null;
  summary: Summary;
  /** `archive/…`, or the full ref of a backup. Absent for a plan that had no branch. */
  tag: string | null;
  /** For a worktree in the trash: its path, by which `recover` knows it. */
  worktree?: string | null;
}

/** Something that `recover` can bring back. */
export interface ArchiveInput {
  archivedAt: Date;
  /** Whether this is the last stage before the work goes. */
  backup?: boolean | undefined;
  branch?: string | null | undefined;
  commit?: string | null | undefined;
  /** Absent for what never expires. */
  expiresAt?: Date | null | undefined;
  hasUncommittedWork?: boolean | undefined;
  /** Whether planward pushed it. */
  isPublished?: boolean | undefined;
  /** Whether this holds the remote's tip of a branch whose local tip has an archive of its own. */
  isRemoteTip?: boolean | undefined;
  /** Absent for a tag that planward did not make. */
  kind?: ArchiveKind | null | undefined;
  plan: string;
  reason?: string | null | undefined;
  summary?: Summary | undefined;
  /** `archive/…`, or the full ref of a backup. Absent for a plan that had no branch. */
  tag?: string | null | undefined;
  /** For a worktree in the trash: its path, by which `recover` knows it. */
  worktree?: string | null | undefined;
}

/** Why a plan is archived. */
export type ArchiveCause =
  | "requested"
  | "idle"
  | "merged";

/** How and when a plan was archived. */
export interface ArchiveInfo {
  archivedAt: Date;
  /** The branch's `branch.*` settings, for `recover` to put back. They stay in the local record. */
  branchSettings?: [string, string][];
  /** The tag's name without `archive/`. It also names the archive's refs under `refs/planward/`. */
  key: string;
  retention: Retention;
}

/** What an archive's tag is named for. */
export type ArchiveKind =
  | "completed"
  | "abandoned"
  | "failed"
  | "stale";

/** One agent, from its start through the check and the commit of its work. */
export interface Attempt {
  /** The commit that has its work, if it completed and changed something. */
  commit: string | null;
  endedAt: Date;
  findings?: Finding[];
  /** The number of its agent's job. */
  job: number;
  outcome: AttemptOutcome;
  /** Its error, its question, or why nothing needed changing. */
  reason: string | null;
  role: Role;
  /** The ref that has its uncommitted work. */
  saved: string | null;
  startedAt: Date;
  /** As in `task 1.2`, `phase 3`, `message` or `planning`. */
  subject: string;
  task: string | null;
}

/** How an attempt ended. */
export type AttemptOutcome =
  | "completed"
  | "failed"
  | "blocked"
  | "stopped";

/** Who hears of notices. It comes from the user, never from the repository. */
export interface Audience {
  /** A branch's last human author gets its notices too, if their address is in one of these. */
  authorDomains?: string[] | undefined;
  command?: boolean | undefined;
  /** Addresses that get every notice. */
  email?: string[] | undefined;
  /** Tells recipients which repository a message is about. */
  project?: string | null | undefined;
  slack?: boolean | undefined;
  /** Phone numbers that get every notice, such as `+15555550100`. */
  sms?: string[] | undefined;
  /** Print every notice. One that goes nowhere else is printed anyway. */
  terminal?: boolean | undefined;
  webhook?: boolean | undefined;
}

/** One line of the audit log. */
export interface AuditEntry {
  actor: string;
  /** What happened, such as `task_failed`, `archive` or `replan_attempt`. */
  event: string;
  from: PlanState | null;
  /** The same for all entries of one repository command. */
  operation?: string | null;
  plan: string;
  planId: string;
  reason: string | null;
  refs?: RefChange[];
  /** The task, phase or number that the event is about. */
  subject?: string | null;
  time: Date;
  to: PlanState | null;
}

/** What a run cannot go on without. */
export type Awaited =
  | "answer"
  | "reset";

export interface BranchPrefix {
  /** The command that would list these branches. */
  command: string;
  count: number;
  pattern: string;
}

/** Counts consecutive failed attempts across tasks. */
export interface Breaker {
  /** What the failures had in common when the breaker opened. */
  analysis?: string[];
  failureCount: number;
  open: boolean;
  /** The latest failures, oldest first. */
  recent: FailedAttempt[];
  /** Whether the failures belong to more than one task. */
  spansTasks: boolean;
}

/** One of the few things that a driver can do. */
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
  args: string[];
  dir: string;
  /** Changes to the host's environment; an absent value removes the variable. */
  env: [string, string | null][];
  /** All of standard input. */
  input: Uint8Array;
  /** After this long, end git and its children, and fail with `timedOut`. */
  timeoutMillis: number | null;
}

/** The outcome is `contents`: the file's first `limit` bytes. */
export interface ReadFileCall {
  type: "readFile";
  limit: number;
  path: Uint8Array;
}

/** The outcome is `names`, in any order. */
export interface ListCall {
  type: "list";
  path: Uint8Array;
}

/** The outcome is `info`. A symbolic link is not followed. */
export interface StatCall {
  type: "stat";
  path: Uint8Array;
}

/**
 * Replace a file atomically, making its folders. An existing file keeps its permissions, and a
 * symbolic link is replaced, not followed. If `durable`, the contents reach the disk first.
 */
export interface WriteFileCall {
  type: "writeFile";
  contents: Uint8Array;
  durable: boolean;
  path: Uint8Array;
}

/** Add to a file durably, making it and its folders. */
export interface AppendCall {
  type: "append";
  contents: Uint8Array;
  path: Uint8Array;
}

/** Rename, making the folders of `to`. A folder never replaces one that has entries: `exists`. */
export interface MoveCall {
  type: "move";
  from: Uint8Array;
  to: Uint8Array;
}

/** Remove a file or an empty folder, or with `recursive` any folder. What is missing is `done`. */
export interface RemoveCall {
  type: "remove";
  path: Uint8Array;
  recursive: boolean;
}

/** Make one folder, failing with `exists` if it is there. */
export interface MakeDirCall {
  type: "makeDir";
  path: Uint8Array;
}

/** The outcome is `alive`. */
export interface IsAliveCall {
  type: "isAlive";
  pid: number;
}

export interface SleepCall {
  type: "sleep";
  millis: number;
}

/** Branches that an agent made, and that are not listed as plans. Each counts once, here or on the remote. */
export interface Candidate {
  branches: number;
  /** The command that would list them. */
  command: string;
  merged: number;
  /** As `--branches` and the setting `branches` take it. */
  pattern: string;
  /** How many only the remote has. */
  remoteOnly: number;
  /** Unmerged, and idle for `idle.staleDays` or longer. */
  stale: number;
}

/** What became of a file. */
export type ChangeKind =
  | "added"
  | "edited"
  | "deleted";

/** One file that an agent added, edited or deleted. */
export interface ChangedFile {
  /** Its text as it is. */
  after?: string | null | undefined;
  /** Its text as it was. With `after`, this shows a test that is skipped or moved. */
  before?: string | null | undefined;
  /** Whether the agent committed it itself. */
  isCommitted?: boolean | undefined;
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

export type CheckStatus =
  | "pending"
  | "passed"
  | "waived"
  | "repairing"
  | "failed";

/** One way on that a person can pick. */
export interface Choice {
  /** The same as a shell command line. Absent for leaving things as they are. */
  command: string | null;
  /** The same as an event to apply. */
  event: Event | null;
  /** The letter or word that picks it, at a prompt or in a reply. */
  key: string;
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
  event: Event;
}

/** Commit the agent's work, if there is any. */
export interface CommitWorkChore {
  type: "commitWork";
  message: string;
}

/** Commit the plan's own files, if they have changed. */
export interface CommitPlanFilesChore {
  type: "commitPlanFiles";
  message: string;
}

/** Publish the plan's branch, for its pull request. */
export interface PushChore {
  type: "push";
}

/** Save uncommitted work to a ref named for `subject`. With `clear`, take it out of the worktree. */
export interface SaveWorkChore {
  type: "saveWork";
  clear: boolean;
  subject: string;
}

/**
 * Put the plan's branch back on the commit on which the last agent started, and leave the files as they
 * are. Keep the agent's tip in a ref named for `subject`. Only for a host that reports `changes`.
 */
export interface ResetBranchChore {
  type: "resetBranch";
  subject: string;
}

export type CleanupAction =
  | "none"
  | "finalWarn"
  | "archive"
  | "notice"
  | "warn"
  | "expire"
  | "delete"
  | "remind"
  | "stash"
  | "trash"
  | "hold"
  | "report";

/** What is to become of one thing, and why. */
export interface CleanupItem {
  action: CleanupAction;
  /** With a notice: the earliest time at which the plan is archived, if it stays idle. */
  archiveAt?: Date | null;
  branch: string | null;
  /** With the action `archive`: the cause for the `archive` event. */
  cause?: ArchiveCause | null;
  commit?: string | null;
  idleDays?: number | null;
  kind: CleanupKind;
  mergeState?: MergeState | null;
  merged: boolean;
  path?: string | null;
  /** For a folder, its name. */
  plan: string;
  reason: string;
  /** The size of a worktree's files. Only the `planward` command measures it. */
  sizeBytes?: number | null;
  tag?: string | null;
}

/** What is to become of one thing, and why. */
export interface CleanupItemInput {
  action?: CleanupAction | undefined;
  /** With a notice: the earliest time at which the plan is archived, if it stays idle. */
  archiveAt?: Date | null | undefined;
  branch?: string | null | undefined;
  /** With the action `archive`: the cause for the `archive` event. */
  cause?: ArchiveCause | null | undefined;
  commit?: string | null | undefined;
  idleDays?: number | null | undefined;
  kind?: CleanupKind | undefined;
  mergeState?: MergeState | null | undefined;
  merged?: boolean | undefined;
  path?: string | null | undefined;
  /** For a folder, its name. */
  plan?: string | undefined;
  reason?: string | undefined;
  /** The size of a worktree's files. Only the `planward` command measures it. */
  sizeBytes?: number | null | undefined;
  tag?: string | null | undefined;
}

export type CleanupKind =
  | "plan"
  | "archive"
  | "backup"
  | "output"
  | "trash"
  | "work"
  | "worktree";

/** What to do with a superseded pull request, or why it is left alone. */
export type Closing =
  | "commentAndClose"
  | "merged"
  | "otherBranch"
  | "closedEarlier"
  | "comment";

/** A repository command. Where `plan` is absent, it is the current branch's. */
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
  plan?: string | null | undefined;
}

/** Read a plan file. Needs no repository. */
export interface InspectCommand {
  type: "inspect";
  file: string;
}

/** Make a plan from a file, or from the current branch alone. */
export interface AddCommand {
  type: "add";
  file?: string | null | undefined;
  name?: string | null | undefined;
}

/** Apply an event to a plan, and carry out the git actions that follow from it. */
export interface ApplyCommand {
  type: "apply";
  event: Event;
  plan?: string | null | undefined;
}

/** Give a plan's run an event, and do the `git` steps that follow. */
export interface RunCommand {
  type: "run";
  event: RunEvent;
  plan?: string | null | undefined;
}

/** Say what a plan's runs have come to. With a `format`, as a document too. */
export interface ReportCommand {
  type: "report";
  format?: ReportFormat | null | undefined;
  plan?: string | null | undefined;
}

/**
 * Show one attempt in full: the latest, unless `number` says which. `task` is a task's id, or a
 * subject such as `phase 3`.
 */
export interface AttemptCommand {
  type: "attempt";
  number?: number | null | undefined;
  plan?: string | null | undefined;
  task: string;
}

/** List what can be recovered. */
export interface ArchivesCommand {
  type: "archives";
}

/** Bring back the newest archive of a plan, or a tag. */
export interface RecoverCommand {
  type: "recover";
  asName?: string | null | undefined;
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
  options?: SweepOptions | undefined;
  /** Look at this plan alone. */
  plan?: string | null | undefined;
  /**
   * The open pull requests, by the branches that they would change. Those are held too. Give it, if only
   * empty, when a forge was asked: else an unmerged plan that has a linked pull request is held.
   */
  pullRequestBases?: [string, number][] | null | undefined;
  /** The open pull requests, by their branches. Those branches are held. */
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

/** Take the JSON of one Claude Code hook event, whose `cwd` says where the agent works. */
export interface HookCommand {
  type: "hook";
  event: string;
}

/** Take delivered items out of their outboxes. */
export interface AcknowledgeCommand {
  type: "acknowledge";
  ids: string[];
}

/** Where, when and for whom a command runs. */
export interface Context {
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
  pid: number;
}

/** The answer to an event. */
export interface Decision {
  /** What the host should do, in order. */
  actions: Action[];
  /** When time alone next changes something: send `checkIdle` then. */
  askAgainAt: Date | null;
  audit: AuditEntry[];
  /** Whether the event's id was seen before, so that nothing changed. */
  duplicate: boolean;
  notices: Notice[];
  /** Whether this very event used up an allowance of failures. */
  reachedLimit: boolean;
  revision: number;
  /** The plan's state after the event. */
  state: PlanState;
  verdict: Verdict;
}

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

export interface TerminalDigest {
  channel: "terminal";
  notices: Notice[];
  /**
   * Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
   * author's, who may have left, while others get the same notices.
   */
  mayBounce: boolean;
  /** What to acknowledge once it is sent. A notice leaves the outbox with its last receipt. */
  receipts: string[];
}

/** Plain text. */
export interface EmailDigest {
  channel: "email";
  subject: string;
  text: string;
  to: string;
  /**
   * Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
   * author's, who may have left, while others get the same notices.
   */
  mayBounce: boolean;
  /** What to acknowledge once it is sent. A notice leaves the outbox with its last receipt. */
  receipts: string[];
}

/** At most two segments. */
export interface SmsDigest {
  channel: "sms";
  text: string;
  to: string;
  /**
   * Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
   * author's, who may have left, while others get the same notices.
   */
  mayBounce: boolean;
  /** What to acknowledge once it is sent. A notice leaves the outbox with its last receipt. */
  receipts: string[];
}

/** JSON to post. */
export interface WebhookDigest {
  channel: "webhook";
  body: string;
  /**
   * Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
   * author's, who may have left, while others get the same notices.
   */
  mayBounce: boolean;
  /** What to acknowledge once it is sent. A notice leaves the outbox with its last receipt. */
  receipts: string[];
}

/** JSON to post to an incoming webhook. */
export interface SlackDigest {
  channel: "slack";
  body: string;
  /**
   * Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
   * author's, who may have left, while others get the same notices.
   */
  mayBounce: boolean;
  /** What to acknowledge once it is sent. A notice leaves the outbox with its last receipt. */
  receipts: string[];
}

/** The webhook's JSON, for a command's standard input. */
export interface CommandDigest {
  channel: "command";
  input: string;
  /**
   * Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
   * author's, who may have left, while others get the same notices.
   */
  mayBounce: boolean;
  /** What to acknowledge once it is sent. A notice leaves the outbox with its last receipt. */
  receipts: string[];
}

/** What becomes of an abandoned plan's branch. */
export type Disposition =
  | "archive"
  | "keep"
  | "delete"
  | "salvage";

/** What an entry of a transcript is. */
export type EntryKind =
  | "said"
  | "call"
  | "openCall"
  | "printed";

/** Why something was refused or failed, and what to do about it. */
export interface ErrorData {
  code: ErrorCode;
  /** The way on. */
  hint: string;
  /** Names the cause and its place. */
  message: string;
}

/** The stable name of a kind of error. */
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
  | "conflict"
  | "nothing_to_undo"
  | "shallow_clone"
  | "shared_commit"
  | "git"
  | "io"
  | "locked"
  | "changed_since"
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

export interface TaskStartedEvent {
  type: "taskStarted";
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

export interface TaskCompletedEvent {
  type: "taskCompleted";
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

export interface TaskFailedEvent {
  type: "taskFailed";
  error: string;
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

export interface PhasePassedEvent {
  type: "phasePassed";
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

export interface PhaseFailedEvent {
  type: "phaseFailed";
  command?: string | null | undefined;
  error: string;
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

export interface SkipTaskEvent {
  type: "skipTask";
  reason?: string | null | undefined;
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
  phase: string;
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

export interface RetryPhaseEvent {
  type: "retryPhase";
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

export interface RollbackTaskEvent {
  type: "rollbackTask";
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

export interface RollbackPhaseEvent {
  type: "rollbackPhase";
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

/** Give a plan up. */
export interface AbandonEvent {
  type: "abandon";
  /** The branch's own commits, which measure the work of a plan with no tasks. */
  commits?: number | null | undefined;
  /** The plan's name, which deleting substantial work needs. */
  confirmName?: string | null | undefined;
  /** Archives when absent; a repository command asks first, if it can. */
  disposition?: Disposition | null | undefined;
  reason?: string | null | undefined;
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

/** Put a plan away. */
export interface ArchiveEvent {
  type: "archive";
  cause?: ArchiveCause | undefined;
  /** The branch's own commits, which measure the work of a plan with no tasks. */
  commits?: number | null | undefined;
  reason?: string | null | undefined;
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

export interface PinEvent {
  type: "pin";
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

/** Let time pass: go stale or warn, as is due. `activeAt` is activity that only the host saw. */
export interface CheckIdleEvent {
  type: "checkIdle";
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

export interface FailedAttempt {
  at: Date;
  error: string;
  task: string;
}

export type Failure =
  | "timedOut"
  | "other"
  | "notFound"
  | "exists";

/** Why a plan is `failed`. */
export interface FailureInfo {
  failedPhase?: string | null;
  failedTaskId?: string | null;
  failureCount: number;
  failureType: FailureType;
  lastError: string;
  lastFailureAt: Date;
}

export interface FailurePolicy {
  /** Consecutive failed attempts across tasks that open the breaker. */
  breakerFailures: number;
  /** Repair agents that a failed phase check gets. */
  repairAttempts: number;
  /** Consecutive failed attempts of one task that fail the plan. */
  taskAttempts: number;
}

export interface FailurePolicyInput {
  /** Consecutive failed attempts across tasks that open the breaker. */
  breakerFailures?: number | undefined;
  /** Repair agents that a failed phase check gets. */
  repairAttempts?: number | undefined;
  /** Consecutive failed attempts of one task that fail the plan. */
  taskAttempts?: number | undefined;
}

export type FailureType =
  | "task"
  | "verification";

export type FileKind =
  | "file"
  | "folder"
  | "link";

/** How much of a file changed. A binary or very large file has no counts. */
export interface FileLines {
  added: number | null;
  path: string;
  removed: number | null;
}

/** Something about a run that deserves a person's look. */
export interface Finding {
  /** The paths, task ids or refs that it is about. */
  items: string[];
  kind: FindingKind;
  /** As in `task 1.2`, or `run`. */
  subject: string;
  /** All of it, as a sentence. */
  text: string;
}

/** What a finding is about. */
export type FindingKind =
  | "testsRemoved"
  | "testsSkipped"
  | "tasksAdded"
  | "noChange"
  | "noCheck"
  | "protectedChanged"
  | "commitsDropped"
  | "commitsKept"
  | "tasksPutBack"
  | "filesLeftOut"
  | "workElsewhere"
  | "deniedCalls";

export interface FoundFile {
  /** The command that would add it. */
  command: string;
  format: PlanFormat;
  /** From the root of the worktree. */
  path: string;
  summary: Summary;
}

/** One plan's share of a command. It happens whole or not at all, whatever becomes of other groups. */
export interface Group {
  audit: AuditEntry[];
  plan: string;
  steps: Step[];
}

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
  watch?: WatchPolicyInput | undefined;
}

/** What to do with the agent after a call. */
export interface GuardVerdict {
  action: GuardAction;
  /** The nudge to give the agent, or why it is stopped. Otherwise empty. */
  message: string;
}

/** What a hook prints to stop Claude Code. */
export interface Halt {
  /** Always false. */
  continue: boolean;
  stopReason: string;
}

/** After how many idle days each thing happens. */
export interface IdlePolicy {
  archiveDays: number;
  finalWarningDays: number;
  /** When a merged branch is archived. */
  mergedDays: number;
  noticeDays: number;
  /** When an output folder that belongs to no plan is orphaned. */
  orphanDays: number;
  /** When uncommitted work gets a reminder, in hours. */
  reminderHours: number;
  staleDays: number;
  /** When uncommitted work is saved as a stash entry. */
  stashDays: number;
}

/** After how many idle days each thing happens. */
export interface IdlePolicyInput {
  archiveDays?: number | undefined;
  finalWarningDays?: number | undefined;
  /** When a merged branch is archived. */
  mergedDays?: number | undefined;
  noticeDays?: number | undefined;
  /** When an output folder that belongs to no plan is orphaned. */
  orphanDays?: number | undefined;
  /** When uncommitted work gets a reminder, in hours. */
  reminderHours?: number | undefined;
  staleDays?: number | undefined;
  /** When uncommitted work is saved as a stash entry. */
  stashDays?: number | undefined;
}

/** Which notices went out since the plan's last activity. */
export interface IdleSpell {
  finalWarningDeliveredAt?: Date | null;
  /** The highest stage that a notice went out for. */
  notified: IdleStage;
}

/** How far a plan has gone towards being archived for idleness. */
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
  isStashed: boolean;
}

/** What was done about a plan's uncommitted work. It counts until that is edited again. */
export interface IdleWorkInput {
  /** The last edit before the reminder. */
  editedAt: Date;
  isStashed?: boolean | undefined;
}

/** A linked worktree that has been idle for `idle.noticeDays` or longer, or whose folder is gone. */
export interface IdleWorktree {
  /** Absent if it is detached. */
  branch: string | null;
  idleDays: number;
  merged: boolean;
  /** Whether its folder is gone. */
  missing: boolean;
  path: string;
}

/** All that a sweep looks at. */
export interface Inventory {
  archives?: ArchiveInput[] | undefined;
  /** Output folders that belong to no plan, or to one whose archive and backup are both gone. */
  outputs?: OutputFacts[] | undefined;
  /** Those that are not archived. */
  plans?: PlanFactsInput[] | undefined;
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
  /** Those that ran after its agent, and before the next. */
  checks: KeptCheck[];
  /** The commit that has its work. */
  commit: string | null;
  /** This and the tokens are absent unless the agent reports them. */
  costUsd: number | null;
  denials: Denial[];
  /** When its agent ended. */
  endedAt: Date | null;
  files: FileLines[];
  findings: Finding[];
  inputTokens: number | null;
  /** Counts from 1 for each subject. */
  number: number;
  /** Absent while it is under way. */
  outcome: AttemptOutcome | null;
  outputTokens: number | null;
  /** The plan's own `attempt`, which grows with each replan and restart. */
  planAttempt: number;
  /** Its error, its question, or why nothing needed changing. */
  reason: string | null;
  role: Role;
  /** The ref that has its uncommitted work. */
  saved: string | null;
  /** How long its agent and its own checks ran. */
  seconds: number;
  /** The agent's own id for resuming it. */
  sessionId: string | null;
  startedAt: Date;
  /** As in `task 1.2`, `phase 3`, `message` or `planning`. */
  subject: string;
  task: string | null;
}

/** One run of a check. */
export interface KeptCheck {
  command: string;
  /** Absent, like `passed`, until it has ended. */
  endedAt: Date | null;
  passed: boolean | null;
  startedAt: Date;
  /** As in `task 1.2` or `phase 3`. */
  subject: string;
}

export type Limit =
  | "task"
  | "repair"
  | "breaker";

/** How a branch's work relates to the base. */
export type MergeState =
  | "merged"
  | "squashed"
  | "rebased"
  | "unmerged"
  | "empty";

/** What a plan is built from. */
export interface NewPlan {
  /** With a branch, the plan begins as `active` and can go stale. */
  branch?: string | null | undefined;
  /** Derived from the name and the time when absent. */
  id?: string | null | undefined;
  name: string;
  tasks?: TaskInput[] | undefined;
  title?: string | null | undefined;
}

/** Something that a person should hear about. Its text is plain: no markup and no control characters. */
export interface Notice {
  at: Date;
  /** The e-mail address of the branch's last human author, where cleanup found one. */
  author?: string | null;
  choices: Choice[];
  details: string[];
  headline: string;
  /** Its id in the outbox. */
  id: string;
  kind: NoticeKind;
  plan: string;
  severity: Severity;
}

/** Something that a person should hear about. Its text is plain: no markup and no control characters. */
export interface NoticeInput {
  at: Date;
  /** The e-mail address of the branch's last human author, where cleanup found one. */
  author?: string | null | undefined;
  choices: ChoiceInput[];
  details: string[];
  headline: string;
  /** Its id in the outbox. */
  id: string;
  kind: NoticeKind;
  plan: string;
  severity: Severity;
}

export type NoticeKind =
  | "taskLimit"
  | "repairLimit"
  | "breakerOpen"
  | "interrupted"
  | "messageFailed"
  | "completed"
  | "inactive"
  | "stale"
  | "finalWarning"
  | "agentStuck"
  | "runStopped"
  | "leftBehind"
  | "archived"
  | "uncommitted"
  | "stashed";

/** A question whose answer is an event for `plan`. */
export interface Offer {
  choices: Choice[];
  plan: string;
}

/** What follows when a task has used up its attempts. */
export type OnStuck =
  | "stop"
  | "continue";

/** A notice or an outward action. It stays with its plan until a host acknowledges its id. */
export interface OutboxItem {
  action?: Action | null;
  id: string;
  notice?: Notice | null;
  /** The destinations that a notice has reached, while others still wait for it. */
  sent_to?: string[];
}

/** A notice or an outward action. It stays with its plan until a host acknowledges its id. */
export interface OutboxItemInput {
  action?: ActionInput | null | undefined;
  id: string;
  notice?: NoticeInput | null | undefined;
  /** The destinations that a notice has reached, while others still wait for it. */
  sent_to?: string[] | undefined;
}

export type Outcome =
  | DoneOutcome
  | ExitedOutcome
  | ContentsOutcome
  | NamesOutcome
  | InfoOutcome
  | AliveOutcome
  | FailedOutcome;

export interface DoneOutcome {
  type: "done";
}

/** `status` is absent when a signal ended git. */
export interface ExitedOutcome {
  type: "exited";
  status?: number | null | undefined;
  stderr: Uint8Array;
  stdout: Uint8Array;
}

export interface ContentsOutcome {
  type: "contents";
  contents: Uint8Array;
}

export interface NamesOutcome {
  type: "names";
  names: Uint8Array[];
}

export interface InfoOutcome {
  type: "info";
  kind: FileKind;
  modifiedAt: Date;
}

export interface AliveOutcome {
  type: "alive";
  alive: boolean;
}

export interface FailedOutcome {
  type: "failed";
  failure: Failure;
  message: string;
}

/** One plan as its file describes it. */
export interface Outline {
  abandonment: Abandonment | null;
  /** The branch that the file names. */
  branch: string | null;
  failureInfo: FailureInfo | null;
  /** Tells the plans of one file apart. */
  key: string | null;
  /** What looks like a task and was not taken for one, each with its line. */
  leftOut?: string[];
  phases: Phase[];
  planState: PlanState | null;
  /** What was taken for a task, in words. */
  rule?: string | null;
  /** Flat, in the file's order, with unique ids. */
  tasks: Task[];
  title: string | null;
  updatedAt: Date | null;
}

export interface OutputFacts {
  /** Nothing in it changed after this. */
  changedAt: Date;
  /** Whether git tracks a file in it, or it holds a repository. */
  isTracked?: boolean | undefined;
  path: string;
}

export interface PendingCommand {
  command: string;
  plans: string[];
  startedAt: Date;
}

export interface Phase {
  /** What tasks and commands call it, such as `3`. */
  id: string;
  title: string;
}

/** The check that follows a phase. It counts towards completion once it is required or has run. */
export interface PhaseCheck {
  lastError?: string | null;
  phase: string;
  /** Repair agents started since the check last passed. */
  repairs: number;
  status: CheckStatus;
}

/** An exemption from cleanup. */
export interface Pin {
  pinnedAt: Date;
  /** Absent for a pin that lasts. */
  until: Date | null;
}

/** An exemption from cleanup. */
export interface PinInput {
  pinnedAt: Date;
  /** Absent for a pin that lasts. */
  until?: Date | null | undefined;
}

/** All that is known about a plan. As JSON, this is its record. */
export interface PlanData {
  abandonment: Abandonment | null;
  archive?: ArchiveInfo | null;
  /** Counts from 1, and grows with each replan and restart. */
  attempt: number;
  breaker?: Breaker;
  checks?: PhaseCheck[];
  /** The run's own notes, while its agent is at work. Their form may change. */
  decided?: unknown;
  failureInfo: FailureInfo | null;
  /** What the plan was called before it was salvaged. Its commits may still say so. */
  formerNames?: string[];
  gitArchiveTag: string | null;
  gitBranch: string | null;
  /** Never changes, and archives carry it. */
  id: string;
  idleSpell?: IdleSpell | null;
  idleWork?: IdleWork | null;
  /** The latest activity that planward knows of. */
  lastActivityAt: Date;
  name: string;
  /** Whether a replan dropped the cached plan, and nothing has been planned since. */
  needsPlanning?: boolean;
  /** The task that a retry put first in line. */
  nextTask?: string | null;
  /** Only a cleanup with `--branches` ever took it for a plan, so cleanups without them do not. */
  onlySwept?: boolean;
  /** Notices and outward actions that no host has acknowledged yet. */
  outbox?: OutboxItem[];
  pin?: Pin | null;
  planFile?: PlanFile | null;
  planState: PlanState;
  planStateChangedAt: Date;
  planStateReason: string | null;
  prBranch: string | null;
  prNumber: number | null;
  recentEventIds?: string[];
  /** How often the plan was replanned. */
  replanAttempt: number;
  /** Grows with every change, for hosts that write with compare-and-swap. */
  revision: number;
  schemaVersion: number;
  /** The state that activity restores. */
  stateBeforeStale?: PlanState | null;
  summary: Summary;
  tasks: Task[];
  title?: string | null;
  whereabouts?: Whereabouts | null;
}

/** What a plan file holds. */
export interface PlanDocument {
  format: PlanFormat;
  /** At least one. */
  plans: Outline[];
  warnings: string[];
}

/** What a sweep needs to know of a plan. */
export interface PlanFacts {
  /** The number of an open pull request that would change the branch. */
  baseOfPullRequest?: number | null;
  branch: string | null;
  /** The branch's tip. */
  commit: string | null;
  /** When its uncommitted work, if it has any, was last edited. */
  editedAt: Date | null;
  /** Why the branch cannot be archived now, and the way on. Notices still go out. */
  hold: string | null;
  idleSpell: IdleSpell | null;
  idleWork: IdleWork | null;
  lastActivityAt: Date;
  mergeState: MergeState;
  openTasks: number;
  pin: Pin | null;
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
  branch?: string | null | undefined;
  /** The branch's tip. */
  commit?: string | null | undefined;
  /** When its uncommitted work, if it has any, was last edited. */
  editedAt?: Date | null | undefined;
  /** Why the branch cannot be archived now, and the way on. Notices still go out. */
  hold?: string | null | undefined;
  idleSpell?: IdleSpell | null | undefined;
  idleWork?: IdleWorkInput | null | undefined;
  lastActivityAt: Date;
  mergeState?: MergeState | undefined;
  openTasks?: number | undefined;
  pin?: PinInput | null | undefined;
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
  format: PlanFormat;
  /** For a plan with no branch, the branch whose copy of the file counts. */
  homeBranch?: string | null;
  /** Which plan, in a file that holds several. */
  key?: string | null;
  /** Whether that write left the file with no uncommitted change but planward's. */
  onlyWritten?: boolean;
  /** From the root of the worktree, with `/`. */
  path: string;
  /** A fingerprint of planward's last write, which is not activity. */
  written?: string | null;
}

export type PlanFormat =
  | "status-json"
  | "spec-kit"
  | "kiro"
  | "openspec"
  | "task-master"
  | "ralph-prd"
  | "ralph-fix-plan"
  | "gsd"
  | "superpowers"
  | "cursor"
  | "beads"
  | "conductor"
  | "gsd-roadmap"
  | "phased-plan"
  | "checklist"
  | "bmad";

/** What the repository says about a plan, beyond its record. */
export interface PlanRow {
  /** Whether commands that name no plan mean this one. */
  current: boolean;
  gitArchiveTag: string | null;
  gitBranch: string | null;
  idleDays: number;
  mergeState: MergeState;
  merged: boolean;
  name: string;
  /** What a person would do next, likeliest first. */
  next: Choice[];
  /** Whether the breaker is open. */
  paused: boolean;
  pinned: boolean;
  planState: PlanState;
  /** What its run is doing, or waiting for. */
  progress?: RunProgress | null;
  run?: RunStatus | null;
  summary: Summary;
}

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
  /** Detected when absent: the remote's HEAD, `main` or `master`. */
  base: string | null;
  /** Starts the name of a new plan's branch, and is no part of a plan's name. */
  branchPrefix: string;
  /** Branches that are plans; `*` crosses `/`. When empty, those that start with `branchPrefix`. */
  branches: string[];
  failures: FailurePolicy;
  idle: IdlePolicy;
  /** Branches that no command moves or deletes, besides the base. */
  protected: string[];
  publish: PublishPolicy;
  remote: string;
  retention: RetentionPolicy;
  run: RunPolicy;
  watch: WatchPolicy;
}

/** Every setting. In `planward.toml` the keys are in snake_case. */
export interface PolicyInput {
  /** Detected when absent: the remote's HEAD, `main` or `master`. */
  base?: string | null | undefined;
  /** Starts the name of a new plan's branch, and is no part of a plan's name. */
  branchPrefix?: string | undefined;
  /** Branches that are plans; `*` crosses `/`. When empty, those that start with `branchPrefix`. */
  branches?: string[] | undefined;
  failures?: FailurePolicyInput | undefined;
  idle?: IdlePolicyInput | undefined;
  /** Branches that no command moves or deletes, besides the base. */
  protected?: string[] | undefined;
  publish?: PublishPolicyInput | undefined;
  remote?: string | undefined;
  retention?: RetentionPolicyInput | undefined;
  run?: RunPolicyInput | undefined;
  watch?: WatchPolicyInput | undefined;
}

/** A question for a person. No lock is held while it is open. */
export type Prompt =
  | TextPrompt
  | ChoosePrompt;

/** The answer is a line of text. */
export interface TextPrompt {
  type: "text";
  question: string;
}

/** The answer is one option's key. The first option is the recommended one. */
export interface ChoosePrompt {
  type: "choose";
  options: PromptOption[];
  question: string;
}

export interface PromptOption {
  key: string;
  label: string;
}

export interface ProviderWait {
  cause: WaitCause;
  message: string;
  /** Only from a time whose zone is known. */
  resetsAt: Date | null;
  /** Counted from when the event arrived. */
  resetsInSeconds: number | null;
}

export interface ProviderWaitInput {
  cause: WaitCause;
  message: string;
  /** Only from a time whose zone is known. */
  resetsAt?: Date | null | undefined;
  /** Counted from when the event arrived. */
  resetsInSeconds?: number | null | undefined;
}

/** Whose archives are pushed. */
export type PublishArchives =
  | "always"
  | "published";

/** What goes to the remote. */
export interface PublishPolicy {
  archives: PublishArchives;
  /** How long one push, fetch or listing may take. */
  timeoutSeconds: number;
}

/** What goes to the remote. */
export interface PublishPolicyInput {
  archives?: PublishArchives | undefined;
  /** How long one push, fetch or listing may take. */
  timeoutSeconds?: number | undefined;
}

/** What a forge says of a pull request. */
export interface PullRequestFacts {
  /** The branch that it would merge, if the forge still knows. */
  branch?: string | null | undefined;
  closedAt?: Date | null | undefined;
  isMerged?: boolean | undefined;
  isOpen?: boolean | undefined;
}

/** What an agent needs to know before it can go on. */
export interface Question {
  /** As in `task 1.2`. */
  subject: string;
  task: string | null;
  text: string;
}

/** What it took to get a task or a check through. */
export interface Recovery {
  /** One line of the last error. */
  error: string;
  /** Failed attempts or checks, in this run. */
  failures: number;
  recovered: boolean;
  repairs: number;
  /** As in `task 1.2` or `phase 3`. */
  subject: string;
}

/** A ref's object id before and after; absent where the ref did not or does not exist. */
export interface RefChange {
  after: string | null;
  before: string | null;
  /** In full. A remote's ref has the remote's name and a colon in front. */
  name: string;
}

/** Why an agent cannot work at all. */
export interface Refusal {
  cause: RefusalCause;
  /** In the provider's words. */
  message: string;
}

export type RefusalCause =
  | "credit"
  | "credentials"
  | "spendingCap"
  | "setup";

/** Something that a report points out. */
export interface Remark {
  /** As in `task 1.2`, or `run`. */
  subject: string;
  text: string;
}

export type Reply =
  | OutcomesReply
  | AnswerReply
  | ContinueReply;

export interface OutcomesReply {
  type: "outcomes";
  outcomes: Outcome[];
}

/** `text` is absent when the person gave no answer. */
export interface AnswerReply {
  type: "answer";
  text?: string | null | undefined;
}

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

export interface StatusReport {
  type: "status";
  base: string | null;
  /** Agents' branches that are not among the plans, commonest first. */
  candidates?: Candidate[];
  /** The longest idle first. */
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
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  warnings: string[];
}

export interface PlanReport {
  type: "plan";
  abandonment: Abandonment | null;
  archive?: ArchiveInfo | null;
  /** Counts from 1, and grows with each replan and restart. */
  attempt: number;
  breaker?: Breaker;
  checks?: PhaseCheck[];
  /** Whether commands that name no plan mean this one. */
  current: boolean;
  /** The run's own notes, while its agent is at work. Their form may change. */
  decided?: unknown;
  failureInfo: FailureInfo | null;
  /** What the plan was called before it was salvaged. Its commits may still say so. */
  formerNames?: string[];
  gitArchiveTag: string | null;
  gitBranch: string | null;
  /** Never changes, and archives carry it. */
  id: string;
  idleDays: number;
  idleSpell?: IdleSpell | null;
  idleWork?: IdleWork | null;
  /** The latest activity that planward knows of. */
  lastActivityAt: Date;
  mergeState: MergeState;
  merged: boolean;
  name: string;
  /** Whether a replan dropped the cached plan, and nothing has been planned since. */
  needsPlanning?: boolean;
  /** What a person would do next, likeliest first. */
  next: Choice[];
  /** The task that a retry put first in line. */
  nextTask?: string | null;
  /** Only a cleanup with `--branches` ever took it for a plan, so cleanups without them do not. */
  onlySwept?: boolean;
  /** Notices and outward actions that no host has acknowledged yet. */
  outbox?: OutboxItem[];
  /** Whether the breaker is open. */
  paused: boolean;
  pending: PendingCommand | null;
  pin?: Pin | null;
  pinned: boolean;
  planFile?: PlanFile | null;
  planState: PlanState;
  planStateChangedAt: Date;
  planStateReason: string | null;
  prBranch: string | null;
  prNumber: number | null;
  /** What its run is doing, or waiting for. */
  progress?: RunProgress | null;
  recentEventIds?: string[];
  /** How often the plan was replanned. */
  replanAttempt: number;
  /** Grows with every change, for hosts that write with compare-and-swap. */
  revision: number;
  run?: RunStatus | null;
  schemaVersion: number;
  /** The state that activity restores. */
  stateBeforeStale?: PlanState | null;
  summary: Summary;
  tasks: Task[];
  title?: string | null;
  whereabouts?: Whereabouts | null;
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  warnings: string[];
}

/** A plan file. Its warnings are the report's. */
export interface DocumentReport {
  type: "document";
  format: PlanFormat;
  plans: Outline[];
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  warnings: string[];
}

/** The plan files that could be added. */
export interface FoundReport {
  type: "found";
  files: FoundFile[];
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  warnings: string[];
}

export interface ChangeReport {
  type: "change";
  abandonment: Abandonment | null;
  archive?: ArchiveInfo | null;
  /** Counts from 1, and grows with each replan and restart. */
  attempt: number;
  breaker?: Breaker;
  checks?: PhaseCheck[];
  /** The run's own notes, while its agent is at work. Their form may change. */
  decided?: unknown;
  decision: Decision;
  failureInfo: FailureInfo | null;
  /** What the plan was called before it was salvaged. Its commits may still say so. */
  formerNames?: string[];
  gitArchiveTag: string | null;
  gitBranch: string | null;
  /** Never changes, and archives carry it. */
  id: string;
  idleSpell?: IdleSpell | null;
  idleWork?: IdleWork | null;
  /** The latest activity that planward knows of. */
  lastActivityAt: Date;
  name: string;
  /** Whether a replan dropped the cached plan, and nothing has been planned since. */
  needsPlanning?: boolean;
  /** What a person would do next, likeliest first. */
  next: Choice[];
  /** The task that a retry put first in line. */
  nextTask?: string | null;
  /** What a host with a person at hand should ask now. */
  offer: Offer | null;
  /** Only a cleanup with `--branches` ever took it for a plan, so cleanups without them do not. */
  onlySwept?: boolean;
  /** Notices and outward actions that no host has acknowledged yet. */
  outbox?: OutboxItem[];
  /** What happened, as sentences for a person. */
  outcome: string[];
  pin?: Pin | null;
  planFile?: PlanFile | null;
  planState: PlanState;
  planStateChangedAt: Date;
  planStateReason: string | null;
  prBranch: string | null;
  prNumber: number | null;
  recentEventIds?: string[];
  /** How often the plan was replanned. */
  replanAttempt: number;
  /** Grows with every change, for hosts that write with compare-and-swap. */
  revision: number;
  /** The uncommitted work that was saved with the plan, or in a dry run would be. */
  savedWork?: WorkSize | null;
  schemaVersion: number;
  /** The state that activity restores. */
  stateBeforeStale?: PlanState | null;
  summary: Summary;
  tasks: Task[];
  title?: string | null;
  whereabouts?: Whereabouts | null;
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  warnings: string[];
}

export interface RunReportVariant {
  type: "run";
  abandonment: Abandonment | null;
  archive?: ArchiveInfo | null;
  /** Counts from 1, and grows with each replan and restart. */
  attempt: number;
  breaker?: Breaker;
  checks?: PhaseCheck[];
  /** The run's own notes, while its agent is at work. Their form may change. */
  decided?: unknown;
  failureInfo: FailureInfo | null;
  /** What the plan was called before it was salvaged. Its commits may still say so. */
  formerNames?: string[];
  gitArchiveTag: string | null;
  gitBranch: string | null;
  /** Never changes, and archives carry it. */
  id: string;
  idleSpell?: IdleSpell | null;
  idleWork?: IdleWork | null;
  /** Whether the step is for the calling process, which then holds the plan's lease. */
  isDriver: boolean;
  /** Where to keep the output of the current agent or check. */
  jobFiles?: JobFiles | null;
  /** The latest activity that planward knows of. */
  lastActivityAt: Date;
  name: string;
  /** Whether a replan dropped the cached plan, and nothing has been planned since. */
  needsPlanning?: boolean;
  /** The task that a retry put first in line. */
  nextTask?: string | null;
  /** Only a cleanup with `--branches` ever took it for a plan, so cleanups without them do not. */
  onlySwept?: boolean;
  /** Notices and outward actions that no host has acknowledged yet. */
  outbox?: OutboxItem[];
  pin?: Pin | null;
  planFile?: PlanFile | null;
  planState: PlanState;
  planStateChangedAt: Date;
  planStateReason: string | null;
  /** The settings for the run's watchers. */
  policy: PolicyData;
  prBranch: string | null;
  prNumber: number | null;
  recentEventIds?: string[];
  /** How often the plan was replanned. */
  replanAttempt: number;
  /** Grows with every change, for hosts that write with compare-and-swap. */
  revision: number;
  run: RunDecision;
  schemaVersion: number;
  /** The state that activity restores. */
  stateBeforeStale?: PlanState | null;
  summary: Summary;
  tasks: Task[];
  title?: string | null;
  /** When this file's contents change, another process has sent a message: send `tick`. */
  wakeFile: string;
  whereabouts?: Whereabouts | null;
  /** Where agents and checks run. */
  worktree: string;
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  warnings: string[];
}

/** What a plan's runs have come to. */
export interface WorkReport {
  type: "work";
  attemptCount: number;
  /** Oldest first. */
  attempts: KeptAttempt[];
  /** How many of the attempts reported no cost. */
  attemptsWithoutCost: number;
  costUsd: number | null;
  deservesLook: Remark[];
  /** All of this in the `format` that was asked for. */
  document: string | null;
  gitBranch: string | null;
  /** Where the plan and its run stand, as a sentence. */
  headline: string;
  inputTokens: number | null;
  needsPerson: Remark[];
  /** What a person would do next, likeliest first. */
  next: Choice[];
  /** How the last run ended. */
  outcome: RunOutcome | null;
  outputTokens: number | null;
  plan: string;
  planState: PlanState;
  progress: RunProgress | null;
  /** Present for a run that is not over. */
  run: RunStatus | null;
  seconds: number;
  summary: Summary;
  /** The plan's tasks in their order, then repairs, messages and planning. */
  tasks: TaskWork[];
  title: string | null;
  /** The worktree of planward's own that the plan has. */
  worktree: string | null;
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  warnings: string[];
}

export interface AttemptReport {
  type: "attempt";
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
  prompt: string;
  /** The agent's standard output. */
  raw: string;
  /** The same, as what the agent said and did. */
  transcript: TranscriptEntry[];
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  warnings: string[];
}

export interface ArchivesReport {
  type: "archives";
  archives: Archive[];
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  warnings: string[];
}

export interface CleanupReport {
  type: "cleanup";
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
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  warnings: string[];
}

export interface UndoReport {
  type: "undo";
  at: Date;
  command: string;
  /** What was not taken back, such as a notice that was sent. */
  left: string[];
  /** Of the command that was taken back, as are `command` and `at`. */
  operation: string;
  /** What happened, as sentences for a person. */
  outcome: string[];
  /** The plans that are as they were before it. */
  plans: string[];
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  warnings: string[];
}

export interface LogReport {
  type: "log";
  entries: AuditEntry[];
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  warnings: string[];
}

export interface LogFileReport {
  type: "logFile";
  /** The error to give if no entry is wanted. */
  ifNone: ErrorData | null;
  /** It is missing until something is logged. */
  path: string;
  /** An entry is wanted if it has this name or `planId`, or if this is absent. */
  plan: string | null;
  planId: string | null;
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  warnings: string[];
}

export interface ConfigReport {
  type: "config";
  base: string | null;
  policy: PolicyData;
  settings: Setting[];
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  warnings: string[];
}

export interface InitReport {
  type: "init";
  contents: string;
  /** False on a dry run, and if a person said no. */
  isWritten: boolean;
  path: string;
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  warnings: string[];
}

/** If there is a `halt`, the hook prints it as JSON. */
export interface HookReport {
  type: "hook";
  halt: Halt | null;
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  warnings: string[];
}

export interface AcknowledgedReport {
  type: "acknowledged";
  ids: string[];
  /** What the host should deliver and then acknowledge. */
  deliver: OutboxItem[];
  dryRun: boolean;
  /** On a dry run, all that the command would do. */
  program?: Group[];
  warnings: string[];
}

/** A form in which a report can be read. */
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
  calls: Call[];
}

/** Calls to make in order. Reply with their outcomes, stopping after the first that is `failed`. */
export interface WriteRequest {
  type: "write";
  calls: Call[];
}

/** Reply with an answer. */
export interface PromptRequest {
  type: "prompt";
  prompt: Prompt;
}

/** Reply with `continue`. With a `total` of 0, the command is waiting, and `label` says for whom. */
export interface ProgressRequest {
  type: "progress";
  done: number;
  label: string;
  total: number;
}

/** What kind of archive a plan gets, and how long it is kept. */
export interface Retention {
  class: RetentionClass;
  /** The class's period, unless a person chose another. */
  days: number;
  expiresAt: Date;
  kind: ArchiveKind;
}

/** Which retention period applies. */
export type RetentionClass =
  | "completed"
  | "substantial"
  | "minimal"
  | "failed"
  | "stale"
  | "backup";

/** How many days each kind of archive is kept, and what counts as substantial work. */
export interface RetentionPolicy {
  backupDays: number;
  completedDays: number;
  failedDays: number;
  minimalDays: number;
  /** How old the reflog entries and unreachable objects are that `cleanup --gc` removes. */
  reflogDays: number;
  staleDays: number;
  /** Applies when no tasks are known. */
  substantialCommits: number;
  substantialDays: number;
  substantialPercent: number;
  substantialTasks: number;
  trashDays: number;
}

/** How many days each kind of archive is kept, and what counts as substantial work. */
export interface RetentionPolicyInput {
  backupDays?: number | undefined;
  completedDays?: number | undefined;
  failedDays?: number | undefined;
  minimalDays?: number | undefined;
  /** How old the reflog entries and unreachable objects are that `cleanup --gc` removes. */
  reflogDays?: number | undefined;
  staleDays?: number | undefined;
  /** Applies when no tasks are known. */
  substantialCommits?: number | undefined;
  substantialDays?: number | undefined;
  substantialPercent?: number | undefined;
  substantialTasks?: number | undefined;
  trashDays?: number | undefined;
}

/** What an agent is started for. */
export type Role =
  | "work"
  | "repair"
  | "message"
  | "plan"
  | "fresh";

/** The answer to a run's event. */
export interface RunDecision {
  /** What follows from a person's command, for a host without `git` steps. */
  actions: Action[];
  /** The attempts that are now over. Each agent that was started has one, once. */
  attempts?: Attempt[];
  audit: AuditEntry[];
  /** When to send `tick`. */
  deadline: Date | null;
  /** The event's id was known, or its job is over, so nothing changed. */
  duplicate?: boolean;
  /** Grows with each new job. While it stays the same, so does the job: do not start it again. */
  job: number;
  /** With a `git` step: the files and folders that it neither commits, saves nor clears. */
  leaveOut?: string[];
  /** They are in the plan's outbox too. */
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
  /** Must pass after each phase. */
  checkPhase?: string | null | undefined;
  /** Must pass after each task. */
  checkTask?: string | null | undefined;
  /** Works while `agent` is rate-limited or out of credit, and has a task's last attempt. */
  fallbackAgent?: string | null | undefined;
  /** Whether the host keeps the work in git, and so wants `git` steps. */
  git?: boolean | undefined;
  healthUrl?: string | null | undefined;
  /** In dollars, as the agents report them. Each budget counts from a plan's first run until one completes. */
  maxCost?: number | null | undefined;
  /** Of running, waits for a provider included. */
  maxSeconds?: number | null | undefined;
  /** Of input and output together. */
  maxTokens?: number | null | undefined;
  onStuck?: OnStuck | undefined;
  /** Ask for a pull request once the plan is completed. */
  openPr?: boolean | undefined;
  /** Do the optional tasks too. */
  optional?: boolean | undefined;
  /** With `attended`: replace a stuck agent without asking, and ask only at the task's limit. */
  retryFirst?: boolean | undefined;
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
  /**
   * Whether the agent changed any file besides the plan's own. A host that gives neither this nor
   * `changes` has its agents taken at their word.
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
  /** Present if the agent ended because its provider is not serving. No attempt is spent: the run waits. */
  wait?: ProviderWaitInput | null | undefined;
  /** The report of the agent's watcher. */
  watch?: WatchReportInput | null | undefined;
}

/** The agent's watcher raised its alarm. */
export interface AlarmRunEvent {
  type: "alarm";
  signal: Signal;
}

/** Let time pass. Send it at the deadline, and when the watcher's `wait` comes or goes. */
export interface TickRunEvent {
  type: "tick";
  lastOutputAt?: Date | null | undefined;
  wait?: ProviderWaitInput | null | undefined;
}

/** The answer to a ping. */
export interface HealthRunEvent {
  type: "health";
  alive: boolean;
  bootId?: string | null | undefined;
}

/** What a person typed: an answer, a command, or work for the agent. */
export interface MessageRunEvent {
  type: "message";
  text: string;
}

/** Stop for now, as on Ctrl-C. */
export interface InterruptRunEvent {
  type: "interrupt";
  reason?: string | null | undefined;
}

/** The process that drove the run is gone, and its agent with it. */
export interface LostRunEvent {
  type: "lost";
}

/** The watcher's `usage` or `result` has changed. Once a second is often enough. */
export interface ProgressRunEvent {
  type: "progress";
  /** Whether it has given its result. With this, it is ended if it lingers. */
  hasResult?: boolean | undefined;
  /** So far. With this, a budget can stop it on the way. */
  usage?: UsageInput | null | undefined;
}

/** Begin again with the last options. */
export interface ResumeRunEvent {
  type: "resume";
  /** A new budget, which counts what is spent already. */
  maxCost?: number | null | undefined;
  maxSeconds?: number | null | undefined;
  maxTokens?: number | null | undefined;
  /** Never ask from now on. */
  unattended?: boolean | undefined;
}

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
  /** Of all the plan's attempts so far. */
  usage: Usage | null;
  waitsFor: Awaited | null;
}

export interface RunReport {
  /** Tasks that wait for one that failed. */
  blocked: string[];
  /** The ways on. */
  choices: Choice[];
  endedAt: Date;
  /** What deserves a look, since the last run that completed. */
  findings?: Finding[];
  /** Whether the host should open a pull request now. */
  openPr: boolean;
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
  startedAt: Date;
  summary: Summary;
  /** How long the provider was waited for. */
  waitedSeconds: number;
}

/** A run that is not over. */
export type RunStatus =
  | "running"
  | "interrupted";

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
  command: string | null;
  label: string;
  prompt: string;
  role: Role;
  task: string | null;
}

/** Run a check, then send `jobEnded`. */
export interface CheckRunStep {
  type: "check";
  command: string;
  label: string;
  phase: string | null;
  task: string | null;
}

/** Do this in the repository, then send `jobEnded`. */
export interface GitRunStep {
  type: "git";
  chore: Chore;
}

/** End the job and all that it started, then send `jobEnded`. */
export interface StopRunStep {
  type: "stop";
}

/** The provider is not serving. */
export interface WaitRunStep {
  type: "wait";
  until: Date;
}

/** Send the key of a person's choice as a `message`. */
export interface AskRunStep {
  type: "ask";
  choices: Choice[];
  question: string;
}

export interface FinishedRunStep {
  type: "finished";
  report: RunReport;
}

export interface SavedWork {
  at: Date;
  /** The ref's full name. */
  name: string;
  subject: string;
}

/** One value in force, and where it came from. */
export interface Setting {
  /** As in `planward.toml`, such as `idle.stale_days`. */
  key: string;
  /** A file's path, or `default`. */
  source: string;
  value: unknown;
}

export type Severity =
  | "info"
  | "warning"
  | "error";

/** What every clone should know of a published branch. It is kept on the remote. */
export interface SharedFacts {
  /** The notices that were delivered since then. */
  idleSpell?: IdleSpell | null;
  lastActivityAt: Date;
  pin?: Pin | null;
  /** Ends the pins that were made until then. */
  unpinnedAt?: Date | null;
}

/** A sign of thrashing, where it first showed. */
export interface Signal {
  /** What happened, for a person or for the next agent. */
  detail: string;
  kind: SignalKind;
  /** Counted from 1. In plain text, the line. */
  step: number;
}

export type SignalKind =
  | "identicalFailures"
  | "noProgress"
  | "similarErrors"
  | "repeatedEdits"
  | "numberedAttempt";

/** One change to the repository, with the value that it expects to find. Refs have their full names. */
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
  commit: string;
  message: string;
  refs: string[];
  tag: string;
}

export interface CreateRefStep {
  type: "createRef";
  name: string;
  object: string;
}

/** Snapshot a worktree's uncommitted work into a new ref. Paths under `except` are left out. */
export interface SaveWorkStep {
  type: "saveWork";
  except: string[];
  head: string;
  into: string;
  worktree: string;
}

/** Move a worktree from a branch to the base, taking away the work saved in `saved`. */
export interface LeaveBranchStep {
  type: "leaveBranch";
  branch: string;
  detached: boolean;
  saved: string | null;
  to: string;
  worktree: string;
}

/** Detach a worktree's HEAD and leave its files. */
export interface DetachStep {
  type: "detach";
  branch: string;
  head: string;
  worktree: string;
}

/** Check a branch out, giving back the work saved in `saved`. */
export interface EnterBranchStep {
  type: "enterBranch";
  branch: string;
  saved: string | null;
  worktree: string;
}

/** Move a branch forward, with the current worktree's files if it is checked out there. */
export interface MoveBranchStep {
  type: "moveBranch";
  branch: string;
  from: string;
  to: string;
}

export interface DeleteRefStep {
  type: "deleteRef";
  expected: string;
  name: string;
}

/**
 * Create the ref `name` on the remote, for the tag that this group makes as `tag`. A group's pushes
 * happen together, and before it changes anything here.
 */
export interface PushTagStep {
  type: "pushTag";
  name: string;
  remote: string;
  tag: string;
}

export interface DeleteRemoteRefStep {
  type: "deleteRemoteRef";
  expected: string;
  name: string;
  remote: string;
}

/** Merge `facts` into the state on the remote. Unless that is `required`, a failure is only a warning. */
export interface SharePlanStep {
  type: "sharePlan";
  branch: string;
  facts: SharedFacts;
  remote: string;
  required: boolean;
}

/** Add the group's audit entries to the state on the remote. */
export interface ShareAuditStep {
  type: "shareAudit";
  remote: string;
}

/** Remove a deleted branch's `branch.*` settings. */
export interface ForgetSettingsStep {
  type: "forgetSettings";
  branch: string;
}

export interface RestoreSettingsStep {
  type: "restoreSettings";
  branch: string;
  settings: [string, string][];
}

/** Add the work saved in a ref to the stash. */
export interface StashStep {
  type: "stash";
  message: string;
  saved: string;
}

/** Move a file or a folder, by its absolute path, to a path within the trash. */
export interface TrashStep {
  type: "trash";
  from: string;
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
  head: string;
  /** Its folder, as an absolute path. */
  path: string;
}

/** Remove one entry of the trash for good. */
export interface EmptyTrashStep {
  type: "emptyTrash";
  entry: string;
}

/** Commit the changes of `paths` alone or, without `only`, all others. */
export interface CommitStep {
  type: "commit";
  branch: string;
  message: string;
  only: boolean;
  paths: string[];
  worktree: string;
}

/** Move a branch to any commit. A worktree that has it checked out keeps its index and its files. */
export interface ResetBranchStep {
  type: "resetBranch";
  branch: string;
  from: string;
  to: string;
}

/**
 * Write the blob `object` to a file whose contents have the fingerprint `expected`, or that is missing.
 * Those contents go to the file `copy` first. Both paths are absolute.
 */
export interface ReplaceFileStep {
  type: "replaceFile";
  copy: string;
  expected: string | null;
  object: string;
  path: string;
}

/** Push a branch, never by force. */
export interface PushBranchStep {
  type: "pushBranch";
  branch: string;
  remote: string;
}

/** Snapshot an agent's uncommitted work into a new ref, without the changes of `keep`. */
export interface SaveLeftoversStep {
  type: "saveLeftovers";
  head: string;
  into: string;
  keep: string[];
  worktree: string;
}

/**
 * Make a worktree of planward's own on a branch, and copy `files` into it from the worktree `from`.
 * They replace the branch's only with `overwrite`.
 */
export interface AddWorktreeStep {
  type: "addWorktree";
  branch: string;
  files: string[];
  from: string;
  overwrite: boolean;
  path: string;
}

/** Remove a worktree of planward's own that holds nothing but what its commit has. */
export interface RemoveWorktreeStep {
  type: "removeWorktree";
  path: string;
}

/** Delete a plan's kept attempts. */
export interface ForgetAttemptsStep {
  type: "forgetAttempts";
  id: string;
}

/** Store a run, and keep or give up its lease. With `wake`, its driver is told to look. */
export interface SaveRunStep {
  type: "saveRun";
  id: string;
  lease: string | null;
  state: string;
  wake: boolean;
}

/** Put the record's breaker analysis into STATE.md. */
export interface WriteAnalysisStep {
  type: "writeAnalysis";
  id: string;
  worktree: string;
}

export interface SaveRecordStep {
  type: "saveRecord";
  id: string;
  record: string;
}

/** Undo planward's own uncommitted write-back, which must still be `contents`. */
export interface SetAsideFileStep {
  type: "setAsideFile";
  contents: string;
  path: string;
  worktree: string;
}

/**
 * Bring the plan file in this worktree up to date with the record. It is `dispensable` if it has
 * no uncommitted change but planward's.
 */
export interface WriteBackStep {
  type: "writeBack";
  dispensable: boolean;
  id: string;
  worktree: string;
}

/** Put a detached worktree, which is still at `head`, on the branch that is there too. */
export interface AttachStep {
  type: "attach";
  branch: string;
  head: string;
  worktree: string;
}

/** Create the ref `name` on the remote, if it still has none. */
export interface CreateRemoteRefStep {
  type: "createRemoteRef";
  name: string;
  object: string;
  remote: string;
}

/** Move a path within the trash back to an absolute one, where nothing is. */
export interface TakeFromTrashStep {
  type: "takeFromTrash";
  from: string;
  to: string;
}

/** Turn one exact version of a plan file into another. */
export interface EditFileStep {
  type: "editFile";
  after: string;
  /** The offset of the stretch. */
  at: number;
  /** A fingerprint of the whole file, as is `after`. */
  before: string;
  inserted: string;
  path: string;
  /** In base64, as is `inserted`. */
  removed: string;
  worktree: string;
}

export interface RemoveRecordStep {
  type: "removeRecord";
  id: string;
}

/** What an agent's output looks like. */
export type StreamFormat =
  | "text"
  | "auto"
  | "steps"
  | "claude"
  | "codex"
  | "gemini"
  | "opencode";

/** Task counts, under the keys that a status.json uses. */
export interface Summary {
  completed: number;
  failed: number;
  /** How many of the open tasks are gates for a person. */
  gates?: number;
  in_progress: number;
  /** How many of the open tasks are on hold. */
  onHold?: number;
  /** How many of the pending tasks are optional. */
  optional?: number;
  pending: number;
  skipped: number;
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
  completedAt?: Date | null;
  dependsOn?: string[];
  /** What the plan file says about the task besides its title. A long text is cut, and ends in `…`. */
  details?: string | null;
  /** Consecutive failed attempts. */
  failureCount?: number;
  /** What a person is asked here. No run starts this task, or a later one, until it is closed. */
  gate?: string | null;
  /** Why the task is on hold, such as `deferred`. No run starts it, and it keeps the plan open. */
  hold?: string | null;
  id: string;
  /** Its status came from a ledger, which its tool deletes in the end. */
  inLedger?: boolean;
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
  skipReason?: string | null;
  startedAt?: Date | null;
  status: TaskStatus;
  title: string;
}

/** One piece of a plan's work. Only `id` is required. */
export interface TaskInput {
  completedAt?: Date | null | undefined;
  dependsOn?: string[] | undefined;
  /** What the plan file says about the task besides its title. A long text is cut, and ends in `…`. */
  details?: string | null | undefined;
  /** Consecutive failed attempts. */
  failureCount?: number | undefined;
  /** What a person is asked here. No run starts this task, or a later one, until it is closed. */
  gate?: string | null | undefined;
  /** Why the task is on hold, such as `deferred`. No run starts it, and it keeps the plan open. */
  hold?: string | null | undefined;
  id: string;
  /** Its status came from a ledger, which its tool deletes in the end. */
  inLedger?: boolean | undefined;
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
  skipReason?: string | null | undefined;
  startedAt?: Date | null | undefined;
  status?: TaskStatus | undefined;
  title?: string | undefined;
}

export type TaskStatus =
  | "pending"
  | "in_progress"
  | "completed"
  | "failed"
  | "skipped";

/** The attempts at one task, or at other work of the plan. */
export interface TaskWork {
  attemptCount: number;
  /** How many of the attempts reported no cost. */
  attemptsWithoutCost: number;
  costUsd: number | null;
  /** Those that any of its attempts changed. */
  files: string[];
  inputTokens: number | null;
  outputTokens: number | null;
  seconds: number;
  status: TaskStatus | null;
  /** As in `task 1.2`, `phase 3`, `message`, `planning`, or `earlier` for all before a replan. */
  subject: string;
  task: string | null;
  title: string;
}

/** What a tool does, for one whose name and arguments do not show it. */
export type ToolKind =
  | "other"
  | "shell"
  | "read"
  | "edit"
  | "wait";

/** One thing that an agent said or did. */
export interface TranscriptEntry {
  failed: boolean;
  kind: EntryKind;
  /** A call's result. */
  output: string;
  /** For a call, as in `Bash: npm test`. */
  text: string;
}

export interface TrashFacts {
  /** Whether it is a worktree with work that is nowhere else. */
  holdsWork?: boolean | undefined;
  path: string;
  trashedAt: Date;
}

/** Whose move it is. */
export type Turn =
  | NeedTurn
  | DoneTurn;

export interface NeedTurn {
  type: "need";
  value: Request;
}

export interface DoneTurn {
  type: "done";
  value: Report;
}

/** What agents have used, by their own account. */
export interface Usage {
  /** Absent unless the agent itself reports it. */
  costUsd: number | null;
  /** Those read from a cache and written to one included. */
  inputTokens: number;
  /** Those spent on reasoning included. */
  outputTokens: number;
}

/** What agents have used, by their own account. */
export interface UsageInput {
  /** Absent unless the agent itself reports it. */
  costUsd?: number | null | undefined;
  /** Those read from a cache and written to one included. */
  inputTokens?: number | undefined;
  /** Those spent on reasoning included. */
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

export interface GoOnVerdict {
  type: "goOn";
}

/** Try the task again; `attempt` counts from 1. */
export interface RetryVerdict {
  type: "retry";
  attempt: number;
  task: string;
}

/** Start a repair agent, then run the phase's check again; `attempt` counts from 1. */
export interface RepairVerdict {
  type: "repair";
  attempt: number;
  phase: string;
}

/** Start no agent before then. */
export interface WaitVerdict {
  type: "wait";
  until: Date;
}

/** A limit was reached, and only a person can choose the way on. */
export interface AskPersonVerdict {
  type: "askPerson";
  choices: Choice[];
  limit: Limit;
}

/** The plan is completed, abandoned or archived. */
export interface StopVerdict {
  type: "stop";
}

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
  /** Why it did. */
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
  stuck: boolean;
  /** The end of what the agent said and printed, without its events. */
  tail: string;
  /** The output is JSON of a format that is not known, so it was read as plain text. */
  unknownJson?: boolean;
  /** Lines of a JSON format that were no event of it. */
  unreadLines: number;
  /** So far. Some agents report it only as they end. */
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
  /** Why it did. */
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
  stuck?: boolean | undefined;
  /** The end of what the agent said and printed, without its events. */
  tail?: string | undefined;
  /** The output is JSON of a format that is not known, so it was read as plain text. */
  unknownJson?: boolean | undefined;
  /** Lines of a JSON format that were no event of it. */
  unreadLines?: number | undefined;
  /** So far. Some agents report it only as they end. */
  usage?: UsageInput | null | undefined;
  /** Present while the provider is not serving. An agent that ends so has not failed. */
  wait?: ProviderWaitInput | null | undefined;
}

/** Where a cleanup of the remote found a plan's branch. The plan's delivered notices are shared. */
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
