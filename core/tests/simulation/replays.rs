//! Killed commands that random histories seldom meet, each told step by step.

use planward_core::{Call, Operation, Plan, PlanState, Reply, Request, Turn};
use serde_json::{Value, from_value, json};

use crate::promises;
use crate::world::{DAY, MAIN, STORE, World};

const BRANCH: &str = "refs/heads/plan/a";

fn with_branch() -> World {
    let mut world = World::new();
    world.work_on(BRANCH);
    world
}

/// A deleted plan, whose recovery has to move the worktree.
fn with_saved_work() -> World {
    let mut world = with_branch();
    world.switch(BRANCH.into()).unwrap();
    world.edit("draft");
    run_until(&mut world, delete(), |_| false);
    world
}

/// Kills the command after the first call that `is_last`.
fn run_until(world: &mut World, command: Value, is_last: impl Fn(&Call) -> bool) {
    world.seconds += 1;
    let context = json!({
        "dir": "/repo", "clock": world.now(), "actor": "ada", "pid": 1, "hostName": "here",
        "nonce": world.seconds.to_string(),
    });
    let mut operation = Operation::new(from_value(command).unwrap(), from_value(context).unwrap());
    let mut turn = operation.start().unwrap();
    while let Turn::Need(Request::Read { calls } | Request::Write { calls }) = turn {
        let mut outcomes = Vec::new();
        for call in calls {
            outcomes.push(world.perform(&call, usize::MAX));
            if is_last(&call) {
                return assert!(promises::is_pending(world));
            }
        }
        turn = operation.resume(Reply::Outcomes { outcomes }).unwrap();
    }
}

fn writes(file: &str) -> impl Fn(&Call) -> bool {
    move |call| matches!(call, Call::WriteFile { path, .. } if path.to_string().ends_with(file))
}

fn changes_refs(how: &str) -> impl Fn(&Call) -> bool {
    move |call| matches!(call, Call::Git(git) if git.input.to_string().contains(&format!("{how} {BRANCH}\0")))
}

fn protect(world: &mut World) {
    world.disk.write("/repo/planward.toml", "protected = ['plan/a']", world.now());
}

fn archive() -> Value {
    json!({"type": "apply", "plan": "a", "event": {"type": "archive"}})
}

fn delete() -> Value {
    json!({"type": "apply", "plan": "a", "event": {"type": "abandon", "disposition": "delete"}})
}

/// A command that writes, and has nothing of its own to do.
fn replay(world: &mut World) {
    run_until(world, json!({"type": "acknowledge", "ids": []}), |_| false);
    assert!(!promises::is_pending(world));
    promises::check_records(world);
}

fn state(world: &World) -> PlanState {
    let [record] = &world.disk.below(&format!("{STORE}/plans"))[..] else { panic!("not one record") };
    Plan::from_json(world.disk.read(&format!("{STORE}/plans/{record}")).unwrap()).unwrap().state
}

#[test]
fn a_deletion_is_finished_on_its_day_and_rolled_back_later() {
    for (days, is_kept) in [(0, false), (1, true), (180, true)] {
        for is_published in [false, true] {
            let mut world = with_branch();
            if is_published {
                world.publish(BRANCH);
            }
            run_until(&mut world, delete(), writes("journal.json"));
            world.seconds += days * DAY;
            replay(&mut world);
            assert_eq!(world.refs.contains_key(BRANCH), is_kept, "after {days} days");
            assert_eq!(world.remote.contains_key(BRANCH), is_kept && is_published, "after {days} days");
        }
    }
}

#[test]
fn a_recovery_that_saved_its_record_stands_though_the_worktree_has_moved_on() {
    let mut world = with_saved_work();
    run_until(&mut world, json!({"type": "recover", "plan": "a"}), writes("status.json"));
    world.switch(MAIN.into()).unwrap();
    replay(&mut world);
    assert!(world.refs.contains_key(BRANCH));
    assert_eq!(state(&world), PlanState::Active);
}

#[test]
fn an_archive_stands_though_its_tag_was_pruned_and_its_branch_made_again() {
    let mut world = with_branch();
    let tip = world.refs[BRANCH].clone();
    run_until(&mut world, archive(), changes_refs("delete"));
    world.fetch();
    world.work_on(BRANCH);
    replay(&mut world);
    assert!(world.objects.ancestry(world.refs.values().map(String::as_str)).contains(&*tip));
}

#[test]
fn protection_stops_a_deletion_that_is_still_to_come_and_no_other() {
    let mut world = with_branch();
    run_until(&mut world, archive(), writes("journal.json"));
    protect(&mut world);
    replay(&mut world);
    assert!(world.refs.contains_key(BRANCH));

    let mut world = with_branch();
    run_until(&mut world, archive(), changes_refs("delete"));
    protect(&mut world);
    replay(&mut world);
    assert_eq!(state(&world), PlanState::Archived);
}

#[test]
fn a_rollback_spares_a_branch_that_is_protected_by_now() {
    let mut world = with_saved_work();
    run_until(&mut world, json!({"type": "recover", "plan": "a"}), changes_refs("create"));
    protect(&mut world);
    replay(&mut world);
    assert!(world.refs.contains_key(BRANCH));
}

#[test]
fn a_rollback_drops_saved_work_only_if_the_worktree_still_has_it() {
    for last in ["symbolic-ref", "switch"] {
        let mut world = with_branch();
        world.switch(BRANCH.into()).unwrap();
        world.edit("draft");
        let is_last = |call: &Call| matches!(call, Call::Git(git) if git.args.iter().any(|arg| arg == last));
        run_until(&mut world, delete(), is_last);
        world.switch(BRANCH.into()).unwrap();
        replay(&mut world);
        let is_saved = world.refs.contains_key("refs/planward/work/abandoned-a");
        assert_ne!(is_saved, world.files.contains_key("draft"), "killed after `git {last}`");
    }
}

#[test]
fn a_start_that_saved_its_record_stands_though_its_branch_has_moved_on() {
    let mut world = World::new();
    world.disk.write("/plans/a.md", "- [ ] One\n", world.now());
    run_until(&mut world, json!({"type": "add", "file": "/plans/a.md"}), |_| false);
    run_until(
        &mut world,
        json!({"type": "apply", "plan": "a", "event": {"type": "start"}}),
        writes("status.json"),
    );
    world.work_on(BRANCH);
    replay(&mut world);
    assert_eq!(state(&world), PlanState::Active);
}
