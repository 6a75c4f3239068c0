//! What a run says of its budgets.

use crate::model::{Dollars, Plan, shell_quote};

pub(crate) const COST_NOT_COUNTED: &str =
    "That agent ended before it reported its cost, so --max-cost does not count it.";
pub(crate) const TOKENS_NOT_COUNTED: &str =
    "That agent ended before it reported its tokens, so --max-tokens does not count them.";
pub(crate) const NO_COST: &str = "The agent reports no cost, so --max-cost cannot be kept. \
    Run without it: --max-tokens and --max-time need no prices.";
pub(crate) const NO_TOKENS: &str =
    "The agent reports no tokens, so --max-tokens cannot be kept. Run without it, or with --max-time.";

pub(crate) fn cost_reached(plan: &Plan, spent: Dollars, limit: Dollars) -> String {
    let more = spent.plus(limit).to_f64().ceil();
    reached(
        plan,
        &format!("The agents have cost {spent}, and the budget is {limit}"),
        &format!("--max-cost {more}"),
    )
}

pub(crate) fn tokens_reached(plan: &Plan, spent: u64, limit: u64) -> String {
    let what = format!("The agents have used {spent} tokens, and the budget is {limit}");
    reached(plan, &what, &format!("--max-tokens {}", spent.saturating_add(limit)))
}

pub(crate) fn time_reached(plan: &Plan, limit_seconds: u32) -> String {
    let what = format!("The run has used its budget of {}", super::run::duration(limit_seconds));
    let more = limit_seconds.saturating_mul(2);
    let units = [(3600, 'h'), (60, 'm')];
    let (size, unit) = units.into_iter().find(|(size, _)| more.is_multiple_of(*size)).unwrap_or((1, 's'));
    reached(plan, &what, &format!("--max-time {}{unit}", more / size))
}

fn reached(plan: &Plan, what: &str, option: &str) -> String {
    if !plan.is_in_git() {
        return format!("{what}. No task is to blame. Resume with a larger budget to go on.");
    }
    format!(
        "{what}. No task is to blame. To raise it: planward resume --plan={} {option}",
        shell_quote(&plan.name)
    )
}
