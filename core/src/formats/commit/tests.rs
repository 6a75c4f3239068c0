use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::model::PlanFile;

fn plan(ids: &str) -> Plan {
    let tasks = ids.split(' ').map(|id| Task::new(id, format!("Build part {id}"))).collect();
    Plan { name: "auth".into(), tasks, ..Plan::default() }
}

fn attribute(plan: &Plan, message: &str) -> String {
    match Attributor::new(plan, &["old-auth".into()]).attribute(message) {
        Attribution::Tasks { ids, names_plan } => ids.join(" ") + if names_plan { " named" } else { "" },
        Attribution::OtherPlan(name) => format!("plan {name}"),
        Attribution::Revert(commits) => format!("revert {}", commits.join(" ")),
        Attribution::Nothing => String::new(),
    }
}

fn check(plan: &Plan, cases: &[(&str, &str)]) {
    for (message, expected) in cases {
        assert_eq!(attribute(plan, message), *expected, "{message}");
    }
}

#[test]
fn subjects_and_lines_name_tasks() {
    check(
        &plan("1.1 1.2 1.3 1.10 3.5 4.1 4.2 4.3"),
        &[
            ("[auth] task 1.1: Parse", "1.1 named"),
            ("[old-auth] task 1.1: Parse", "1.1 named"),
            ("task 1.10: Parse", "1.10"),
            ("Task 1.1-1.3: Parse", "1.1 1.2 1.3"),
            ("tasks 3.5, 4.1-4.3: Parse", "3.5 4.1 4.2 4.3"),
            ("tasks 4.1-2 and 1.1: Parse", "1.1 4.1 4.2"),
            ("Parse\r\n\r\nPlan: auth\r\nTask: 1.2\r\n", "1.2 named"),
            ("task 1.1: Parse\n\nTask: 1.2 - Parse", "1.2"),
            ("feat(parser): Parse (task 1.2)", "1.2"),
            ("feat(parser): Implement subtask 1.2 with tests", "1.2"),
            ("feat(task-1.2): Parse", "1.2"),
        ],
    );
}

#[test]
fn a_mention_is_not_a_label() {
    check(
        &plan("1 1.1 1.2 T001"),
        &[
            ("task 1.1 is flaky, so log more", ""),
            ("Prepare for task 1.2", ""),
            ("Mark T001 done", ""),
            ("1.1: release", ""),
            ("Bump the parser (1.2)", ""),
            ("task 9.9: Parse", ""),
            ("Progress\n\nTasks: 1 completed", ""),
            ("[auth] Repair phase 1\n\nPlan: auth", ""),
        ],
    );
}

#[test]
fn a_commit_with_a_task_that_is_gone_still_belongs_to_the_others() {
    check(&plan("1.1 1.2"), &[("tasks 1.1, 1.7: Parse", "1.1"), ("tasks 0.9, 1.2: Parse", "1.2")]);
}

#[test]
fn reverts_and_other_plans_have_no_task() {
    check(
        &plan("1.1"),
        &[
            ("[billing] task 1.1: Parse", "plan billing"),
            ("task 1.1: Parse\n\nPlan: billing", "plan billing"),
            ("task 1.1: Parse\n\nPlan: tidy up later", "1.1"),
            ("Revert \"task 1.1: Parse\"\n\nThis reverts commit 0123abcd.", "revert 0123abcd"),
            ("Revert \"task 1.1: Parse\"", "revert "),
        ],
    );
}

#[test]
fn spec_kit_and_ralph_ids_need_no_noun() {
    check(
        &plan("T001 T002 T003 US-010 US-011"),
        &[
            ("T001 Create the project", "T001"),
            ("T001: Create the project", "T001"),
            ("[T002] Create the project", "T002"),
            ("feat(auth): set up (T001-T003)", "T001 T002 T003 named"),
            ("feat(T001, T003): set up", "T001 T003"),
            ("Implement T001–T003", "T001 T002 T003"),
            ("feat: [US-010] - Log in", "US-010"),
            ("feat: US-010 - Log in", "US-010"),
        ],
    );
}

#[test]
fn gsd_names_the_plan_and_at_best_the_task() {
    let file = PlanFile::new(".planning/phases/08-runtime/08-02-PLAN.md", PlanFormat::Gsd);
    check(
        &Plan { plan_file: Some(file), ..plan("1 2") },
        &[
            ("feat(08-02): build part 2", "2 named"),
            ("test(08-02): Task 1 - add a failing test", "1 named"),
            ("feat(08-02): add a helper", "1 2 named"),
            ("docs(08-02): complete the runtime plan", ""),
            ("feat(08-03): build part 2", "plan 08-03"),
        ],
    );
}

#[test]
fn a_commit_follows_its_task_when_positions_shift() {
    let mut plan = plan("1 2");
    let message = task_message(&plan, &plan.tasks[0]);
    assert_eq!(message, "[auth] task 1: Build part 1\n\nPlan: auth\nTask: 1\n");
    plan.tasks = vec![Task::new("1", "Put first"), Task::new("2", "Build part 1")];
    assert_eq!(attribute(&plan, &message), "2 named");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_task_owns_its_own_message(id in "[!-~é]([ -~]{0,8}[!-~])?", title in "\\PC{0,100}") {
        let mut plan = plan("0.1 0.2");
        plan.tasks.push(Task::new(&id, title));
        prop_assert_eq!(attribute(&plan, &task_message(&plan, &plan.tasks[2])), format!("{id} named"));
    }
}
