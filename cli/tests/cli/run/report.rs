//! `report`, in each of its forms.

use serde_json::json;

use super::attempts::{call, finish};
use super::*;

#[test]
fn what_needs_a_person_comes_first_and_the_figures_add_up() {
    let repo = with_agent(&format!("{}{WORK}; echo $n >> tries\n{}", call("make"), finish("ok", "Done")));
    run(&repo, &["--check-task", "test $PLANWARD_TASK = 1.1 || { echo 'error: no fields'; false; }"], 3);

    let report = repo.json(&["report"]);
    assert_eq!([&report["costUsd"], &report["inputTokens"], &report["outputTokens"]], [1, 4800, 136]);
    let attempts = report["attempts"].as_array().unwrap();
    let rows = attempts
        .iter()
        .map(|attempt| json!([attempt["task"], attempt["role"], attempt["outcome"], attempt["costUsd"]]));
    let failed = json!(["1.2", "work", "failed", 0.25]);
    assert_eq!(
        rows.collect::<Vec<_>>(),
        [json!(["1.1", "work", "completed", 0.25]), failed.clone(), failed.clone(), failed]
    );
    assert_has(&repo.git(&["show", "--stat", attempts[0]["commit"].as_str().unwrap()]), &["done-1.1.txt"]);
    assert_eq!(
        repo.git(&["show", &format!("{}:done-1.2.txt", attempts[3]["saved"].as_str().unwrap())]),
        "work"
    );
    assert_eq!(report["tasks"][1]["files"], json!(["done-1.2.txt", "tries"]));

    let text = repo.ok(&["report"]);
    assert!(
        text.starts_with("Plan login has failed. Its last run could not go on.\n\nNeeds a person:\n"),
        "{text}"
    );
    assert_has(&text, &["It failed 3 times.", "error: no fields", "$0.75", "planward retry 1.2"]);

    repo.ok(&["skip", "1.2"]);
    assert_eq!(repo.json(&["report"])["needsPerson"], json!([]));
}

#[test]
fn a_task_with_no_change_and_a_run_with_no_check_deserve_a_look() {
    let repo = with_agent(&once("echo 'PLANWARD: unchanged the form is there'"));
    run(&repo, &[], 0);
    let report = repo.json(&["report"]);
    let subjects = report["deservesLook"].as_array().unwrap().iter().map(|remark| &remark["subject"]);
    assert_eq!(subjects.collect::<Vec<_>>(), ["task 1.1", "run"]);
    assert_has(&repo.ok(&["report"]), &["Deserves a look:", "the form is there", "not reported"]);
}

#[test]
fn a_question_is_in_the_report_and_in_the_status() {
    let repo = with_agent("echo 'PLANWARD: blocked Which font?'");
    run(&repo, &[], 3);
    assert_has(&repo.ok(&["report"]), &["Needs a person:\n  task 1.1  The agent asks: Which font?"]);
    assert_has(&repo.ok(&["status"]), &["login:  Waiting for an answer: Which font?"]);
}

#[test]
fn the_status_has_the_question_that_a_message_would_answer() {
    let repo = with_agent("echo \"PLANWARD: blocked Which font for $PLANWARD_TASK?\"");
    run(&repo, &["--on-stuck", "continue"], 3);
    repo.ok(&["skip", "1.1"]);
    assert_has(&repo.ok(&["status"]), &["Waiting for an answer: Which font for 1.2?"]);
    repo.ok(&["task", "done", "1.2"]);
    assert_eq!(repo.json(&["status", "login"])["progress"], Value::Null);
}

#[test]
fn outside_text_stays_text_in_every_form() {
    let hostile = "<script>alert(1)</script> @ada fixes #1 | `x` \u{1b}[2J";
    let plan = "- [ ] 1.1 Add <img src=x> for @ada | fixes #1\n";
    let repo = with_plan(
        plan,
        &format!("{}echo '</pre><b>' > '<i>.js'\n{}", call(hostile), finish(hostile, hostile)),
    );
    run(&repo, &["--check-task", &format!("echo 'error: {hostile}'; false")], 3);

    let page = repo.ok(&["report", "--format", "html"]);
    assert_has(&page, &["&lt;script&gt;alert(1)", "+&lt;/pre&gt;&lt;b&gt;", "&lt;i&gt;.js"]);
    assert!(!page.contains("<script") && !page.contains("<img") && !page.contains("<i>.js"));

    let markdown = repo.ok(&["report", "--format", "markdown"]);
    assert_has(
        &markdown,
        &["| `1.1` | `Add <img src=x> for @ada \\| fixes #1` | failed | 3 |", "`` It failed 3 times."],
    );
    let coloured = repo.env("CLICOLOR_FORCE", "1");
    for text in [
        page,
        markdown,
        coloured.ok(&["report"]),
        coloured.ok(&["attempt", "1.1"]),
        coloured.ok(&["attempt", "1.1", "--raw"]),
    ] {
        assert!(!text.contains("\u{1b}[2J"), "{text}");
    }
}

#[test]
fn a_plan_that_was_never_run_has_a_report_too() {
    let repo = with_agent(WORK);
    assert_has(&repo.ok(&["report"]), &["No attempt of an agent is kept.", "0/2 completed"]);
    assert_has(&repo.ok(&["report", "--format", "html"]), &["Add the form"]);
}
