//! Splits Markdown into headings, checkboxes and other lines, without its code and comments.
//!
//! This goes line by line, as the tools that write plans do. A CommonMark parser would lose tasks:
//! to it, a list under an XML tag is HTML, an over-indented one is code, and a fence nested in an
//! example ends that example.

use std::borrow::Cow;

use crate::formats::plan_file::draft::one_line;
use crate::formats::plan_file::{File, MAX_LINES, is_conflict_marker, yaml};
use crate::formats::text::span_of;
use crate::model::{Result, TaskStatus};

/// A fence indented this much further than the open one is part of its code.
const CODE_INDENT: usize = 4;

pub(super) struct Page<'a> {
    pub file: &'a File<'a>,
    pub lines: Vec<Line<'a>>,
    /// The openers of fences and comments that never end.
    pub unclosed: Vec<&'a str>,
    pub front_matter: &'a str,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Without the indentation, a heading's signs, a bullet or a leading checkbox.
    pub text: &'a str,
    pub indent: usize,
    /// A heading's level.
    pub level: Option<u8>,
    pub checkbox: Option<Checkbox<'a>>,
    /// A list item's bullet, or its number with the sign after it.
    pub bullet: Option<&'a str>,
    /// Whether the line before it is text too.
    pub follows_text: bool,
    /// Whether it is an entry in a list of data, such as one after `Fields:`.
    pub is_listed: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Checkbox<'a> {
    /// What stands between the brackets.
    pub mark: &'a str,
    pub status: TaskStatus,
    /// Kiro puts a star after the box of an optional task.
    pub starred: bool,
}

impl Line<'_> {
    /// Whether this is a list item with a checkbox.
    pub fn is_item(&self) -> bool {
        self.checkbox.is_some() && self.level.is_none()
    }

    fn is_listed_after(&self, before: &Line) -> bool {
        let is_key = |line: &Line| {
            line.bullet.is_some() && line.text.starts_with(char::is_lowercase) && line.text.contains(':')
        };
        let opens = before.text.trim_end_matches('*').ends_with(':') || is_key(before) && is_key(self);
        self.bullet.is_some() && before.level.is_none() && (opens || before.is_listed)
    }
}

/// A fence or comment whose end has not come yet.
struct Open<'a> {
    opener: &'a str,
    indent: usize,
    lines_before: usize,
}

impl<'a> Page<'a> {
    pub fn scan(file: &'a File<'a>) -> Result<Self> {
        let (front_matter, body) = split_front_matter(&file.text).unwrap_or(("", &file.text));
        let mut lines: Vec<Line> = Vec::new();
        // A block's lines are dropped only when it ends, so one that never ends hides no task.
        let mut open: Vec<Open> = Vec::new();
        // The line before, if it stood alone and so may be underlined as a heading.
        let (mut after_blank, mut lone_line) = (true, false);
        for (count, raw) in split_lines(body).enumerate() {
            if count == MAX_LINES {
                return Err(file.over_limit(file.offset(raw), MAX_LINES, "lines"));
            }
            let text = raw.trim();
            let line = parse_line(raw);
            if track_blocks(&mut open, &mut lines, &line, text) {
                (after_blank, lone_line) = (true, false);
                continue;
            }
            match (underline_level(text).filter(|_| lone_line), lines.last_mut()) {
                (Some(level), Some(heading)) => heading.level = Some(level),
                _ if text.is_empty() => {}
                (_, before) => {
                    let is_listed = before.is_some_and(|before| line.is_listed_after(before));
                    lines.push(Line { follows_text: !after_blank, is_listed, ..line });
                }
            }
            lone_line = after_blank && !text.is_empty() && line.text == raw.trim_end();
            after_blank = text.is_empty() || line.level.is_some();
        }
        let outside_code = lines.iter().filter(|line| line.indent == 0);
        let mut candidates = split_lines(front_matter).chain(outside_code.map(|line| line.text));
        if let Some(marker) = candidates.find(|line| is_conflict_marker(line)) {
            return Err(file.conflict(marker));
        }
        Ok(Self { file, lines, unclosed: open.iter().map(|block| block.opener).collect(), front_matter })
    }

    pub fn items(&self) -> impl Iterator<Item = &Line<'a>> {
        self.lines.iter().filter(|line| line.is_item())
    }

    pub fn headings(&self) -> impl Iterator<Item = &Line<'a>> {
        self.lines.iter().filter(|line| line.level.is_some())
    }

    /// The first heading if it is of the top level, or else the front matter's title.
    pub fn title(&self) -> Option<Cow<'a, str>> {
        let heading = self.headings().next().filter(|heading| heading.level == Some(1));
        heading.map(|heading| heading.text.into()).or_else(|| self.front_matter("title"))
    }

    /// Whether a top-level heading has these words, given in lower case.
    pub fn is_titled(&self, words: &str) -> bool {
        self.headings().any(|heading| {
            heading.level == Some(1) && one_line(heading.text).to_ascii_lowercase().contains(words)
        })
    }

    pub fn front_matter(&self, key: &str) -> Option<Cow<'a, str>> {
        value_in(self.front_matter, key)
    }
}

/// A top-level value of another file's front matter.
pub(super) fn front_matter_of<'a>(text: &'a str, key: &str) -> Option<Cow<'a, str>> {
    value_in(split_front_matter(text)?.0, key)
}

/// The key's line is parsed alone: agents often write other lines that are no valid YAML.
fn value_in<'a>(front_matter: &'a str, key: &str) -> Option<Cow<'a, str>> {
    let has_key = |line: &&str| line.strip_prefix(key).is_some_and(|rest| rest.starts_with(':'));
    yaml::scalar_in(split_lines(front_matter).find(has_key)?)
}

/// The text with its list items' boxes taken out, so that a tick does not change it.
pub(super) fn without_boxes(text: &str) -> String {
    let mut plain = String::new();
    for raw in split_lines(text) {
        let line = parse_line(raw);
        let bullet = raw.split_once('[').filter(|_| line.is_item()).map(|(bullet, _)| [bullet, line.text]);
        plain.extend(bullet.unwrap_or([raw, ""]));
        plain.push('\n');
    }
    plain
}

fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r')).map(crate::formats::ansi::trim_start)
}

/// A rule at the top starts front matter only if a key follows it, and no task.
fn split_front_matter(text: &str) -> Option<(&str, &str)> {
    let mut lines = split_lines(text.trim_start());
    let fence = lines.next().map(str::trim_end).filter(|first| ["---", "+++"].contains(first))?;
    let mut lines = lines.peekable();
    lines.peek().filter(|line| line.contains([':', '=']))?;
    // An indented box may be part of a value's text.
    let end = lines
        .find(|line| line.trim_end() == fence || line.trim_start() == *line && parse_line(line).is_item())?;
    let span = span_of(text, end);
    (end.trim_end() == fence).then_some((text.get(..span.start)?, text.get(span.end..)?))
}

/// Opens and closes fences and comments. Returns whether the line did.
fn track_blocks<'a>(
    open: &mut Vec<Open<'a>>,
    lines: &mut Vec<Line<'a>>,
    line: &Line<'a>,
    whole: &'a str,
) -> bool {
    let fence = split_fence(line.text).filter(|_| line.level.is_none() && line.checkbox.is_none());
    let (opens, closes) = match (open.last(), fence) {
        (None, Some((fence, _))) => (Some(fence), false),
        (None, None) => (whole.get(..4).filter(|start| *start == "<!--" && !whole.contains("-->")), false),
        (Some(block), _) if block.opener == "<!--" => (None, whole.contains("-->")),
        // A fence that names a language cannot close one, so it starts an example within an example.
        (Some(block), Some((fence, language)))
            if fence.starts_with(block.opener) && line.indent < block.indent + CODE_INDENT =>
        {
            (Some(fence).filter(|_| !language.is_empty()), language.is_empty())
        }
        (Some(_), _) => (None, false),
    };
    if let Some(opener) = opens {
        open.push(Open {
            opener,
            indent: line.indent + whole.len() - line.text.len(),
            lines_before: lines.len(),
        });
    } else if closes && let Some(block) = open.pop() {
        lines.truncate(block.lines_before);
    }
    opens.is_some() || closes
}

fn split_fence(text: &str) -> Option<(&str, &str)> {
    let sign = text.chars().next().filter(|sign| ['`', '~'].contains(sign))?;
    let (fence, language) = text.split_at_checked(text.len() - text.trim_start_matches(sign).len())?;
    (fence.len() >= 3 && !language.contains(sign)).then_some((fence, language))
}

fn underline_level(text: &str) -> Option<u8> {
    let is_all = |sign| text.len() >= 3 && text.bytes().all(|byte| byte == sign);
    [(b'=', 1), (b'-', 2)].into_iter().find_map(|(sign, level)| is_all(sign).then_some(level))
}

fn parse_line(raw: &str) -> Line<'_> {
    let indent = raw.chars().take_while(|one| one.is_whitespace()).fold(0, |column, one| match one {
        '\t' => column + 4 - column % 4,
        _ => column + 1,
    });
    let whole = raw.trim();
    let after_signs = whole.trim_start_matches('#');
    let level = u8::try_from(whole.len() - after_signs.len())
        .ok()
        .filter(|level| (1..=6).contains(level) && after_signs.starts_with(char::is_whitespace));
    let (text, checkbox) = if level.is_some() {
        split_heading(after_signs.trim_start())
    } else if let Some(item) = strip_bullet(whole) {
        split_checkbox(item).map_or((item, None), |(checkbox, text)| (text, Some(checkbox)))
    } else {
        (whole, None)
    };
    let bullet = strip_bullet(whole).and_then(|item| whole.strip_suffix(item)).map(str::trim_end);
    Line { text, indent, level, checkbox, bullet, follows_text: false, is_listed: false }
}

/// A heading may have a box anywhere: `[x] T001 Title`, `T001 [x] Title` or `T001 Title [x]`.
fn split_heading(text: &str) -> (&str, Option<Checkbox<'_>>) {
    let unclosed = text.trim_end_matches('#');
    let text = if unclosed.ends_with(' ') { unclosed.trim_end() } else { text };
    if let Some((checkbox, rest)) = split_checkbox(text.strip_prefix("- ").unwrap_or(text)) {
        return (rest, Some(checkbox));
    }
    // The first, whatever its mark, so that setting the mark does not make another one the box.
    let inner = [" [ ]", " [x]", " [X]", " [~]", "`[ ]`", "`[x]`", "`[X]`", "`[~]`"]
        .iter()
        .filter_map(|checkbox| text.find(checkbox))
        .min();
    (text, inner.and_then(|at| Some(split_checkbox(text.get(at + 1..)?)?.0)))
}

fn strip_bullet(text: &str) -> Option<&str> {
    let after_number = text.trim_start_matches(|one: char| one.is_ascii_digit());
    let signs: &[char] = if after_number.len() < text.len() { &['.', ')'] } else { &['-', '*', '+', '•'] };
    let item = after_number.strip_prefix(signs)?;
    item.starts_with(|next: char| next.is_whitespace() || next == '[').then(|| item.trim_start())
}

fn split_checkbox(text: &str) -> Option<(Checkbox<'_>, &str)> {
    let (mark, rest) = text.strip_prefix('[')?.split_once(']')?;
    let status = match mark.trim().trim_end_matches('\u{FE0F}') {
        "x" | "X" | "✓" | "✔" | "✅" => TaskStatus::Completed,
        "-" | "~" | "/" | ">" => TaskStatus::InProgress,
        // Any other sign means blocked, unsure or the like. A letter is a tag, such as `[P]`.
        sign if sign.chars().count() <= 1 && !sign.contains(char::is_alphanumeric) => TaskStatus::Pending,
        _ => return None,
    };
    // `[x](address)` is a link.
    if rest.starts_with('(') {
        return None;
    }
    let after_star = rest
        .trim_start_matches('\\')
        .strip_prefix('*')
        .filter(|after| after.starts_with(char::is_whitespace));
    Some((Checkbox { mark, status, starred: after_star.is_some() }, after_star.unwrap_or(rest).trim_start()))
}
