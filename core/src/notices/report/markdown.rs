//! The report for a pull request. Outside text is set as code, where it can neither mention people,
//! close issues nor load images.

use super::{DESERVES_LOOK, NEEDS_PERSON, facts, figures, name, status};
use crate::model::{Remark, TaskWork, WorkReport};
use crate::notices::text::{plain_text, shorten};

/// GitHub takes 65,536 characters. The four sections and the rest stay below that.
const SECTION_BYTES: usize = 10_000;
const TABLE_BYTES: usize = 30_000;
const TEXT_CHARS: usize = 400;

pub(crate) fn markdown(report: &WorkReport) -> String {
    let facts =
        facts(report.summary, &report.totals).into_iter().map(|(label, value)| format!("{label}: {value}."));
    let mut text = format!("{}\n", facts.collect::<Vec<_>>().join(" "));

    let heads = "| Task | Title | Status | Attempts | Time | Cost | Files |\n|---|---|---|--:|--:|--:|--:|\n";
    let tasks = bounded(report.tasks.iter().map(row), TABLE_BYTES);
    let next =
        report.next.iter().filter_map(|choice| Some(format!("- {}\n", code(choice.command.as_ref()?))));
    let sections = [
        (NEEDS_PERSON, remarks(&report.needs_person)),
        (DESERVES_LOOK, remarks(&report.deserves_look)),
        ("Tasks", if tasks.is_empty() { tasks } else { format!("{heads}{tasks}") }),
        ("Next", bounded(next, SECTION_BYTES)),
    ];
    let sections = sections.iter().filter(|(_, body)| !body.is_empty());
    text.extend(sections.map(|(heading, body)| format!("\n## {heading}\n\n{body}")));
    text
}

fn remarks(remarks: &[Remark]) -> String {
    let items = remarks.iter().map(|remark| format!("- {}: {}\n", code(&remark.subject), code(&remark.text)));
    bounded(items, SECTION_BYTES)
}

fn row(work: &TaskWork) -> String {
    // A table ends a cell at any bar that follows no backslash, even within code.
    let cell = |text: &str| code(text).replace("\\|", "\\ |").replace('|', "\\|");
    format!(
        "| {} | {} | {} | {} |\n",
        cell(name(work)),
        cell(&work.title),
        status(work),
        figures(work).join(" | ")
    )
}

fn bounded(mut lines: impl Iterator<Item = String>, bytes: usize) -> String {
    let mut text = String::new();
    while let Some(line) = lines.next() {
        if text.len() + line.len() > bytes {
            return format!("{text}\nAnd {} more.\n", lines.count() + 1);
        }
        text += &line;
    }
    text
}

fn code(text: &str) -> String {
    let text = shorten(plain_text(text).trim(), TEXT_CHARS);
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    if text.is_empty() { text } else { format!("{fence}{gap}{text}{gap}{fence}") }
}
