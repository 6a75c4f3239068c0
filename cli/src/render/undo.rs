//! What an undo took back, or would, and what it cannot.

use planward_core::{Group, UndoReport};

use super::change;
use crate::terminal::style::{FAINT, PLAIN, STRONG, WARNING, line};

const MAX_LINES: usize = 20;

pub fn render(undo: &UndoReport) -> String {
    shortened(&undo.outcome, "") + &left(undo) + &line(FAINT, "`planward undo` again takes this undo back.")
}

pub fn dry_run(undo: &UndoReport, program: &[Group]) -> String {
    line(STRONG, format!("To take back `{}` of {}:", undo.command, undo.at))
        + &left(undo)
        + &change::dry_run(program, None)
}

fn left(undo: &UndoReport) -> String {
    match undo.left.is_empty() {
        true => String::new(),
        false => line(WARNING.bold(), "Not taken back:") + &shortened(&undo.left, "  - "),
    }
}

fn shortened(sentences: &[String], bullet: &str) -> String {
    let shown = sentences.iter().take(MAX_LINES).map(|sentence| line(PLAIN, format!("{bullet}{sentence}")));
    let more = sentences.len().checked_sub(MAX_LINES).filter(|more| *more > 0);
    shown.chain(more.map(|more| line(FAINT, format!("  and {more} more")))).collect()
}
