//! Refusals, rate limits, budgets and the fallback.

use crate::for_agents;
use crate::model::{Turn, say, write};
use crate::project::{ONE_TASK, Project, TWO_TASKS, assert_has};

const DAY: u64 = 86_400;

fn work(file: &str) -> Vec<Turn> {
    vec![write(file, "a note"), say("Done.")]
}

for_agents!(a_bad_key_costs_one_call_and_no_attempt: claude, codex);
fn a_bad_key_costs_one_call_and_no_attempt(agent: &str) {
    let project = Project::new(ONE_TASK, vec![vec![Turn::BadKey], work("note.txt")]);
    assert_has(&project.run(agent, &[]).exits(3).text(), &["Invalid API key"]);
    assert_eq!((project.model.requests().len(), project.tasks()), (1, vec![("pending".into(), 0)]));
    project.run(agent, &[]).ok();
}

for_agents!(a_near_reset_is_waited_for_and_a_far_one_is_not: claude, codex);
fn a_near_reset_is_waited_for_and_a_far_one_is_not(agent: &str) {
    let starts = vec![vec![Turn::Limited(3)], work("note.txt"), vec![Turn::Limited(4 * DAY)]];
    let project = Project::new(TWO_TASKS, starts).with_subscription();
    // Codex gives a near reset without a time zone. These bounds end the test even if a reset is misread.
    project.set("[run]\nretry_seconds = 1\nmax_wait_seconds = 60");
    assert_has(&project.run(agent, &[]).exits(3).text(), &["Waiting until", "too long to wait"]);
    assert_eq!(project.model.starts().len(), 3);
    assert_eq!(project.tasks(), [("completed".into(), 0), ("pending".into(), 0)]);
}

for_agents!(a_rate_limit_hands_over_to_the_fallback: claude, codex);
fn a_rate_limit_hands_over_to_the_fallback(agent: &str) {
    let limited = vec![write("half.txt", "half"), Turn::Limited(4 * DAY)];
    let project =
        Project::new(TWO_TASKS, vec![limited, work("first.txt"), work("second.txt")]).with_subscription();
    let fallback = if agent == "claude" { "codex" } else { "claude" };
    assert_has(
        &project.run(agent, &["--fallback-agent", fallback]).ok().text(),
        &["fallback agent takes over"],
    );
    let paths: Vec<String> = project.model.starts().into_iter().map(|start| start.path).collect();
    assert!(paths.len() == 3 && paths[0] != paths[1] && paths[1] == paths[2], "{paths:?}");
    assert_eq!(project.committed("half.txt"), "half");
}

for_agents!(a_cost_budget_stops_an_attempt_until_it_is_raised: claude, opencode);
fn a_cost_budget_stops_an_attempt_until_it_is_raised(agent: &str) {
    let never_ends = vec![write("half.txt", "half"), write("more.txt", "more"), Turn::Hang];
    let project = Project::new(ONE_TASK, vec![never_ends, work("note.txt")]);
    // Either prices one turn at less than this, and two at more.
    let output = project.run(agent, &["--max-cost", "0.006"]).exits(3).text();
    assert_has(&output, &["the budget is $0.0060", "--max-cost 1", "refs/planward/leftovers/"]);
    assert_eq!(project.tasks(), [("pending".into(), 0)]);

    project.repo.run(&["resume"]).exits(3);
    assert_eq!(project.model.starts().len(), 1);
    project.repo.ok(&["resume", "--max-cost", "1"]);
    assert_eq!(project.committed("half.txt"), "half");
}

#[test]
fn a_token_budget_stops_claude_code_on_the_way() {
    let project = Project::new(ONE_TASK, vec![vec![write("half.txt", "half"), Turn::Hang]]);
    assert_has(&project.run("claude", &["--max-tokens", "1000"]).exits(3).text(), &["the budget is 1000"]);
    assert_eq!(project.tasks(), [("pending".into(), 0)]);
}
