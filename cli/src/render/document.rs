//! What a plan file holds.

use planward_core::{Outline, PlanFormat, Summary};

use super::{plan, words};
use crate::terminal::style::{FAINT, PLAIN, STRONG, line};

pub fn render(format: PlanFormat, plans: &[Outline]) -> String {
    let sections = plans.iter().map(|outline| {
        let names: Vec<&str> =
            [&outline.key, &outline.title].into_iter().flatten().map(String::as_str).collect();
        let heading = if names.is_empty() { String::new() } else { line(STRONG, names.join(": ")) };
        let phases = match outline.phases.len() {
            0 => String::new(),
            phases => format!(" in {}", words::count(phases, "phase")),
        };
        let tasks = words::count(outline.tasks.len(), "task");
        let summary = format!("{tasks}{phases}: {}", words::breakdown(Summary::of(&outline.tasks)));
        let rule =
            outline.rule.as_ref().map(|rule| line(FAINT, format!("A task is {rule}."))).unwrap_or_default();
        let left_out: String = outline.left_out.iter().map(|what| line(PLAIN, format!("  {what}"))).collect();
        let left_out =
            if left_out.is_empty() { left_out } else { format!("\n{}{left_out}", line(STRONG, "Left out:")) };
        format!("\n{heading}{}{rule}\n{}{left_out}", line(PLAIN, summary), plan::tasks(&outline.tasks))
    });
    format!("Format: {format}\n{}", sections.collect::<String>())
}
