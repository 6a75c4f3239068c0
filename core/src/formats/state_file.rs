//! planward's one section of a STATE.md. Every byte outside it stays as it is.

use crate::model::Timestamp;

pub(crate) const PLANNING_STATE: &str = ".planning/STATE.md";
const START: &str = "<!-- planward:analysis -->";
const END: &str = "<!-- /planward:analysis -->";

/// Whether lines of UTF-8 can be added to it, which rules out UTF-16.
pub(crate) fn is_editable(file: &[u8]) -> bool {
    !file.contains(&0)
}

pub(crate) fn with_analysis(file: &[u8], plan: &str, lines: &[String], now: Timestamp) -> Vec<u8> {
    let newline = if last(file, "\r\n").is_some() { "\r\n" } else { "\n" };
    let heading = format!("## Why plan {plan} is stuck ({})\n", now.date());
    let body: String = [heading].into_iter().chain(lines.iter().map(|line| format!("\n- {line}"))).collect();
    // A quoted error must not be able to close the section, open a comment or bring in other line ends.
    let body = body.replace('\r', "").replace("<!--", "&lt;!--");
    let section = format!("{START}\n{body}\n{END}").replace('\n', newline);

    let parts = last(file, END).and_then(|end| {
        let start = last(file.get(..end)?, START)?;
        Some((file.get(..start)?, file.get(end + END.len()..)?))
    });
    if let Some((before, after)) = parts {
        return [before, section.as_bytes(), after].concat();
    }
    // A blank line comes before the section, after ending the last line if that is open.
    let gap = newline.repeat(match file.last() {
        None => 0,
        Some(b'\n') => 1,
        Some(_) => 2,
    });
    [file, gap.as_bytes(), section.as_bytes(), newline.as_bytes()].concat()
}

fn last(file: &[u8], text: &str) -> Option<usize> {
    file.windows(text.len()).rposition(|window| window == text.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(file: &[u8], line: &str) -> Vec<u8> {
        with_analysis(file, "login", &[line.into()], Timestamp::default())
    }

    #[test]
    fn a_second_analysis_replaces_the_first_and_nothing_else() {
        let (before, after) = (&b"\xef\xbb\xbf# State\r\nCaf\xe9"[..], &b"\r\nMy notes"[..]);
        let first = [&written(before, &format!("one {END}")), after].concat();
        assert_eq!(written(&first, "two"), [&written(before, "two"), after].concat());
        assert!(
            first.starts_with(before) && first.windows(2).all(|pair| pair[1] != b'\n' || pair[0] == b'\r')
        );
    }

    #[test]
    fn text_after_a_stray_marker_is_kept() {
        let file = format!("{START}\nMy notes\n");
        assert!(written(&written(file.as_bytes(), "one"), "two").starts_with(file.as_bytes()));
    }
}
