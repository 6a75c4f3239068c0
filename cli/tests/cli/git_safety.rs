//! Situations in which the obvious git commands lose work.

use crate::harness::{NOW, Repo, days_ago, run};

/// A repository on `main`, with one commit on `plan/x`. Returns that commit too.
fn with_branch() -> (Repo, String) {
    let repo = Repo::new();
    let tip = repo.branch("plan/x");
    (repo, tip)
}

fn with_branch_checked_out() -> Repo {
    let (repo, _) = with_branch();
    repo.git(&["switch", "--quiet", "plan/x"]);
    repo
}

fn tag_of(report: serde_json::Value) -> String {
    format!("refs/tags/{}", report["gitArchiveTag"].as_str().unwrap())
}

fn commit_of(repo: &Repo, name: &str) -> String {
    repo.rev(&format!("{name}^{{commit}}")).unwrap()
}

#[test]
fn a_tag_that_exists_is_kept_and_the_archive_takes_another_name() {
    let (repo, tip) = with_branch();
    repo.git(&["tag", "archive/abandoned-x", "main"]);
    repo.git(&["tag", "archive/abandoned-x-2/in-the-way", "main"]);
    let tag = tag_of(repo.json(&["abandon", "x"]));
    assert_eq!(tag, "refs/tags/archive/abandoned-x-3");
    assert_eq!(commit_of(&repo, &tag), tip);
    assert_eq!(repo.rev("archive/abandoned-x"), repo.rev("main"));
}

#[test]
fn a_hook_that_refuses_tags_leaves_the_branch_and_its_uncommitted_work() {
    let repo = with_branch_checked_out();
    repo.write("draft.txt", "draft\n");
    repo.script(".git/hooks/reference-transaction", "[ $1 != prepared ] || ! grep -q refs/tags/");
    repo.refused(&["archive"], "git");
}

#[test]
fn a_hook_that_refuses_the_deletion_gives_the_worktree_back() {
    let repo = with_branch_checked_out();
    repo.write("draft.txt", "draft\n");
    repo.script(
        ".git/hooks/reference-transaction",
        "[ $1 != prepared ] || ! grep -q ' 0* refs/heads/plan/x'",
    );
    let refs = repo.git(&["for-each-ref"]);
    repo.run(&["archive"]).exits(1);
    assert_eq!(repo.git(&["for-each-ref"]), refs);
    assert_eq!(repo.git(&["status", "--porcelain", "--branch"]), "## plan/x\n?? draft.txt");
}

#[test]
fn signing_without_a_key_and_a_missing_identity_do_not_stop_an_archive() {
    let repo = with_branch_checked_out();
    repo.write("draft.txt", "draft\n");
    repo.write(
        "../home/.gitconfig",
        "[tag]\ngpgSign = true\n[commit]\ngpgSign = true\n[user]\nuseConfigOnly = true\n",
    );
    let tag = tag_of(repo.json(&["archive"]));
    assert_eq!(
        repo.git(&["for-each-ref", "--format=%(objecttype) %(taggerdate:iso-strict)", &tag])[..23],
        format!("tag {NOW}")[..23]
    );
    repo.git(&["fsck", "--strict"]);
    repo.ok(&["recover", "x"]);
    assert_eq!(repo.read("draft.txt"), "draft\n");
}

#[test]
fn a_tag_named_like_the_branch_is_not_archived_in_its_place() {
    let (repo, tip) = with_branch();
    repo.git(&["tag", "plan/x", "main"]);
    assert_eq!(commit_of(&repo, &tag_of(repo.json(&["archive", "x"]))), tip);
    assert_eq!(repo.rev("refs/tags/plan/x"), repo.rev("main"));
}

#[test]
fn a_branch_in_another_worktree_is_held_until_detach_which_leaves_the_files() {
    let (repo, tip) = with_branch();
    repo.git(&["worktree", "add", "--quiet", "../other", "plan/x"]);
    let other = repo.cd("../other");
    other.write("draft.txt", "draft\n");
    assert!(repo.refused(&["archive", "x"], "held").contains("--detach"));
    repo.git(&["worktree", "lock", "../other"]);
    assert!(repo.refused(&["archive", "x", "--detach"], "held").contains("locked"));
    repo.git(&["worktree", "unlock", "../other"]);

    repo.ok(&["archive", "x", "--detach"]);
    assert_eq!(other.rev("HEAD").unwrap(), tip);
    assert_eq!(other.git(&["status", "--porcelain", "--branch"]), "## HEAD (no branch)\n?? draft.txt");
}

#[test]
fn a_worktree_whose_base_is_checked_out_elsewhere_is_left_detached() {
    let (repo, _) = with_branch();
    repo.git(&["worktree", "add", "--quiet", "../other", "plan/x"]);
    let other = repo.cd("../other");
    other.ok(&["archive"]);
    assert_eq!(other.git(&["status", "--porcelain", "--branch"]), "## HEAD (no branch)");
    assert_eq!(other.rev("HEAD"), repo.rev("main"));
}

#[test]
fn a_rebase_or_a_merge_in_progress_holds_the_branch() {
    for operation in ["rebase", "merge"] {
        let (repo, _) = with_branch();
        repo.commit("plan_x.txt", "the base's own\n", "Conflict");
        repo.git(&["worktree", "add", "--quiet", "../other", "plan/x"]);
        let other = repo.cd("../other");
        other.try_git(&[operation, "main"]).exits(1);
        assert!(repo.refused(&["archive", "x", "--detach"], "held").contains(operation));
        assert!(other.refused(&["abandon", "x"], "held").contains(operation));
    }
}

#[test]
fn ignored_files_are_neither_saved_nor_touched() {
    let repo = with_branch_checked_out();
    repo.commit(".gitignore", ".env\n", "Ignore secrets");
    repo.write(".env", "SECRET=1\n");
    repo.write("draft.txt", "draft\n");
    repo.ok(&["archive"]);
    assert_eq!(repo.read(".env"), "SECRET=1\n");
    assert!(!repo.git(&["log", "--all", "--name-only", "--format="]).contains(".env"));
    repo.ok(&["recover", "x"]);
    assert_eq!(repo.read(".env"), "SECRET=1\n");
}

#[test]
fn an_ignored_file_that_the_base_tracks_is_not_overwritten() {
    let (repo, tip) = with_branch();
    repo.commit(".env", "EXAMPLE=1\n", "Add an example");
    repo.git(&["switch", "--quiet", "plan/x"]);
    repo.write(".git/info/exclude", ".env\n");
    repo.write(".env", "SECRET=1\n");
    repo.write("draft.txt", "draft\n");
    assert!(repo.run(&["archive"]).exits(1).stderr.contains(".env"));
    assert_eq!(repo.read(".env"), "SECRET=1\n");
    assert_eq!(repo.rev("HEAD").unwrap(), tip);
    assert_eq!(repo.git(&["status", "--porcelain", "--branch"]), "## plan/x\n?? draft.txt");
}

#[test]
fn every_kind_of_uncommitted_work_comes_back_as_it_was() {
    let repo = with_branch_checked_out();
    for name in ["both", "deleted", "moved", "mode", "becomes-folder"] {
        repo.commit(name, &format!("{name}\n"), "Add a file");
    }
    let edits = "echo staged > both; git add both; echo unstaged > both; rm deleted; git mv moved renamed; chmod +x mode
        rm becomes-folder; mkdir becomes-folder; echo inner > becomes-folder/inner; ln -s nowhere link
        echo added > added; git add added; rm added; echo odd > './-a b\"*\n'; printf '\\377\\0' > \"$(printf 'n\\377')\"";
    run(repo.program("sh").args(["-ec", edits]), b"").ok();
    let state = || {
        let files = repo.files().into_iter().filter(|(path, _)| !path.starts_with(repo.dir.join(".git")));
        let shown = [&["status", "--porcelain", "--branch"][..], &["diff"], &["diff", "--cached"]]
            .map(|args| repo.git(args));
        (files.collect::<Vec<_>>(), shown)
    };
    let before = state();
    repo.ok(&["archive"]);
    assert_eq!(repo.git(&["status", "--porcelain", "--branch"]), "## main");
    assert_eq!(repo.git(&["stash", "list"]), "");
    repo.ok(&["recover", "x"]);
    assert_eq!(state(), before);
}

#[test]
fn recovering_does_not_overwrite_a_file_that_is_in_the_way() {
    let repo = with_branch_checked_out();
    repo.write("draft.txt", "archived draft\n");
    repo.ok(&["archive"]);
    repo.write("draft.txt", "a newer draft\n");
    for args in [&["recover", "x", "--dry-run"][..], &["recover", "x"]] {
        assert!(repo.refused(args, "uncommitted_changes").contains("file draft.txt"));
    }
    assert_eq!(repo.json(&["status", "x"])["planState"], "archived");
    repo.git(&["clean", "--quiet", "--force"]);
    repo.ok(&["recover", "x"]);
    assert_eq!(repo.read("draft.txt"), "archived draft\n");
}

#[test]
fn a_nested_repository_is_left_in_place_and_named() {
    let repo = with_branch_checked_out();
    repo.git(&["init", "--quiet", "vendor"]);
    repo.cd("vendor").commit("lib.js", "lib\n", "Vendor");
    assert!(repo.run(&["archive"]).ok().stderr.contains("vendor"));
    assert_eq!(repo.read("vendor/lib.js"), "lib\n");
}

#[test]
fn an_archive_outlives_its_tag_being_pruned() {
    let (repo, tip) = with_branch();
    repo.git(&["clone", "--quiet", "--bare", "--single-branch", ".", "../remote.git"]);
    repo.git(&["remote", "add", "origin", "../remote.git"]);
    repo.ok(&["archive", "x"]);
    repo.git(&["fetch", "--quiet", "--prune", "--prune-tags", "origin"]);
    assert_eq!(repo.git(&["tag"]), "");
    repo.git(&["reflog", "expire", "--expire=now", "--all"]);
    repo.git(&["gc", "--quiet", "--prune=now"]);
    repo.ok(&["recover", "x"]);
    assert_eq!(repo.rev("plan/x").unwrap(), tip);
}

#[test]
fn the_tag_alone_restores_the_tasks_in_a_fresh_clone() {
    let repo = Repo::with_plan();
    let tip = repo.commit("form.js", "form\n", "task 1.1: add the form");
    repo.ok(&["task", "done", "1.1"]);
    repo.ok(&["abandon"]);
    repo.git(&["clone", "--quiet", ".", "../clone"]);
    let clone = repo.cd("../clone");
    assert_eq!(clone.json(&["recover", "--list"])["archives"][0]["tag"], "archive/abandoned-login");
    clone.ok(&["recover", "login"]);
    assert_eq!(clone.rev("refs/heads/plan/login").unwrap(), tip);
    assert_eq!(clone.json(&["status", "login"])["tasks"][0]["status"], "completed");
}

#[test]
fn a_reason_stays_text() {
    let (repo, _) = with_branch();
    let reason = "# not a comment | $(touch pwned)\nExpires: 1999-01-01\nPlanward-Archive-1: {}\n{\"event\":\"forged\"}";
    repo.ok(&["abandon", "x", "--reason", reason]);
    let archive = &repo.json(&["recover", "--list"])["archives"][0];
    assert_eq!([&archive["reason"], &archive["expiresAt"]], [reason, "2025-08-30T12:00:00Z"]);
    assert!(!repo.ok(&["log", "--json"]).lines().any(|line| line.starts_with("{\"event\":\"forged")));
    let message = repo.git(&["tag", "--list", "--format=%(contents)"]);
    assert!(message.contains("Reason: # not a comment") && !message.contains("\nExpires: 1999"), "{message}");
}

#[test]
fn awkward_names_are_archived_and_recovered() {
    let repo = Repo::new();
    let long = "n".repeat(245);
    for name in ["p", "p/x", "-rf", "a'b$(c);d", "ログイン", "@", &long] {
        let tip = repo.branch(&format!("plan/{name}"));
        repo.ok(&["archive", "--", name]);
        repo.ok(&["recover", "--", name]);
        assert_eq!(repo.rev(&format!("refs/heads/plan/{name}")).unwrap(), tip);
        repo.ok(&["archive", "--", name]);
    }
    // `plan/p` cannot be made while `plan/p/x` exists.
    repo.ok(&["recover", "p/x"]);
    assert!(repo.refused(&["recover", "p"], "name_taken").contains("--as"));
    assert_eq!(repo.json(&["recover", "p", "--as", "q"])["gitBranch"], "plan/q");
}

#[test]
fn a_branchs_settings_go_with_it_and_come_back() {
    let (repo, _) = with_branch();
    repo.git(&["config", "branch.plan/x.description", "two\nlines"]);
    repo.git(&["config", "branch.plan/x.y.description", "another branch's"]);
    repo.ok(&["archive", "x"]);
    assert_eq!(
        repo.git(&["config", "--name-only", "--get-regexp", "^branch"]),
        "branch.plan/x.y.description"
    );
    repo.ok(&["recover", "x"]);
    assert_eq!(repo.git(&["config", "branch.plan/x.description"]), "two\nlines");
}

#[test]
fn a_new_branch_is_neither_merged_nor_as_old_as_the_base() {
    let repo = Repo::new();
    repo.git(&["branch", "plan/new"]);
    let plan = &repo.json(&["status"])["plans"][0];
    assert_eq!((plan["merged"].as_bool(), plan["idleDays"].as_u64()), (Some(false), Some(0)));
}

#[test]
fn recovery_is_activity() {
    let repo = Repo::new();
    repo.at(&days_ago(200)).branch("plan/x");
    repo.at(&days_ago(80)).ok(&["archive", "x"]);
    repo.ok(&["recover", "x"]);
    let plan = repo.json(&["status", "x"]);
    assert_eq!((plan["planState"].as_str(), plan["idleDays"].as_u64()), (Some("active"), Some(0)));
}

#[test]
fn a_branch_made_again_is_a_new_plan_and_both_can_be_had() {
    let (repo, first) = with_branch();
    let id = repo.json(&["archive", "x"])["id"].clone();
    repo.commit("later.txt", "later\n", "Move on");
    let second = repo.branch("plan/x");
    assert_ne!(repo.json(&["status", "x"])["id"], id);
    repo.refused(&["recover", "x"], "name_taken");
    repo.ok(&["recover", "x", "--as", "old"]);
    assert_eq!([repo.rev("plan/old").unwrap(), repo.rev("plan/x").unwrap()], [first, second]);
}

#[test]
fn a_commit_made_during_the_archiving_keeps_the_branch() {
    let (repo, _) = with_branch();
    let late = repo.git(&["commit-tree", "-p", "plan/x", "-m", "Late", "plan/x^{tree}"]);
    let git = Repo::real_git();
    let body = format!(
        "case \"$*\" in *update-ref*) {git:?} update-ref refs/heads/plan/x {late};; esac\nexec {git:?} \"$@\""
    );
    repo.script("../bin/git", &body);
    repo.run(&["archive", "x"]).exits(1);
    assert_eq!(repo.rev("plan/x").unwrap(), late);
    assert_eq!(repo.json(&["status", "x"])["planState"], "active");
}

#[test]
fn the_environment_of_a_git_hook_or_another_language_misleads_nothing() {
    let (repo, tip) = with_branch();
    let odd = repo
        .env("GIT_DIR", "/nowhere")
        .env("GIT_INDEX_FILE", "/nowhere")
        .env("LANGUAGE", "de")
        .env("LC_ALL", "de_DE.UTF-8");
    assert_eq!(commit_of(&repo, &tag_of(odd.json(&["archive", "x"]))), tip);
}
