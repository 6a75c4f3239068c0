//! Runs that are killed or interrupted, and how they resume.

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::*;
use crate::harness::Server;

#[track_caller]
fn assert_resumes(repo: &Repo) {
    assert_eq!(repo.json(&["status", "login"])["run"], "interrupted");
    repo.ok(&["resume"]);
    assert_eq!(calls(repo)[..3], ["work 1.1", "work 1.1", "work 1.2"]);
    assert_has(&repo.git(&["log", "--format=%s", "--", "half.txt"]), &["task 1.1"]);
    assert_eq!(repo.json(&["status", "login"])["planState"], "completed");
}

#[test]
fn after_kill_9_the_agent_is_gone_and_resume_goes_on() {
    let repo = with_agent(&once(HANG));
    let mut planward = start(&repo, &[]);
    planward.kill().unwrap();
    planward.wait().unwrap();
    until("the agent is gone", || is_gone(&repo));
    assert_has(&repo.ok(&["status", "login"]), &["interrupted", &repo.rev("HEAD").unwrap()[..8]]);
    assert_resumes(&repo);
}

#[test]
fn ctrl_c_ends_the_tree_and_saves_its_work() {
    let repo = with_agent(&once(HANG));
    let planward = start(&repo, &[]);
    kill(Pid::from_raw(planward.id().cast_signed()), Signal::SIGINT).unwrap();
    end(planward).exits(130);
    assert!(is_gone(&repo));
    assert_eq!(saved(&repo, "half.txt"), "half");
    assert_resumes(&repo);
}

#[test]
fn a_dead_health_endpoint_interrupts_the_run_at_the_second_miss() {
    let (repo, server) = (with_agent(&once(HANG)), Server::start());
    set(&repo, "[run]\nping_seconds = 2\n");
    let planward = start(&repo, &["--health-url", &server.url]);
    // The silence comes first: its time-out ends as the next ping goes, and must not race a good answer.
    server.will_answer(&[Server::SILENCE, "503 Service Unavailable"]);
    let output = end(planward).exits(130).text();
    assert_has(&output, &["missed 2 pings", "last saved commit is", &repo.rev("HEAD").unwrap()[..8]]);
    assert_resumes(&repo);
}

#[test]
fn a_new_boot_id_interrupts_the_run() {
    let (repo, server) = (with_agent("sleep 600"), Server::start());
    set(&repo, "[run]\nping_seconds = 2\n");
    server.will_answer(&["200 OK\r\n\r\n{\"bootId\": \"a\"}", "200 OK\r\n\r\n{\"bootId\": \"b\"}"]);
    assert_eq!(
        run(&repo, &["--health-url", &server.url], 130)["run"]["reason"],
        "The machine has restarted."
    );
}

#[test]
fn a_plan_that_is_being_run_is_held() {
    let repo = with_agent(HANG);
    let planward = start(&repo, &[]);
    assert_eq!(repo.json(&["status", "login"])["run"], "running");
    repo.refused(&["run", "--agent", "agent"], "locked");
    assert_has(&repo.refused(&["archive", "login"], "held"), &["run of plan login is in progress"]);
    repo.ok(&["send", "stop"]);
    end(planward).exits(4);
    repo.ok(&["archive", "login"]);
}
