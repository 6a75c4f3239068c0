//! Archives that become backups, backups that are deleted, and `--gc`.

use super::*;

const TAG: &str = "archive/abandoned-old";

/// The plan `old` was archived 120 days ago for 90 days, with an uncommitted file.
fn with_archive() -> Repo {
    let repo = with_idle(&[("old", 121)]);
    let past = repo.at(&days_ago(120));
    past.git(&["switch", "-q", "plan/old"]);
    past.write("draft.txt", "unsaved");
    past.ok(&["archive"]);
    repo
}

fn kept(repo: &Repo) -> String {
    repo.git(&["for-each-ref", "--format=%(refname)", "refs/tags", "refs/planward"])
}

#[test]
fn an_expired_archive_is_a_backup_that_survives_gc_with_its_uncommitted_work() {
    let repo = with_archive();
    let tip = repo.rev(&format!("{TAG}^{{commit}}"));
    assert_nothing_more_happens(&repo.at(&days_ago(31)), CONFIRM);
    assert_starts(verdict(&repo.at(&days_ago(30)), CONFIRM, "archive", "old"), "expire: ");
    assert_eq!(kept(&repo), "refs/planward/backups/abandoned-old\nrefs/planward/work/abandoned-old");
    assert_eq!(repo.json(&["status", "old"])["gitArchiveTag"], Value::Null);

    collect_all_garbage(&repo);
    repo.ok(&["recover", "old"]);
    assert_eq!((repo.rev("plan/old"), repo.read("draft.txt")), (tip, "unsaved".into()));
}

#[test]
fn a_backup_gets_its_thirty_days_however_late_it_was_made() {
    let repo = with_archive();
    repo.at(&days_ago(30)).ok(CONFIRM);
    assert_nothing_more_happens(&repo.at(&days_ago(1)), CONFIRM);
    assert_starts(verdict(&repo, CONFIRM, "backup", "old"), "delete: ");
    assert_eq!(kept(&repo), "");
    let log = repo.ok(&["log", "old", "--json"]);
    assert!(log.contains(r#""event":"expire""#) && log.contains(r#""event":"delete_backup""#), "{log}");

    let late = with_archive();
    late.ok(CONFIRM);
    assert_nothing_more_happens(&late, CONFIRM);
    assert_starts(verdict(&late, CONFIRM, "backup", "old"), "none: Kept until 2025-07-01");
}

#[test]
fn an_expired_tag_that_returns_is_expired_again() {
    let repo = with_archive();
    let object = repo.rev(TAG).unwrap();
    repo.at(&days_ago(20)).ok(CONFIRM);
    let backed_up = kept(&repo);
    repo.git(&["update-ref", &format!("refs/tags/{TAG}"), &object]);
    assert_starts(verdict(&repo, CONFIRM, "archive", "old"), "expire: ");
    assert_eq!(kept(&repo), backed_up);
}

#[test]
fn a_tag_that_returns_as_its_backup_ends_gets_another() {
    let repo = with_archive();
    let object = repo.rev(TAG).unwrap();
    repo.at(&days_ago(30)).ok(CONFIRM);
    repo.git(&["update-ref", &format!("refs/tags/{TAG}"), &object]);
    repo.ok(CONFIRM);
    assert_eq!(kept(&repo), "refs/planward/backups/abandoned-old-2\nrefs/planward/work/abandoned-old-2");
}

#[test]
fn other_peoples_tags_never_expire() {
    let repo = with_archive();
    repo.at(&days_ago(399)).git(&["tag", "-am", "By hand", "archive/by-hand"]);
    repo.git(&["update-ref", "refs/tags/archive/my-copy", TAG]);
    repo.ok(CONFIRM);
    assert_eq!(repo.git(&["tag"]), "archive/by-hand\narchive/my-copy");
}

#[test]
fn gc_keeps_old_stashes_and_commits_that_were_reset_away() {
    let repo = Repo::new();
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis().try_into().unwrap_or(0_i64);
    let ago = |days: i64| {
        repo.at(&planward_core::Timestamp::from_unix_millis(now - days * 86_400_000).unwrap().to_string())
    };
    ago(300).write("README.md", "Stashed long ago.\n");
    ago(300).git(&["stash", "-q"]);
    let lost = ago(60).commit("file", "text\n", "Soon reset away");
    ago(60).git(&["reset", "-q", "--hard", "HEAD~1"]);

    assert_eq!(repo.json(&[CONFIRM, &["--gc"]].concat())["gc"], true);
    assert_eq!(repo.git(&["stash", "list"]).lines().count(), 1);
    let reflog = repo.git(&["reflog", "--format=%H %gs", "main"]);
    assert!(reflog.contains(&lost) && !reflog.contains("Begin"), "{reflog}");
}
