//! What keeps a cleanup from archiving a plan that is due.

use super::*;

#[test]
fn a_checked_out_branch_is_held_until_it_is_detached_and_its_files_stay() {
    let repo = with_idle(&[("old", 100), ("free", 100)]);
    repo.git(&["worktree", "add", "-q", "../other", "plan/old"]);
    let other = repo.cd("../other").at(&days_ago(100));
    other.write("draft.txt", "unsaved");
    other.write(".env", "SECRET=1");

    let report = repo.json(CONFIRM);
    assert!(item(&report, "plan", "old")["reason"].as_str().unwrap().contains("--detach"));
    assert_eq!((repo.rev("plan/old").is_some(), repo.rev("plan/free")), (true, None));
    assert!(repo.refused(&["cleanup", "old", "--archive"], "held").contains("--detach"));

    repo.ok(&[CONFIRM, &["--detach"]].concat());
    assert_eq!(other.rev("HEAD"), repo.rev("archive/stale-old^{commit}"));
    assert_eq!((other.read("draft.txt"), other.read(".env")), ("unsaved".into(), "SECRET=1".into()));
}

#[test]
fn the_current_branch_is_held_too() {
    let repo = with_idle(&[("old", 100)]);
    repo.git(&["switch", "-q", "plan/old"]);
    assert_starts(verdict(&repo, CONFIRM, "plan", "old"), "hold: plan/old is checked out");
}

#[test]
fn a_locked_worktree_and_a_rebase_are_held_even_with_detach() {
    let repo = with_idle(&[("locked", 100), ("rebasing", 100)]);
    repo.git(&["worktree", "add", "-q", "--lock", "../locked", "plan/locked"]);
    repo.git(&["worktree", "add", "-q", "../rebasing", "plan/rebasing"]);
    repo.cd("../rebasing").try_git(&["rebase", "--exec", "false", "main"]).exits(1);
    let args = &[CONFIRM, &["--detach"]].concat();
    assert!(verdict(&repo, args, "plan", "locked").contains("git worktree unlock"));
    assert_starts(verdict(&repo, args, "plan", "rebasing"), "hold: a rebase is in progress");
}

#[test]
fn pinned_and_protected_branches_stay() {
    let repo = with_idle(&[("pinned", 200), ("snoozed", 200), ("release", 200)]);
    repo.write("planward.toml", "protected = [\"plan/rel*\"]\n");
    let past = repo.at(&days_ago(150));
    past.ok(&["pin", "pinned"]);
    past.ok(&["pin", "snoozed", "--until", &days_ago(1)]);
    assert_nothing_more_happens(&repo.at(&days_ago(2)), CONFIRM);
    repo.ok(&[CONFIRM, &["--branches", "*"]].concat());
    assert_eq!(repo.git(&["branch", "--format=%(refname:short)"]), "main\nplan/pinned\nplan/release");
}

#[test]
fn a_plan_that_git_refuses_is_rolled_back_and_the_others_go_on() {
    let repo = with_idle(&[("a", 100), ("b", 100), ("c", 100)]);
    repo.write(".git/refs/heads/plan/b.lock", "");
    let report = repo.json(CONFIRM);
    let actions = ["a", "b", "c"].map(|plan| item(&report, "plan", plan)["action"].clone());
    assert_eq!(actions, ["archive", "hold", "archive"]);
    assert_eq!(report["deliver"].as_array().unwrap().len(), 2);
    assert_eq!(repo.git(&["tag"]), "archive/stale-a\narchive/stale-c");
    assert!(repo.rev("plan/b").is_some());
}

#[test]
fn a_damaged_record_holds_its_own_plan_alone() {
    let repo = with_idle(&[("broken", 100), ("fine", 100)]);
    let id = repo.at(&days_ago(99)).json(&["pin", "broken"])["id"].clone();
    let record = format!(".git/planward/plans/{}/status.json", id.as_str().unwrap());
    repo.write(&record, "{");
    assert!(verdict(&repo, CONFIRM, "plan", "broken").contains("is damaged"));
    assert_eq!((repo.read(&record), repo.git(&["tag"])), ("{".into(), "archive/stale-fine".into()));
}

#[test]
fn a_named_plan_is_archived_now_and_alone() {
    let repo = with_idle(&[("fresh", 1), ("old", 100)]);
    assert_eq!(
        item(&repo.json(&["cleanup", "fresh", "--archive"]), "plan", "fresh")["tag"],
        "archive/abandoned-fresh"
    );
    assert!(repo.rev("plan/old").is_some());
    repo.refused(&["cleanup", "fresh", "--archive"], "event_not_allowed");
    repo.refused(&["cleanup", "nothing", "--archive"], "plan_not_found");
}

#[test]
fn a_confirmation_covers_only_what_was_shown() {
    let repo = with_idle(&[("shown", 100), ("moved", 100)]);
    let mut declined = repo.terminal(&["cleanup", "--auto"]);
    declined.expect("Go ahead?").answer("").finish().exits(4);
    assert_eq!(repo.git(&["tag"]), "");

    let mut terminal = repo.terminal(&["cleanup", "--auto"]);
    terminal.expect("To archive (2)").expect("Go ahead?");
    let past = repo.at(&days_ago(95));
    past.branch("plan/unseen");
    past.git(&["branch", "-f", "plan/moved", "plan/unseen"]);
    terminal.answer("y").expect("Held (2)").finish().ok();
    assert_eq!(repo.git(&["tag"]), "archive/stale-shown");
}
