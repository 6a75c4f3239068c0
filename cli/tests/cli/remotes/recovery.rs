//! Listing and recovering archives that are on the remote.

use super::{BRANCH, TAG, Team, stopped};
use crate::harness::PLAN;

#[test]
fn any_kind_of_clone_lists_and_recovers_an_archive_with_its_tasks() {
    let team = Team::new();
    team.repo.git(&["switch", "--quiet", "--create", "plan/login"]);
    team.repo.commit("docs/plans/login.md", PLAN, "Plan the login");
    team.repo.ok(&["add", "docs/plans/login.md"]);
    team.repo.ok(&["task", "done", "1.1"]);
    team.repo.git(&["commit", "--quiet", "--all", "--message", "task 1.1: Add the form"]);
    team.repo.git(&["push", "--quiet", "origin", "plan/login"]);
    let tip = team.repo.rev("HEAD");
    team.repo.ok(&["archive"]);

    let kinds: [&[&str]; 4] = [&[], &["--single-branch"], &["--depth=1"], &["--no-tags"]];
    for (number, options) in kinds.into_iter().enumerate() {
        let clone = team.clone(&format!("clone-{number}"), options);
        let before = clone.files();
        let archives = &clone.json(&["recover", "--list"])["archives"];
        assert_eq!(archives.as_array().unwrap().len(), 1, "{options:?}");
        assert_eq!(archives[0]["tag"], "archive/abandoned-login");
        assert_eq!(archives[0]["expiresAt"], "2025-08-30T12:00:00Z");
        clone.assert_unchanged(&before);
        assert_eq!(clone.json(&["recover", "login"])["summary"]["completed"], 1);
        assert_eq!(clone.rev(BRANCH), tip);
        clone.git(&["fsck", "--no-dangling"]);
    }
}

#[test]
fn listing_prunes_nothing_whatever_the_settings() {
    let (team, _) = Team::with_login();
    let clone = team.clone("early", &["--config=fetch.prune=true", "--config=fetch.pruneTags=true"]);
    clone.git(&["tag", "mine"]);
    team.repo.ok(&["archive", "login"]);
    let before = clone.files();
    assert!(clone.ok(&["recover", "--list"]).contains("archive/abandoned-login"));
    clone.assert_unchanged(&before);
}

#[test]
fn an_unpushed_archive_outlives_the_pruning_of_tags() {
    let team = Team::new();
    let tip = team.repo.branch("plan/login");
    team.repo.ok(&["archive", "login"]);
    team.repo.git(&["fetch", "--quiet", "--prune", "--prune-tags"]);
    assert_eq!(team.repo.rev(TAG), None);
    team.repo.ok(&["recover", "login"]);
    assert_eq!(team.repo.rev(BRANCH), Some(tip));
}

#[test]
fn a_tag_that_a_person_pushed_is_listed_and_never_expires() {
    let (team, tip) = Team::with_login();
    team.origin.git(&["tag", "archive/old-idea", BRANCH]);
    let clone = team.clone("narrow", &["--single-branch"]);
    let archive = &clone.json(&["recover", "--list"])["archives"][0];
    assert_eq!((&archive["archivedAt"], archive["expiresAt"].is_null()), (&crate::harness::NOW.into(), true));
    clone.ok(&["recover", "old-idea"]);
    assert_eq!(clone.rev("plan/old-idea"), Some(tip));
}

#[test]
fn without_the_remote_what_is_here_can_still_be_recovered() {
    let (team, tip) = Team::with_login();
    team.repo.ok(&["archive", "login"]);
    team.go_offline();
    let listed = team.repo.run(&["recover", "--list"]).ok();
    assert!(listed.stdout.contains("archive/abandoned-login") && listed.stderr.contains("cannot be reached"));
    assert_eq!(team.repo.run(&["recover", "--list", "--local"]).ok().stderr, "");
    team.repo.ok(&["recover", "login"]);
    assert_eq!(team.repo.rev(BRANCH), Some(tip));
}

#[test]
fn an_archive_is_not_called_missing_while_the_remote_is_silent() {
    let team = Team::new();
    team.go_offline();
    assert!(stopped(&team.repo, &["recover", "login"]).contains("no archive of login here, and the remote"));
}
