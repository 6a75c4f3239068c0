//! Runs in worktrees, and the report that they leave.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::for_agents;
use crate::harness::Ran;
use crate::model::{INPUT_TOKENS, OUTPUT_TOKENS, say, shell, write};
use crate::project::{ONE_TASK, Project, TWO_TASKS, assert_has};

#[test]
fn two_plans_run_at_once_while_the_checkout_is_edited() {
    // Each agent's first answer waits for the other agent, and for the edit.
    let gate = std::sync::Arc::new(std::sync::Barrier::new(3));
    let project = Project::scripted(ONE_TASK, {
        let gate = gate.clone();
        move |asked| {
            if asked.turn == 0 {
                gate.wait();
            }
            let file = if asked.body.contains("Write the first note") { "note.txt" } else { "list.txt" };
            vec![write(file, "work"), say("Done.")]
        }
    });
    let repo = &project.repo;
    repo.write("lists.md", "- [ ] 1 Write a list\n");
    let runs = [("notes.md", "claude"), ("lists.md", "codex")].map(|(plan, agent)| {
        let mut command = repo.command(&["run", plan, "--worktree", "--agent", agent]);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    });
    project.model.wait_for_requests(2);
    assert_eq!(
        repo.json(&["status"])["plans"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|plan| plan["run"] == "running")
            .count(),
        2
    );
    repo.write("README.md", "An edit.\n");
    repo.write("idea.txt", "An idea.\n");
    gate.wait();
    runs.into_iter().for_each(|child| drop(Ran::from(child.wait_with_output().unwrap()).ok()));

    assert_eq!(repo.git(&["diff", "--name-only", "main", "plan/notes"]), "note.txt\nnotes.md");
    assert_eq!(repo.git(&["diff", "--name-only", "main", "plan/lists"]), "list.txt\nlists.md");
    assert_eq!(
        repo.git(&["status", "--porcelain", "--branch"]),
        "## main\n M README.md\n?? idea.txt\n?? lists.md"
    );
    assert_eq!(repo.git(&["worktree", "list"]).lines().count(), 1);
}

for_agents!(the_report_has_what_the_agent_reported: claude, codex, gemini, opencode);
fn the_report_has_what_the_agent_reported(agent: &str) {
    let turns = |file| vec![write(file, "a note"), shell("ls"), say("It is written.")];
    let project = Project::new(TWO_TASKS, vec![turns("one.txt"), turns("two.txt")]);
    project.run(agent, &[]).ok();
    let report = project.repo.json(&["report"]);
    assert_eq!([&report["inputTokens"], &report["outputTokens"]], [6 * INPUT_TOKENS, 6 * OUTPUT_TOKENS]);

    let costs = ["1", "2"].map(|task| {
        let raw = project.repo.ok(&["attempt", task, "--raw"]);
        let attempt = project.repo.json(&["attempt", task])["attempt"].clone();
        assert_has(&raw, &[attempt["sessionId"].as_str().unwrap()]);
        let events = raw.lines().filter_map(|line| line.parse::<Value>().ok());
        let costs =
            events.filter_map(|event| event["total_cost_usd"].as_f64().or(event["part"]["cost"].as_f64()));
        let cost = costs.reduce(|sum, cost| sum + cost);
        assert_eq!(billionths(attempt["costUsd"].as_f64()), billionths(cost));
        assert_eq!(attempt["inputTokens"], json!(3 * INPUT_TOKENS));
        cost
    });
    let total = costs[0].zip(costs[1]).map(|(first, second)| first + second);
    assert_eq!(billionths(report["costUsd"].as_f64()), billionths(total));
    assert_eq!(total.is_some_and(|total| total > 0.0), matches!(agent, "claude" | "opencode"));
    assert_has(&project.repo.ok(&["attempt", "2"]), &["\n  > ", "\n  It is written.\n", "two.txt"]);
}

fn billionths(dollars: Option<f64>) -> Option<i64> {
    dollars.map(|dollars| (dollars * 1e9).round() as i64)
}
