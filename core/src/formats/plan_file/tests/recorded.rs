//! Plans that were recorded with a task for every checkbox.

use super::*;

const TEXT: &str = "### Task 1: Pages\n- [ ] Lay out a page, and\n  keep its margins\n- [ ] Test\n### Task 2: Button\n- [ ] Draw\n";

fn recorded(status: TaskStatus) -> Plan {
    let tasks = [("1.1", "Lay out a page, and"), ("1.2", "Test"), ("2.1", "Draw")];
    let mut plan = Plan { tasks: tasks.map(|(id, title)| Task::new(id, title)).into(), ..Plan::default() };
    set(&mut plan, "1.2", status);
    plan
}

#[test]
fn only_a_plan_that_was_begun_keeps_its_boxes() {
    let file = outline(TEXT);
    let ids = |plan: Plan| Vec::from_iter(tasks_for(&plan.tasks, &file).iter().map(|task| task.id.clone()));
    assert_eq!(ids(recorded(TaskStatus::Skipped)), ["1.1", "1.2", "2.1"]);
    assert_eq!(ids(recorded(TaskStatus::Pending)), ["1", "2"]);
    let mut begun_today = synced(&source(TEXT));
    set(&mut begun_today, "1", TaskStatus::Completed);
    assert_eq!(ids(begun_today), ["1", "2"]);
}

#[test]
fn its_ticks_go_to_its_own_boxes() {
    let written = write_back(&source(TEXT), &recorded(TaskStatus::Completed), now()).unwrap().unwrap();
    assert_eq!(written, TEXT.replace("[ ] Test", "[x] Test").as_bytes());
}
