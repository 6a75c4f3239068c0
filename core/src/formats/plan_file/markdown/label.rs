//! The id at the start of a task's or a phase's text, however it is decorated.

use super::notes::{ends_tag, strip_word};
use crate::formats::plan_file::draft::one_line;
use crate::formats::plan_file::is_gsd_number;

/// No id in prose is longer.
const MAX_WORD_BYTES: usize = 40;
/// What a heading calls a group of tasks, in lower case.
const PHASE_WORDS: &[&str] = &[
    "phase",
    "chunk",
    "stage",
    "part",
    "milestone",
    "wave",
    "sprint",
    "fase",
    "faza",
    "etapa",
    "фаза",
    "этап",
    "阶段",
    "階段",
    "フェーズ",
    "단계",
];

/// What a heading calls one piece of work, besides a task.
const STEP_WORDS: &[&str] = &[
    "step",
    "story",
    "feature",
    "fix",
    "commit",
    "pr",
    "slice",
    "ticket",
    "schritt",
    "aufgabe",
    "paso",
    "passo",
    "tarea",
    "tarefa",
    "étape",
    "tâche",
    "шаг",
    "задача",
    "步骤",
    "任务",
    "ステップ",
    "タスク",
];

const NUMBER_WORDS: [(&str, &str); 12] = [
    ("one", "1"),
    ("two", "2"),
    ("three", "3"),
    ("four", "4"),
    ("five", "5"),
    ("six", "6"),
    ("seven", "7"),
    ("eight", "8"),
    ("nine", "9"),
    ("ten", "10"),
    ("eleven", "11"),
    ("twelve", "12"),
];
const ORDINALS: &[&str] = &[
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "final",
    "last",
];

/// A task's text, split.
#[derive(Clone, Copy)]
pub(super) struct Label<'a> {
    pub id: Option<&'a str>,
    rest: &'a str,
    /// Emphasis that opened before the id and closes somewhere in the rest.
    emphasis: &'a str,
    /// Whether punctuation or emphasis sets the id apart from the words after it.
    is_set_apart: bool,
}

impl<'a> Label<'a> {
    pub fn unnumbered(text: &'a str) -> Self {
        Self { id: None, rest: text, emphasis: "", is_set_apart: false }
    }

    pub fn title(&self) -> String {
        let title = one_line(&self.rest.replacen(self.emphasis, "", 1));
        let title = title.trim_start_matches(|one: char| one.is_whitespace() || ":：—–".contains(one));
        let title = title.strip_prefix("- ").unwrap_or(title);
        title.strip_prefix("[P] ").unwrap_or(title).to_owned()
    }

    /// Takes the first word as the id, if `is_id` does.
    fn split(text: &'a str, is_id: impl Fn(&str) -> bool) -> Option<Self> {
        let start = skip_decoration(text);
        Self::split_at(text.strip_suffix(start)?, start, is_id)
    }

    /// Takes the word after one of `nouns` as the id, as in `Task 3`.
    fn split_after(text: &'a str, nouns: &[&str], is_id: impl Fn(&str) -> bool) -> Option<Self> {
        let start = skip_decoration(text);
        let is_noun = |word: &str, noun: &str| word.chars().flat_map(char::to_lowercase).eq(noun.chars());
        let (_, after) = nouns
            .iter()
            .find_map(|noun| start.split_at_checked(noun.len()).filter(|(word, _)| is_noun(word, noun)))?;
        let id = after.trim_start().trim_start_matches('#');
        let is_apart = id.len() < after.len() || starts_with_digit(id);
        Self::split_at(text.strip_suffix(start)?, id, is_id).filter(|_| is_apart)
    }

    fn split_at(decoration: &'a str, text: &'a str, is_id: impl Fn(&str) -> bool) -> Option<Self> {
        let id = first_word(text).filter(|word| is_id(word))?;
        let after = text.get(id.len()..)?;
        let rest = after.trim_start_matches(['.', ':', '：', ')', ']', '*', '_', '~', '`']);
        let closers = after.strip_suffix(rest)?;
        let is_open = |sign: &&str| decoration.contains(sign) && !closers.contains(sign);
        let emphasis = ["**", "__", "~~"].into_iter().find(is_open).unwrap_or_default();
        let is_set_apart = !closers.is_empty() || decoration.ends_with('#');
        // `2.5%` and `1.2/1.3` go on as something else.
        let goes_on = closers.is_empty() && rest.starts_with(['%', '+', '/', '\'']);
        (!goes_on).then_some(Self { id: Some(id), rest, emphasis, is_set_apart })
    }
}

/// Spec Kit's `T001`, `T012a` or `T003.1`.
pub(super) fn t_number(text: &str) -> Option<Label<'_>> {
    let is_id = |word: &str| {
        word.strip_prefix('T').is_some_and(|rest| starts_with_digit(rest.trim_start_matches('-')))
    };
    Label::split(text.strip_prefix("[P] ").unwrap_or(text), is_id)
}

/// `1.1`, `1.1.1` or `2.3a`.
pub(super) fn dotted(text: &str) -> Option<Label<'_>> {
    Label::split(text, |word| is_number(word) && word.contains('.'))
}

/// `Task 3`, `Task 1.2`, `Task 02-01-03` or `Task A1`.
pub(super) fn named_task(text: &str) -> Option<Label<'_>> {
    let is_id = |word: &str| word.bytes().any(|byte| byte.is_ascii_digit()) || is_capital(word);
    Label::split_after(text, &["task"], is_id)
}

/// `Step 3`, or a task or step in another language.
pub(super) fn named_step(text: &str) -> Option<Label<'_>> {
    named_task(text)
        .or_else(|| Label::split_after(text, STEP_WORDS, |word| starts_with_digit(word) || is_capital(word)))
}

/// `Step Two`, or `Final step: Title`, which has no id.
pub(super) fn worded_step(text: &str) -> Option<Label<'_>> {
    const NOUNS: &[&str] = &["step", "task"];
    let number =
        |word: &str| NUMBER_WORDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, id)| *id);
    if let Some(label) = Label::split_after(text, NOUNS, |word| number(word).is_some()) {
        return Some(Label { id: label.id.and_then(number), ..label });
    }
    let noun = ORDINALS.iter().find_map(|word| strip_word(skip_decoration(text), word))?.trim_start();
    let rest = NOUNS.iter().find_map(|word| strip_word(noun, word))?.trim_matches('*');
    ends_tag(rest).then(|| Label::unnumbered(if rest.is_empty() { text } else { rest }))
}

/// A named phase, or a stretch of time such as `Week 2`.
pub(super) fn named_period(text: &str) -> Option<Label<'_>> {
    named_phase(text)
        .or_else(|| Label::split_after(text, &["week", "day", "iteration", "epic"], starts_with_digit))
}

/// `01-02: Title` or `01-02-PLAN.md — Title`, in a GSD roadmap.
pub(super) fn gsd_plan(text: &str) -> Option<Label<'_>> {
    let number = |word: &str| word.trim_end_matches(".md").trim_end_matches("-PLAN").len();
    let label = Label::split(text.trim_start_matches('`'), |word| {
        word.get(..number(word)).is_some_and(is_gsd_number)
    })?;
    let rest =
        label.rest.strip_prefix('(').and_then(|link| Some(link.split_once(')')?.1)).unwrap_or(label.rest);
    let rest = rest.trim_start().trim_start_matches("--");
    Some(Label { id: label.id.and_then(|word| word.get(..number(word))), rest, ..label })
}

/// A dotted id, `Task 3`, `T001`, or else none. `3.`, `#7` and `US-001:` count too, but need their punctuation:
/// `40 tests` and `UTF-8 input` have no id.
pub(super) fn any(text: &str) -> Label<'_> {
    let is_code = |word: &str| {
        word.starts_with(|first: char| first.is_ascii_uppercase())
            && is_number(
                word.trim_start_matches(|one: char| one.is_ascii_uppercase() || one == '-' || one == '.'),
            )
    };
    let set_apart =
        || Label::split(text, |word| is_number(word) || is_code(word)).filter(|label| label.is_set_apart);
    dotted(text)
        .or_else(|| named_task(text))
        .or_else(|| t_number(text))
        .or_else(set_apart)
        .unwrap_or(Label::unnumbered(text))
}

/// `Phase 3`, `Phase 3.1`, `Chunk 2` or `Phase B`.
pub(super) fn named_phase(text: &str) -> Option<Label<'_>> {
    let is_roman = |word: &str| word.bytes().all(|byte| b"IVX".contains(&byte));
    Label::split_after(text, PHASE_WORDS, |word| {
        starts_with_digit(word) || is_capital(word) || is_roman(word)
    })
}

/// `3. Title`, `3.1 Title`, or a number alone.
pub(super) fn numbered(text: &str) -> Option<Label<'_>> {
    let label = Label::split(text, is_number).filter(|label| label.is_set_apart || label.rest.is_empty());
    label.or_else(|| dotted(text))
}

/// The id and the title of a phase that is named or numbered.
pub(in crate::formats::plan_file) fn phase_label(text: &str) -> Option<(&str, String)> {
    let label = named_phase(text).or_else(|| numbered(text))?;
    Some((label.id?, label.title()))
}

/// The letters, digits, dots and hyphens at the start, without the punctuation after them.
pub(super) fn first_word(text: &str) -> Option<&str> {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b".-".contains(byte);
    let end = text.bytes().take(MAX_WORD_BYTES + 1).take_while(is_part).count();
    Some(text.get(..end)?.trim_end_matches(['.', '-']))
        .filter(|word| (1..=MAX_WORD_BYTES).contains(&word.len()))
}

/// Skips emphasis, brackets and emoji. A quote or a backtick starts the title instead.
pub(super) fn skip_decoration(text: &str) -> &str {
    text.trim_start_matches(|one: char| "*_~[# \t".contains(one) || !one.is_ascii() && !one.is_alphanumeric())
}

pub(super) fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

/// Numbers joined by dots, each of which may have a letter after it.
fn is_number(word: &str) -> bool {
    word.split('.').all(|part| {
        let digits = part.strip_suffix(|last: char| last.is_ascii_alphabetic()).unwrap_or(part);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    })
}

fn is_capital(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'Z'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_found_under_its_decoration() {
        for (text, id, title) in [
            ("1. Parse", Some("1"), "Parse"),
            ("1.10 Parse", Some("1.10"), "Parse"),
            ("**2.1 Parse** `src/**`", Some("2.1"), "Parse `src/**`"),
            ("**T012a** [P] [US1] Parse", Some("T012a"), "[US1] Parse"),
            ("✅ Task 3 — Parse", Some("3"), "Parse"),
            ("**#7** Parse", Some("7"), "Parse"),
            ("[US-001] - Parse", Some("US-001"), "Parse"),
            ("40 tests pass", None, "40 tests pass"),
            ("99.9% uptime", None, "99.9% uptime"),
            ("UTF-8 input", None, "UTF-8 input"),
            ("Tasks 1 and 2 pass", None, "Tasks 1 and 2 pass"),
        ] {
            assert_eq!((any(text).id, any(text).title().as_str()), (id, title), "{text}");
        }
    }
}
