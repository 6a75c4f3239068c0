//! `run`, `send` and `resume`, with shell scripts as agents.

mod agents;
mod attempts;
mod evidence;
mod full_disk;
mod holds;
mod interruptions;
mod leases;
mod limits;
mod meanwhile;
mod messages;
mod misbehaviour;
mod missing_work;
mod report;
mod scripts;
mod tampering;
mod watching;
mod work;
mod worktree;

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::harness::{Ran, Repo};

const THREE: &str = "- [ ] 1.1 One\n- [ ] 1.2 Two\n- [ ] 1.3 Three\n";
/// Does the task: a file named for it.
const WORK: &str = r#"echo "$PLANWARD_ROLE" > "done-$PLANWARD_TASK.txt""#;
/// Begins the task, starts a process that leaves its session, and never ends.
const HANG: &str = "echo half > half.txt
    if command -v setsid >/dev/null; then (setsid sleep 600 & echo $! > ../pid.tmp); else sleep 600 & echo $! > ../pid.tmp; fi
    mv ../pid.tmp ../pid; sleep 600";

/// A plan with two tasks in phase 1, and an `agent` on PATH that runs `script`. In it, `$n` counts its calls.
fn with_agent(script: &str) -> Repo {
    with_plan("## Phase 1: Form\n\n- [ ] 1.1 Add the form\n- [ ] 1.2 Check the fields\n", script)
}

fn with_plan(plan: &str, script: &str) -> Repo {
    let repo = Repo::new();
    repo.write("login.md", plan);
    repo.ok(&["add", "login.md"]);
    repo.ok(&["start", "login"]);
    let log =
        r#"echo "$PLANWARD_ROLE $PLANWARD_TASK" >> ../calls; n=$(($(wc -l < ../calls))); cat > ../prompt-$n"#;
    repo.script("../bin/agent", &format!("{log}\n{script}"));
    repo.on_the_clock()
}

/// The first call runs `script`, and later ones do their task.
fn once(script: &str) -> String {
    format!("if [ $n = 1 ]; then\n{script}\nelse {WORK}; fi")
}

fn set(repo: &Repo, settings: &str) {
    repo.commit("planward.toml", settings, "Set the policy");
}

#[track_caller]
fn run(repo: &Repo, options: &[&str], code: i32) -> Value {
    repo.run(&[&["run", "--json", "--agent", "agent"], options].concat()).exits(code).json()
}

/// A run whose agent has written `../pid`.
fn start(repo: &Repo, options: &[&str]) -> Child {
    let mut command = repo.command(&[&["run", "--agent", "agent"], options].concat());
    let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    until("the agent has started", || repo.exists("../pid"));
    child
}

fn end(child: Child) -> Ran {
    child.wait_with_output().unwrap().into()
}

#[track_caller]
fn until(what: &str, is_so: impl Fn() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_secs(90), "it never came about that {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

fn calls(repo: &Repo) -> Vec<String> {
    repo.read("../calls").lines().map(|call| call.trim().into()).collect()
}

fn prompt(repo: &Repo, call: u32) -> String {
    repo.read(&format!("../prompt-{call}"))
}

/// The items of the report's findings of one kind.
fn found(plan: &Value, kind: &str) -> Vec<String> {
    let findings =
        plan["run"]["findings"].as_array().unwrap().iter().filter(|finding| finding["kind"] == kind);
    findings
        .flat_map(|finding| finding["items"].as_array().unwrap())
        .map(|item| item.as_str().unwrap().into())
        .collect()
}

fn is_gone(repo: &Repo) -> bool {
    let pid = repo.read("../pid").trim().parse().unwrap();
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    stat.contains(") Z") || nix::sys::signal::kill(nix::unistd::Pid::from_raw(pid), None).is_err()
}

/// A file of the work that was saved first.
#[track_caller]
fn saved(repo: &Repo, file: &str) -> String {
    let name = repo.git(&["for-each-ref", "--count=1", "--format=%(refname)", "refs/planward/leftovers"]);
    repo.git(&["show", &format!("{name}:{file}")])
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
