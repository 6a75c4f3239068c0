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

/** One tool call, and what came of it. */
export interface AgentStep {
  /** The subagent that made the call. Each is judged by its own steps. */
  agent?: string | null | undefined;
  /** Absent when the tool does not say. */
  failed?: boolean | null | undefined;
  /** The file that an edit changes. */
  file?: string | null | undefined;
  /** The command, or the tool's arguments as text. */
  input?: string | undefined;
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
  /** Absent for a tag that planward did not make. */
  kind: ArchiveKind | null;
  plan: string;
  reason: string | null;
  summary: Summary;
  /** `archive/…`, or the full ref of a backup. Absent for a plan that had no branch. */
  tag: string | null;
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
  /** The letter that picks it at a prompt. */
  key: string;
  label: string;
}

/** One way on that a person can pick. */
export interface ChoiceInput {
  /** The same as a shell command line. Absent for leaving things as they are. */
  command?: string | null | undefined;
  /** The same as an event to apply. */
  event?: Event | null | undefined;
  /** The letter that picks it at a prompt. */
  key: string;
  label: string;
}

/** A repository command. Where `plan` is absent, it is the current branch's. */
export type Command =
  | StatusCommand
  | ShowCommand
  | InspectCommand
  | AddCommand
  | ApplyCommand
  | ArchivesCommand
  | RecoverCommand
  | LogCommand
  | ConfigCommand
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

/** Read the audit log, whole or for one plan. */
export interface LogCommand {
  type: "log";
  plan?: string | null | undefined;
}

/** Show the policy in force. */
export interface ConfigCommand {
  type: "config";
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
   * Whether a refusal of the address counts as delivery: it is an author's, who may have left,
   * and others get the same notices.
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
   * Whether a refusal of the address counts as delivery: it is an author's, who may have left,
   * and others get the same notices.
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
   * Whether a refusal of the address counts as delivery: it is an author's, who may have left,
   * and others get the same notices.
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
   * Whether a refusal of the address counts as delivery: it is an author's, who may have left,
   * and others get the same notices.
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
   * Whether a refusal of the address counts as delivery: it is an author's, who may have left,
   * and others get the same notices.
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
   * Whether a refusal of the address counts as delivery: it is an author's, who may have left,
   * and others get the same notices.
   */
  mayBounce: boolean;
  /** What to acknowledge once it is sent. A notice leaves the outbox with its last receipt. */
  receipts: string[];
}

/** What becomes of an abandoned plan's branch. */
export type Disposition =
  | "archive"
  | "keep"
  | "delete";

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
  | "git"
  | "io"
  | "locked"
  | "protocol";

/** Something that happened to a plan, or that a person asks of it. */
export type Event =
  | StartEvent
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
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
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
}

export interface RecoverEvent {
  type: "recover";
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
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
}

export interface UnpinEvent {
  type: "unpin";
  /** Who to name in the audit log. */
  actor?: string | null | undefined;
  /** The plan's `attempt` that the sender works on. An event from another attempt is refused. */
  attempt?: number | null | undefined;
  /** With an id, sending the event again changes nothing. */
  id?: string | null | undefined;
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
  staleDays: number;
}

/** After how many idle days each thing happens. */
export interface IdlePolicyInput {
  archiveDays?: number | undefined;
  finalWarningDays?: number | undefined;
  /** When a merged branch is archived. */
  mergedDays?: number | undefined;
  noticeDays?: number | undefined;
  staleDays?: number | undefined;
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
  | "completed"
  | "inactive"
  | "stale"
  | "finalWarning"
  | "leftBehind"
  | "archived";

/** A question whose answer is an event for `plan`. */
export interface Offer {
  choices: Choice[];
  plan: string;
}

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
  phases: Phase[];
  planState: PlanState | null;
  /** Flat, in the file's order, with unique ids. */
  tasks: Task[];
  title: string | null;
  updatedAt: Date | null;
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

/** All that is known about a plan. As JSON, this is its record. */
export interface PlanData {
  abandonment: Abandonment | null;
  archive?: ArchiveInfo | null;
  /** Counts from 1, and grows with each replan and restart. */
  attempt: number;
  breaker?: Breaker;
  checks?: PhaseCheck[];
  failureInfo: FailureInfo | null;
  gitArchiveTag: string | null;
  gitBranch: string | null;
  /** Never changes, and archives carry it. */
  id: string;
  idleSpell?: IdleSpell | null;
  /** The latest activity that planward knows of. */
  lastActivityAt: Date;
  name: string;
  /** The task that a retry put first in line. */
  nextTask?: string | null;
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
}

/** What a plan file holds. */
export interface PlanDocument {
  format: PlanFormat;
  /** At least one. */
  plans: Outline[];
  warnings: string[];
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
  | "phased-plan"
  | "checklist";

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
  pinned: boolean;
  planState: PlanState;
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
  remote: string;
  retention: RetentionPolicy;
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
  remote?: string | undefined;
  retention?: RetentionPolicyInput | undefined;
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

/** A ref's object id before and after; absent where the ref did not or does not exist. */
export interface RefChange {
  after: string | null;
  before: string | null;
  name: string;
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
  | ArchivesReport
  | LogReport
  | ConfigReport
  | HookReport
  | AcknowledgedReport;

export interface StatusReport {
  type: "status";
  base: string | null;
  /** With no plans at all: the other branch prefixes, commonest first. */
  otherBranches: BranchPrefix[];
  /** A command that was killed. The next one that writes finishes it or rolls it back. */
  pending: PendingCommand | null;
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
  failureInfo: FailureInfo | null;
  gitArchiveTag: string | null;
  gitBranch: string | null;
  /** Never changes, and archives carry it. */
  id: string;
  idleDays: number;
  idleSpell?: IdleSpell | null;
  /** The latest activity that planward knows of. */
  lastActivityAt: Date;
  mergeState: MergeState;
  merged: boolean;
  name: string;
  /** What a person would do next, likeliest first. */
  next: Choice[];
  /** The task that a retry put first in line. */
  nextTask?: string | null;
  /** Notices and outward actions that no host has acknowledged yet. */
  outbox?: OutboxItem[];
  pending: PendingCommand | null;
  pin?: Pin | null;
  pinned: boolean;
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
  decision: Decision;
  failureInfo: FailureInfo | null;
  gitArchiveTag: string | null;
  gitBranch: string | null;
  /** Never changes, and archives carry it. */
  id: string;
  idleSpell?: IdleSpell | null;
  /** The latest activity that planward knows of. */
  lastActivityAt: Date;
  name: string;
  /** What a person would do next, likeliest first. */
  next: Choice[];
  /** The task that a retry put first in line. */
  nextTask?: string | null;
  /** What a host with a person at hand should ask now. */
  offer: Offer | null;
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
  schemaVersion: number;
  /** The state that activity restores. */
  stateBeforeStale?: PlanState | null;
  summary: Summary;
  tasks: Task[];
  title?: string | null;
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

/** Reply with `continue`. */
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
  staleDays: number;
  /** Applies when no tasks are known. */
  substantialCommits: number;
  substantialDays: number;
  substantialPercent: number;
  substantialTasks: number;
}

/** How many days each kind of archive is kept, and what counts as substantial work. */
export interface RetentionPolicyInput {
  backupDays?: number | undefined;
  completedDays?: number | undefined;
  failedDays?: number | undefined;
  minimalDays?: number | undefined;
  staleDays?: number | undefined;
  /** Applies when no tasks are known. */
  substantialCommits?: number | undefined;
  substantialDays?: number | undefined;
  substantialPercent?: number | undefined;
  substantialTasks?: number | undefined;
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
  | DeleteRefStep
  | ForgetSettingsStep
  | RestoreSettingsStep
  | SaveRecordStep
  | SetAsideFileStep
  | WriteBackStep;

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

export interface DeleteRefStep {
  type: "deleteRef";
  expected: string;
  name: string;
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

/** What an agent's output looks like. */
export type StreamFormat =
  | "text"
  | "auto"
  | "steps"
  | "claude"
  | "codex";

/** Task counts, under the keys that a status.json uses. */
export interface Summary {
  completed: number;
  failed: number;
  in_progress: number;
  pending: number;
  skipped: number;
  totalTasks: number;
}

/** One piece of a plan's work. Only `id` is required. */
export interface Task {
  completedAt?: Date | null;
  dependsOn?: string[];
  /** Consecutive failed attempts. */
  failureCount?: number;
  id: string;
  lastError?: string | null;
  optional?: boolean;
  /** The id of the task that this is a subtask of. */
  parent?: string | null;
  /** The phase's id, such as `3`. In a plan it defaults to the part of `id` before the first dot. */
  phase?: string | null;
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
  /** Consecutive failed attempts. */
  failureCount?: number | undefined;
  id: string;
  lastError?: string | null | undefined;
  optional?: boolean | undefined;
  /** The id of the task that this is a subtask of. */
  parent?: string | null | undefined;
  /** The phase's id, such as `3`. In a plan it defaults to the part of `id` before the first dot. */
  phase?: string | null | undefined;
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

/** How the work goes on. */
export type Verdict =
  | GoOnVerdict
  | RetryVerdict
  | RepairVerdict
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
  /** Absent until the agent ends, and for good if it is killed. */
  result: AgentResult | null;
  /** One for each kind that showed up to the alarm, whether or not it raises one. */
  signals: Signal[];
  /** The step that raised the alarm, counted from 1. */
  step: number | null;
  /** How many steps there were. */
  steps: number;
  stuck: boolean;
  /** The end of what the agent said and printed, without its events. */
  tail: string;
  /** Lines of a JSON format that were no event of it. */
  unreadLines: number;
  /** Present while the provider is not serving. An agent that ends so has not failed. */
  wait: ProviderWait | null;
}
