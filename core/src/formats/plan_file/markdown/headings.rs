//! What a heading's words say about the lines under it.

use super::label::{self, skip_decoration};
use super::notes;
use super::page::{Line, Page};
use crate::model::Task;

/// Headings over things to check or to decide, which are no work even with boxes.
const CHECKS: &[&str] = &[
    "criteria",
    "criterion",
    "acceptance",
    "definition of done",
    "done when",
    "success metrics",
    "verification",
    "verify",
    "validation checklist",
    "manual test",
    "manual tests",
    "manual testing",
    "manual checks",
    "manual qa",
    "smoke test",
    "test plan",
    "test cases",
    "test scenarios",
    "test checklist",
    "testing checklist",
    "qa checklist",
    "review checklist",
    "quality gates",
    "questions",
    "review required",
    "out of scope",
    "non goals",
    "not doing",
];
/// Headings of a plan's prose, whose numbered parts are no steps.
const PROSE: &[&str] = &[
    "overview",
    "summary",
    "background",
    "context",
    "goal",
    "goals",
    "objective",
    "objectives",
    "problem",
    "architecture",
    "decisions",
    "principles",
    "risk",
    "risks",
    "considerations",
    "assumptions",
    "requirements",
    "references",
    "notes",
    "appendix",
    "current state",
    "analysis",
    "findings",
    "alternatives",
    "options",
    "timeline",
    "stack",
    "structure",
    "troubleshooting",
    "usage",
    "scope",
    "challenges",
    "edge cases",
    "rollback",
    "testing strategy",
    "contents",
    "getting started",
    "quick start",
];
const WORK: &[&str] = &[
    "implementation",
    "steps",
    "tasks",
    "changes",
    "plan",
    "todo",
    "todos",
    "to do",
    "to dos",
    "work",
    "fixes",
    "roadmap",
    "milestones",
    "phases",
    "order",
    "action items",
];
/// Whole headings over a list that tracks the work.
const TRACKERS: &[&str] = &[
    "todo",
    "todos",
    "to do",
    "to dos",
    "todo list",
    "tasks",
    "task list",
    "progress",
    "implementation checklist",
    "implementation todos",
];
/// How the headings over optional work begin. The first three are Ralph's.
const OPTIONAL: &[&str] = &["optional", "future", "nice to have", "nice to haves", "stretch", "someday"];

/// A heading's words, in lower case and between single spaces, without its number.
pub(super) struct Words(String);

impl Words {
    pub fn of(text: &str) -> Self {
        let title = label::numbered(text).map_or_else(|| text.into(), |label| label.title()).to_lowercase();
        let words = title.split(|one: char| !one.is_alphanumeric()).filter(|word| !word.is_empty());
        Self(words.fold(" ".into(), |line, word| line + word + " "))
    }

    /// A long heading that only mentions one of these, as in "Add e-mail verification", is about something else.
    pub fn names_checks(&self) -> bool {
        let is_qualified = [
            "manual",
            "automated",
            "final",
            "success",
            "acceptance",
            "exit",
            "completion",
            "open",
            "user",
            "end to end",
            "what",
        ]
        .iter()
        .any(|first| self.starts_with(first));
        CHECKS
            .iter()
            .any(|phrase| self.starts_with(phrase) && self.count() <= 4 || is_qualified && self.has(phrase))
            || self.has("criteria") && self.count() <= 4
            || self.0 == " validation "
    }

    pub fn names_prose(&self) -> bool {
        self.count() <= 4 && PROSE.iter().any(|phrase| self.has(phrase))
    }

    pub fn names_work(&self) -> bool {
        WORK.iter().any(|phrase| self.has(phrase))
            && !self.names_prose()
            && !self.names_checks()
            && !self.has("status")
    }

    pub fn names_done(&self) -> bool {
        ["done", "completed", "completed work", "completed tasks"].contains(&self.0.trim())
    }

    pub fn names_tracker(&self) -> bool {
        TRACKERS.contains(&self.0.trim())
    }

    fn has(&self, phrase: &str) -> bool {
        self.0.match_indices(phrase).any(|(at, _)| self.has_at(at, phrase))
    }

    fn starts_with(&self, phrase: &str) -> bool {
        self.0.get(1..).is_some_and(|words| words.starts_with(phrase)) && self.has_at(1, phrase)
    }

    fn has_at(&self, at: usize, phrase: &str) -> bool {
        let is_space = |at: usize| self.0.as_bytes().get(at) == Some(&b' ');
        is_space(at.saturating_sub(1)) && is_space(at + phrase.len())
    }

    fn count(&self) -> usize {
        self.0.split_whitespace().count()
    }
}

/// "Future enhancements", "Phase 4: Optional" or "Polish (nice to have)".
fn names_optional(heading: &str) -> bool {
    let title = label::named_period(heading).map_or_else(|| heading.into(), |label| label.title());
    title.split(['(', '[']).map(|part| Words::of(skip_decoration(part))).any(|words| {
        OPTIONAL.iter().any(|phrase| words.starts_with(phrase))
            && words.count() <= 4
            && !words.has("proofing")
    })
}

/// Makes the tasks under a heading such as "Future" optional, and puts those under one such as "Deferred"
/// on hold. `tasks` are those of the lines that `is_task` takes.
pub(super) fn mark_put_off(page: &Page, is_task: impl Fn(usize, &Line) -> bool, tasks: &mut [Task]) {
    let (mut tasks, mut optional_level) = (tasks.iter_mut(), None);
    let mut hold: Option<(u8, String)> = None;
    for (index, line) in page.lines.iter().enumerate() {
        if let Some(level) = line.level {
            let is_title = index == 0 && level == 1;
            let is_section = !is_title && (!is_task(index, line) || label::named_period(line.text).is_some());
            let is_optional = is_section && names_optional(line.text);
            optional_level = optional_level.filter(|&open| open < level).or(is_optional.then_some(level));
            let own = notes::hold_in(line.text).filter(|_| is_section).map(|why| (level, why));
            hold = hold.filter(|(open, _)| *open < level).or(own);
        }
        if is_task(index, line)
            && let Some(task) = tasks.next()
        {
            task.optional |= optional_level.is_some();
            if let Some((_, why)) = hold.as_ref().filter(|_| task.status.is_open()) {
                task.hold.get_or_insert_with(|| why.clone());
            }
        }
    }
}
