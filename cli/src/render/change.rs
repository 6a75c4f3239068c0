//! What a command did, or would do.

use planward_core::{ChangeReport, Group};

use crate::terminal::style::{PLAIN, STRONG, line};

pub fn render(change: &ChangeReport) -> String {
    change.outcome.iter().map(|sentence| line(PLAIN, sentence)).collect()
}

/// A program's steps, in words.
pub fn dry_run(program: &[Group]) -> String {
    let groups = program.iter().map(|group| {
        let steps: String = group.steps.iter().map(|step| line(PLAIN, format!("  - {step}"))).collect();
        line(STRONG, format!("For {}, this would:", group.plan)) + &steps
    });
    groups.collect::<String>() + "This was a dry run. Nothing was changed.\n"
}
