//! An agent's question, and what becomes of a person's answer.

use super::choices;
use super::text::plain_text;
use crate::model::{Choice, Plan, Question};

pub(crate) const UNSPOKEN: &str = "It did not say what it needs.";

pub(crate) fn asked(question: &Question) -> String {
    plain_text(&format!("The agent of {} asks: {}", question.subject, question.text))
}

/// Why a run ends on open questions: the first of them, and how many more there are.
pub(crate) fn unanswered(questions: &[Question]) -> Option<String> {
    let (first, others) = questions.split_first()?;
    let more = if others.is_empty() { String::new() } else { format!(" ({} more asked too.)", others.len()) };
    Some(asked(first) + &more)
}

pub(crate) fn answer(plan: &Plan, question: &Question, is_only: bool) -> Choice {
    let address =
        question.task.as_ref().filter(|_| !is_only).map(|task| format!("{task}: ")).unwrap_or_default();
    let choice =
        choices::reply(plan, &format!("{address}YOUR ANSWER"), &format!("Answer for {}", question.subject));
    Choice { key: "answer".into(), ..choice }
}

pub(crate) fn answered(plan: &Plan, subject: &str, is_running: bool) -> String {
    let way_on = match (is_running, plan.is_in_git()) {
        (true, _) => "",
        (false, true) => " `planward resume` goes on.",
        (false, false) => " Reply 'resume' to go on.",
    };
    format!("The next agent of {subject} gets your answer.{way_on}")
}

pub(crate) fn advised(subject: &str) -> String {
    format!("The next agent of {subject} gets this advice.")
}
