//! Properties of the readers and round trips. Plan files, commits and JSON have theirs beside them.

mod messages;
mod names;
mod stored;
mod text;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::model::{AuditEntry, Plan, PlanState, SCHEMA_VERSION, Summary, Task, TaskStatus, Timestamp};

/// What means something to one format or another.
const SYNTAX: &[&str] = &[
    "\n",
    "\r",
    "\r\n",
    " ",
    "\"",
    "\\",
    "{",
    "}",
    "/",
    ".",
    "..",
    "-",
    "@",
    "*",
    ".lock",
    "é",
    "🦀",
    "\u{feff}",
    "\u{2028}",
    "\u{1b}[31m",
    "<!--",
    "a",
    "B",
    "1",
    "Planward-Archive-1: ",
];

pub(crate) fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases: 128, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Text full of the formats' own syntax, but without NUL.
pub(crate) fn awkward_text() -> impl Strategy<Value = String> {
    let character = any::<char>().prop_map(|character| character.max('\u{1}').to_string());
    vec(prop_oneof![4 => select(SYNTAX).prop_map(String::from), 1 => character], 0..10)
        .prop_map(|pieces| pieces.concat())
}

pub(crate) fn time() -> impl Strategy<Value = Timestamp> {
    (0..253_402_300_800_000_i64).prop_map(|millis| Timestamp::from_unix_millis(millis).unwrap())
}

pub(crate) fn plan() -> impl Strategy<Value = Plan> {
    use PlanState::*;
    use TaskStatus::{InProgress, Pending, Skipped};
    let task = (awkward_text(), select(&[Pending, InProgress, Skipped]), option::of(awkward_text()));
    let state = select(&[Created, Active, Completed, Failed, Abandoned, Stale, Archived]);
    (awkward_text(), state, option::of(awkward_text()), time(), vec(task, 0..4)).prop_map(
        |(name, state, title, last_activity_at, tasks)| {
            let tasks = Vec::from_iter((1..).zip(tasks).map(|(id, (title, status, last_error))| Task {
                status,
                last_error,
                ..Task::new(format!("{id}"), title)
            }));
            let (schema_version, id, summary) = (SCHEMA_VERSION, "p-1".into(), Summary::of(&tasks));
            Plan {
                schema_version,
                id,
                name,
                state,
                title,
                last_activity_at,
                tasks,
                summary,
                ..Plan::default()
            }
        },
    )
}

/// Entries of which no two are equal.
pub(crate) fn audit_entries() -> impl Strategy<Value = Vec<AuditEntry>> {
    vec((time(), awkward_text(), option::of(awkward_text())), 0..5).prop_map(|entries| {
        let entry = |(number, (time, plan, reason))| AuditEntry {
            time,
            plan,
            reason,
            event: format!("event {number}"),
            ..AuditEntry::default()
        };
        entries.into_iter().enumerate().map(entry).collect()
    })
}

/// Some of the start of `text`, but never all of it.
pub(crate) fn cut_short(text: &str, at: Index) -> &str {
    super::clip::head(text, at.index(text.len()))
}

/// The plan without the text that it was loaded from.
pub(crate) fn data(plan: Plan) -> Plan {
    Plan { loaded_from: None, ..plan }
}
