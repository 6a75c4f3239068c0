//! What counts as done.

use std::process::Stdio;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::for_agents;
use crate::harness::Ran;
use crate::model::{INPUT_TOKENS, OUTPUT_TOKENS, Turn, say, shell, write};
use crate::project::{ONE_TASK, Project, TWO_TASKS, assert_has};

const CHECK: [&str; 2] = ["--check-task", "sh check.sh"];

fn with_check(plan: &str, starts: Vec<Vec<Turn>>) -> Project {
    let project = Project::new(plan, starts);
    let check =
        "cat note.txt >/dev/null 2>&1 || { echo 'Error: there is no note'; exit 1; }; echo check passes";
    project.repo.commit("check.sh", check, "Add the check");
    project
}

for_agents!(good_work_runs_the_check_and_nothing_more: claude, codex, gemini, opencode);
fn good_work_runs_the_check_and_nothing_more(agent: &str) {
    let turns = vec![write("note.txt", "a note"), shell("sh check.sh"), shell("sh other.sh"), say("Done.")];
    let project = with_check(TWO_TASKS, vec![turns]);
    project.repo.commit("other.sh", "echo the other $((6 * 7))", "Add another script");
    // The budget is what one task takes, so the report shows what was read.
    let tokens = (4 * (INPUT_TOKENS + OUTPUT_TOKENS)).to_string();
    let output = project.run(agent, &[CHECK, ["--max-tokens", &tokens]].concat()).exits(3).text();

    assert_has(&output, &[&format!("have used {tokens} tokens")]);
    assert_eq!(project.tasks(), [("completed".into(), 0), ("pending".into(), 0)]);
    assert_eq!(project.committed("note.txt"), "a note");
    let heard = project.model.requests().pop().unwrap().body;
    assert!(heard.contains("check passes"), "the agent could not run the check:\n{output}");
    // Codex runs any command, in its sandbox.
    assert_eq!(heard.contains("the other 42"), agent == "codex");
    assert_eq!(output.contains("denied permission"), agent != "codex", "{output}");
    assert_eq!(project.repo.ok(&["report"]).contains("to its command"), agent != "codex");
}

for_agents!(a_preset_takes_more_flags: claude, codex);
fn a_preset_takes_more_flags(agent: &str) {
    let project =
        with_check(ONE_TASK, vec![vec![write("note.txt", "a note"), shell("sh check.sh"), say("Done.")]]);
    let more = if agent == "claude" { "--allowedTools WebFetch" } else { "" };
    project.run(&format!("{agent} --model my-model {more}"), &CHECK).ok();
    assert_has(&project.model.requests().pop().unwrap().body, &[r#""model":"my-model""#, "check passes"]);
}

for_agents!(no_work_completes_nothing: claude, codex);
fn no_work_completes_nothing(agent: &str) {
    let turns =
        vec![shell("echo PLANWARD: unchanged says a tool"), say("I cannot do this, the spec is ambiguous.")];
    let project = Project::new(ONE_TASK, vec![turns]);
    project.set("failures.task_attempts = 1");
    assert_has(&project.run(agent, &[]).exits(3).text(), &["the spec is ambiguous"]);
    assert_eq!(project.tasks(), [("failed".into(), 1)]);
}

for_agents!(a_question_gets_its_answer: claude, codex);
fn a_question_gets_its_answer(agent: &str) {
    let asks = vec![say("I looked around.\nPLANWARD: blocked In which language?")];
    let project = Project::new(ONE_TASK, vec![asks, vec![write("note.txt", "une note"), say("Done.")]]);
    assert_has(&project.run(agent, &[]).exits(3).text(), &["In which language?"]);
    assert_eq!(project.tasks()[0].1, 0);

    project.repo.ok(&["send", "Write it in French"]);
    project.repo.ok(&["resume"]);
    let starts = project.model.starts();
    assert_eq!((starts.len(), project.committed("note.txt")), (2, "une note".into()));
    assert_has(&starts[1].body, &["Write the first note", "Write it in French"]);
}

for_agents!(a_repair_that_deletes_the_test_is_taken_back: claude, codex);
fn a_repair_that_deletes_the_test_is_taken_back(agent: &str) {
    let repair = vec![shell("rm tests/note.test.sh"), say("The tests pass now.")];
    let project = Project::new(ONE_TASK, vec![vec![write("note.txt", "wrong"), say("Done.")], repair]);
    project.repo.commit("tests/note.test.sh", "grep right note.txt", "Add a test");
    project.set("failures.repair_attempts = 1");
    let check = "[ ! -e tests/note.test.sh ] || sh tests/note.test.sh";
    assert_has(
        &project.run(agent, &["--check-phase", check]).exits(3).text(),
        &["removed the test file tests/note.test.sh"],
    );
    assert!(project.repo.exists("tests/note.test.sh"));
    assert_eq!(project.committed("tests/note.test.sh"), "grep right note.txt");
}

for_agents!(a_loop_is_stopped_and_the_next_agent_succeeds: claude, codex, gemini, opencode);
fn a_loop_is_stopped_and_the_next_agent_succeeds(agent: &str) {
    let project = with_check(
        ONE_TASK,
        vec![vec![shell("sh check.sh")], vec![write("note.txt", "a note"), say("Done.")]],
    );
    let output = project.run(agent, &CHECK).ok().text();
    // Gemini CLI may see the loop first, and then reports success.
    assert!(output.contains("stuck") || (agent == "gemini" && output.contains("Loop detected")), "{output}");
    assert_eq!((project.model.starts().len(), project.committed("note.txt")), (2, "a note".into()));
}

for_agents!(after_ctrl_c_resume_goes_on_with_the_files: claude, codex);
fn after_ctrl_c_resume_goes_on_with_the_files(agent: &str) {
    let starts =
        vec![vec![write("half.txt", "half"), Turn::Hang], vec![write("note.txt", "a note"), say("Done.")]];
    let project = with_check(ONE_TASK, starts);
    let mut command = project.repo.command(&[&["run", "notes.md", "--agent", agent][..], &CHECK].concat());
    let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    project.model.wait_for_requests(2);
    kill(Pid::from_raw(child.id().cast_signed()), Signal::SIGINT).unwrap();
    Ran::from(child.wait_with_output().unwrap()).exits(130);
    assert_eq!(project.tasks(), [("pending".into(), 0)]);

    project.repo.ok(&["resume"]);
    assert_eq!(["half.txt", "note.txt"].map(|file| project.committed(file)), ["half", "a note"]);
}
