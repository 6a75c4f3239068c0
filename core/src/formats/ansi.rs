//! Text that was captured from a terminal.

use std::borrow::Cow;

/// Removes escape sequences line by line, so that a sequence that never ends costs only its own line.
pub(crate) fn strip(text: &str) -> Cow<'_, str> {
    if !text.contains('\u{1b}') {
        return text.into();
    }
    text.split_inclusive('\n')
        .flat_map(|line| {
            let (line, end) = line.strip_suffix('\n').map_or((line, ""), |line| (line, "\n"));
            anstream::adapter::strip_str(line).chain([end])
        })
        .collect()
}

/// The line after its leading escape sequences. This is a slice of it, so its offset in the file is still known.
pub(crate) fn trim_start(line: &str) -> &str {
    if !line.starts_with('\u{1b}') {
        return line;
    }
    let first = anstream::adapter::strip_str(line).next();
    let start = first.map_or(line.len(), |first| first.as_ptr().addr() - line.as_ptr().addr());
    line.get(start..).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_links_and_titles_go_and_lines_stay() {
        let text = "\u{1b}[1;31mröt\u{1b}[0m\t\u{1b}]8;;http://a\u{7}link\n\u{1b}]0;no end\nnext";
        assert_eq!(strip(text), "röt\tlink\n\nnext");
    }
}
