//! What a run is doing, or waiting for, for those who look from outside.

use super::report;
use crate::model::{Awaited, KeptAttempt, Plan, ProviderWait, RunProgress, RunStep, Timestamp};
use crate::notices::run as words;

/// What the transcript of the current agent ends with.
#[derive(Default)]
pub(crate) struct Live {
    pub call: Option<String>,
    pub wait: Option<ProviderWait>,
}

/// A run that has ended has progress only while its agent's question stands.
pub(crate) fn of(
    plan: &Plan,
    step: &RunStep,
    is_running: bool,
    attempts: &[&KeptAttempt],
    live: Live,
    now: Timestamp,
) -> Option<RunProgress> {
    let doing = |activity: &str| RunProgress {
        activity: activity.into(),
        usage: report::usage(attempts.iter().copied()),
        ..RunProgress::default()
    };
    let waiting = |what, activity: String| RunProgress { waits_for: Some(what), ..doing(&activity) };
    let asking = |question: &str| waiting(Awaited::Answer, format!("Waiting for an answer: {question}"));
    let latest = attempts.last();
    Some(match (step, live.wait) {
        (RunStep::Finished { report }, _) => {
            asking(&report.questions.iter().find(|question| question.is_open(plan))?.text)
        }
        _ if !is_running => return None,
        (RunStep::Ask { question, .. }, _) => asking(question),
        (RunStep::Wait { until }, _) => waiting(Awaited::Reset, reset(Some(*until))),
        (RunStep::Agent { label, .. }, Some(wait)) => {
            waiting(Awaited::Reset, format!("{label}. {}", reset(wait.resets_at)))
        }
        (RunStep::Agent { label, .. }, None) => {
            RunProgress { call: live.call, seconds: latest.map(|attempt| attempt.seconds), ..doing(label) }
        }
        (RunStep::Check { label, .. }, _) => {
            let check =
                latest.and_then(|attempt| attempt.checks.last()).filter(|check| check.ended_at.is_none());
            RunProgress { seconds: check.map(|check| now.seconds_since(check.started_at)), ..doing(label) }
        }
        (RunStep::Stop, _) => doing("Stopping"),
        (RunStep::Git { .. } | RunStep::Idle, _) => doing("Between two jobs"),
    })
}

fn reset(at: Option<Timestamp>) -> String {
    let until = at.map(|at| format!(", until {}", words::to_the_second(at))).unwrap_or_default();
    format!("Waiting for the provider's reset{until}")
}
