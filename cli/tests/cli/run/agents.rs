//! One command, the user's defaults, budgets, and what is not the task's fault.

use super::{WORK, assert_has, calls, once, run, saved, set, with_agent};
use crate::harness::Repo;

/// Ends as Claude Code does, having cost 60 cents.
const RESULT: &str = r#"echo '{"type":"result","subtype":"success","result":"Done.","total_cost_usd":0.6}'"#;

#[test]
fn a_plan_file_is_added_started_and_run_and_the_same_command_goes_on() {
    let repo = Repo::new().on_the_clock();
    repo.write("docs/login.md", "- [ ] 1 Add the form\n- [ ] 2 Check the fields\n");
    let command = ["-C", "docs", "run", "login.md", "--agent", "no-such-agent"];
    repo.run(&[&command[..], &["--dry-run"]].concat()).ok();
    assert!(!repo.ok(&["status"]).contains("login"));
    assert_has(&repo.run(&command).exits(3).text(), &["Added plan login", "no-such-agent", "not found"]);

    repo.script("../bin/no-such-agent", WORK);
    assert!(!repo.run(&command).ok().text().contains("Added plan"));
    assert_eq!(
        repo.git(&["ls-tree", "--name-only", "plan/login", "done-1.txt", "done-2.txt"]).lines().count(),
        2
    );
}

#[test]
fn the_only_plan_needs_no_name_to_run_but_does_to_be_put_away() {
    let repo = Repo::new().on_the_clock();
    repo.commit("login.md", "- [ ] 1 Add the form\n", "Plan");
    repo.ok(&["add", "login.md"]);
    repo.run(&["abandon"]).exits(1);
    repo.run(&["run", "--agent", WORK]).ok();
    assert!(repo.exists("done-1.txt"));
}

#[test]
fn after_a_skip_resume_goes_on_with_the_last_options() {
    let repo = with_agent(&format!(r#"[ "$PLANWARD_TASK" = 1.1 ] && exit 1; {WORK}"#));
    run(&repo, &["--check-task", "touch ../checked"], 3);
    repo.ok(&["skip", "1.1"]);
    repo.run(&["resume"]).ok();
    assert!(repo.exists("done-1.2.txt") && repo.exists("../checked"));
}

#[test]
fn an_unattended_run_does_not_prompt_at_a_terminal_nor_when_it_is_resumed() {
    let repo = with_agent("exit 1");
    repo.terminal(&["run", "--agent", "agent", "--unattended"]).finish().exits(3);
    repo.ok(&["retry", "1.1"]);
    repo.terminal(&["resume"]).finish().exits(3);
    assert_eq!(calls(&repo).len(), 6);
}

#[test]
fn an_agent_that_lingers_is_ended_and_its_work_is_committed() {
    let repo = with_agent(&once(&format!("{WORK}; {RESULT}; while :; do echo waiting >&2; sleep 0.2; done")));
    set(&repo, "run.silence_seconds = 5");
    run(&repo, &[], 0);
    assert_eq!(calls(&repo), ["work 1.1", "work 1.2"]);
    assert_eq!(repo.git(&["show", "HEAD:done-1.1.txt"]), "work");
}

#[test]
fn a_budget_lasts_across_resume_until_it_is_raised() {
    let repo = with_agent(&format!("{WORK}; {RESULT}"));
    let reason = run(&repo, &["--max-cost", "0.5"], 3)["run"]["reason"].to_string();
    assert_has(&reason, &["$0.60", "$0.50", "planward resume --plan=login --max-cost 2"]);
    assert_has(&repo.run(&["resume"]).exits(3).text(), &["$0.60"]);
    assert_eq!(calls(&repo).len(), 1);
    repo.run(&["resume", "--plan=login", "--max-cost", "2"]).ok();
}

#[test]
fn a_budget_stops_an_agent_on_the_way_and_saves_its_work() {
    let tokens = r#"echo '{"type":"assistant","message":{"content":[],"usage":{"input_tokens":2000}}}'"#;
    let repo = with_agent(&format!("echo half > half.txt; {tokens}; sleep 600"));
    let plan = run(&repo, &["--max-tokens", "1k"], 3);
    repo.run(&["resume"]).exits(3);
    assert_eq!(repo.git(&["for-each-ref", "refs/planward/leftovers"]).lines().count(), 1);
    assert_eq!(
        (saved(&repo, "half.txt"), plan["tasks"][0]["status"].as_str()),
        ("half".into(), Some("pending"))
    );
}

#[test]
fn the_user_s_settings_give_the_agent_and_the_checks() {
    let repo = with_agent(WORK);
    repo.run(&["run"]).exits(2);
    let here = repo.git(&["rev-parse", "--show-toplevel"]);
    let settings = format!(
        "[run]\nagent = 'agent'\ncheck_task = 'false'\ncheck_phase = 'touch ../phase'\n\
         [projects.'{here}']\ncheck_task = 'touch ../task'\ncheck_phase = 'false'\n\
         [projects.'{here}-other']\nagent = 'false'\n"
    );
    repo.write("../settings.toml", &settings);
    let mut command = repo.command(&["run", "--set", "run.check_phase=touch ../set"]);
    crate::harness::run(command.env("PLANWARD_CONFIG", format!("{here}/../settings.toml")), b"").ok();
    assert_eq!(["../task", "../set", "../phase"].map(|file| repo.exists(file)), [true, true, false]);
}

#[test]
fn a_repository_cannot_name_an_agent() {
    let repo = with_agent(WORK);
    set(&repo, "[run]\nagent = 'agent'");
    repo.run(&["run"]).exits(2);
    assert!(!repo.exists("../calls"));
}
