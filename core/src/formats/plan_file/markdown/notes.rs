//! What the words of a task, and the lines under it, say about it.

use super::label::{first_word, skip_decoration, starts_with_digit};
use super::page::Line;
use crate::formats::plan_file::dependencies::MAX_DEPENDENCIES;
use crate::formats::plan_file::status_word;
use crate::model::{Task, TaskStatus};

const DEPENDENCY_PHRASES: &[&str] = &["depends on", "depends", "dependencies", "dependency", "blocked by"];

/// The ids in `(depends: 1.1, 1.2)` or `Depends on T001-T004`, each with the end of its range.
///
/// The phrase must start a clause: in "T006 depends on T005" the subject is another task.
pub(super) fn dependencies(text: &str) -> Vec<(&str, Option<&str>)> {
    let mut found = Vec::new();
    // Every second piece is inline code, where the phrase is an example.
    for prose in text.split('`').step_by(2) {
        let starts = prose
            .match_indices(['(', '[', ',', ';', '.', '|', '—', '–', '-'])
            .map(|(at, sign)| at + sign.len());
        for clause in [0].into_iter().chain(starts).filter_map(|start| prose.get(start..)) {
            let clause = clause.trim_start_matches([' ', '\u{A0}', '*', '_']);
            if let Some(list) = DEPENDENCY_PHRASES.iter().find_map(|phrase| strip_word(clause, phrase)) {
                read_ids(list, &mut found);
            }
        }
    }
    found
}

/// Whether the line, or a field in it such as `| **Depends:** T001`, is all about dependencies.
pub(super) fn is_dependency_line(text: &str) -> bool {
    let mut fields = text.split('|').map(|field| skip_decoration(field.trim_start_matches('(')));
    fields.any(|field| DEPENDENCY_PHRASES.iter().any(|phrase| strip_word(field, phrase).is_some()))
}

/// Reads ids up to the first word that is none.
fn read_ids<'a>(mut list: &'a str, found: &mut Vec<(&'a str, Option<&'a str>)>) {
    let (start, mut in_range) = (found.len(), false);
    loop {
        list = list.trim_start_matches(|one: char| one.is_whitespace() || ",，、:：*_#&+/".contains(one));
        if let Some(rest) = list.strip_prefix(['-', '–', '~']) {
            (list, in_range) = (rest, true);
            continue;
        }
        let Some(word) = first_word(list).filter(|_| found.len() <= MAX_DEPENDENCIES) else { return };
        list = list.get(word.len()..).unwrap_or_default();
        let is_any = |words: &[&str]| words.iter().any(|one| one.eq_ignore_ascii_case(word));
        if is_any(&["to", "through"]) {
            in_range = true;
        } else if is_id(word) {
            let has_start = in_range && found.len() > start;
            match found.last_mut().filter(|_| has_start) {
                Some((_, through)) => *through = Some(word),
                None => {
                    found.push(split_range(word).map_or((word, None), |(first, last)| (first, Some(last))))
                }
            }
            in_range = false;
        } else if !is_any(&["and", "task", "tasks"]) {
            return;
        }
    }
}

/// `T001-T004` and `US-1-US-4` are ranges; `US-001` and `02-01-03` are not.
fn split_range(word: &str) -> Option<(&str, &str)> {
    let (middle, _) = word.match_indices('-').nth(word.matches('-').count() / 2)?;
    let (first, last) = (word.get(..middle)?, word.get(middle + 1..)?);
    (is_id(first) && is_id(last) && first.matches('-').count() == last.matches('-').count())
        .then_some((first, last))
}

/// Ids have digits, and at most capitals before them: `python3` is a dependency of another kind.
fn is_id(word: &str) -> bool {
    let number = word.trim_start_matches(|one: char| one.is_ascii_uppercase() || one == '-');
    starts_with_digit(number)
}

/// `(optional)`, `[Optional]` or `**Optional**: …`.
pub(super) fn says_optional(title: &str) -> bool {
    let is_tag = |clause: &str| {
        let rest =
            strip_word(skip_decoration(clause), "optional").map(|rest| rest.trim_start_matches(['*', '_']));
        rest.is_some_and(|rest| !rest.is_empty() && ends_tag(rest))
    };
    title.split(['(', '[']).any(is_tag)
}

/// Whether the word before `rest` stands alone, as a tag does.
pub(super) fn ends_tag(rest: &str) -> bool {
    let next = rest.trim_start();
    next.is_empty() || next.starts_with([')', ']', ':', '—', '–']) || rest.starts_with(" -")
}

/// A heading that starts or ends with a tick, or ends in `(done)`, `[COMPLETE]` or `- DONE`.
pub(super) fn heading_says_done(text: &str, title: &str) -> bool {
    let last_clause = title.rsplit_once(['(', '[', '—', '–', '✅']).or(title.rsplit_once(" - "));
    [text, title].iter().any(|text| text.starts_with('✅') || text.ends_with('✅'))
        || last_clause.is_some_and(|(_, clause)| is_done_word(clause))
}

/// A line such as `**Status:** Complete`.
pub(super) fn status_says_done(line: &Line) -> bool {
    let value =
        strip_word(skip_decoration(line.text), "status").map(|rest| rest.trim_start_matches(['*', ':', ' ']));
    value.filter(|_| !is_data(line)).is_some_and(|value| {
        ["✅", "[x]", "[X]"].iter().any(|tick| value.starts_with(tick)) || is_done_word(value)
    })
}

/// The status and the hold in a line such as `**Status:** ⏸ On hold until May`.
pub(super) fn stated(line: &Line) -> Option<Task> {
    let (_, value) = strip_word(skip_decoration(line.text), "status")?
        .split_once(':')
        .filter(|(gap, _)| gap.len() <= 2)?;
    let words =
        skip_decoration(value).split(|one: char| !one.is_alphabetic() && !" _'’".contains(one)).next()?;
    let named = |words: &str| {
        let mut task = Task::default();
        status_word::apply(&mut task, words).then_some(task)
    };
    // "Blocked on legal" is blocked, but "Done except for the tests" is not done.
    let starts = words.match_indices(' ').take(3).filter_map(|(at, _)| named(words.get(..at)?));
    let mut put_off = starts.filter(|task| task.hold.is_some() || task.status == TaskStatus::Skipped);
    named(words).or_else(|| put_off.next()).filter(|task| task.hold.is_some() || !is_data(line))
}

/// Whether the line is one of a list of data fields, whose `status` is not the task's own. A bold
/// `**Status` is the task's even there.
fn is_data(line: &Line) -> bool {
    line.is_listed && !line.text.starts_with("**S")
}

/// Whether the line starts something of its own, such as `Files: a.rs`, a table, a quote or a tag.
pub(super) fn is_field(text: &str) -> bool {
    let is_name = |name: &str| {
        name.len() <= 24 && !name.contains(['`', '(']) && !name.ends_with("http") && !name.ends_with("https")
    };
    text.starts_with(['|', '>', '<', '_'])
        || text.starts_with("---")
        || is_dependency_line(text)
        || text.split_once([':', '：']).is_some_and(|(name, _)| is_name(name))
}

fn is_done_word(text: &str) -> bool {
    let word = text.trim_matches(|one: char| !one.is_alphanumeric());
    ["done", "complete", "completed"].iter().any(|done| done.eq_ignore_ascii_case(word))
}

/// What follows `word`, in any letter case, at the start of `text`.
pub(super) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let mut rest = text.chars();
    let is_same = |found: char, wanted: char| {
        found.eq_ignore_ascii_case(&wanted) || found.is_whitespace() && wanted == ' '
    };
    let matches = word.chars().all(|wanted| rest.next().is_some_and(|found| is_same(found, wanted)));
    Some(rest.as_str()).filter(|rest| matches && !rest.starts_with(char::is_alphanumeric))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dependencies_are_read_from_a_clause_of_their_own() {
        assert_eq!(dependencies("Ship (depends: 1.1, 1.2)"), [("1.1", None), ("1.2", None)]);
        assert_eq!(
            dependencies("Ship (depends on T001-T004 and T009)"),
            [("T001", Some("T004")), ("T009", None)]
        );
        assert_eq!(dependencies("**Dependencies**: Task 1 – Task 3"), [("1", Some("3"))]);
        assert_eq!(dependencies("_Depends on: US-001_"), [("US-001", None)]);
        assert_eq!(dependencies("Note that T006 depends on T005"), []);
        assert_eq!(dependencies("Document `(depends: 1.1)`"), []);
        assert_eq!(dependencies("Dependencies: python3, 1.1"), []);
    }
}
