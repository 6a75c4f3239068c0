//! Every plan, one a line.

use planward_core::{PlanRow, PlanState, StatusReport, shell_quote};

use super::{overview, words};
use crate::terminal::style::{COMMAND, FAINT, PLAIN, STRONG, line, paint};
use crate::terminal::table::{Table, cell};

pub fn render(status: &StatusReport) -> String {
    let (archived, live): (Vec<&PlanRow>, Vec<&PlanRow>) =
        status.plans.iter().partition(|plan| plan.plan_state == PlanState::Archived);
    let seen = overview::paragraphs(status);
    let mut text = match (status.plans.is_empty(), seen.is_empty()) {
        (true, true) => {
            format!("No plans here. Make one from a plan file: {}", line(COMMAND, "planward add FILE"))
        }
        (true, false) if !status.candidates.is_empty() => {
            format!("No plans are set up. To do that: {}", line(COMMAND, "planward init"))
        }
        (true, false) => line(PLAIN, "No plans yet."),
        (false, _) => table(&live) + &super::work::progress(&live) + &totals(&live, archived.len()),
    };
    text.extend(seen.iter().map(|paragraph| format!("\n{paragraph}")));
    text.extend(status.problems.iter().map(|problem| format!("\n{}", super::error(problem))));
    text + &words::pending(status.pending.as_ref())
}

fn table(plans: &[&PlanRow]) -> String {
    let mut table = Table::new(&["", "PLAN", "STATE", "TASKS", "IDLE", "NEXT"]).align_right(&[3, 4]);
    for PlanRow { name, plan_state, summary, standing, .. } in plans {
        let (style, state) = words::state(*plan_state, standing);
        let next = standing.next.iter().find_map(|choice| choice.command.as_deref());
        table.row([
            cell(STRONG, if standing.current { "*" } else { "" }),
            cell(if standing.current { STRONG } else { PLAIN }, name),
            cell(style, state),
            words::progress(*summary).into(),
            words::days(standing.idle_days).into(),
            cell(COMMAND, next.unwrap_or_default()),
        ]);
    }
    table.render()
}

fn totals(live: &[&PlanRow], archived: usize) -> String {
    let mut states: Vec<PlanState> =
        live.iter().filter(|plan| !plan.standing.merged).map(|plan| plan.plan_state).collect();
    states.sort();
    let mut counts: Vec<String> =
        states.chunk_by(PartialEq::eq).map(|same| format!("{} {}", same.len(), same[0])).collect();
    let merged = live.len() - states.len();
    counts.extend((merged > 0).then(|| format!("{merged} merged")));
    let mut text = match live.len() {
        0 => line(PLAIN, "No open plans."),
        total => format!("\n{}: {}.\n", words::count(total, "plan"), counts.join(", ")),
    };
    if archived > 0 {
        let archived = paint(FAINT, format!("{}:", words::count(archived, "archived plan")));
        text += &format!("{archived} {}", line(COMMAND, "planward recover --list"));
    }
    text
}

/// Points at `cleanup` for the same branches, if any plan is stale or merged.
pub fn cleanup_hint(status: &StatusReport, branches: &[String]) -> String {
    let mut live = status.plans.iter().filter(|plan| plan.plan_state != PlanState::Archived);
    if !live.any(|plan| plan.plan_state == PlanState::Stale || plan.standing.merged) {
        return String::new();
    }
    let options: String =
        branches.iter().map(|pattern| format!(" --branches {}", shell_quote(pattern))).collect();
    format!("To see what is due for archiving: {}", line(COMMAND, format!("planward cleanup{options}")))
}
