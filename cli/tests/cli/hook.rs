//! `planward hook`, with the payloads that Claude Code sends.

use std::{fs, thread};

use serde_json::{Value, json};

use crate::harness::{Ran, Repo};

pub fn on_plan_branch() -> Repo {
    let repo = Repo::new();
    repo.git(&["switch", "--quiet", "--create", "plan/login"]);
    repo
}

pub fn event(repo: &Repo, name: &str, mut fields: Value) -> Value {
    let common = json!({
        "session_id": "5c0375b4", "transcript_path": "/t.jsonl", "cwd": repo.dir, "permission_mode": "default",
        "hook_event_name": name,
    });
    for (key, value) in common.as_object().unwrap() {
        fields.as_object_mut().unwrap().entry(key).or_insert(value.clone());
    }
    fields
}

pub fn failure(repo: &Repo) -> Value {
    let fields = json!({
        "tool_name": "Bash", "tool_input": {"command": "npm test"}, "tool_use_id": "toolu_1",
        "error": "Exit code 1\nError: no disk", "is_interrupt": false,
    });
    event(repo, "PostToolUseFailure", fields)
}

fn with(mut event: Value, key: &str, value: impl Into<Value>) -> Value {
    event[key] = value.into();
    event
}

/// Runs the hook outside the repository, as only the event says where the agent is.
fn hook(repo: &Repo, event: &Value) -> Ran {
    repo.cd(&repo.sandbox).run_with_input(&["hook"], event.to_string()).ok()
}

fn halts(repo: &Repo, event: &Value) -> bool {
    let ran = hook(repo, event);
    assert_eq!(ran.stderr, "");
    !ran.stdout.is_empty() && ran.json()["continue"] == false
}

fn halts_at_the_third_failure(repo: &Repo) -> bool {
    [(); 3].map(|()| halts(repo, &failure(repo))) == [false, false, true]
}

#[test]
fn a_stuck_agent_is_halted_with_the_reason_until_the_next_prompt() {
    let repo = on_plan_branch();
    assert!(halts_at_the_third_failure(&repo));

    // Claude Code ignores a halt that answers a failure, and obeys this one.
    let reason =
        "planward stopped this agent, which seems stuck: `npm test` failed 3 times in a row: Error: no disk";
    let batch = event(&repo, "PostToolBatch", json!({"tool_calls": []}));
    assert_eq!(hook(&repo, &batch).json(), json!({"continue": false, "stopReason": reason}));
    assert!(!halts(&repo, &event(&repo, "Stop", json!({"stop_hook_active": false}))));

    assert!(!halts(&repo, &event(&repo, "UserPromptSubmit", json!({"prompt": "Free some space first"}))));
    assert!(halts_at_the_third_failure(&repo));
}

#[test]
fn a_wake_up_that_is_no_persons_prompt_does_not_clear_the_count() {
    let repo = on_plan_branch();
    let halted = ["user", "system", "loop_wakeup"].map(|source| {
        hook(&repo, &event(&repo, "UserPromptSubmit", json!({"prompt": "Go on", "source": source})));
        halts(&repo, &failure(&repo))
    });
    assert_eq!(halted, [false, false, true]);
}

#[test]
fn a_rejected_edit_counts_and_no_call_counts_twice() {
    let repo = on_plan_branch();
    let batch = |tool: &str, input: Value, response: &str| {
        let call = json!({"tool_name": tool, "tool_input": input, "tool_response": response});
        event(&repo, "PostToolBatch", json!({"tool_calls": [call]}))
    };
    let seen = batch("Bash", json!({"command": "npm test"}), "Exit code 1\nError: no disk");
    assert_eq!([&failure(&repo), &seen, &failure(&repo), &seen].map(|event| halts(&repo, event)), [false; 4]);

    let rejected =
        batch("Edit", json!({"file_path": "a.rs"}), "<tool_use_error>No such text</tool_use_error>");
    assert_eq!([(); 3].map(|()| halts(&repo, &rejected)), [false, false, true]);
}

#[test]
fn calls_that_succeed_with_nothing_new_are_halted_too() {
    let repo = on_plan_branch();
    let fields = json!({"tool_name": "Bash", "tool_input": {"command": "ls"}, "tool_response": {"stdout": "a", "stderr": ""}});
    let listing = event(&repo, "PostToolUse", fields);
    assert_eq!((1..10).find(|_| halts(&repo, &listing)), Some(7));
}

#[test]
fn sessions_subagents_and_interruptions_are_not_added_up() {
    let repo = on_plan_branch();
    for number in 0..3 {
        assert!(!halts(
            &repo,
            &with(failure(&repo), "session_id", format!("../../{}", "é/".repeat(200 + number)))
        ));
        assert!(!halts(&repo, &with(failure(&repo), "agent_id", number.to_string())));
        assert!(!halts(&repo, &with(failure(&repo), "is_interrupt", true)));
    }
    assert_eq!(fs::read_dir(repo.dir.join(".git/planward/sessions")).unwrap().count(), 4);
}

#[test]
fn an_ordinary_session_off_a_plans_branch_is_left_alone() {
    let repo = on_plan_branch();
    for switch in [&["main"][..], &["--create", "feature"], &["--detach", "plan/login"]] {
        repo.git(&[&["switch", "--quiet"], switch].concat());
        let before = repo.files();
        assert!((0..4).all(|_| !halts(&repo, &failure(&repo))));
        assert!(!halts(&repo, &event(&repo, "SessionEnd", json!({"reason": "other"}))));
        repo.assert_unchanged(&before);
        assert!(!repo.exists(".git/planward"));
    }
    let folder = Repo::folder();
    assert!((0..4).all(|_| !halts(&folder, &failure(&folder))));
}

#[test]
fn a_plans_branch_is_found_from_a_folder_of_a_linked_worktree_without_git() {
    let repo = Repo::new();
    repo.git(&["worktree", "add", "--quiet", "-b", "plan/login", "../linked"]);
    repo.write("../linked/src/deep/a.rs", "");
    repo.script("../bin/git", "exit 1");
    assert!(halts_at_the_third_failure(&repo.cd("../linked/src/deep")));
    assert!(repo.exists(".git/planward/sessions"));
}

#[test]
fn an_adopted_branch_or_one_that_the_policy_names_is_a_plans() {
    let (adopted, named) = (Repo::new(), Repo::new());
    adopted.git(&["switch", "--quiet", "--create", "feature/login"]);
    adopted.commit("plan.md", crate::harness::PLAN, "Plan the login");
    adopted.ok(&["add", "plan.md"]);
    named.git(&["switch", "--quiet", "--create", "claude/login"]);
    named.write("planward.toml", "branches = [\"claude/*\"]\n");
    assert!(halts_at_the_third_failure(&adopted) && halts_at_the_third_failure(&named));
}

#[test]
fn a_repository_with_a_reftable_is_watched() {
    let repo = Repo::folder();
    if repo.try_git(&["init", "--ref-format=reftable", "--initial-branch=plan/login"]).code != Some(0) {
        return eprintln!("skipped: this git has no reftable");
    }
    assert!(halts_at_the_third_failure(&repo));
}

#[test]
fn concurrent_hooks_lose_no_step() {
    let repo = on_plan_branch();
    repo.write("planward.toml", "[watch]\nidentical_failures = 24\nno_progress_points = 0\n");
    let halted = thread::scope(|scope| {
        let hooks = [(); 24].map(|()| scope.spawn(|| halts(&repo, &failure(&repo))));
        hooks.map(|hook| hook.join().unwrap())
    });
    assert_eq!(halted.iter().filter(|halted| **halted).count(), 1);
}

#[test]
fn no_fault_of_its_own_fails_the_agents_call() {
    let repo = on_plan_branch();
    for input in [&b""[..], b"{\"session_id\": ", b"\xff\x00\x01", b"[]"] {
        let ran = repo.run_with_input(&["hook"], input).ok();
        assert!(ran.stdout.is_empty() && ran.stderr.contains("invalid_input"), "{ran:?}");
    }
    repo.write("planward.toml", "watch = 3");
    let ran = hook(&repo, &failure(&repo));
    assert!(ran.stdout.is_empty() && ran.stderr.contains("invalid_policy"), "{ran:?}");
}

#[test]
fn a_damaged_watcher_starts_afresh_and_ended_sessions_leave_nothing() {
    let repo = on_plan_branch();
    let files =
        || fs::read_dir(repo.dir.join(".git/planward/sessions")).unwrap().map(|file| file.unwrap().path());
    hook(&repo, &failure(&repo));
    fs::write(files().next().unwrap(), "{\"poli").unwrap();
    assert!(halts_at_the_third_failure(&repo));

    repo.write(".git/planward/sessions/killed-long-ago.json", "{}");
    hook(&repo, &with(failure(&repo), "session_id", "live"));
    hook(&repo, &event(&repo, "SessionEnd", json!({"reason": "logout"})));
    let left: Vec<_> = files().collect();
    assert!(matches!(&left[..], [file] if file.to_string_lossy().contains("/live-")), "{left:?}");
}
