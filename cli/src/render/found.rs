//! The plan files that could be added.

use planward_core::FoundFile;

use super::words;
use crate::terminal::style::{COMMAND, PLAIN, STRONG, line};
use crate::terminal::table::{Table, cell};

/// `unreadable` has the cause for each other file, and is printed as warnings.
pub fn render(files: &[FoundFile], unreadable: &[String]) -> String {
    if files.is_empty() && !unreadable.is_empty() {
        return line(PLAIN, "None of the plan files in the usual places can be added as it is.");
    }
    if files.is_empty() {
        return line(PLAIN, "There is no plan file in the usual places. Name one: planward add FILE");
    }
    let mut table = Table::indented();
    for FoundFile { command, format, summary, .. } in files {
        let progress = words::progress(*summary);
        table.row([cell(COMMAND, command), cell(PLAIN, format.to_string()), cell(PLAIN, progress)]);
    }
    line(STRONG, "These plan files can be added:") + &table.render()
}
