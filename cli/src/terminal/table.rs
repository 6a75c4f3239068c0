//! Aligned columns.

use planward_core::plain_text;
use unicode_width::UnicodeWidthStr;

use super::style::{PLAIN, STRONG, Style};

const GAP: usize = 2;
/// A wider cell pushes the rest of its own row along, and leaves the other rows readable.
const MAX_COLUMN_WIDTH: usize = 72;

pub struct Cell {
    text: String,
    style: Style,
}

/// A cell, with `text` made safe for a terminal.
pub fn cell(style: Style, text: impl AsRef<str>) -> Cell {
    Cell { text: plain_text(text.as_ref()), style }
}

impl<T: AsRef<str>> From<T> for Cell {
    fn from(text: T) -> Self {
        cell(PLAIN, text)
    }
}

/// A column with nothing under its heading is left out.
#[derive(Default)]
pub struct Table {
    headings: Vec<Cell>,
    rows: Vec<Vec<Cell>>,
    right_aligned: Vec<usize>,
    indent: usize,
}

impl Table {
    pub fn new(headings: &[&str]) -> Self {
        Self { headings: headings.iter().map(|heading| cell(STRONG, heading)).collect(), ..Self::default() }
    }

    /// A table without headings, set in under the line before it.
    pub fn indented() -> Self {
        Self { indent: 2, ..Self::default() }
    }

    pub fn align_right(self, columns: &[usize]) -> Self {
        Self { right_aligned: columns.to_vec(), ..self }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(cells.into_iter().collect());
    }

    /// Empty when there are no rows.
    pub fn render(&self) -> String {
        let columns = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let widths: Vec<Option<usize>> = (0..columns).map(|column| self.width(column)).collect();
        let headings = (!self.headings.is_empty() && !self.rows.is_empty()).then_some(&self.headings);
        headings.into_iter().chain(&self.rows).map(|row| self.line(row, &widths)).collect()
    }

    fn width(&self, column: usize) -> Option<usize> {
        let cells = || self.rows.iter().filter_map(|row| row.get(column));
        let widths = cells().chain(self.headings.get(column)).map(|cell| cell.text.width());
        cells()
            .any(|cell| !cell.text.is_empty())
            .then(|| widths.filter(|width| *width <= MAX_COLUMN_WIDTH).max().unwrap_or(0))
    }

    fn line(&self, row: &[Cell], widths: &[Option<usize>]) -> String {
        let mut line = String::new();
        // Spaces wait for the next text, so that no line ends in them.
        let mut spaces = self.indent;
        for (column, (Cell { text, style }, width)) in row.iter().zip(widths).enumerate() {
            let Some(width) = width else { continue };
            let padding = width.saturating_sub(text.width());
            let before = if self.right_aligned.contains(&column) { padding } else { 0 };
            spaces += before;
            if !text.is_empty() {
                line += &format!("{:spaces$}{style}{text}{style:#}", "");
                spaces = 0;
            }
            spaces += padding - before + GAP;
        }
        line + "\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_line_up_and_empty_columns_go() {
        let mut table = Table::new(&["PLAN", "UNUSED", "IDLE", "NEXT"]).align_right(&[2]);
        table.row(["ログイン", "", "7", "go"].map(Cell::from));
        table.row(["cafe\u{301}\u{1b}[2J", "", "120", ""].map(Cell::from));
        let text = anstream::adapter::strip_str(&table.render()).to_string();
        assert_eq!(text, "PLAN      IDLE  NEXT\nログイン     7  go\ncafe\u{301}       120\n");
    }
}
