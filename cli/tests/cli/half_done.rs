//! Checkouts that stop half-way, and hooks that take their time. `tests/crashes` stops git at every file.

use std::os::unix::process::CommandExt;

use crate::harness::{Ran, Repo, days_ago};

const BACKUP: &str = "refs/planward/backups/abandoned-login";

/// A plan with uncommitted work, whose base has a file that the filter `smudge` checks out.
fn with_filter(smudge: &str) -> Repo {
    let repo = Repo::with_plan();
    repo.commit("form.txt", "form\n", "task 1.1: Add the form");
    repo.git(&["switch", "--quiet", "main"]);
    repo.commit("a.txt", "base\n", "Add a file");
    repo.commit("z.bin", "asset\n", "Add an asset");
    repo.git(&["switch", "--quiet", "plan/login"]);
    repo.git(&["branch", "plan/other", "main"]);
    for (key, value) in [("clean", "cat"), ("smudge", smudge), ("required", "true")] {
        repo.git(&["config", &format!("filter.offline.{key}"), value]);
    }
    repo.write(".git/info/attributes", "*.bin filter=offline\n");
    repo.write("notes.txt", "precious\n");
    repo
}

fn signalled(signal: &str) -> Repo {
    let repo = with_filter(&format!("kill -{signal} 0"));
    let ran = Ran::from(repo.command(&["abandon", "login"]).process_group(0).output().unwrap());
    assert_eq!(ran.code, None);
    repo.git(&["config", "filter.offline.smudge", "cat"]);
    repo
}

#[track_caller]
fn assert_as_found(repo: &Repo) {
    assert_eq!(repo.git(&["status", "--porcelain", "--branch"]), "## plan/login\n?? notes.txt");
    assert_eq!(repo.read("notes.txt"), "precious\n");
    assert_eq!(repo.git(&["for-each-ref", "refs/tags", "refs/planward"]), "");
}

#[test]
fn a_checkout_that_fails_half_way_leaves_all_as_it_was_and_a_second_try_works() {
    for command in [&["archive"][..], &["abandon", "--delete"], &["restart"]] {
        let repo = with_filter("false");
        assert!(repo.run(command).exits(1).stderr.contains("filter"), "{command:?}");
        assert_as_found(&repo);
        repo.git(&["config", "filter.offline.smudge", "cat"]);
        repo.ok(command);
    }
}

#[test]
fn ctrl_c_puts_the_files_back_before_the_command_ends() {
    let repo = signalled("INT");
    assert_as_found(&repo);
    assert!(repo.json(&["status"])["pending"].is_null());
}

#[test]
fn after_a_kill_the_next_command_names_gits_lock_and_then_puts_the_files_back() {
    let repo = signalled("KILL");
    assert!(!repo.exists("notes.txt"));
    assert!(repo.run(&["pin", "other"]).exits(1).stderr.contains(".git/index.lock"));
    repo.sh("rm .git/index.lock; git gc -q --prune=now");
    repo.ok(&["pin", "other"]);
    assert_as_found(&repo);
}

#[test]
fn what_a_person_wrote_since_stays_and_the_saved_work_becomes_a_backup_that_expires() {
    let repo = with_filter("kill -KILL 0").at(&days_ago(200));
    repo.command(&["abandon", "login"]).process_group(0).output().unwrap();
    repo.sh("rm .git/index.lock; git config filter.offline.smudge cat; echo newer > notes.txt");

    let repo = repo.at(&days_ago(40));
    let said = repo.run(&["pin", "other"]).ok().stderr;
    assert!(
        said.contains("notes.txt") && said.contains(&format!("planward recover {BACKUP} --as")),
        "{said}"
    );
    assert_eq!(repo.git(&["status", "--porcelain", "--branch"]), "## plan/login\n?? notes.txt");
    assert_eq!((repo.read("notes.txt"), repo.git(&["tag"])), ("newer\n".into(), String::new()));

    repo.sh("mv notes.txt ..");
    repo.at(&days_ago(11)).ok(&["cleanup", "--auto", "--confirm"]);
    repo.at(&days_ago(11)).ok(&["recover", BACKUP, "--as", "older"]);
    assert_eq!(repo.read("notes.txt"), "precious\n");
    repo.at(&days_ago(9)).ok(&["cleanup", "--auto", "--confirm"]);
    assert_eq!([repo.rev(BACKUP), repo.rev("refs/planward/work/abandoned-login")], [None, None]);
}

#[test]
fn a_checkout_that_the_first_version_left_half_done_is_put_back() {
    let repo = with_filter("cat");
    let program = repo.json(&["abandon", "login", "--dry-run"])["program"].clone();
    let journal = serde_json::json!({
        "schemaVersion": 1, "command": "abandon", "operation": "old", "now": crate::harness::NOW,
        "identity": "Ada <ada@example.com>", "groups": program,
    });
    repo.write(".git/planward/journal.json", journal.to_string());
    // That version put HEAD on the saved work, and checked the base out from there.
    repo.sh("git add -A; saved=$(git stash create); git update-ref refs/planward/work/abandoned-login $saved
        git update-ref --no-deref HEAD $saved; rm notes.txt form.txt; echo base > a.txt");
    repo.ok(&["pin", "other"]);
    assert_eq!(repo.git(&["status", "--porcelain", "--branch"]), "## plan/login\nA  notes.txt");
    assert_eq!(repo.read("notes.txt"), "precious\n");
}

#[test]
fn recovering_again_succeeds_only_while_all_of_the_work_is_there() {
    let repo = with_filter("cat");
    repo.ok(&["archive"]);
    repo.ok(&["recover", "login"]);
    let files = repo.files();
    assert!(repo.ok(&["recover", "login"]).contains("recovered already"));
    repo.assert_unchanged(&files);
    repo.sh("rm notes.txt");
    repo.refused(&["recover", "login"], "name_taken");
}

/// Were the lock held, the hook's own command would wait for it and fail.
#[test]
fn hooks_run_without_the_lock() {
    let repo = with_filter("cat").on_the_clock();
    let hook = r#"planward pin other >&2 && echo "${0##*/} $#" >> ../hooks"#;
    for name in ["pre-commit", "post-checkout", "post-merge"] {
        repo.script(&format!(".git/hooks/{name}"), hook);
    }
    repo.sh("rm notes.txt");
    repo.script("../bin/agent", "echo done > $PLANWARD_TASK.txt");
    repo.ok(&["run", "--agent", "agent"]);
    repo.ok(&["rollback", "task", "2.2"]);
    repo.ok(&["archive"]);
    let hooks = repo.read("../hooks");
    assert!(
        hooks.starts_with("pre-commit 0\n") && hooks.ends_with("post-merge 1\npost-checkout 3\n"),
        "{hooks}"
    );
}
