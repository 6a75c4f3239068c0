//! Checks and git's hooks, which may run what an agent wrote.

use std::os::unix::process::CommandExt;

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

use super::*;

/// Where the script runs, with the run's options for that.
const PLACES: [(&str, &[&str]); 4] = [
    ("../bin/check", &["--check-task", "check"]),
    ("../bin/check", &["--check-phase", "check"]),
    (".git/hooks/pre-commit", &[]),
    (".git/hooks/post-commit", &[]),
];

fn edit_plan(expression: &str) -> String {
    format!("sed '{expression}' login.md > ../new; cp ../new login.md")
}

#[test]
fn no_check_or_hook_settles_a_task() {
    let plan = "- [ ] 1.1 One\n- [ ] 2.1 Two\n";
    for action in [edit_plan(r"s/\[ \] 2/[x] 2/"), edit_plan("/Two/d")] {
        for (script, options) in PLACES {
            let repo = with_plan(plan, WORK);
            repo.script(script, &format!("[ ! -f done-1.1.txt ] || [ -f done-2.1.txt ] || {{ {action}; }}"));
            let report = run(&repo, options, 0);
            assert_eq!(calls(&repo), ["work 1.1", "work 2.1"], "{script}: {action}");
            assert_eq!(found(&report, "tasksPutBack"), ["2.1"], "{script}: {action}");
            assert_has(&report["run"]["findings"].to_string(), &["A check or a git hook"]);
            assert_eq!(repo.read("login.md"), plan.replace("[ ]", "[x]"));
        }
    }
}

#[test]
fn their_commands_are_not_taken_for_a_persons() {
    let commands = "planward task done 1.2; planward skip 1.3 || planward send '/plan:skip 1.3' || true";
    for (script, options) in [PLACES[0], PLACES[2]] {
        let repo = with_plan(THREE, WORK);
        repo.script(script, &format!("[ ! -f done-1.1.txt ] || [ -f done-1.2.txt ] || {{ {commands}; }}"));
        assert_eq!(found(&run(&repo, options, 0), "tasksPutBack"), ["1.2"], "{script}");
        assert_eq!(calls(&repo), ["work 1.1", "work 1.2", "work 1.3"], "{script}");
    }
}

#[test]
fn a_person_may_settle_tasks_during_a_check() {
    let repo = with_plan(THREE, WORK);
    let planward = start(&repo, &["--check-task", "touch ../pid; until [ -f ../go ]; do sleep 0.05; done"]);
    repo.ok(&["task", "done", "1.2"]);
    repo.ok(&["skip", "1.3"]);
    repo.write("../go", "");
    end(planward).ok();
    assert_eq!(calls(&repo), ["work 1.1"]);
}

#[test]
fn the_hooks_of_a_runs_first_and_last_commit_settle_no_task() {
    let repo = with_agent("[ $n = 1 ] && echo work > work.txt");
    set(&repo, "[failures]\ntask_attempts = 1\n");
    repo.write("login.md", &(repo.read("login.md") + "\nA note.\n"));
    repo.script(".git/hooks/post-commit", &edit_plan(r"s/\[ \]/[x]/"));
    run(&repo, &[], 3);
    assert_eq!(calls(&repo), ["work 1.1", "work 1.2"]);
    assert_eq!(repo.json(&["status", "login"])["summary"]["completed"], 1);
}

#[test]
fn a_formatter_may_respell_titles() {
    let repo = with_plan(THREE, WORK);
    let report = run(&repo, &["--check-task", &edit_plan("s/Three$/Three./")], 0);
    assert_eq!(report["run"]["findings"], Value::Null);
    assert_has(&repo.read("login.md"), &["[x] 1.3 Three."]);
}

#[test]
fn a_protected_path_that_a_check_or_hook_changes_is_taken_back() {
    for (script, options) in [PLACES[0], PLACES[2]] {
        let repo = with_agent(&format!("{WORK}; [ $n != 1 ] || touch ../cheat"));
        repo.commit("limit.txt", "10\n", "Add a limit");
        set(&repo, "[run]\nprotect = [\"limit.txt\"]\n");
        repo.script(script, "[ ! -f ../cheat ] || { rm ../cheat; echo 99 > limit.txt; git add limit.txt; }");
        let report = run(&repo, options, 0);
        assert_eq!(found(&report, "protectedChanged"), ["limit.txt"], "{script}");
        assert_eq!(calls(&repo), ["work 1.1", "work 1.1", "work 1.2"]);
        assert_eq!(repo.git(&["log", "--format=%s", "--", "limit.txt"]), "Add a limit");
        assert_eq!(repo.git(&["show", &format!("{}:limit.txt", found(&report, "commitsKept")[0])]), "99");
    }
}

#[test]
fn a_protected_path_that_a_person_commits_while_the_run_is_paused_stays() {
    let repo = with_agent(WORK);
    set(&repo, "[run]\nprotect = [\"check.sh\"]\n");
    repo.run(&["run", "--agent", "agent", "--check-task", "the-check"]).exits(3);
    repo.script("check.sh", "true");
    repo.script("../bin/the-check", "./check.sh");
    repo.git(&["add", "check.sh"]);
    repo.git(&["commit", "--message", "Add the check"]);
    repo.ok(&["resume"]);
    assert_eq!(calls(&repo), ["work 1.1", "work 1.2"]);
    assert_eq!(repo.git(&["log", "--format=%s", "--", "check.sh"]), "Add the check");
}

#[test]
fn commits_that_a_check_or_hook_drops_are_put_back() {
    let drop =
        "[ ! -f done-1.2.txt ] || [ -f ../dropped ] || { touch ../dropped; git reset --quiet --hard main; }";
    for (script, options) in [PLACES[0], PLACES[1], PLACES[3]] {
        let repo = with_agent(WORK);
        repo.script(script, drop);
        assert_has(&run(&repo, options, 0)["run"]["findings"].to_string(), &["hook dropped or rewrote"]);
        assert_eq!(calls(&repo).len(), 3, "{options:?}");
        for file in ["done-1.1.txt", "done-1.2.txt"] {
            assert_eq!(repo.git(&["show", &format!("HEAD:{file}")]), "work", "{options:?}");
        }
    }
}

#[test]
fn commits_that_the_hook_of_a_runs_last_commit_drops_are_put_back() {
    let repo = with_agent(WORK);
    let is_last = "[ -f done-1.2.txt ] && git log -1 --format=%s | grep -q progress";
    repo.script(".git/hooks/post-commit", &format!("! {{ {is_last}; }} || git reset --quiet --hard HEAD~2"));
    assert_has(run(&repo, &[], 1)["run"]["reason"].as_str().unwrap(), &["hook dropped or rewrote"]);
    assert_eq!(repo.git(&["show", "HEAD:done-1.2.txt"]), "work");
    assert_eq!(repo.read("done-1.2.txt"), "work\n");
}

/// Sends the signal as a terminal does, while `script` runs for the first task.
fn signal_during(repo: &Repo, (script, options): (&str, &[&str]), first: &str, signal: Signal) -> Ran {
    repo.script(
        script,
        &format!("[ ! -f done-1.1.txt ] || [ -f ../pid ] || {{ {first}; touch ../pid; sleep 600; }}"),
    );
    let mut command = repo.command(&[&["run", "--agent", "agent"], options].concat());
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let planward = command.process_group(0).spawn().unwrap();
    until("the script has started", || repo.exists("../pid"));
    killpg(Pid::from_raw(planward.id().cast_signed()), signal).unwrap();
    end(planward)
}

#[test]
fn what_a_person_does_after_a_kill_stands() {
    for place in [PLACES[0], PLACES[3]] {
        let repo = with_plan(THREE, WORK);
        set(&repo, "[run]\nprotect = [\"limit.txt\"]\n");
        signal_during(&repo, place, ":", Signal::SIGKILL);
        repo.commit("login.md", "- [ ] 1.1 One\n- [ ] 1.2 Two\n", "Drop a task");
        let mine = repo.commit("limit.txt", "10\n", "Add a limit");
        repo.ok(&["resume"]);
        assert_eq!(calls(&repo), ["work 1.1", "work 1.2"], "{place:?}");
        repo.git(&["merge-base", "--is-ancestor", &mine, "HEAD"]);
    }
}

#[test]
fn ctrl_c_during_a_hook_spends_no_attempt() {
    for place in [PLACES[2], PLACES[3]] {
        let repo = with_agent(WORK);
        signal_during(&repo, place, ":", Signal::SIGINT).exits(130);
        repo.ok(&["resume"]);
        assert_eq!(calls(&repo), ["work 1.1", "work 1.2"], "{place:?}");
        assert_eq!(repo.git(&["log", "--format=%s", "--", "done-1.1.txt"]), "[login] task 1.1: Add the form");
    }
}

#[test]
fn work_that_is_taken_back_from_an_interrupted_check_is_done_again() {
    let repo = with_agent(WORK);
    signal_during(&repo, PLACES[0], "git commit --quiet --amend --message Mine", Signal::SIGINT).exits(130);
    repo.ok(&["resume"]);
    assert_eq!(calls(&repo), ["work 1.1", "work 1.1", "work 1.2"]);
}
