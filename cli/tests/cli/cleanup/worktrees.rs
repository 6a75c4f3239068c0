//! `cleanup --worktrees`, and the way back.

use std::fs::File;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, UNIX_EPOCH};

use planward_core::Timestamp;

use super::{assert_nothing_more_happens, assert_starts, collect_all_garbage, verdict};
use crate::harness::{Repo, days_ago};

const LIST: &[&str] = &["cleanup", "--worktrees"];
const CONFIRM: &[&str] = &["cleanup", "--worktrees", "--auto", "--confirm"];

fn project() -> Repo {
    let repo = Repo::new();
    repo.at(&days_ago(300)).commit(".gitignore", ".env\nbuild/\n", "Ignore");
    repo
}

/// The worktree `../NAME`, with one commit of so many days ago. Without a branch it is detached.
fn worktree(repo: &Repo, name: &str, branch: Option<&str>, days: i64) -> Repo {
    let (past, path) = (repo.at(&days_ago(days)), format!("../{name}"));
    let how = branch.map_or(vec!["--detach"], |branch| vec!["-b", branch]);
    past.git(&[&["worktree", "add", "-q", &path], &how[..]].concat());
    past.cd(&path).commit("work.txt", name, "Work");
    repo.cd(path)
}

/// Staged, edited, untracked and ignored files, last touched so many days ago.
fn leave_files(worktree: &Repo, days: i64) {
    worktree.write("work.txt", "staged\n");
    worktree.git(&["add", "work.txt"]);
    let millis = days_ago(days).parse::<Timestamp>().unwrap().unix_millis().cast_unsigned();
    for path in ["work.txt", "notes.md", ".env", "build/out.bin"] {
        worktree.write(path, path.repeat(1_000));
        let file = File::options().write(true).open(worktree.dir.join(path)).unwrap();
        file.set_modified(UNIX_EPOCH + Duration::from_millis(millis)).unwrap();
    }
}

fn state(worktree: &Repo) -> impl PartialEq + std::fmt::Debug + use<> {
    let mut files = worktree.files();
    files.retain(|path, _| !path.ends_with(".git"));
    (
        files,
        worktree.git(&["status", "--porcelain=v2", "--branch", "--ignored"]),
        worktree.git(&["diff", "--cached"]),
    )
}

fn verdict_on(repo: &Repo, args: &[&str], name: &str) -> String {
    verdict(repo, args, "worktree", name)
}

#[test]
fn worktrees_are_due_by_the_periods_for_branches() {
    let repo = project();
    for (name, days) in [("merged", 8), ("just-merged", 2)] {
        worktree(&repo, name, Some(name), days);
        repo.git(&["merge", "-q", "--squash", "-Xtheirs", name]);
        repo.git(&["commit", "-qm", "Squash"]);
    }
    worktree(&repo, "old", None, 91);
    worktree(&repo, "young", Some("claude/young"), 80);
    leave_files(&worktree(&repo, "edited", None, 200), 3);
    repo.git(&["worktree", "add", "-q", "--detach", "../new", "main~3"]);

    assert_eq!(verdict_on(&repo, LIST, "merged"), "trash: Merged by squash, idle for 8 days.");
    assert_eq!(verdict_on(&repo, LIST, "old"), "trash: Unmerged, idle for 91 days.");
    assert_starts(
        verdict_on(&repo, LIST, "just-merged"),
        "none: Merged by squash, idle for 2 days; put away from",
    );
    assert_starts(verdict_on(&repo, LIST, "young"), "none: Unmerged, idle for 80 days");
    assert_starts(verdict_on(&repo, LIST, "edited"), "none: Unmerged, idle for 3 days");
    assert_starts(verdict_on(&repo, LIST, "new"), "none: Empty, idle for 0 days");
    assert_starts(verdict_on(&repo, &[LIST, &["--require-warning"]].concat(), "old"), "hold: ");
    assert_starts(verdict_on(&repo, &[LIST, &["--merged"]].concat(), "just-merged"), "trash: ");
    let narrowed = repo.json(&[LIST, &["--branches", "claude/*"]].concat());
    assert_eq!(
        narrowed["items"].as_array().unwrap().iter().filter(|item| item["kind"] == "worktree").count(),
        1
    );
    assert!(repo.ok(LIST).lines().any(|line| line.contains("/edited (34 kB)")), "{}", repo.ok(LIST));

    repo.ok(super::CONFIRM);
    repo.ok(&[CONFIRM, &["--dry-run"]].concat());
    assert!(repo.exists("../old") && repo.exists("../merged"));
    repo.ok(CONFIRM);
    assert!(!repo.exists("../old") && !repo.exists("../merged") && repo.rev("merged").is_some());
    assert_eq!(repo.git(&["worktree", "list"]).lines().count(), 5);
    assert_nothing_more_happens(&repo, CONFIRM);
}

#[test]
fn a_worktree_comes_back_whole_after_git_has_collected_its_garbage() {
    for (branch, wanted) in [
        (None, "fix"),
        (Some("worktree-fix"), "worktree-fix"),
        (Some("plan/x"), "x"),
        (Some("plan/x"), "../fix"),
    ] {
        let repo = project();
        let fix = worktree(&repo, "fix", branch, 100);
        leave_files(&fix, 100);
        let before = state(&fix);
        repo.ok(CONFIRM);
        assert!(!repo.exists("../fix") && repo.rev("plan/x").is_none());
        assert_nothing_more_happens(&repo, CONFIRM);
        assert!(repo.ok(&["recover", "--list"]).contains("/fix"));
        collect_all_garbage(&repo);

        assert!(repo.ok(&["recover", wanted]).contains("is back from the trash"));
        assert_eq!(state(&fix), before, "{wanted}");
        assert_eq!(repo.git(&["for-each-ref", "refs/planward/worktrees"]), "");
        assert_starts(verdict_on(&repo, LIST, "fix"), "none: Unmerged, idle for 0 days");
        repo.git(&["fsck", "--no-dangling", "--no-reflogs"]);
    }
}

#[test]
fn a_worktree_comes_back_beside_whatever_took_its_name_or_its_branch() {
    let repo = project();
    let fix = worktree(&repo, "fix", Some("topic"), 100);
    let head = fix.rev("HEAD");
    repo.ok(CONFIRM);
    repo.git(&["worktree", "add", "-q", "../fix", "topic"]);
    fix.commit("more.txt", "more\n", "Go on");
    assert!(repo.refused(&["recover", "fix"], "name_taken").contains("something else is at"));

    repo.git(&["worktree", "move", "../fix", "../newer"]);
    assert!(repo.run(&["recover", "fix"]).ok().stderr.contains("is detached at"));
    assert_eq!((fix.rev("HEAD"), fix.git(&["status", "--porcelain"])), (head, String::new()));
    assert_eq!(repo.cd("../newer").git(&["branch", "--show-current"]), "topic");
    assert_eq!(repo.git(&["worktree", "list"]).lines().count(), 3);
}

#[test]
fn a_worktree_that_is_in_use_is_held() {
    let repo = project();
    let names = ["by-hand", "live-agent", "dead-agent", "shell", "bisecting", "outer", "here", "pinned"];
    names
        .iter()
        .for_each(|name| drop(worktree(&repo, name, (*name == "pinned").then_some("plan/pinned"), 100)));
    let mut ended = Command::new("true").spawn().unwrap();
    ended.wait().unwrap();
    let by_agent = |pid: u32| format!("claude session x (pid {pid} start 1)");
    for (name, reason) in [
        ("by-hand", "mine".into()),
        ("live-agent", by_agent(std::process::id())),
        ("dead-agent", by_agent(ended.id())),
    ] {
        repo.git(&["worktree", "lock", "--reason", &reason, &format!("../{name}")]);
    }
    repo.write("../shell/build/deep/file", "");
    let mut shell = Command::new("cat")
        .current_dir(repo.dir.join("../shell/build/deep"))
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    repo.cd("../bisecting").git(&["bisect", "start"]);
    repo.git(&["worktree", "add", "-q", "--detach", "../outer/build/inner"]);
    repo.at(&days_ago(100)).ok(&["pin", "pinned"]);

    let report = repo.cd("../here").json(CONFIRM);
    drop(shell.stdin.take());
    shell.wait().unwrap();
    let causes = [
        "locked: mine",
        "is running",
        "",
        "in use by process",
        "bisect",
        "is inside it",
        "this command",
        "Pinned",
    ];
    for (name, cause) in names.into_iter().zip(causes) {
        let item = super::item(&report, "worktree", name);
        assert_eq!(item["action"], if cause.is_empty() { "trash" } else { "hold" }, "{item}");
        assert!(item["reason"].as_str().unwrap().contains(cause), "{item}");
        assert_eq!(repo.exists(&format!("../{name}")), !cause.is_empty());
    }
}

#[test]
fn a_worktree_whose_folder_is_gone_holds_nothing() {
    let repo = project();
    let gone = worktree(&repo, "gone", Some("plan/gone"), 100);
    std::fs::remove_dir_all(&gone.dir).unwrap();
    assert!(repo.ok(&["status"]).contains("its folder is gone"));
    assert_starts(verdict(&repo, super::CONFIRM, "plan", "gone"), "archive: ");
    assert!(
        verdict_on(&repo, &[CONFIRM, &["--older-than", "0days"]].concat(), "gone")
            .ends_with("Its folder is gone.")
    );
    assert_eq!(repo.git(&["worktree", "list"]).lines().count(), 1);
}

#[test]
fn the_trash_keeps_work_that_is_nowhere_else_as_long_as_an_archive() {
    let repo = project();
    worktree(&repo, "on-a-branch", Some("topic"), 290);
    worktree(&repo, "detached", None, 290);
    leave_files(&worktree(&repo, "edited", Some("other"), 290), 290);
    repo.at(&days_ago(190)).ok(CONFIRM);
    let left = |days| {
        repo.at(&days_ago(days)).ok(super::CONFIRM);
        repo.json(&["recover", "--list"])["archives"].as_array().unwrap().len()
    };
    assert_eq!([left(161), left(160), left(0)], [3, 2, 0]);
    assert_eq!(repo.git(&["for-each-ref", "refs/planward/worktrees"]), "");
}

#[test]
fn a_worktree_that_cannot_be_moved_stays_as_it_was_and_keeps_its_branch() {
    let repo = project();
    let fix = worktree(&repo, "fix", Some("plan/x"), 100);
    leave_files(&fix, 100);
    let before = state(&fix);
    // Once the refs are made, something takes the folder's place in the trash.
    let entry = format!("{}-fix", crate::harness::NOW.parse::<Timestamp>().unwrap().unix_millis() / 1000);
    let block =
        format!("grep -q refs/planward/worktrees && mkdir -p .git/planward/trash/{entry}/files/x; true");
    repo.script(".git/hooks/reference-transaction", &block);
    assert_starts(verdict_on(&repo, CONFIRM, "fix"), "hold: ");
    assert!(state(&fix) == before && repo.rev("plan/x").is_some());
}

#[test]
fn a_worktree_on_another_disk_goes_to_a_trash_beside_it() {
    let repo = project();
    let disk = |path: &Path| path.metadata().ok().map(|found| found.dev());
    let mut places = ["/dev/shm", env!("CARGO_TARGET_TMPDIR")].map(Path::new).into_iter();
    let Some(other) = places.find(|place| disk(place).is_some_and(|found| Some(found) != disk(&repo.dir)))
    else {
        return eprintln!("skipped: there is no other disk");
    };
    let other = tempfile::tempdir_in(other).unwrap();
    let path = other.path().join("far");
    repo.at(&days_ago(300)).git(&["worktree", "add", "-q", "-b", "far", path.to_str().unwrap()]);
    let far = repo.cd(path);
    leave_files(&far, 300);
    let (before, left) = (state(&far), || std::fs::read_dir(other.path()).unwrap().count());
    repo.at(&days_ago(200)).ok(CONFIRM);
    assert!(!far.dir.exists() && left() == 1);
    repo.at(&days_ago(200)).ok(&["recover", "far"]);
    assert!(state(&far) == before && left() == 1);

    repo.at(&days_ago(200)).ok(&[CONFIRM, &["--older-than", "0days"]].concat());
    repo.ok(CONFIRM);
    assert_eq!(left(), 0);
}

#[test]
fn undo_brings_a_worktree_back_with_its_plan() {
    let repo = project();
    let fix = worktree(&repo, "fix", Some("plan/x"), 100);
    leave_files(&fix, 100);
    let (before, refs) = (state(&fix), repo.git(&["for-each-ref"]));
    repo.ok(CONFIRM);
    repo.write("../fix/new", "");
    assert!(repo.run(&["undo"]).stderr.contains("something else is at"));
    std::fs::remove_dir_all(&fix.dir).unwrap();

    assert!(repo.ok(&["undo"]).contains("is back from the trash"));
    assert!(state(&fix) == before);
    assert_eq!(repo.git(&["for-each-ref"]), refs);
}

#[test]
fn a_repository_inside_a_worktree_holds_it_while_its_work_is_on_no_remote() {
    let repo = project();
    for (name, inner) in [("ignored", "build/lib"), ("untracked", "lib"), ("submodule", "lib")] {
        let outer = worktree(&repo, name, None, 200).at(&days_ago(200));
        outer.git(&["clone", "-q", repo.dir.to_str().unwrap(), inner]);
        outer.cd(inner).commit("only.txt", "here", "Unpushed");
        if name == "submodule" {
            outer.git(&["add", inner]);
            outer.git(&["commit", "-qm", "Bump"]);
        }
        let verdict = verdict_on(&repo, LIST, name);
        assert!(verdict.starts_with("hold: ") && verdict.contains("on no remote"), "{verdict}");
    }
    repo.cd("../ignored/build/lib").git(&["push", "-q", "origin", "HEAD:refs/heads/pushed"]);
    assert_starts(verdict_on(&repo, LIST, "ignored"), "trash: ");
}

#[test]
fn an_edit_that_the_index_hides_is_work() {
    let repo = project();
    for flag in ["skip-worktree", "assume-unchanged"] {
        let hiding = worktree(&repo, flag, None, 200);
        hiding.git(&["update-index", &format!("--{flag}"), "work.txt"]);
        assert_eq!(verdict_on(&repo, LIST, flag), "trash: Unmerged, idle for 200 days.");
        hiding.write("work.txt", "edited");
        let verdict = verdict_on(&repo, LIST, flag);
        assert!(verdict.starts_with("none: ") && verdict.ends_with("It has uncommitted work."), "{verdict}");
    }
}

#[test]
fn commits_that_only_a_worktree_remembers_outlast_its_time_in_the_trash() {
    let repo = project();
    let fix = worktree(&repo, "fix", None, 100).at(&days_ago(100));
    let in_reflog = fix.git(&["rev-parse", "HEAD"]);
    let in_ref = fix.git(&["commit-tree", "-m", "Kept", "HEAD^{tree}"]);
    fix.git(&["update-ref", "refs/worktree/keep", &in_ref]);
    fix.git(&["checkout", "-q", "--detach", "main"]);
    repo.ok(CONFIRM);
    assert!(!repo.exists("../fix"));
    collect_all_garbage(&repo);
    repo.ok(&["undo"]);
    assert_eq!(fix.git(&["show", &format!("{in_reflog}:work.txt")]), "fix");
    assert_eq!(fix.git(&["show", "refs/worktree/keep:work.txt"]), "fix");
}

#[test]
fn a_worktree_that_was_moved_with_staged_work_is_held() {
    let repo = project();
    worktree(&repo, "fix", None, 200);
    std::fs::rename(repo.dir.join("../fix"), repo.dir.join("../moved")).unwrap();
    let moved = repo.cd("../moved");
    moved.write("new.txt", "staged");
    moved.git(&["add", "new.txt"]);
    assert_starts(verdict_on(&repo, LIST, "fix"), "hold: Its index has staged work");
}
