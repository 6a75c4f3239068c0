//! What `send` does to a run.

use super::*;

#[test]
fn messages_are_worked_off_in_order_after_the_current_task() {
    let repo = with_agent(&once("touch form.txt ../pid; until [ -f ../go ]; do sleep 0.05; done"));
    let planward = start(&repo, &[]);
    assert_has(&repo.ok(&["send", "Use tabs"]), &["queued", "'abort'"]);
    repo.ok(&["send", "Add a $(logo)"]);
    repo.write("../go", "");
    end(planward).ok();
    assert_eq!(calls(&repo), ["work 1.1", "message", "message", "work 1.2"]);
    assert!(prompt(&repo, 2).starts_with("Use tabs\n") && prompt(&repo, 3).starts_with("Add a $(logo)\n"));
}

#[test]
fn the_queue_survives_a_crash() {
    let repo = with_agent(&once(HANG));
    let mut planward = start(&repo, &[]);
    repo.ok(&["send", "Use tabs"]);
    planward.kill().unwrap();
    planward.wait().unwrap();
    repo.ok(&["send", "Resume"]);
    assert_eq!(calls(&repo), ["work 1.1", "work 1.1", "message", "work 1.2"]);
}

#[test]
fn cancel_ends_the_tree_at_once_and_saves_its_work() {
    let repo = with_agent(HANG);
    let planward = start(&repo, &[]);
    repo.ok(&["send", "CANCEL"]);
    end(planward).exits(4);
    assert!(is_gone(&repo));
    assert_eq!(saved(&repo, "half.txt"), "half");
    assert_eq!(repo.git(&["status", "--short"]), "");
    assert_eq!(repo.json(&["status", "login"])["tasks"][0]["status"], "pending");
}

#[test]
fn skipping_the_current_task_keeps_its_leftovers_out_of_the_next_commit() {
    let repo = with_agent(&once(HANG));
    let planward = start(&repo, &[]);
    repo.ok(&["send", "/plan:skip"]);
    end(planward).ok();
    assert_eq!(calls(&repo), ["work 1.1", "work 1.2"]);
    assert!(!repo.exists("half.txt") && saved(&repo, "half.txt") == "half");
}

#[test]
fn a_replan_ends_the_run_and_the_next_one_plans_afresh() {
    let repo = with_agent(&once(HANG));
    let planward = start(&repo, &[]);
    repo.ok(&["send", "/agent replan"]);
    end(planward).exits(4);
    run(&repo, &[], 0);
    assert_eq!(calls(&repo), ["work 1.1", "plan", "work 1.1", "work 1.2"]);
}
