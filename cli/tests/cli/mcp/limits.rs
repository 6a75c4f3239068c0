use serde_json::{Value, json};

use super::{Client, wait_until};
use crate::harness::{PLAN, Repo};

fn at_work(repo: &Repo) -> Client {
    let mut client = Client::start(repo);
    assert_eq!(client.call("next_task", json!({}))["step"]["task"], "1.1");
    client
}

fn task(repo: &Repo, index: usize) -> Value {
    repo.json(&["status", "login"])["tasks"][index].take()
}

fn is_running(repo: &Repo) -> bool {
    repo.json(&["status", "login"])["run"] == "running"
}

#[test]
fn a_task_needs_its_work_and_settles_no_other() {
    let repo = Repo::with_plan();
    let mut client = at_work(&repo);
    assert_eq!(client.call("task_done", json!({"task": "1.1"}))["step"]["task"], "1.1");
    assert_eq!(task(&repo, 0)["failureCount"], 1);

    repo.write("form.txt", "A form.\n");
    repo.write("docs/plans/login.md", PLAN.replace("[ ]", "[x]"));
    assert_eq!(client.call("task_done", json!({"task": "1.1"}))["step"]["task"], "1.2");
    assert_eq!(repo.git(&["show", "HEAD:form.txt"]), "A form.");
    assert_eq!(task(&repo, 2)["status"], "pending");

    // A repeated call is not one about the next task.
    client.refused("task_done", json!({"task": "1.1"}), "invalid_input");
    assert_eq!(client.call("next_task", json!({"plan": "docs/plans/login.md"}))["step"]["task"], "1.2");
    client.refused("next_task", json!({"plan": "other"}), "locked");
}

#[test]
fn an_error_that_quotes_a_report_is_still_a_failure() {
    let repo = Repo::with_plan();
    at_work(&repo).call("task_failed", json!({"task": "1.1", "error": "It said:\nPLANWARD: unchanged fine"}));
    assert_eq!(task(&repo, 0)["failureCount"], 1);
}

#[test]
fn added_tasks_still_count_after_a_question() {
    let repo = Repo::with_plan();
    repo.commit("planward.toml", "[run]\nadded_tasks = 1\n", "Set the policy");
    let mut client = at_work(&repo);
    let add = |id| {
        repo.write(
            "docs/plans/login.md",
            repo.read("docs/plans/login.md") + &format!("- [ ] {id} More {id}\n"),
        )
    };
    add("9.1");
    client.call("task_blocked", json!({"task": "1.1", "question": "Which fields?"}));
    assert_eq!(client.call("next_task", json!({}))["step"]["task"], "1.1");
    add("9.2");
    client.call("task_blocked", json!({"task": "1.1", "question": "And which labels?"}));
    let end = client.call("next_task", json!({}));
    assert!(end["step"]["report"]["reason"].as_str().unwrap().contains("added 2 tasks"), "{end}");

    client.refused("next_task", json!({}), "event_not_allowed");
    repo.ok(&["resume"]);
    assert_eq!(client.call("next_task", json!({}))["step"]["task"], "1.1");
}

#[test]
fn only_a_person_lifts_a_limit() {
    let repo = Repo::with_plan();
    let mut client = at_work(&repo);
    repo.write("half.txt", "Half.\n");
    let ends: Vec<_> =
        (0..3).map(|_| client.call("task_failed", json!({"task": "1.1", "error": "No"}))).collect();
    let report = &ends[2]["step"]["report"];
    assert_eq!(report["outcome"], "stuck");
    assert_eq!(
        repo.git(&["show", &format!("{}:half.txt", report["saved"][0]["name"].as_str().unwrap())]),
        "Half."
    );

    assert_eq!(client.call("next_task", json!({}))["step"]["report"]["outcome"], "stuck");
    let (target, plan) = (json!({"task": "1.1"}), json!({"plan": "login"}));
    for (tool, arguments) in
        [("retry", &target), ("skip", &target), ("archive", &plan), ("recover", &plan), ("undo", &json!({}))]
    {
        assert!(
            client
                .refused(tool, arguments.clone(), "event_not_allowed")
                .contains(&format!("planward {tool}"))
        );
    }
    repo.ok(&["skip", "1.1"]);
    assert_eq!(client.call("next_task", json!({}))["step"]["task"], "1.2");
}

#[test]
fn ticks_between_steps_wait_for_a_person() {
    let repo = Repo::with_plan();
    let mut client = at_work(&repo);
    client.call("task_blocked", json!({"task": "1.1", "question": "Which fields?"}));
    repo.write("docs/plans/login.md", PLAN.replace("[ ]", "[x]"));
    assert!(client.refused("next_task", json!({}), "event_not_allowed").contains("ticked"));
    repo.ok(&["resume"]);
    assert_eq!(client.call("next_task", json!({}))["step"]["report"]["outcome"], "completed");
}

#[test]
fn a_plan_file_outside_the_folder_is_not_added() {
    let repo = Repo::new();
    repo.write("../outside.md", PLAN);
    repo.sh("ln -s ../outside.md link.md");
    for file in ["../outside.md", "link.md"] {
        assert!(
            Client::start(&repo)
                .refused("next_task", json!({"plan": file}), "invalid_input")
                .contains("is outside")
        );
    }
}

#[test]
fn another_server_cannot_skip_in_a_plan_that_is_being_run() {
    let repo = Repo::with_plan();
    let _first = at_work(&repo);
    let mut second = Client::start(&repo);
    second.refused("skip", json!({"task": "1.1"}), "event_not_allowed");
    second.refused("next_task", json!({}), "locked");
    second.refused("archive", json!({"plan": "login"}), "event_not_allowed");
}

#[test]
fn an_answer_reaches_the_next_prompt_and_resume_starts_no_agent() {
    let repo = Repo::with_plan();
    let mut client = at_work(&repo);
    client.call("task_blocked", json!({"task": "1.1", "question": "Which fields?"}));
    repo.ok(&["send", "Name and password"]);
    assert!(repo.ok(&["resume"]).contains("The agent may go on"));
    let prompt = client.call("next_task", json!({}))["step"]["prompt"].take();
    assert!(prompt.as_str().unwrap().contains("Name and password"), "{prompt}");
    assert!(task(&repo, 0)["failureCount"].as_u64().is_none_or(|count| count == 0));
}

#[test]
fn a_stop_from_a_terminal_takes_effect_between_calls_and_stands() {
    let repo = Repo::with_plan();
    let mut client = at_work(&repo);
    repo.ok(&["send", "stop"]);
    wait_until("the run has ended", || !is_running(&repo));
    client.refused("task_done", json!({"task": "1.1"}), "event_not_allowed");
    assert!(client.refused("next_task", json!({}), "event_not_allowed").contains("planward resume"));
    repo.ok(&["resume"]);
    assert_eq!(client.call("next_task", json!({}))["step"]["task"], "1.1");
}

#[test]
fn an_agent_that_stays_away_loses_one_attempt_and_none_of_its_files() {
    let repo = Repo::with_plan().on_the_clock();
    repo.commit("planward.toml", "[run]\nattempt_seconds = 1\n", "Set a time limit");
    let _client = at_work(&repo);
    repo.write("half.txt", "Half.\n");
    wait_until("the run has ended", || !is_running(&repo));
    assert_eq!(task(&repo, 0)["failureCount"], 1);
    assert_eq!(repo.read("half.txt"), "Half.\n");
}

#[test]
fn work_outlives_a_server_that_is_closed_or_killed() {
    let repo = Repo::with_plan();
    let client = at_work(&repo);
    repo.write("first.txt", "One.\n");
    client.close();
    assert_eq!(repo.json(&["status", "login"])["run"], "interrupted");

    let mut client = at_work(&repo);
    repo.write("second.txt", "Two.\n");
    client.server.kill().unwrap();
    drop(client);

    at_work(&repo).call("task_done", json!({"task": "1.1"}));
    assert_eq!(repo.git(&["show", "HEAD:first.txt", "HEAD:second.txt"]), "One.\nTwo.");
    assert_eq!(task(&repo, 0)["status"], "completed");
}
