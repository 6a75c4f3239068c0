use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Abandonment, Error, ErrorCode, FailureInfo, PlanState, Result, Task, Timestamp, is_default};
use crate::from_json::FromJson;

/// What a plan file holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PlanDocument {
    /// The format that the file was recognised as.
    pub format: PlanFormat,
    /// At least one. Only a Task Master file has more: one for each tag.
    pub plans: Vec<Outline>,
    /// What was odd but could be read, each as a sentence that names the file.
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

/// The kind of a plan file, which says where its tasks and their done marks are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PlanFormat {
    /// A status.json with a list of `tasks`. It alone also holds the plan's state.
    StatusJson,
    /// The Markdown plan that a status.json tracks.
    PhasedPlan,
    /// Spec Kit's tasks.md, with ids such as `T001`.
    SpecKit,
    /// Kiro's tasks.md, in which `[ ]*` marks an optional task.
    Kiro,
    /// OpenSpec's tasks.md, with numbered sections and ids such as `1.1`.
    Openspec,
    /// Task Master's tasks.json, with one plan for each tag.
    TaskMaster,
    /// Ralph's prd.json, whose stories are done when `passes` is true.
    RalphPrd,
    /// Ralph's fix_plan.md, a checklist under headings of priority.
    RalphFixPlan,
    /// One GSD plan, with `<task>` elements. It is done when its summary exists.
    Gsd,
    /// A Superpowers plan, with headings such as `### Task 1` and a checkbox for each step.
    Superpowers,
    /// Any other Markdown with checkboxes, or with its work in headings.
    Checklist,
    /// A Cursor plan, with `todos` in its front matter.
    Cursor,
    /// The issues.jsonl of beads. It is an export, so nothing is written back.
    Beads,
    /// The plan.md of a Conductor track.
    Conductor,
    /// BMAD's sprint-status.yaml.
    Bmad,
    /// GSD's ROADMAP.md, whose plans are the tasks.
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
    /// The file's own title for the plan, if it gives one.
    pub title: Option<String>,
    /// The branch that the file names.
    pub branch: Option<String>,
    /// When the file says that it was last changed. Only a status.json and Task Master's file do.
    pub updated_at: Option<Timestamp>,
    /// The state that a status.json gives. Absent for other formats.
    pub plan_state: Option<PlanState>,
    /// The failure that a status.json gives. Absent for other formats.
    pub failure_info: Option<FailureInfo>,
    /// The abandonment that a status.json gives. Absent for other formats.
    pub abandonment: Option<Abandonment>,
    /// In the order in which the file names them. Empty for a plan without phases.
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

/// A group of tasks that is checked together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Phase {
    /// What tasks and commands call it, such as `3`.
    pub id: String,
    /// Without its number. Empty if the file gives none.
    pub title: String,
}
