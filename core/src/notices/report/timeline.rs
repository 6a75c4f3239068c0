//! Where each agent and check lies on the page's time axis.

use crate::model::{KeptAttempt, Timestamp};

/// A pause, such as a night between two runs, takes up no more of the axis than this share of the work.
const PAUSE_SHARE: i64 = 20;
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

pub(super) fn lay_out(attempts: &[KeptAttempt]) -> Option<Timeline<'_>> {
    let spans = attempts.iter().enumerate().flat_map(|(index, attempt)| {
        let end = attempt.ended_at.unwrap_or(attempt.started_at.plus_seconds(attempt.seconds.into()));
        let checks = attempt.checks.iter().enumerate().map(move |(number, check)| {
            (
                index,
                Some(number),
                &*check.subject,
                check.started_at,
                check.ended_at.unwrap_or(check.started_at),
            )
        });
        [(index, None, &*attempt.subject, attempt.started_at, end)].into_iter().chain(checks)
    });
    let spans: Vec<_> = spans.collect();
    let millis = |from: Timestamp, to: Timestamp| (to.unix_millis() - from.unix_millis()).max(0);
    let longest_pause = spans.iter().map(|(.., from, to)| millis(*from, *to)).sum::<i64>() / PAUSE_SHARE;

    let from = attempts.first()?.started_at;
    let (mut timeline, mut place) = (Timeline { bars: Vec::new(), pauses: Vec::new(), from, to: from }, 0);
    for (attempt, check, subject, from, to) in spans {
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
