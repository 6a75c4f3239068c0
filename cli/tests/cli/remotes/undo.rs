//! Undoing what was done on the remote.

use super::{BRANCH, CLEANUP, TAG, Team, WITH_REMOTE};
use crate::harness::days_ago;

const STALE_TAG: &str = "refs/tags/archive/stale-login";

#[test]
fn both_tips_come_back_and_the_branch_tracks_its_remote_again() {
    let (team, tip) = Team::with_login();
    let theirs = team.teammate_pushes();
    team.repo.ok(&["archive", "login"]);
    team.repo.ok(&["undo"]);
    assert_eq!([team.repo.rev(BRANCH), team.origin.rev(BRANCH)], [Some(tip), Some(theirs.clone())]);
    assert_eq!(team.remote_refs(), [BRANCH]);
    assert_eq!(team.repo.rev("plan/login@{upstream}"), Some(theirs));
    team.repo.ok(&["undo"]);
    assert_eq!(team.remote_refs(), [TAG]);
}

#[test]
fn a_branch_that_only_the_remote_had_comes_back_there_alone() {
    let (team, tip) = Team::with_idle_login(100);
    let job = team.job(0);
    job.ok(WITH_REMOTE);
    job.ok(&["undo"]);
    assert_eq!(
        [job.rev(BRANCH), team.origin.rev(BRANCH), team.origin.rev(STALE_TAG)],
        [None, Some(tip), None]
    );
    assert!(team.shared("audit.jsonl").contains(r#""event":"undo""#));
}

#[test]
fn a_branch_that_someone_pushes_first_is_not_overwritten() {
    let (team, _) = Team::with_idle_login(100);
    team.repo.ok(CLEANUP);
    let push_main = format!("\"$git\" push --quiet origin main:{BRANCH}; \"$git\" \"$@\"");
    team.at_first_push(&push_main);
    team.repo.run(&["undo"]).exits(1);
    assert_eq!([team.repo.rev(BRANCH), team.origin.rev(BRANCH)], [None, team.repo.rev("main")]);
    assert!(team.origin.rev(STALE_TAG).is_some());
    assert!(team.repo.refused(&["undo"], "changed_since").contains("plan/login on origin was made anew"));
}

#[test]
fn offline_it_refuses_or_leaves_the_remote_for_later() {
    let (team, tip) = Team::with_login();
    team.repo.ok(&["archive", "login"]);
    let url = team.repo.git(&["remote", "get-url", "origin"]);
    team.go_offline();
    team.repo.refused(&["undo"], "remote");
    let report = team.repo.json(&["undo", "--local"]);
    assert_eq!([team.repo.rev(BRANCH), team.origin.rev(BRANCH)], [Some(tip.clone()), None]);
    assert!(report["left"].to_string().contains("plan/login stays as it is on origin"));
    team.repo.git(&["remote", "set-url", "origin", &url]);
    team.repo.ok(&["undo", report["operation"].as_str().unwrap()]);
    assert_eq!([team.origin.rev(BRANCH), team.origin.rev(TAG)], [Some(tip), None]);
}

#[test]
fn an_unpin_is_taken_back_for_every_clone() {
    let (team, _) = Team::with_idle_login(300);
    team.repo.at(&days_ago(202)).ok(&["pin", "login"]);
    team.repo.at(&days_ago(201)).ok(&["unpin", "login"]);
    team.repo.at(&days_ago(200)).ok(&["undo"]);
    team.job(0).ok(WITH_REMOTE);
    assert!(team.origin.rev(BRANCH).is_some());
}

#[test]
fn reverts_that_were_pushed_stay_on_the_branch() {
    let (team, _) = Team::with_login();
    team.repo.git(&["switch", "--quiet", "plan/login"]);
    team.repo.commit("plan.md", "- [x] 1.1 Form\n- [ ] 1.2 Fields\n", "Plan");
    team.repo.commit("form", "form\n", "task 1.1: Form");
    team.repo.ok(&["add", "plan.md"]);
    team.repo.ok(&["rollback", "task", "1.1"]);
    team.repo.git(&["push", "--quiet"]);
    assert!(team.repo.refused(&["undo"], "changed_since").contains("was pushed to origin"));
}
