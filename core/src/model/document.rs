use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Abandonment, Error, ErrorCode, FailureInfo, PlanState, Result, Task, Timestamp, is_default};
use crate::from_json::FromJson;

/// What a plan file holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PlanDocument {
    pub format: PlanFormat,
    /// At least one.
    pub plans: Vec<Outline>,
    pub warnings: Vec<String>,
    /// The keys of the plans that could not be read, each with the cause.
    #[serde(skip)]
    pub(crate) unreadable: Vec<(String, Error)>,
}

impl PlanDocument {
    /// The plan with this key, or with no key the first.
    pub fn plan(&self, key: Option<&str>) -> Result<&Outline> {
        self.check_readable(key)?;
        self.plans.iter().find(|plan| key.is_none() || plan.key.as_deref() == key).ok_or_else(|| {
            let message = format!("the plan file has no tasks under {:?}", key.unwrap_or_default());
            Error::new(ErrorCode::NoTasks, message, "Reading the file shows its plans and their keys.")
        })
    }

    pub(crate) fn check_readable(&self, key: Option<&str>) -> Result<()> {
        let found = self.unreadable.iter().find(|(unreadable, _)| key == Some(unreadable));
        found.map_or(Ok(()), |(_, error)| Err(error.clone()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PlanFormat {
    StatusJson,
    /// The Markdown plan that a status.json tracks.
    PhasedPlan,
    SpecKit,
    Kiro,
    Openspec,
    TaskMaster,
    RalphPrd,
    RalphFixPlan,
    Gsd,
    Superpowers,
    /// Any other Markdown with checkboxes, or with its work in headings.
    Checklist,
    Cursor,
    Beads,
    Conductor,
    /// BMAD's sprint-status.yaml.
    Bmad,
    GsdRoadmap,
}

impl std::fmt::Display for PlanFormat {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

/// One plan as its file describes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Outline {
    /// Tells the plans of one file apart.
    pub key: Option<String>,
    pub title: Option<String>,
    /// The branch that the file names.
    pub branch: Option<String>,
    pub updated_at: Option<Timestamp>,
    pub plan_state: Option<PlanState>,
    pub failure_info: Option<FailureInfo>,
    pub abandonment: Option<Abandonment>,
    pub phases: Vec<Phase>,
    /// Flat, in the file's order, with unique ids.
    pub tasks: Vec<Task>,
    /// What was taken for a task, in words.
    #[serde(skip_serializing_if = "is_default")]
    pub rule: Option<String>,
    /// What looks like a task and was not taken for one, each with its line.
    #[serde(skip_serializing_if = "is_default")]
    pub left_out: Vec<String>,
    /// The tasks if every checkbox is one, where that differs. Version 0.1.0 recorded plans that way.
    #[serde(skip)]
    pub(crate) every_box: Option<Vec<Task>>,
    /// The file does not say how far any task has come.
    #[serde(skip)]
    pub(crate) lacks_statuses: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Phase {
    /// What tasks and commands call it, such as `3`.
    pub id: String,
    pub title: String,
}
