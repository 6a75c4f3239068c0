//! Where each agent and check lies on the page's time axis.

use crate::model::{KeptAttempt, Timestamp};

/// A pause, such as a night between two runs, is drawn no longer than the time of all work divided by this.
const PAUSE_DIVISOR: i64 = 20;
/// A shorter pause is never worth a mark.
const LEAST_PAUSE_MILLIS: i64 = 60_000;

pub(super) struct Timeline<'a> {
    pub bars: Vec<Bar<'a>>,
    /// Each pause that was shortened: its place, and its true length in seconds.
    pub pauses: Vec<(f64, u32)>,
    pub from: Timestamp,
    pub to: Timestamp,
}

/// Places and widths are in percent.
pub(super) struct Bar<'a> {
    /// The index of its attempt, and that of the check if it is one.
    pub attempt: usize,
    pub check: Option<usize>,
    pub subject: &'a str,
    pub left: f64,
    pub width: f64,
}

/// The time in which an agent, or one of its attempt's checks, ran.
struct Span<'a> {
    attempt: usize,
    check: Option<usize>,
    subject: &'a str,
    from: Timestamp,
    to: Timestamp,
}

fn spans(attempts: &[KeptAttempt]) -> Vec<Span<'_>> {
    let mut spans = Vec::new();
    for (index, attempt) in attempts.iter().enumerate() {
        let from = attempt.started_at;
        let to = attempt.ended_at.unwrap_or(from.plus_seconds(attempt.seconds.into()));
        spans.push(Span { attempt: index, check: None, subject: &attempt.subject, from, to });
        for (number, check) in attempt.checks.iter().enumerate() {
            let (from, to) = (check.started_at, check.ended_at.unwrap_or(check.started_at));
            spans.push(Span { attempt: index, check: Some(number), subject: &check.subject, from, to });
        }
    }
    spans
}

pub(super) fn lay_out(attempts: &[KeptAttempt]) -> Option<Timeline<'_>> {
    let spans = spans(attempts);
    let millis = |from: Timestamp, to: Timestamp| (to.unix_millis() - from.unix_millis()).max(0);
    let longest_pause = spans.iter().map(|span| millis(span.from, span.to)).sum::<i64>() / PAUSE_DIVISOR;

    let from = attempts.first()?.started_at;
    let (mut timeline, mut place) = (Timeline { bars: Vec::new(), pauses: Vec::new(), from, to: from }, 0);
    for Span { attempt, check, subject, from, to } in spans {
        let pause = millis(timeline.to, from);
        if pause > longest_pause.max(LEAST_PAUSE_MILLIS) {
            timeline.pauses.push(((place + longest_pause / 2) as f64, from.seconds_since(timeline.to)));
        }
        place += pause.min(longest_pause);
        timeline.bars.push(Bar {
            attempt,
            check,
            subject,
            left: place as f64,
            width: millis(from, to) as f64,
        });
        place += millis(from, to);
        timeline.to = timeline.to.max(to);
    }
    let scale = 100.0 / place.max(1) as f64;
    timeline.bars.iter_mut().for_each(|bar| (bar.left, bar.width) = (bar.left * scale, bar.width * scale));
    timeline.pauses.iter_mut().for_each(|(place, _)| *place *= scale);
    Some(timeline)
}
