use planward_core::FoundFile;

use super::words;
use crate::terminal::style::{COMMAND, PLAIN, STRONG, line};
use crate::terminal::table::{Table, cell};

pub fn render(files: &[FoundFile]) -> String {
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
