//! What a plan file holds.

use planward_core::{Outline, PlanFormat, Summary};

use super::{plan, words};
use crate::terminal::style::{PLAIN, STRONG, line};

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
        format!("\n{heading}{}\n{}", line(PLAIN, summary), plan::tasks(&outline.tasks))
    });
    format!("Format: {format}\n{}", sections.collect::<String>())
}
