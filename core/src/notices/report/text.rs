//! The report for a terminal or a log. Only its headings begin at the margin.

use super::{DESERVES_LOOK, NEEDS_PERSON, facts, figures, name, status};
use crate::model::{Remark, WorkReport};
use crate::notices::text::plain_text;

pub(crate) fn text(report: &WorkReport) -> String {
    let mut facts: Vec<_> = facts(report.summary, &report.totals)
        .into_iter()
        .map(|(label, value)| vec![label.into(), value])
        .collect();
    facts.extend(report.progress.iter().map(|progress| vec!["Now".into(), progress.to_string()]));
    facts.extend(report.worktree.iter().map(|path| vec!["Worktree".into(), path.clone()]));

    let heads = ["TASK", "STATUS", "ATTEMPTS", "TIME", "COST", "FILES", "TITLE"].map(String::from).to_vec();
    let tasks = report.tasks.iter().map(|work| {
        [name(work).into(), status(work)]
            .into_iter()
            .chain(figures(work))
            .chain([work.title.clone()])
            .collect()
    });
    let tasks = if report.tasks.is_empty() { Vec::new() } else { [heads].into_iter().chain(tasks).collect() };
    let next =
        report.next.iter().filter_map(|choice| Some(vec![choice.command.clone()?, choice.label.clone()]));

    let sections = [
        (NEEDS_PERSON, remarks(&report.needs_person)),
        (DESERVES_LOOK, remarks(&report.deserves_look)),
        ("In all", table(&facts, 0..0)),
        ("By task", table(&tasks, 2..6)),
        ("Next", table(&next.collect::<Vec<_>>(), 0..0)),
    ];
    let sections = sections.iter().filter(|(_, body)| !body.is_empty());
    let sections: String = sections.map(|(heading, body)| format!("\n{heading}:\n{body}")).collect();
    format!("{}\n{sections}", plain_text(&report.headline))
}

fn remarks(remarks: &[Remark]) -> String {
    table(
        &remarks.iter().map(|remark| vec![remark.subject.clone(), remark.text.clone()]).collect::<Vec<_>>(),
        0..0,
    )
}

fn table(rows: &[Vec<String>], right_aligned: std::ops::Range<usize>) -> String {
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|cell| plain_text(cell)).collect()).collect();
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let columns = rows.first().map_or(0, Vec::len);
    let widths: Vec<usize> = (0..columns).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.chars().count());
            if right_aligned.contains(&column) {
                format!("  {padding}{cell}")
            } else {
                format!("  {cell}{padding}")
            }
        });
        format!("{}\n", cells.collect::<String>().trim_end())
    };
    rows.iter().map(line).collect()
}
