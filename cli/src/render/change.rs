//! What a command did, or would do.

use planward_core::{ChangeReport, Group, WorkSize};

use crate::terminal::style::{PLAIN, STRONG, line};

pub fn render(change: &ChangeReport) -> String {
    change.outcome.iter().map(|sentence| line(PLAIN, sentence)).collect()
}

/// A program's steps, in words.
pub fn dry_run(program: &[Group], saved_work: Option<WorkSize>) -> String {
    let groups = program.iter().map(|group| {
        let steps: String = group.steps.iter().map(|step| line(PLAIN, format!("  - {step}"))).collect();
        line(STRONG, format!("For {}, this would:", group.plan)) + &steps
    });
    let size = saved_work.map(|size| line(PLAIN, format!("The uncommitted work is {size}.")));
    groups.chain(size).collect::<String>() + "This was a dry run. Nothing was changed.\n"
}
