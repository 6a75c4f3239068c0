//! Work that is gone before its commit, or that is where `git status` does not show it.

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::*;

const WRITE: &str = "echo work > one.txt";
const COMMIT: &str = "echo work > one.txt; git add one.txt; git commit --quiet --message wip";
/// Never ends the first time.
const PAUSE: &str = "test -e $HOME/../pid || { touch $HOME/../pid; sleep 600; }";
const GONE: &str = "changes were gone before they were committed";

/// On `main`, with a plan of one task. In `script`, `$n` counts the agent's calls.
fn with_task(script: &str) -> Repo {
    let repo = Repo::new();
    repo.commit(".gitignore", "deps/\n", "Ignore the dependencies");
    repo.commit("conf.txt", "default\n", "Add the settings");
    repo.commit("login.md", "- [ ] 1 Add the form\n", "Add the plan");
    repo.ok(&["add", "login.md"]);
    repo.script("../bin/agent", &format!("echo >> $HOME/calls; n=$(($(wc -l < $HOME/calls)))\n{script}"));
    repo.on_the_clock()
}

fn with_submodule(script: &str) -> Repo {
    let repo = with_task(script);
    repo.git(&["clone", "--quiet", ".", "../library"]);
    repo.git(&["-c", "protocol.file.allow=always", "submodule", "--quiet", "add", "../library", "lib"]);
    repo.git(&["commit", "--quiet", "--message", "Add a library"]);
    repo
}

fn interrupt(repo: &Repo, options: &[&str]) {
    let planward = start(repo, options);
    kill(Pid::from_raw(planward.id().cast_signed()), Signal::SIGINT).unwrap();
    end(planward).exits(130);
}

#[track_caller]
fn output(repo: &Repo, options: &[&str], code: i32) -> String {
    repo.run(&[&["run", "login", "--agent", "agent"], options].concat()).exits(code).text()
}

fn own_worktree(repo: &Repo) -> Repo {
    repo.cd(repo.json(&["report", "login"])["worktree"].as_str().unwrap())
}

#[track_caller]
fn assert_done_by(repo: &Repo, agents: usize) {
    assert_eq!(repo.git(&["show", "plan/login:one.txt"]), "work");
    assert_eq!(repo.read("../home/calls").len(), agents);
}

#[test]
fn a_task_whose_work_is_taken_away_before_resuming_is_done_again() {
    for (agent, take_away) in [(WRITE, "git stash --quiet -u"), (COMMIT, "git reset --quiet --hard HEAD~")] {
        let repo = with_task(agent);
        interrupt(&repo, &["login", "--check-task", PAUSE]);
        repo.sh(take_away);
        assert_has(&repo.ok(&["resume"]), &[GONE]);
        assert_done_by(&repo, 2);
    }
}

#[test]
fn work_that_a_person_commits_before_resuming_counts() {
    let repo = with_task(WRITE);
    interrupt(&repo, &["login", "--check-task", PAUSE]);
    repo.sh(COMMIT);
    repo.ok(&["resume"]);
    assert_done_by(&repo, 1);
}

#[test]
fn the_commit_of_an_agent_that_was_cut_short_counts_while_the_branch_has_it() {
    for (meanwhile, agents) in [("true", 2), ("git rm --quiet one.txt; git commit --quiet --message No", 3)] {
        let repo = with_task(&format!("[ $n = 2 ] || {{ {COMMIT}; }}; {PAUSE}"));
        interrupt(&repo, &["login"]);
        repo.sh(meanwhile);
        repo.ok(&["resume"]);
        assert_done_by(&repo, agents);
    }
}

#[test]
fn the_files_of_a_new_setup_do_not_stand_in_for_a_deleted_worktrees_work() {
    let repo = with_task(WRITE);
    interrupt(&repo, &["login", "--worktree", "--setup", "echo x > made.txt", "--check-task", PAUSE]);
    std::fs::remove_dir_all(repo.sandbox.join("repo.planward")).unwrap();
    assert_has(&repo.ok(&["resume", "login"]), &[GONE]);
    assert_done_by(&repo, 2);
}

#[test]
fn a_check_or_a_hook_that_wipes_the_work_completes_nothing() {
    let repo = with_task(WRITE);
    assert_has(&output(&repo, &["--check-task", "rm one.txt; date > check.log"], 3), &[GONE]);
    assert_eq!(repo.git(&["log", "--format=%s", "--", "check.log"]), "");

    let repo = with_task(WRITE);
    repo.script(".git/hooks/pre-commit", "git rm --quiet --force --ignore-unmatch one.txt");
    assert_has(&output(&repo, &[], 3), &[GONE]);
}

#[test]
fn a_check_may_clean_up_after_an_agent_that_said_unchanged() {
    let repo = with_task("touch scratch; echo 'PLANWARD: unchanged It is there'");
    assert_has(&output(&repo, &["--check-task", "rm scratch"], 0), &["with no change. It is there"]);
}

#[test]
fn a_worktree_with_hidden_work_stays() {
    for (hide, file, reason) in [
        ("git update-index --skip-worktree conf.txt", "conf.txt", "changes in the path conf.txt"),
        ("git update-index --assume-unchanged conf.txt", "conf.txt", "changes in the path conf.txt"),
        ("git init --quiet deps/own", "deps/own/a", "has work that is on no remote"),
        ("git worktree add --quiet --detach deps/tree", "deps/tree/a", "deps/tree is inside it"),
    ] {
        let repo = with_task(&format!("{WRITE}; {hide}; echo precious > {file}"));
        assert_has(&output(&repo, &["--worktree"], 0), &["stays", reason]);
        let own = own_worktree(&repo);
        assert_has(&repo.ok(&["archive", "login"]), &["stays", reason]);
        assert_eq!(own.read(file), "precious\n");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_worktree_that_a_process_works_in_stays() {
    let repo = with_task("exit 1");
    output(&repo, &["--worktree"], 3);
    let mut shell = own_worktree(&repo).program("cat").stdin(Stdio::piped()).spawn().unwrap();
    assert_has(&repo.ok(&["archive", "login"]), &[&format!("in use by process {}", shell.id())]);
    shell.wait().unwrap();
}

#[test]
fn a_commit_that_only_the_worktree_held_is_kept() {
    let repo = with_task(&format!(
        "git switch --quiet --detach; echo precious > conf.txt; git commit --quiet --all --message Idea
        git switch --quiet -; {WRITE}"
    ));
    assert_has(&output(&repo, &["--worktree"], 0), &["Removed the worktree", "only it held is kept in"]);
    assert_eq!(saved(&repo, "conf.txt"), "precious");
}

#[test]
fn a_moved_worktree_with_staged_work_is_not_forgotten() {
    let repo = with_task(&format!("{WRITE}; git add one.txt; {PAUSE}"));
    interrupt(&repo, &["login", "--worktree"]);
    repo.sh("mv ../repo.planward/* ../moved");
    assert_has(&repo.refused(&["resume", "login"], "held"), &["is gone", "staged work"]);
    assert_eq!(repo.cd("../moved").git(&["show", ":one.txt"]), "work");
}

#[test]
fn the_submodules_of_a_deleted_worktree_go_to_the_trash() {
    let repo = with_submodule(&format!(
        "[ $n = 2 ] || {{ cd lib; {COMMIT}; git tag precious; cd ..; }}; {PAUSE}; {WRITE}"
    ));
    let setup = "git -c protocol.file.allow=always submodule --quiet update --init";
    interrupt(&repo, &["login", "--worktree", "--setup", setup]);
    std::fs::remove_dir_all(repo.sandbox.join("repo.planward")).unwrap();
    assert_has(&repo.ok(&["resume", "login"]), &["Its submodules are in"]);
    let show = "git --work-tree=. --git-dir .git/planward/trash/*/modules/lib show precious:one.txt";
    assert_eq!(repo.sh(show).trim(), "work");
}

#[test]
fn an_edit_within_a_submodule_is_named_and_kept_but_does_not_count() {
    for (options, file) in
        [(&[][..], "lib/conf.txt"), (&[], "lib/new.txt"), (&["--worktree"], "lib/conf.txt")]
    {
        let repo = with_submodule(&format!("echo work > {file}"));
        assert_has(
            &output(&repo, options, 3),
            &["changed nothing", "repository of its own: the folder lib/"],
        );
        let place = if options.is_empty() { repo.cd(".") } else { own_worktree(&repo) };
        repo.ok(&["archive", "login"]);
        assert_eq!(place.read(file), "work\n");
    }
}

#[test]
fn a_submodules_new_commit_counts_and_what_it_lacks_is_named() {
    let repo = with_submodule(&format!("cd lib; {COMMIT}; echo more > conf.txt"));
    assert_has(&output(&repo, &[], 0), &["repository of its own: the folder lib/"]);
    assert_eq!(repo.rev("HEAD:lib"), repo.cd("lib").rev("HEAD"));
    assert_eq!(repo.read("lib/conf.txt"), "more\n");
}

#[test]
fn an_edit_within_a_protected_submodule_fails_the_attempt() {
    let repo = with_submodule(&format!("{WRITE}; echo work > lib/conf.txt"));
    set(&repo, "[run]\nprotect = [\"lib\"]\n");
    assert_has(&output(&repo, &[], 3), &["run.protect forbids"]);
}
