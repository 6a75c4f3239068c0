//! One plan in full.

use planward_core::{CheckStatus, Plan, PlanReport, Task, TaskStatus};

use super::words;
use crate::terminal::style::{BAD, FAINT, GOOD, PLAIN, STRONG, Style, WARNING, line, paint};
use crate::terminal::table::{Table, cell};

const ERROR_LINES: usize = 8;

pub fn render(PlanReport { plan, standing, pending, .. }: &PlanReport) -> String {
    let title = plan.title.as_ref().filter(|title| **title != plan.name);
    let title = title.map(|title| paint(PLAIN, format!(": {title}"))).unwrap_or_default();
    let mut text = format!("{}{title}\n", paint(STRONG, &plan.name));

    let mut facts = Table::indented();
    let mut fact = |label: &str, style: Style, value: Option<String>| {
        if let Some(value) = value {
            facts.row([cell(FAINT, label), cell(style, value)]);
        }
    };
    let (style, state) = words::state(plan.state, standing);
    fact("State", style, Some(state));
    fact("Now", PLAIN, standing.progress.as_ref().map(ToString::to_string));
    fact("Reason", PLAIN, plan.state_reason.clone());
    let breaker = format!("open after {} failed attempts in a row", plan.breaker.failure_count);
    fact("Breaker", WARNING, plan.breaker.open.then_some(breaker));
    fact("Tasks", PLAIN, (plan.summary.total > 0).then(|| words::breakdown(plan.summary)));
    fact("Idle", PLAIN, Some(words::days(standing.idle_days)));
    fact(
        "Pinned",
        PLAIN,
        plan.pin.as_ref().and_then(|pin| pin.until).map(|at| format!("until {}", at.date())),
    );
    fact("Branch", PLAIN, plan.git_branch.clone());
    fact("Archive", PLAIN, plan.git_archive_tag.clone());
    fact("Expires", PLAIN, plan.archive.as_ref().map(|archive| archive.retention.expires_at.date()));
    fact("Plan file", PLAIN, plan.plan_file.as_ref().map(|file| file.path.clone()));
    fact("Pull request", PLAIN, plan.pr_number.map(|number| format!("#{number}")));
    fact(
        "Replanned",
        PLAIN,
        (plan.replan_attempt > 0).then(|| words::count(plan.replan_attempt as usize, "time")),
    );
    fact(
        "Undelivered",
        WARNING,
        (!plan.outbox.is_empty()).then(|| words::count(plan.outbox.len(), "notice")),
    );
    text += &facts.render();

    let analysis = plan.breaker.analysis.iter().map(|text| line(WARNING, text)).collect();
    for section in [tasks(&plan.tasks), checks(plan), last_error(plan), analysis] {
        if !section.is_empty() {
            text += &format!("\n{section}");
        }
    }
    text + &words::pending(pending.as_ref()) + &super::next(&standing.next)
}

pub fn tasks(tasks: &[Task]) -> String {
    let mut table = Table::new(&["TASK", "STATUS", "FAILURES", "TITLE"]).align_right(&[2]);
    for task in tasks {
        let indent = if task.parent.is_some() { "  " } else { "" };
        let failures = if task.failure_count > 0 { task.failure_count.to_string() } else { String::new() };
        let reason = task.skip_reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
        let (style, status) = task_status(task);
        table.row([
            format!("{indent}{}", task.id).into(),
            cell(style, status),
            cell(BAD, failures),
            format!("{}{reason}", task.title).into(),
        ]);
    }
    table.render()
}

fn task_status(task: &Task) -> (Style, String) {
    let is_open = !matches!(task.status, TaskStatus::Completed | TaskStatus::Skipped);
    match &task.hold {
        Some(why) if is_open => (WARNING, format!("on hold: {why}")),
        _ if is_open && task.gate.is_some() => (WARNING, "for a person".into()),
        _ if task.optional && task.status == TaskStatus::Pending => (FAINT, "optional".into()),
        _ => (words::task_style(task.status), task.status.to_string().replace('_', " ")),
    }
}

fn checks(plan: &Plan) -> String {
    let mut table = Table::new(&["PHASE", "CHECK", "REPAIRS"]).align_right(&[2]);
    for check in &plan.checks {
        let style = match check.status {
            CheckStatus::Passed => GOOD,
            CheckStatus::Repairing => WARNING,
            CheckStatus::Failed => BAD,
            _ => PLAIN,
        };
        let repairs = if check.repairs > 0 { check.repairs.to_string() } else { String::new() };
        table.row([(&check.phase).into(), cell(style, words::name_of(check.status)), repairs.into()]);
    }
    table.render()
}

fn last_error(plan: &Plan) -> String {
    let error = plan.failure_info.as_ref().map_or("", |failure| &failure.last_error);
    let lines: Vec<&str> = error.lines().filter(|text| !text.trim().is_empty()).collect();
    let last = lines[lines.len().saturating_sub(ERROR_LINES)..].iter();
    match last.map(|text| line(PLAIN, format!("  {text}"))).collect::<String>() {
        quoted if quoted.is_empty() => quoted,
        quoted => line(STRONG, "Last error:") + &quoted,
    }
}
