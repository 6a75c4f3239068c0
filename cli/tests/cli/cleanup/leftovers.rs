//! Idle uncommitted work, and output folders that no plan owns.

use super::*;

#[test]
fn idle_uncommitted_work_gets_a_reminder_then_a_pinned_stash_entry() {
    let repo = with_idle(&[("draft", 20)]);
    let past = repo.at(&days_ago(8));
    past.git(&["switch", "-q", "plan/draft"]);
    past.write("README.md", "Edited.\n");
    past.write("new.txt", "untracked");
    let status = repo.git(&["status", "--short"]);

    assert_starts(verdict(&past, CONFIRM, "work", "draft"), "none: ");
    assert_starts(verdict(&repo.at(&days_ago(7)), CONFIRM, "work", "draft"), "remind: ");
    assert_nothing_more_happens(&repo.at(&days_ago(2)), CONFIRM);
    let report = repo.json(CONFIRM);
    assert_eq!(item(&report, "work", "draft")["action"], "stash");
    assert_eq!(report["deliver"][1]["notice"]["kind"], "stashed");
    assert_nothing_more_happens(&repo, CONFIRM);
    assert_eq!(repo.git(&["status", "--short"]), status);
    assert!(repo.git(&["stash", "list"]).ends_with("idle work of plan draft"));

    repo.git(&["stash", "drop", "-q"]);
    repo.git(&["clean", "-qf"]);
    repo.git(&["reset", "-q", "--hard"]);
    collect_all_garbage(&repo);
    let pinned = repo.git(&["for-each-ref", "--format=%(refname)", "refs/planward/stashes"]);
    repo.git(&["stash", "apply", "-q", &pinned]);
    assert_eq!((repo.read("README.md"), repo.read("new.txt")), ("Edited.\n".into(), "untracked".into()));
}

#[test]
fn an_edit_or_a_deleted_file_is_activity() {
    let repo = with_idle(&[("draft", 100)]);
    repo.git(&["switch", "-q", "plan/draft"]);
    repo.at(&days_ago(3)).write("new.txt", "untracked");
    assert_eq!(item(&repo.json(&["cleanup"]), "plan", "draft")["idleDays"], 3);
    std::fs::remove_file(repo.dir.join("README.md")).unwrap();
    assert_eq!(item(&repo.json(&["cleanup"]), "plan", "draft")["idleDays"], 0);
}

#[test]
fn an_untracked_orphan_spends_thirty_days_in_the_trash_and_a_tracked_one_is_only_reported() {
    let repo = with_idle(&[("team/live", 1)]);
    let long_ago = repo.at(&days_ago(120));
    for name in ["orphan", "team/live", "team/gone", "busy"] {
        long_ago.write(&format!("docs/plan-outputs/{name}/notes.md"), name);
    }
    repo.at(&days_ago(40)).write("docs/plan-outputs/busy/deep/log.txt", "recent");
    long_ago.commit("docs/plan-outputs/tracked/notes.md", "tracked", "Keep notes");
    repo.at(&days_ago(35)).commit("docs/plan-outputs/tracked-lately/notes.md", "tracked", "Keep more");

    let report = repo.at(&days_ago(30)).json(CONFIRM);
    let outputs = report["items"].as_array().unwrap().iter().filter(|item| item["kind"] == "output");
    let outputs: Vec<String> =
        outputs.map(|item| format!("{} {}", item["plan"], item["action"]).replace('"', "")).collect();
    assert_eq!(outputs, ["busy none", "orphan trash", "gone trash", "tracked report", "tracked-lately none"]);
    assert!(!repo.exists("docs/plan-outputs/orphan") && repo.exists("docs/plan-outputs/team/live/notes.md"));

    let trashed = ".git/planward/trash/1746187200-orphan/notes.md";
    repo.at(&days_ago(1)).ok(CONFIRM);
    assert_eq!(repo.read(trashed), "orphan");
    repo.ok(CONFIRM);
    assert!(!repo.exists(trashed));
}

#[test]
fn an_archived_plans_folder_stays_until_its_backup_is_gone() {
    let repo = with_idle(&[("old", 300)]);
    repo.at(&days_ago(300)).write("docs/plan-outputs/old/notes.md", "notes");
    for days in [200, 100, 50] {
        repo.at(&days_ago(days)).ok(CONFIRM);
        assert!(repo.exists("docs/plan-outputs/old/notes.md"));
    }
    assert_starts(verdict(&repo, CONFIRM, "output", "old"), "trash: ");
}
