//! Questions at a terminal.

use std::os::unix::process::ExitStatusExt;

use insta::assert_snapshot;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::harness::{Repo, Terminal};

fn fail(repo: &Repo, task: &str) {
    repo.ok(&["task", "fail", task, "--error", "type errors"]);
}

fn at_the_failure_prompt(repo: &Repo) -> Terminal {
    fail(repo, "1.1");
    fail(repo, "1.1");
    let mut terminal = repo.terminal(&["task", "fail", "1.1", "--error", "type errors"]);
    terminal.expect("Your choice [R/S/B/P/A]: ");
    terminal
}

fn state(repo: &Repo, name: &str) -> String {
    repo.json(&["status", name])["planState"].as_str().unwrap().into()
}

#[test]
fn the_failure_prompt_asks_until_it_gets_a_choice_in_any_case() {
    let repo = Repo::with_plan();
    let mut terminal = at_the_failure_prompt(&repo);
    terminal.answer("").expect("Your choice [R/S/B/P/A]: ").answer("x").expect("Your choice [R/S/B/P/A]: ");
    assert_snapshot!(terminal.answer("s").finish().ok().stdout);
    assert_eq!(repo.json(&["status", "login"])["tasks"][0]["status"], "skipped");
}

#[test]
fn abandoning_at_the_failure_prompt_asks_what_becomes_of_the_branch() {
    let repo = Repo::with_plan();
    at_the_failure_prompt(&repo).answer("Abandon").expect("[A/K/D, Enter for A]: ").answer("").finish().ok();
    assert_eq!(state(&repo, "login"), "archived");
}

#[test]
fn no_answer_exits_3_with_the_commands_that_would_continue() {
    let repo = Repo::with_plan();
    let screen = at_the_failure_prompt(&repo).end_input().finish().exits(3).stdout;
    assert!(screen.contains("planward retry 1.1 --plan login"), "{screen}");
    assert_eq!(state(&repo, "login"), "failed");
}

#[test]
fn no_lock_is_held_at_a_prompt_and_an_interrupt_loses_nothing() {
    let repo = Repo::with_plan();
    let mut terminal = at_the_failure_prompt(&repo);
    repo.ok(&["task", "done", "2.1"]);
    kill(Pid::from_raw(terminal.child.id().cast_signed()), Signal::SIGINT).unwrap();
    assert_eq!(terminal.child.wait().unwrap().signal(), Some(Signal::SIGINT as i32));
    assert_eq!(state(&repo, "login"), "failed");
}

#[test]
fn aborting_at_the_breaker_exits_4_and_leaves_the_plan() {
    let repo = Repo::with_plan();
    for task in ["1.1", "1.1", "1.2", "1.2"] {
        fail(&repo, task);
    }
    let mut terminal = repo.terminal(&["task", "fail", "2.1", "--error", "type errors"]);
    terminal.expect("[R/S/A]: ").answer("a").finish().exits(4);
    assert!(terminal.raw_screen().contains("\u{1b}[33mPlan login is paused"), "{:?}", terminal.raw_screen());
    assert_eq!(state(&repo, "login"), "active");
}

#[test]
fn starting_another_plan_offers_to_abandon_the_one_left_behind() {
    for (answer, expected) in [("", "active"), ("k", "abandoned"), ("A", "archived")] {
        let repo = Repo::with_plan();
        repo.git(&["branch", "plan/search", "main"]);
        repo.terminal(&["start", "search"]).expect("What now for login?").answer(answer).finish().ok();
        assert_eq!(state(&repo, "login"), expected);
        assert_eq!(repo.git(&["branch", "--show-current"]), "plan/search");
    }
}

#[test]
fn without_a_terminal_it_gives_a_notice_instead() {
    let repo = Repo::with_plan();
    repo.git(&["branch", "plan/search", "main"]);
    assert!(
        repo.run_with_input(&["start", "search"], "a\n")
            .ok()
            .stdout
            .contains("Plan login is left unfinished.")
    );
    assert_eq!(state(&repo, "login"), "active");
}

#[test]
fn deleting_substantial_work_takes_its_name_typed() {
    let repo = Repo::with_plan();
    repo.ok(&["task", "done", "1.1"]);
    repo.ok(&["task", "done", "1.2"]);
    let before = repo.files();
    repo.terminal(&["abandon", "--delete"]).expect("Type its name").answer("yes").finish().exits(1);
    repo.terminal(&["abandon"]).expect("Your choice").end_input().finish().exits(1);
    repo.assert_unchanged(&before);
    repo.terminal(&["abandon"]).answer("d").expect("Type its name").answer("login").finish().ok();
    assert_eq!(repo.rev("refs/heads/plan/login"), None);
}

#[test]
fn json_never_prompts() {
    let repo = Repo::with_plan();
    assert_eq!(repo.terminal(&["abandon", "--json"]).finish().ok().json()["planState"], "archived");
}
