//! What a cleanup prints.

use super::*;

fn with_some_of_everything() -> Repo {
    let repo = with_idle(&[
        ("expired", 200),
        ("landed", 12),
        ("old", 120),
        ("late", 80),
        ("stale", 61),
        ("fresh", 1),
    ]);
    repo.at(&days_ago(100)).ok(&["archive", "expired"]);
    repo.git(&["merge", "-q", "--squash", "plan/landed"]);
    repo.git(&["commit", "-qm", "Squash"]);
    repo.at(&days_ago(95)).branch("plan/a|`b`<c>@d");
    repo.git(&["worktree", "add", "-q", "../other", "plan/a|`b`<c>@d"]);
    repo
}

#[test]
fn the_report_as_text_and_as_markdown() {
    let repo = with_some_of_everything();
    let runs = [&["cleanup"][..], &["cleanup", "--format", "markdown"], CONFIRM, CONFIRM];
    let screens =
        runs.map(|args| format!("$ planward {}\n{}", args.join(" "), repo.portable(&repo.ok(args))));
    insta::assert_snapshot!(screens.join("\n"));
}

#[test]
fn a_listing_names_the_command_that_carries_it_out() {
    let repo = with_idle(&[("recent", 20)]);
    let listing = repo.ok(&["cleanup", "--older-than", "2weeks", "--branches", "plan/r*"]);
    let command = listing.rsplit_once("To go ahead: ").unwrap().1;
    assert!(repo.program("sh").args(["-c", command]).output().unwrap().status.success());
    assert_eq!(repo.git(&["tag"]), "archive/stale-recent");
}
