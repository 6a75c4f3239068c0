use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::model::TaskStatus::{Completed, Failed, InProgress, Pending, Skipped};
use crate::order::Gather;

const PIECES: &[&str] = &[
    "\n",
    "\r",
    "  ",
    "- [ ] ",
    "- [x] ",
    "- [] ",
    "[",
    "]",
    "## ",
    "Phase ",
    "Task ",
    "T001",
    "1.1",
    "é",
    "✅",
    "```",
    "<!--",
    "-->",
    "---",
    "(depends: ",
    "**",
    "<task>",
    "Step ",
    "&a ",
    "*a ",
    ": ",
    "\"",
    "{",
    "}",
    ",",
    "null",
    "\"id\": 1,",
    "\"status\": 0,",
];

/// A sample with pieces of syntax put in, and stretches taken out.
fn damaged_sample() -> impl Strategy<Value = Vec<u8>> {
    let damage = prop::collection::vec((any::<Index>(), 0..6_usize, select(PIECES)), 0..6);
    (select(&SAMPLES), damage).prop_map(|((_, text), damage)| {
        let mut bytes = text.as_bytes().to_vec();
        for (at, length, piece) in damage {
            let at = at.index(bytes.len());
            bytes.splice(at..(at + length).min(bytes.len()), piece.bytes());
        }
        bytes
    })
}

fn statuses() -> impl Strategy<Value = Vec<TaskStatus>> {
    prop::collection::vec(select(&[Pending, InProgress, Completed, Failed, Skipped]), 8)
}

fn with_statuses(source: &Source, statuses: &[TaskStatus]) -> Plan {
    let mut plan = synced(source);
    plan.tasks.iter_mut().zip(statuses).for_each(|(task, &status)| task.status = status);
    plan
}

fn saved(source: &Source, plan: &Plan) -> Vec<u8> {
    write_back(source, plan, now()).unwrap().unwrap_or_else(|| source.bytes.to_vec())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_give_a_sound_plan_or_an_error(bytes in prop_oneof![any::<Vec<u8>>(), damaged_sample(), damaged_sample()]) {
        match read(&source(&bytes)) {
            Err(error) => prop_assert!(error.message.starts_with("file") && !error.hint.is_empty()),
            Ok(document) => for Outline { tasks, .. } in document.plans {
                let ids: BTreeSet<_> = tasks.iter().map(|task| &task.id).gather();
                prop_assert!(!tasks.is_empty() && ids.len() == tasks.len());
                prop_assert!(tasks.iter().flat_map(|task| task.depends_on.iter().chain(&task.parent)).all(|id| ids.contains(id)));
            },
        }
    }

    #[test]
    fn a_write_back_loses_no_task_and_settles(bytes in damaged_sample(), statuses in statuses()) {
        if read(&source(&bytes)).is_ok() {
            let plan = with_statuses(&source(&bytes), &statuses);
            let after = saved(&source(&bytes), &plan);
            let names = |plan: &Plan| plan.tasks.iter().map(|task| (task.id.clone(), task.title.clone())).collect::<Vec<_>>();
            prop_assert_eq!(names(&synced(&source(&after))), names(&plan));
            prop_assert_eq!(write_back(&source(&after), &plan, now()).unwrap(), None);
        }
    }

    #[test]
    fn a_write_back_is_read_back_however_the_file_is_saved((format, text) in select(&SAMPLES), save in select(&SAVES), statuses in statuses()) {
        prop_assume!(can_save(format, save));
        let plan = with_statuses(&source(text), &statuses);
        let after = saved(&source(&save(text)), &plan);
        let clean = String::from_utf8(saved(&source(text), &plan)).unwrap();
        if format != PlanFormat::StatusJson {
            prop_assert_eq!(&after, &save(&clean));
        }
        for (found, wanted) in synced(&source(&after)).tasks.iter().zip(&plan.tasks) {
            match (format, wanted.id.as_str()) {
                (PlanFormat::StatusJson, _) => prop_assert_eq!(found.status, wanted.status),
                (PlanFormat::Beads, _) => prop_assert_eq!(&after, &save(text)),
                (PlanFormat::Gsd, _) | (PlanFormat::Superpowers, "3") => prop_assert_eq!(found.status, Pending),
                _ => prop_assert_eq!(found.status == Completed, wanted.status == Completed),
            }
        }
    }
}
