//! Published archives that expire.

use super::*;

/// With an archive of `plan/login` that expired 110 days ago, and its tip.
fn with_expired_archive() -> (Team, String) {
    let (team, tip) = Team::with_idle_login(210);
    team.repo.at(&days_ago(200)).ok(&["archive", "login"]);
    (team, tip)
}

#[test]
fn a_published_archives_backup_is_pushed_with_its_tags_deletion() {
    let (team, tip) = with_expired_archive();
    team.origin.script("hooks/pre-receive", "cut -d' ' -f3 | sort | xargs >>pushes");
    expect(&team.repo.at(&days_ago(40)), CLEANUP, "login expire");
    assert_eq!(team.origin.read("pushes"), format!("{BACKUP} {TAG}\n"));
    assert_eq!(commit_of(&team.origin, BACKUP), Some(tip));
    expect(&team.repo, CLEANUP, "login delete");
    assert!(team.remote_refs().is_empty() && team.repo.rev(BACKUP).is_none());
}

#[test]
fn a_remote_that_refuses_the_backup_keeps_the_tag() {
    let (team, _) = with_expired_archive();
    team.origin.script("hooks/update", &format!("[ $1 != {BACKUP} ]"));
    expect(&team.repo, CLEANUP, "login hold: origin refused");
    assert_eq!(team.remote_refs(), [TAG]);
    assert!(team.repo.rev(TAG).is_some());
}

#[test]
fn a_published_archive_is_held_while_the_remote_is_silent() {
    let (team, _) = with_expired_archive();
    team.go_offline();
    expect(&team.repo, CLEANUP, "login hold: the remote origin cannot be reached");
    expect(&team.repo, &[CLEANUP, &["--local"]].concat(), "login expire");
}

#[test]
fn an_expired_tag_that_a_teammate_brings_back_expires_again() {
    let (team, _) = with_expired_archive();
    expect(&team.job(20), WITH_REMOTE, "login expire");
    let backup = team.origin.rev(BACKUP);
    team.repo.git(&["push", "--quiet", "--tags"]);
    team.job(10).ok(WITH_REMOTE);
    assert_eq!(team.remote_refs(), [BACKUP, STATE]);
    assert_eq!(team.origin.rev(BACKUP), backup);
}

#[test]
fn uncommitted_work_outlives_an_expiry_that_another_clone_began() {
    let (team, _) = Team::with_idle_login(210);
    let then = team.repo.at(&days_ago(200));
    then.git(&["switch", "--quiet", "plan/login"]);
    then.write("notes.txt", "unsaved");
    then.ok(&["archive"]);
    expect(&team.job(10), WITH_REMOTE, "login expire");
    team.repo.ok(WITH_REMOTE);
    assert_eq!(team.repo.rev(TAG), None);
    team.repo.ok(&["recover", "login"]);
    assert_eq!(team.repo.read("notes.txt"), "unsaved");
}

#[test]
fn an_archive_that_was_never_published_has_its_backup_here() {
    let team = Team::new();
    team.repo.at(&days_ago(210)).branch("plan/login");
    team.repo.at(&days_ago(200)).ok(&["archive", "login"]);
    expect(&team.repo, WITH_REMOTE, "login expire");
    assert!(team.repo.rev(BACKUP).is_some() && team.remote_refs().is_empty());
}
