//! The page's timeline, and its bars of cost.

use super::{line, wrapped};
use crate::model::{TaskWork, Timestamp, WorkReport};
use crate::notices::report::timeline::{self, Bar};
use crate::notices::report::{attempt_headline, dollars, duration, outcome, thousands};

/// One row for each subject, in the order in which they were first worked on.
pub(super) fn timeline(report: &WorkReport) -> String {
    let Some(timeline) = timeline::lay_out(&report.attempts) else { return String::new() };
    let mut rows: Vec<(&str, String)> = Vec::new();
    for placed in &timeline.bars {
        let bar = bar(report, placed).unwrap_or_default();
        match rows.iter_mut().rfind(|(subject, _)| *subject == placed.subject) {
            Some((_, bars)) => *bars += &bar,
            None => rows.push((placed.subject, bar)),
        }
    }
    let rows = rows.iter().map(|(subject, bars)| {
        let title = report.tasks.iter().find(|work| work.subject == *subject).map_or("", |work| &work.title);
        format!(
            "<div class=\"label\"><b>{}</b> {}</div><div class=\"track\">{bars}</div>\n",
            line(subject),
            line(title)
        )
    });
    let pauses = timeline.pauses.iter().map(|(place, seconds)| {
        format!(
            "<span class=\"pause\" style=\"left:{place:.2}%\" title=\"A pause of {}\">⫽</span>",
            duration(*seconds)
        )
    });
    let keys = ["completed", "failed", "blocked", "stopped", "check"]
        .map(|key| format!("<span><i class=\"{key}\"></i>{key}</span>"));
    let pause_key = if timeline.pauses.is_empty() { "" } else { "<span>⫽ a pause, shortened</span>" };
    format!(
        "<div class=\"card\"><div class=\"timeline\">\n{}<div></div><div class=\"axis\"><span>{}</span>{}<span>{}</span></div></div>\
         <p class=\"legend\">{}{pause_key}</p></div>",
        rows.collect::<String>(),
        time(timeline.from),
        pauses.collect::<String>(),
        time(timeline.to),
        keys.concat(),
    )
}

fn bar(report: &WorkReport, bar: &Bar<'_>) -> Option<String> {
    let attempt = report.attempts.get(bar.attempt)?;
    let (class, title) = match bar.check.and_then(|index| attempt.checks.get(index)) {
        Some(check) if check.passed == Some(false) => {
            ("check failed".into(), format!("Failed: {}", check.command))
        }
        Some(check) => ("check".into(), format!("Check: {}", check.command)),
        None => (
            outcome(attempt).replace(' ', "-"),
            format!("Attempt {}: {}", attempt.number, attempt_headline(attempt)),
        ),
    };
    let Bar { attempt: index, left, width, .. } = bar;
    let title = line(&title);
    Some(format!(
        "<a class=\"{class}\" href=\"#attempt-{index}\" style=\"left:{left:.2}%;width:{width:.2}%\" title=\"{title}\" aria-label=\"{title}\"></a>"
    ))
}

/// As `2026-12-25 09:30 UTC`.
pub(super) fn time(at: Timestamp) -> String {
    let minutes = at.unix_seconds() / 60;
    format!("{} {:02}:{:02} UTC", at.date(), minutes / 60 % 24, minutes % 60)
}

/// Dollars where any agent reported them, and tokens otherwise.
pub(super) struct Costs {
    in_dollars: bool,
    highest: f64,
}

impl Costs {
    pub(super) fn of(tasks: &[TaskWork]) -> Self {
        let in_dollars = tasks.iter().any(|work| work.totals.cost_usd.is_some());
        let costs = Self { in_dollars, highest: 0.0 };
        let highest = tasks.iter().filter_map(|work| Some(costs.amount(work)?.0)).fold(0.0, f64::max);
        Self { in_dollars, highest }
    }

    pub(super) fn heading(&self) -> &'static str {
        if self.in_dollars || self.highest == 0.0 { "Cost" } else { "Tokens" }
    }

    pub(super) fn bar(&self, work: &TaskWork) -> String {
        let bar = self.amount(work).map(|(amount, label)| {
            let share = 100.0 * amount / self.highest.max(f64::MIN_POSITIVE);
            format!("<span>{label}</span><div><i style=\"width:{share:.1}%\"></i></div>")
        });
        wrapped("<div class=\"cost\">", bar.unwrap_or_default(), "</div>")
    }

    fn amount(&self, work: &TaskWork) -> Option<(f64, String)> {
        let totals = &work.totals;
        if self.in_dollars {
            return Some((totals.cost_usd?.to_f64(), dollars(totals.cost_usd)));
        }
        let tokens = totals.input_tokens?.saturating_add(totals.output_tokens?);
        Some((tokens as f64, thousands(tokens)))
    }
}
