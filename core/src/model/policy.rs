use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{RunPolicy, WatchPolicy};
use crate::from_json::FromJson;

/// Every setting. In `planward.toml` the keys are in snake_case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Policy {
    /// The branch that plans start from and merge into. Detected when absent: the remote's HEAD, `main` or
    /// `master`.
    pub base: Option<String>,
    /// The name of the remote that plans' branches are published to.
    pub remote: String,
    /// Branches that are plans; `*` crosses `/`. When empty, those that start with `branchPrefix`.
    pub branches: Vec<String>,
    /// Starts the name of a new plan's branch, and is no part of a plan's name.
    pub branch_prefix: String,
    /// Branches that no command moves or deletes, besides the base.
    pub protected: Vec<String>,
    /// How many failures stop a plan.
    pub failures: FailurePolicy,
    /// When idle plans get notices, and are archived.
    pub idle: IdlePolicy,
    /// How long archives, backups and trash are kept.
    pub retention: RetentionPolicy,
    /// What goes to the remote.
    pub publish: PublishPolicy,
    /// A run's timers and bounds.
    pub run: RunPolicy,
    /// When an agent counts as stuck.
    pub watch: WatchPolicy,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            base: None,
            remote: "origin".into(),
            branches: Vec::new(),
            branch_prefix: "plan/".into(),
            protected: vec!["main".into(), "master".into()],
            failures: FailurePolicy::default(),
            idle: IdlePolicy::default(),
            retention: RetentionPolicy::default(),
            publish: PublishPolicy::default(),
            run: RunPolicy::default(),
            watch: WatchPolicy::default(),
        }
    }
}

/// How many failures stop a plan and ask a person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FailurePolicy {
    /// Consecutive failed attempts of one task that fail the plan.
    pub task_attempts: u32,
    /// Repair agents that a failed phase check gets.
    pub repair_attempts: u32,
    /// Consecutive failed attempts across tasks that open the breaker.
    pub breaker_failures: u32,
}

impl Default for FailurePolicy {
    fn default() -> Self {
        Self { task_attempts: 3, repair_attempts: 3, breaker_failures: 5 }
    }
}

/// After how many idle days each thing happens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct IdlePolicy {
    /// When a plan gets its first notice.
    pub notice_days: u32,
    /// When it becomes stale, with a warning.
    pub stale_days: u32,
    /// When it gets its last warning, with the date of its archiving.
    pub final_warning_days: u32,
    /// When a cleanup archives it.
    pub archive_days: u32,
    /// When a merged branch is archived.
    pub merged_days: u32,
    /// When uncommitted work gets a reminder, in hours.
    pub reminder_hours: u32,
    /// When uncommitted work is saved as a stash entry.
    pub stash_days: u32,
    /// When an output folder that belongs to no plan is orphaned.
    pub orphan_days: u32,
}

impl Default for IdlePolicy {
    fn default() -> Self {
        Self {
            notice_days: 7,
            stale_days: 60,
            final_warning_days: 75,
            archive_days: 90,
            merged_days: 7,
            reminder_hours: 24,
            stash_days: 7,
            orphan_days: 90,
        }
    }
}

/// How many days each kind of archive is kept, and what counts as substantial work.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RetentionPolicy {
    /// For a completed or merged plan.
    pub completed_days: u32,
    /// For an unfinished plan with substantial work.
    pub substantial_days: u32,
    /// For an unfinished plan with less work.
    pub minimal_days: u32,
    /// For a failed plan that a person archives.
    pub failed_days: u32,
    /// For a plan that is archived for idleness. None of those is kept for less.
    pub stale_days: u32,
    /// For the backup of a deleted plan or an expired archive.
    pub backup_days: u32,
    /// For an entry in the trash. A worktree with work that is nowhere else may stay longer.
    pub trash_days: u32,
    /// How old the reflog entries and unreachable objects are that `cleanup --gc` removes.
    pub reflog_days: u32,
    /// This many completed tasks are substantial work.
    pub substantial_tasks: u32,
    /// This share of completed tasks, from 0 to 100, is substantial work too.
    pub substantial_percent: u32,
    /// For a plan with no tasks, this many commits are substantial work.
    pub substantial_commits: u32,
}

impl Default for RetentionPolicy {
    fn default() -> Self {
        Self {
            completed_days: 365,
            substantial_days: 180,
            minimal_days: 90,
            failed_days: 30,
            stale_days: 90,
            backup_days: 30,
            trash_days: 30,
            reflog_days: 180,
            substantial_tasks: 5,
            substantial_percent: 50,
            substantial_commits: 5,
        }
    }
}

/// What goes to the remote.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PublishPolicy {
    /// Whose archives are pushed.
    pub archives: PublishArchives,
    /// How long one push, fetch or listing may take.
    pub timeout_seconds: u32,
}

impl Default for PublishPolicy {
    fn default() -> Self {
        Self { archives: PublishArchives::Published, timeout_seconds: 300 }
    }
}

/// Whose archives are pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum PublishArchives {
    /// Those of the branches that are on the remote.
    Published,
    /// Those of all branches, even of one that was never pushed.
    Always,
}

/// One value in force, and where it came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Setting {
    /// As in `planward.toml`, such as `idle.stale_days`.
    pub key: String,
    /// The value in force, after all the files have been read.
    pub value: serde_json::Value,
    /// A file's path, or `default`.
    pub source: String,
}
