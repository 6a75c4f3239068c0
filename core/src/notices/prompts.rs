//! What agents are told.

use serde::{Deserialize, Serialize};

use crate::from_json::FromJson;
use crate::model::{PhaseCheck, Plan, ProtectedPaths, Role, RunOptions, SavedWork, Task};

/// `output` is whole, unlike the error in the record: the cause of a failed build is often at its start.
pub(crate) fn repair_prompt(
    plan: &Plan,
    check: &PhaseCheck,
    limit: u32,
    command: Option<&str>,
    output: &str,
) -> String {
    let PhaseCheck { phase, repairs, .. } = check;
    let in_phase = plan.tasks.iter().filter(|task| task.phase.as_ref() == Some(phase));
    let tasks: String =
        in_phase.map(|task| format!("- {} {} ({})\n", task.id, task.title, task.status)).collect();
    let command =
        command.map(|command| format!("The command that failed:\n{command}\n\n")).unwrap_or_default();
    format!(
        "The check after phase {phase} of the plan \"{}\" failed. This is repair {repairs} of {limit}.\n\
         Find the cause and fix it. Do not weaken the check, and do not start other tasks.\n\n\
         The phase's tasks:\n{tasks}\n{command}The check's output:\n{}\n",
        plan.name,
        output.trim_end(),
    )
}

/// What an agent hears of the one before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Handoff {
    /// It was cut short, and its files are still there.
    BrokenOff,
    /// It was stopped, and its files were taken away.
    Stuck { reason: String, tried: Vec<String>, last_words: String, last_error: Option<String> },
}

pub(crate) fn task_prompt(plan: &Plan, task: &Task, options: &RunOptions, limit: u32) -> String {
    let mut prompt = format!("Do task {} of the plan \"{}\": {}\n\n", task.id, plan.name, task.title);
    if let Some(parent) = task.parent.as_deref().and_then(|id| plan.task(id)) {
        prompt += &format!("It is a part of task {}: {}\n", parent.id, parent.title);
        prompt.extend(parent.details.iter().map(|details| format!("{}\n\n", details.trim_end())));
    }
    if let Some(details) = &task.details {
        prompt += &format!("The plan says this about your task:\n{}\n\n", details.trim_end());
    }
    prompt += &where_the_plan_is(plan);
    prompt += "Do this task and no other, and leave the plan's other tasks as they are.\n";
    if let Some(check) = &options.check_task {
        prompt += &format!("It counts as done only if this passes afterwards: {check}\n");
    }
    if let Some(check) = &options.check_phase {
        prompt += &format!("This must pass once the tasks of its phase are done: {check}\n");
    }
    if options.git {
        prompt += "Stay on this branch and in this worktree, and keep its commits. Your changes are committed for you when the task is done.\n";
    }
    if let Some(error) = task.last_error.as_ref().filter(|_| task.failure_count > 0) {
        let attempt = task.failure_count.saturating_add(1);
        prompt += &format!(
            "\nThis is attempt {attempt} of {limit}. The last one failed, and its output ended:\n{error}\n"
        );
    }
    prompt
}

pub(crate) fn message_prompt(plan: &Plan, text: &str) -> String {
    format!(
        "{text}\n\nThat message is from the person who runs the plan \"{}\". Do what it asks, and start none of the plan's tasks.\n{}",
        plan.name,
        where_the_plan_is(plan),
    )
}

pub(crate) fn planning_prompt(plan: &Plan) -> String {
    format!(
        "The earlier approach to the plan \"{}\" was given up. Plan its work afresh, from the code as it is now.\n{}\
         Rewrite its tasks where they need it, in the format that they have, and carry none of them out.\n",
        plan.name,
        where_the_plan_is(plan),
    )
}

fn where_the_plan_is(plan: &Plan) -> String {
    plan.plan_file
        .iter()
        .map(|file| format!("The plan, with the details of its tasks, is in {}.\n", file.path))
        .collect()
}

/// What follows any prompt when there was an agent before.
pub(crate) fn handoff_prompt(plan: &Plan, handoff: Option<&Handoff>, saved: Option<&SavedWork>) -> String {
    let mut prompt = String::new();
    match handoff {
        Some(Handoff::BrokenOff) => {
            prompt += "\nAn earlier agent was cut short at this. What it had done is still in place: go on from there.\n";
        }
        Some(Handoff::Stuck { reason, tried, last_words, last_error }) => {
            prompt += &format!(
                "\nYou take over from an agent that was stopped: {reason}\nTake another approach.\n"
            );
            let tried: String = tried.iter().map(|detail| format!("- {detail}\n")).collect();
            let state = format!(
                "{} of the plan's {} tasks are completed.",
                plan.summary.completed, plan.summary.total
            );
            let sections = [
                ("What it tried", &*tried),
                ("What it said last", last_words),
                ("The last error that it saw", last_error.as_deref().unwrap_or_default()),
                ("The current state", &state),
            ];
            for (heading, text) in sections.into_iter().filter(|(_, text)| !text.trim().is_empty()) {
                prompt += &format!("\n{heading}:\n{}\n", text.trim());
            }
        }
        None => {}
    }
    if let Some(saved) = saved {
        prompt += &format!(
            "\nEarlier uncommitted work on this is not lost: it is saved in {}.\n\
             If it is not in the worktree and you want it, this restores it: {}\n",
            saved.name,
            saved.restore_command(),
        );
    }
    prompt
}

/// What a person has said about one task or phase.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
pub(crate) struct Advice {
    pub subject: String,
    /// What an agent had asked, if this is the answer.
    pub question: Option<String>,
    pub text: String,
}

pub(crate) fn advice_prompt<'a>(advice: impl Iterator<Item = &'a Advice>) -> String {
    let part = |Advice { question, text, .. }: &Advice| match question {
        Some(question) => {
            format!("\nAn earlier agent asked: {question}\nThe person who runs the plan answers:\n{text}\n")
        }
        None => format!(
            "\nThe person who runs the plan said this. Heed it where it bears on your work:\n{text}\n"
        ),
    };
    advice.map(part).collect()
}

/// What would be taken back.
pub(crate) fn rules_prompt(
    plan: &Plan,
    role: Role,
    protected: &ProtectedPaths,
    refusal: Option<&str>,
) -> String {
    let mut prompt =
        refusal.map(|refusal| format!("\nThe last repair was refused. {refusal}\n")).unwrap_or_default();
    prompt += "\n";
    let undone = if plan.is_in_git() { "taken back" } else { "refused" };
    if role == Role::Repair {
        prompt += &format!("A repair that deletes a test file or marks a test as skipped is {undone}.\n");
    }
    let patterns: Vec<&str> = protected.patterns().collect();
    if !patterns.is_empty() {
        prompt += &format!("Work that changes any of these paths is {undone}: {}\n", patterns.join(", "));
    }
    prompt
}

/// How to report, which goes after the words of the plan and of people. The last line must not read as a
/// `PLANWARD:` report, or an agent that echoes its prompt would seem to give one.
pub(crate) fn reporting_prompt(has_tools: bool) -> &'static str {
    if has_tools {
        return "End this step with one of planward's tools:\n\
           - `task_done` when it is complete, with `unchanged` if no file in the repository needed changing\n\
           - `task_blocked` if only a person can tell you how to go on\n\
           - `task_failed` if you could not do all of it\n";
    }
    "Nobody reads along while you work. If one of these holds, make it the last line of your final message:\n\
       - `PLANWARD: unchanged WHY` if no file in the repository needed changing\n\
       - `PLANWARD: blocked QUESTION` if only a person can tell you how to go on\n\
       - `PLANWARD: failed WHY` if you could not do all of it\n\
       Write no such line when you have made the changes and they are complete.\n"
}
