//! A cleanup's items, grouped by what becomes of them, as text and as Markdown.

use planward_core::{CleanupAction, CleanupItem, CleanupKind, CleanupReport, plain_text};

use super::words;
use crate::terminal::style::{BAD, COMMAND, FAINT, FINISHED, PLAIN, STRONG, Style, WARNING, line, paint};
use crate::terminal::table::{Table, cell};

/// A longer section shows only its first [`SHORT_ROWS`] rows, unless all were asked for.
const MAX_ROWS: usize = 20;
const SHORT_ROWS: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Length {
    Short,
    /// Every item that a confirmation would cover.
    AllThatIsDue,
    Everything,
}

/// Each action with its colour, and its heading before and after it is carried out.
const SECTIONS: [(CleanupAction, Style, &str, &str); 12] = [
    (CleanupAction::Archive, FINISHED, "To archive", "Archived"),
    (CleanupAction::Expire, FINISHED, "To turn into backups", "Turned into backups"),
    (CleanupAction::Delete, BAD, "To delete for good", "Deleted for good"),
    (CleanupAction::Trash, FINISHED, "To move to the trash", "Moved to the trash"),
    (CleanupAction::Stash, WARNING, "To stash", "Stashed"),
    (CleanupAction::FinalWarn, WARNING, "To warn a last time", "Warned a last time"),
    (CleanupAction::Warn, WARNING, "To mark as stale", "Marked as stale"),
    (CleanupAction::Notice, PLAIN, "To note as inactive", "Noted as inactive"),
    (CleanupAction::Remind, PLAIN, "To remind of", "Reminded of"),
    (CleanupAction::Hold, WARNING, "Held", "Held"),
    (CleanupAction::Report, WARNING, "For you to decide", "For you to decide"),
    (CleanupAction::None, FAINT, "Nothing due", "Nothing due"),
];

struct Section<'a> {
    action: CleanupAction,
    style: Style,
    heading: &'static str,
    /// Plans first, and the longest idle first among them.
    items: Vec<&'a CleanupItem>,
}

fn sections(report: &CleanupReport) -> Vec<Section<'_>> {
    let sections = SECTIONS.into_iter().map(|(action, style, before, after)| {
        let mut items: Vec<_> = report.items.iter().filter(|item| item.action == action).collect();
        items.sort_by_key(|item| (item.kind, std::cmp::Reverse(item.idle_days)));
        Section { action, style, heading: if report.is_done { after } else { before }, items }
    });
    sections.filter(|section| !section.items.is_empty()).collect()
}

fn subject(item: &CleanupItem) -> &str {
    match item.kind {
        CleanupKind::Plan | CleanupKind::Work => &item.plan,
        _ => item.tag.as_ref().or(item.path.as_ref()).unwrap_or(&item.plan),
    }
}

/// The tag that a plan was archived under.
fn new_tag(item: &CleanupItem) -> &str {
    item.tag.as_deref().filter(|_| item.kind == CleanupKind::Plan).unwrap_or_default()
}

fn subject_with_size(item: &CleanupItem) -> String {
    item.size_bytes
        .map_or_else(|| subject(item).into(), |bytes| format!("{} ({})", subject(item), size(bytes)))
}

fn size(bytes: u64) -> String {
    match bytes {
        ..999_000 => format!("{} kB", bytes.div_ceil(1_000)),
        999_000..999_000_000 => format!("{:.0} MB", bytes as f64 / 1e6),
        _ => format!("{:.1} GB", bytes as f64 / 1e9),
    }
}

pub fn text(report: &CleanupReport, length: Length) -> String {
    let sections = sections(report);
    let mut text = String::new();
    for Section { action, style, heading, items } in &sections {
        let shown = match length {
            Length::Everything => items.len(),
            Length::AllThatIsDue if action.changes_something() => items.len(),
            // After the fact, what was left alone is no news, and notices speak for themselves.
            _ if report.is_done && is_only_counted(*action) => continue,
            _ if items.len() > MAX_ROWS => SHORT_ROWS,
            _ => items.len(),
        };
        let mut table = Table::indented();
        for item in items.iter().take(shown) {
            table.row([
                subject_with_size(item).into(),
                item.reason.as_str().into(),
                cell(FAINT, new_tag(item)),
            ]);
        }
        text += &(line(style.bold(), format!("{heading} ({})", items.len())) + &table.render());
        if items.len() > shown {
            let how = if report.is_done { "`planward log` has every change" } else { "--list shows all" };
            text += &line(FAINT, format!("  and {} more; {how}", items.len() - shown));
        }
        text += "\n";
    }
    text + &line(PLAIN, totals(report, &sections))
}

fn is_only_counted(action: CleanupAction) -> bool {
    use CleanupAction::{FinalWarn, None, Notice, Remind, Warn};
    matches!(action, None | Notice | Warn | FinalWarn | Remind)
}

fn totals(report: &CleanupReport, sections: &[Section<'_>]) -> String {
    let counts = sections.iter().map(|section| match section.action {
        CleanupAction::None => format!("{} with nothing due", section.items.len()),
        _ => format!("{} {}", section.items.len(), section.heading.to_lowercase()),
    });
    let totals = match report.items.len() {
        0 => "Nothing to clean up: there are no plans or archives here.".into(),
        all => format!("{}: {}.", words::count(all, "item"), counts.collect::<Vec<_>>().join(", ")),
    };
    match (report.gc, report.is_done) {
        (true, true) => totals + " Git's garbage was collected.",
        (true, false) => totals + " Git's garbage would be collected.",
        (false, _) => totals,
    }
}

/// The line after a report. `confirmed` is the command that would carry a listing out.
pub fn next(report: &CleanupReport, confirmed: &str) -> String {
    let has = |wanted: fn(CleanupAction) -> bool| report.items.iter().any(|item| wanted(item.action));
    let (label, command) = match report.is_done {
        false if report.items.is_empty() => ("To see which branches could be plans:", "planward status"),
        false if has(CleanupAction::changes_something) => ("Nothing was changed. To go ahead:", confirmed),
        true if has(|action| action == CleanupAction::Archive) => {
            ("To bring one back:", "planward recover PLAN")
        }
        true if report
            .items
            .iter()
            .any(|item| (item.kind, item.action) == (CleanupKind::Worktree, CleanupAction::Trash)) =>
        {
            ("To bring one back:", "planward recover PATH")
        }
        _ => return String::new(),
    };
    format!("{} {}", paint(STRONG, label), line(COMMAND, command))
}

/// For an issue, a pull request or a job's summary. What has nothing due is only counted.
pub fn markdown(report: &CleanupReport) -> String {
    let sections = sections(report);
    let title = if report.is_done { "Cleanup" } else { "Cleanup preview" };
    let mut text = format!("# {title} of {}\n\n{}\n", report.at.date(), totals(report, &sections));
    for Section { heading, items, .. } in
        sections.iter().filter(|section| section.action != CleanupAction::None)
    {
        text += &format!("\n## {heading} ({})\n\n| Item | Reason |\n|---|---|\n", items.len());
        text.extend(
            items
                .iter()
                .map(|item| format!("| {} | {} |\n", code(&subject_with_size(item)), code(&item.reason))),
        );
    }
    text
}

/// Only in a code span is a name no markup, link or mention. Planward's own plain sentences need none.
fn code(text: &str) -> String {
    let text = plain_text(text);
    let is_plain =
        |word: &str| word.trim_end_matches([',', ';', '.']).chars().all(|c| c.is_alphanumeric() || c == '-');
    if text.contains(' ') && text.split(' ').all(is_plain) {
        return text;
    }
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0) + 1);
    let gap = if fence.len() > 1 { " " } else { "" };
    format!("{fence}{gap}{}{gap}{fence}", text.replace('|', "\\|"))
}
