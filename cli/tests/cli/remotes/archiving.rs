//! Archiving a branch that the remote has too.

use super::{BRANCH, TAG, Team, commit_of, log_git};

#[test]
fn a_published_branch_becomes_a_tag_on_the_remote() {
    let (team, tip) = Team::with_login();
    let output = team.repo.ok(&["archive", "login"]);
    assert!(output.contains("deleted plan/login there"), "{output}");
    assert_eq!(team.remote_refs(), [TAG]);
    assert_eq!(team.origin.rev(TAG), team.repo.rev(TAG));
    assert_eq!(commit_of(&team.origin, TAG), Some(tip));
    assert_eq!([team.repo.rev(BRANCH), team.repo.rev("origin/plan/login")], [None, None]);
    assert!(team.repo.ok(&["log", "--json"]).contains("origin:refs/heads/plan/login"));
}

#[test]
fn a_branch_that_was_never_published_needs_no_remote() {
    let team = Team::new();
    team.repo.branch("plan/login");
    let calls = log_git(&team.repo);
    team.repo.ok(&["archive", "login"]);
    assert!(team.repo.rev(TAG).is_some() && team.remote_refs().is_empty());
    assert!(!calls().iter().any(|call| ["ls-remote", "fetch", "push"].contains(&call.as_str())));
}

#[test]
fn the_policy_can_publish_every_archive_but_not_what_is_deleted() {
    let team = Team::new();
    team.repo.commit("planward.toml", "[publish]\narchives = \"always\"\n", "Publish archives");
    team.repo.branch("plan/login");
    team.repo.branch("plan/secret");
    team.repo.ok(&["archive", "login"]);
    team.repo.ok(&["abandon", "secret", "--delete"]);
    assert_eq!(team.remote_refs(), [TAG]);
}

#[test]
fn local_leaves_the_remote_alone_and_says_so() {
    let (team, _) = Team::with_login();
    let ran = team.repo.run(&["archive", "login", "--local"]).ok();
    assert!(ran.stderr.contains("plan/login was left on the remote origin"), "{}", ran.stderr);
    assert_eq!(team.remote_refs(), [BRANCH]);
    assert!(team.repo.rev(TAG).is_some());
}

#[test]
fn commits_that_were_not_pushed_go_with_the_tag() {
    let (team, _) = Team::with_login();
    team.repo.git(&["switch", "--quiet", "plan/login"]);
    let tip = team.repo.commit("more.txt", "more", "Go on");
    team.repo.ok(&["archive"]);
    assert_eq!(team.remote_refs(), [TAG]);
    assert_eq!(commit_of(&team.origin, TAG), Some(tip));
}

#[test]
fn a_remote_that_is_ahead_has_its_tip_archived() {
    let (team, _) = Team::with_login();
    let theirs = team.teammate_pushes();
    team.repo.ok(&["archive", "login"]);
    assert_eq!(team.remote_refs(), [TAG]);
    assert_eq!(commit_of(&team.origin, TAG), Some(theirs.clone()));
    team.repo.ok(&["recover", "login"]);
    assert_eq!(team.repo.rev(BRANCH), Some(theirs));
}

#[test]
fn tips_that_have_diverged_get_a_tag_each() {
    let (team, _) = Team::with_login();
    let theirs = team.teammate_pushes();
    team.repo.git(&["switch", "--quiet", "plan/login"]);
    let ours = team.repo.commit("ours.txt", "ours", "Go on");
    team.repo.ok(&["archive"]);
    assert_eq!(team.remote_refs(), [TAG.into(), format!("{TAG}-remote")]);

    let clone = team.clone("fresh", &[]);
    assert!(clone.ok(&["recover", "login"]).contains("planward recover archive/abandoned-login-remote --as"));
    clone.ok(&["recover", "archive/abandoned-login-remote", "--as", "theirs"]);
    assert_eq!([clone.rev(BRANCH), clone.rev("plan/theirs")], [Some(ours), Some(theirs)]);
}

#[test]
fn uncommitted_work_is_never_pushed_and_keeps_its_own_tip() {
    let (team, ours) = Team::with_login();
    let theirs = team.teammate_pushes();
    team.repo.git(&["switch", "--quiet", "plan/login"]);
    team.repo.write("notes.txt", "not for others");
    let blob = team.repo.git(&["hash-object", "notes.txt"]);
    team.repo.ok(&["archive"]);
    team.origin.try_git(&["cat-file", "-e", &blob]).exits(1);
    assert_eq!(commit_of(&team.origin, &format!("{TAG}-remote")), Some(theirs));
    team.repo.ok(&["recover", "login"]);
    assert_eq!(team.repo.rev("HEAD"), Some(ours));
    assert_eq!(team.repo.git(&["status", "--short"]), "?? notes.txt");
}

#[test]
fn a_name_that_only_the_remote_has_is_taken() {
    let (team, tip) = Team::with_login();
    team.origin.git(&["update-ref", TAG, "main"]);
    team.origin.git(&["update-ref", &format!("{TAG}-2/x"), "main"]);
    assert_eq!(team.repo.json(&["archive", "login"])["gitArchiveTag"], "archive/abandoned-login-3");
    assert_eq!(commit_of(&team.origin, &format!("{TAG}-3")), Some(tip));
    assert_eq!(team.origin.rev(TAG), team.origin.rev("main"));
}

#[test]
fn a_deleted_branch_has_its_backup_on_the_remote() {
    let (team, tip) = Team::with_login();
    team.repo.ok(&["abandon", "login", "--delete"]);
    assert_eq!(team.remote_refs(), ["refs/planward/backups/abandoned-login"]);
    team.origin.git(&["gc", "--quiet", "--prune=now"]);
    let clone = team.clone("fresh", &[]);
    clone.ok(&["recover", "login"]);
    assert_eq!(clone.rev(BRANCH), Some(tip));
}

#[test]
fn settings_for_pushes_publish_nothing_else() {
    let (team, tip) = Team::with_login();
    team.repo.git(&["tag", "--message", "Private", "private", &tip]);
    team.repo.git(&["config", "push.followTags", "true"]);
    team.repo.git(&["config", "remote.origin.push", "refs/heads/*:refs/heads/elsewhere/*"]);
    team.repo.ok(&["archive", "login"]);
    assert_eq!(team.remote_refs(), [TAG]);
}

#[test]
fn a_tag_named_like_the_branch_is_left_alone() {
    let (team, tip) = Team::with_login();
    team.origin.git(&["tag", "plan/login", "main"]);
    team.repo.git(&["fetch", "--quiet", "--tags"]);
    team.repo.ok(&["archive", "login"]);
    assert_eq!(team.remote_refs(), [TAG, "refs/tags/plan/login"]);
    assert_eq!(commit_of(&team.origin, TAG), Some(tip));
}

#[test]
fn a_dry_run_shows_the_push_and_changes_nothing() {
    let (team, _) = Team::with_login();
    team.teammate_pushes();
    let before = team.repo.files();
    let output = team.repo.ok(&["archive", "login", "--dry-run"]);
    assert!(output.contains("push tag archive/abandoned-login to origin"), "{output}");
    assert!(output.contains("delete branch plan/login on origin"), "{output}");
    team.repo.assert_unchanged(&before);
    assert_eq!(team.remote_refs(), [BRANCH]);
}

#[test]
fn a_branch_that_is_gone_from_the_remote_is_archived_here() {
    let (team, _) = Team::with_login();
    team.origin.git(&["update-ref", "-d", BRANCH]);
    team.repo.ok(&["archive", "login"]);
    assert!(team.repo.rev(TAG).is_some() && team.remote_refs().is_empty());
}

#[test]
fn a_single_branch_clone_tells_its_own_branches_from_those_of_others() {
    let (team, theirs) = Team::with_login();
    let clone = team.clone("narrow", &["--single-branch", "--depth=1"]);
    clone.git(&["branch", "plan/login"]);
    clone.branch("plan/search");
    clone.git(&["push", "--quiet", "origin", "plan/search"]);
    clone.ok(&["archive", "login"]);
    clone.ok(&["archive", "search"]);
    assert_eq!(team.remote_refs(), [BRANCH, "refs/tags/archive/abandoned-search"]);
    assert_eq!(team.origin.rev(BRANCH), Some(theirs));
}

#[test]
fn the_remotes_default_branch_is_protected() {
    let (team, _) = Team::with_login();
    team.origin.git(&["symbolic-ref", "HEAD", BRANCH]);
    team.repo.refused(&["archive", "login"], "protected");
    assert_eq!(team.remote_refs(), [BRANCH]);
}

#[test]
fn an_alias_on_the_remote_does_not_take_its_target_along() {
    let (team, _) = Team::with_login();
    team.origin.git(&["branch", "release", BRANCH]);
    team.origin.git(&["symbolic-ref", BRANCH, "refs/heads/release"]);
    team.repo.ok(&["archive", "login"]);
    assert!(team.origin.rev("refs/heads/release").is_some());
}
