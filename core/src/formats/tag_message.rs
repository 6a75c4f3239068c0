//! The message of an archive tag: lines for people, then one line of JSON that alone is read back.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{json, record};
use crate::from_json::FromJson;
use crate::model::{Archive, Plan, Result, shell_quote};

/// Starts the last line. JSON holds no line break, so no text of a user's can stand in for that line.
const MARKER: &str = "Planward-Archive-1: ";
const MARKER_OF_ANY_VERSION: &str = "Planward-Archive-";

/// All that `recover` needs, in any clone.
#[derive(Clone, Debug, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Contents {
    pub archive: Archive,
    record: Box<RawValue>,
}

impl Contents {
    pub(crate) fn new(archive: Archive, plan: &Plan) -> Self {
        // Undelivered notices and git settings belong to this clone alone.
        let mut plan = Plan { outbox: Vec::new(), ..plan.clone() };
        // A tag may be pushed, and the plan file may never have been meant to be.
        plan.tasks.iter_mut().for_each(|task| task.details = None);
        plan.archive.iter_mut().for_each(|info| info.branch_settings.clear());
        let record = record::write(&plan).replace(['\r', '\n'], " ");
        Self { archive, record: RawValue::from_string(record).unwrap_or_default() }
    }

    pub(crate) fn plan(&self, tag: &str) -> Result<Plan> {
        record::read(&format!("the record in {tag}"), self.record.get())
    }
}

pub(crate) fn write(contents: &Contents) -> String {
    let Archive { plan, tag, kind, summary, reason, expires_at, .. } = &contents.archive;
    let one_line = |text: &str| text.replace(char::is_control, " ");
    let mut lines = vec![
        format!("Plan: {}", one_line(plan)),
        format!("Status: {}", json::compact(kind).trim_matches('"')),
        format!("Completed: {}/{} tasks ({}%)", summary.completed, summary.total, summary.percent()),
    ];
    lines.extend(reason.iter().map(|reason| format!("Reason: {}", one_line(reason))));
    lines.extend(expires_at.iter().map(|time| format!("Expires: {time}")));
    lines.extend(tag.iter().map(|tag| format!("Recovery: git checkout -b recovered {}", shell_quote(tag))));
    format!("{}\n\n{MARKER}{}\n", lines.join("\n"), json::compact(contents))
}

/// `None` for a tag that planward did not make.
pub(crate) fn read(tag: &str, message: &str) -> Option<Result<Contents>> {
    let line = message.lines().last().filter(|line| line.starts_with(MARKER_OF_ANY_VERSION))?;
    let parsed =
        line.strip_prefix(MARKER).ok_or_else(|| "a newer planward wrote it".into()).and_then(json::parse);
    Some(parsed.map_err(|cause| record::damaged(&format!("the message of {tag}"), &cause)))
}
