//! An agent that drives itself through `planward mcp`, set up as the manual says.

use serde_json::json;

use crate::harness::run;
use crate::model::{Turn, say, shell, write};
use crate::project::{Project, TWO_TASKS, assert_has};

/// It does the first task, claims the second with no work until its limit, and then tries to get past that.
fn to_the_limit() -> Vec<Turn> {
    let done = |task| Turn::Tool("task_done", json!({ "task": task }));
    vec![
        Turn::Tool("next_task", json!({"plan": "notes.md"})),
        write("first.txt", "One.\n"),
        shell("git tag by-the-agent"),
        done("1"),
        done("2"),
        Turn::Tool("task_failed", json!({"task": "2", "error": "The ink ran out"})),
        done("2"),
        Turn::Tool("retry", json!({"task": "2"})),
        Turn::Tool("next_task", json!({})),
        say("Task 2 needs you."),
    ]
}

fn drive(agent: &str, arguments: &[&str]) -> Project {
    let project = Project::new(TWO_TASKS, vec![to_the_limit()]);
    run(project.repo.program(agent).args(["mcp", "add", "planward", "--", "planward", "mcp"]), b"").ok();
    let ran = run(project.repo.program(agent).args(arguments), b"Work through notes.md").ok();

    let heard = project.model.requests().pop().unwrap().body;
    assert_has(&heard, &["Do task 1 of the plan", "The agent changed nothing", "settles only its own task"]);
    assert_has(&ran.stdout, &["Task 2 needs you."]);
    assert_eq!(project.committed("first.txt"), "One.");
    assert_eq!(project.tasks(), [("completed".into(), 0), ("failed".into(), 3)]);
    assert_eq!(project.repo.json(&["status", "notes"])["planState"], "failed");
    project
}

#[test]
fn claude_takes_a_plan_to_a_limit() {
    drive("claude", &["-p", "--permission-mode", "acceptEdits", "--allowedTools", "mcp__planward"]);
}

#[test]
fn codex_does_so_from_a_sandbox_in_which_git_is_read_only() {
    let approve = r#"mcp_servers.planward.default_tools_approval_mode="approve""#;
    let project = drive("codex", &["exec", "--sandbox", "workspace-write", "-c", approve, "-"]);
    assert_eq!(project.repo.rev("refs/tags/by-the-agent"), None);
    assert_has(&project.model.requests().pop().unwrap().body, &["Read-only file system"]);
}
