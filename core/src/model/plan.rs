use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    ArchiveInfo, Disposition, IdleWork, OutboxItem, PhaseCheck, PlanFormat, Summary, Task, Timestamp,
    is_default,
};
use crate::from_json::FromJson;

/// The version of the record that this release writes, and the newest that it reads.
pub(crate) const SCHEMA_VERSION: u32 = 1;

/// All that is known about a plan. As JSON, this is its record.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Plan {
    pub schema_version: u32,
    /// Never changes, and archives carry it.
    pub id: String,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: Option<String>,
    /// What the plan was called before it was salvaged. Its commits may still say so.
    #[serde(default, skip_serializing_if = "is_default")]
    pub former_names: Vec<String>,
    /// Grows with every change, for hosts that write with compare-and-swap.
    pub revision: u32,
    #[serde(rename = "planState")]
    pub state: PlanState,
    #[serde(rename = "planStateChangedAt")]
    pub state_changed_at: Timestamp,
    #[serde(rename = "planStateReason", default)]
    pub state_reason: Option<String>,
    /// The state that activity restores.
    #[serde(default, skip_serializing_if = "is_default")]
    pub state_before_stale: Option<PlanState>,
    /// The latest activity that planward knows of.
    pub last_activity_at: Timestamp,
    #[serde(default)]
    pub git_branch: Option<String>,
    #[serde(default)]
    pub git_archive_tag: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plan_file: Option<PlanFile>,
    pub tasks: Vec<Task>,
    #[serde(default)]
    pub summary: Summary,
    /// The task that a retry put first in line.
    #[serde(default, skip_serializing_if = "is_default")]
    pub next_task: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub checks: Vec<PhaseCheck>,
    #[serde(default)]
    pub failure_info: Option<FailureInfo>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub breaker: Breaker,
    #[serde(default)]
    pub abandonment: Option<Abandonment>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub archive: Option<ArchiveInfo>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pin: Option<Pin>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub idle_spell: Option<IdleSpell>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub idle_work: Option<IdleWork>,
    /// Counts from 1, and grows with each replan and restart.
    pub attempt: u32,
    /// How often the plan was replanned.
    #[serde(default)]
    pub replan_attempt: u32,
    /// Whether a replan dropped the cached plan, and nothing has been planned since.
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs_planning: bool,
    #[serde(default)]
    pub pr_number: Option<u32>,
    #[serde(default)]
    pub pr_branch: Option<String>,
    /// Notices and outward actions that no host has acknowledged yet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outbox: Vec<OutboxItem>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) whereabouts: Option<super::Whereabouts>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) recent_event_ids: Vec<String>,
    /// Only a cleanup with `--branches` ever took it for a plan, so cleanups without them do not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) only_swept: bool,
    /// The run's own notes, while its agent is at work. Their form may change.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "serde_json::Value")]
    pub(crate) decided: Option<super::Decided>,
    /// The text that the plan was loaded from, so that saving keeps what planward does not know.
    #[serde(skip)]
    pub(crate) loaded_from: Option<String>,
    /// Present while a run handles an event: whether its host keeps the work in git.
    #[serde(skip)]
    pub(crate) run_has_git: Option<bool>,
}

impl Plan {
    pub(crate) fn task(&self, id: &str) -> Option<&Task> {
        self.tasks.iter().find(|task| task.id == id)
    }

    /// Every change of a plan does this once.
    pub(crate) fn revise(&mut self) {
        self.revision = self.revision.saturating_add(1);
    }

    /// The state apart from staleness.
    pub(crate) fn working_state(&self) -> PlanState {
        match self.state {
            PlanState::Stale => self.state_before_stale.unwrap_or(PlanState::Active),
            state => state,
        }
    }

    /// Whether work can be rolled back, and the `planward` command can know the plan.
    pub(crate) fn is_in_git(&self) -> bool {
        self.run_has_git.unwrap_or(self.git_branch.is_some() || self.plan_file.is_some())
    }

    pub(crate) fn is_pinned(&self, now: Timestamp) -> bool {
        self.pin.as_ref().is_some_and(|pin| pin.holds_at(now))
    }
}

/// What a plan is built from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewPlan {
    pub name: String,
    #[serde(default)]
    pub tasks: Vec<Task>,
    /// Derived from the name and the time when absent.
    pub id: Option<String>,
    pub title: Option<String>,
    /// With a branch, the plan begins as `active` and can go stale.
    pub branch: Option<String>,
}

impl NewPlan {
    pub fn new(name: impl Into<String>, tasks: Vec<Task>) -> Self {
        Self { name: name.into(), tasks, ..Self::default() }
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, FromJson, JsonSchema,
)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum PlanState {
    #[default]
    Created,
    Active,
    Completed,
    Failed,
    Abandoned,
    Stale,
    Archived,
}

impl std::fmt::Display for PlanState {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

/// The file that supplies a plan's tasks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PlanFile {
    /// From the root of the worktree, with `/`.
    pub path: String,
    pub format: PlanFormat,
    /// Which plan, in a file that holds several.
    #[serde(default, skip_serializing_if = "is_default")]
    pub key: Option<String>,
    /// For a plan with no branch, the branch whose copy of the file counts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) home_branch: Option<String>,
    /// A fingerprint of planward's last write, which is not activity.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) written: Option<String>,
    /// Whether that write left the file with no uncommitted change but planward's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) only_written: bool,
}

impl PlanFile {
    pub(crate) fn new(path: &str, format: PlanFormat) -> Self {
        Self { path: path.into(), format, key: None, home_branch: None, written: None, only_written: false }
    }
}

/// Why a plan is `failed`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct FailureInfo {
    pub failure_type: FailureType,
    #[serde(skip_serializing_if = "is_default")]
    pub failed_task_id: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub failed_phase: Option<String>,
    pub failure_count: u32,
    pub last_failure_at: Timestamp,
    pub last_error: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum FailureType {
    #[default]
    Task,
    Verification,
}

/// Counts consecutive failed attempts across tasks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct Breaker {
    pub open: bool,
    pub failure_count: u32,
    /// Whether the failures belong to more than one task.
    pub spans_tasks: bool,
    /// The latest failures, oldest first.
    pub recent: Vec<FailedAttempt>,
    /// What the failures had in common when the breaker opened.
    #[serde(skip_serializing_if = "is_default")]
    pub analysis: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct FailedAttempt {
    pub task: String,
    pub error: String,
    pub at: Timestamp,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct Abandonment {
    pub abandoned_at: Timestamp,
    pub abandoned_by: String,
    pub reason: Option<String>,
    pub salvage_action: Disposition,
    #[serde(skip_serializing_if = "is_default")]
    pub archive_tag: Option<String>,
}

/// An exemption from cleanup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Pin {
    pub pinned_at: Timestamp,
    /// Absent for a pin that lasts.
    pub until: Option<Timestamp>,
}

impl Pin {
    pub(crate) fn holds_at(&self, now: Timestamp) -> bool {
        self.until.is_none_or(|until| now < until)
    }
}

/// Which notices went out since the plan's last activity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct IdleSpell {
    /// The highest stage that a notice went out for.
    pub notified: IdleStage,
    #[serde(default, skip_serializing_if = "is_default")]
    pub final_warning_delivered_at: Option<Timestamp>,
}

/// How far a plan has gone towards being archived for idleness.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, FromJson, JsonSchema,
)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum IdleStage {
    Fresh,
    Inactive,
    Stale,
    FinalWarning,
    Overdue,
}
