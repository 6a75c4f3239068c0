//! A lease belongs to a process, not to its number.
#![cfg(target_os = "linux")]

use std::fs;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::*;
use crate::harness::days_ago;

fn change_holder(repo: &Repo, key: &str, value: impl Into<Value>) {
    let file = fs::read_dir(repo.dir.join(".git/planward/leases")).unwrap().next().unwrap().unwrap().path();
    let mut lease: Value = fs::read_to_string(&file).unwrap().parse().unwrap();
    lease["holder"][key] = value.into();
    fs::write(file, lease.to_string()).unwrap();
}

#[test]
fn a_suspended_run_keeps_its_plan() {
    let repo = with_agent(HANG);
    let planward = start(&repo, &[]);
    let pid = Pid::from_raw(planward.id().cast_signed());
    kill(pid, Signal::SIGSTOP).unwrap();
    change_holder(&repo, "renewedAt", days_ago(1));
    let (status, archive) =
        (repo.run(&["--json", "status", "login"]), repo.run(&["archive", "login", "--dry-run"]));
    kill(pid, Signal::SIGCONT).unwrap();
    repo.ok(&["send", "stop"]);
    end(planward).exits(4);

    assert_eq!(status.json()["run"], "running");
    assert_has(&archive.exits(1).stderr, &["run of plan login is in progress"]);
}

#[test]
fn a_killed_runs_plan_is_free_although_its_number_is_in_use() {
    let repo = with_agent(&once(HANG));
    let mut planward = start(&repo, &[]);
    planward.kill().unwrap();
    planward.wait().unwrap();
    until("the agent is gone", || is_gone(&repo));
    change_holder(&repo, "pid", 1);

    assert_eq!(repo.json(&["status", "login"])["run"], "interrupted");
    repo.ok(&["resume"]);
}
