//! What a heading's words say about the lines under it.

use super::label::{self, skip_decoration};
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
    "testing strategy",
    "contents",
    "getting started",
    "quick start",
];
/// Words in the heading of the section that lists the work.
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

/// What may follow "Optional" or "Future" in such a heading. With another word, as in "Optional chaining",
/// it names a feature.
const EXTRAS: &[&str] = &[
    "work",
    "task",
    "tasks",
    "step",
    "steps",
    "item",
    "items",
    "todo",
    "todos",
    "idea",
    "ideas",
    "goal",
    "goals",
    "enhancement",
    "enhancements",
    "improvement",
    "improvements",
    "feature",
    "features",
    "extras",
    "extensions",
    "additions",
    "considerations",
    "plans",
    "phase",
    "phases",
    "iterations",
    "releases",
    "versions",
    "roadmap",
    "scope",
    "directions",
    "optimizations",
    "polish",
    "cleanup",
    "follow",
    "later",
    "backlog",
    "next",
    "future",
    "optional",
    "stretch",
    "nice",
    "and",
    "or",
    "but",
];
/// What may come before one of [`CHECKS`], as in "Manual verification".
const CHECK_LEADS: &[&str] = &[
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
];
/// What may follow a word such as "Verification". With another, as in "Verification page", it names a feature.
const CHECK_TAILS: &[&str] = &[
    "criteria",
    "checklist",
    "checklists",
    "check",
    "checks",
    "step",
    "steps",
    "plan",
    "strategy",
    "approach",
    "test",
    "tests",
    "testing",
    "scenarios",
    "commands",
    "results",
    "notes",
    "summary",
    "items",
    "tasks",
    "gate",
    "gates",
    "matrix",
    "procedure",
    "required",
    "needed",
    "met",
    "validation",
    "verification",
    "qa",
    "manual",
    "manually",
    "risks",
    "decisions",
    "assumptions",
    "and",
    "or",
    "for",
    "of",
    "to",
    "after",
    "before",
    "per",
    "by",
    "that",
    "it",
    "everything",
];
const ROLLBACKS: &[&str] =
    &["rollback", "roll back", "rolling back", "backout", "back out", "revert", "reverting"];
/// The other words that a rollback plan's heading may have. "Rollback support" names a feature.
const ROLLBACK_WORDS: &[&str] = &[
    "plan",
    "plans",
    "strategy",
    "procedure",
    "procedures",
    "steps",
    "instructions",
    "checklist",
    "runbook",
    "notes",
    "recovery",
    "contingency",
    "emergency",
    "database",
    "risk",
    "risks",
    "how",
    "to",
    "and",
];

/// A heading's words, in lower case and between single spaces, without its number.
pub(super) struct Words {
    /// With a space at each end too.
    all: String,
    /// Those before a remark, such as one in brackets or after a colon.
    before_remark: String,
}

impl Words {
    pub fn of(text: &str) -> Self {
        let title = label::numbered(text).map_or_else(|| text.into(), |label| label.title()).to_lowercase();
        let spaced = |text: &str| {
            let words = text.split(|one: char| !one.is_alphanumeric()).filter(|word| !word.is_empty());
            words.fold(String::from(" "), |line, word| line + word + " ")
        };
        let head = title.split(['(', ':', '—', '–']).next().and_then(|head| head.split(" - ").next());
        Self { all: spaced(&title), before_remark: spaced(head.unwrap_or_default()) }
    }

    /// A long heading that only mentions one of these, as in "Add e-mail verification", is about something else.
    pub fn names_checks(&self) -> bool {
        let is_short = self.count() <= 4;
        let is_qualified = CHECK_LEADS.iter().any(|first| self.starts_with(first));
        let is_subject = |phrase: &str| phrase.contains(' ') || self.goes_on_with(phrase, CHECK_TAILS);
        let is_named =
            |phrase: &str| is_short && self.starts_with(phrase) || is_qualified && self.has(phrase);
        CHECKS.iter().any(|phrase| is_named(phrase) && is_subject(phrase))
            || is_short && self.has("criteria") && is_subject("criteria")
            || self.all == " validation "
    }

    /// "Rollback", "How to revert" or "Rollback plan for the database": what to do if the work goes wrong.
    pub fn names_rollback(&self) -> bool {
        ROLLBACKS.iter().filter(|phrase| self.has(phrase)).any(|phrase| {
            self.before_remark.split_once(&format!(" {phrase} ")).is_some_and(|(before, after)| {
                let after = after.split_whitespace().take_while(|word| !["if", "for", "in"].contains(word));
                before.split_whitespace().chain(after).all(|word| ROLLBACK_WORDS.contains(&word))
            })
        })
    }

    /// Among the steps of a plan, "Rollback" alone may be a feature.
    pub fn names_rollback_plan(&self) -> bool {
        self.names_rollback() && !ROLLBACKS.contains(&self.before_remark.trim())
    }

    pub fn names_prose(&self) -> bool {
        let has_rollback = self.has("rollback") && !self.starts_with("rollback");
        self.count() <= 4 && (has_rollback || PROSE.iter().any(|phrase| self.has(phrase)))
            || self.names_rollback()
    }

    pub fn names_work(&self) -> bool {
        WORK.iter().any(|phrase| self.has(phrase))
            && !self.names_prose()
            && !self.names_checks()
            && !self.has("status")
    }

    pub fn names_done(&self) -> bool {
        ["done", "completed", "completed work", "completed tasks"].contains(&self.all.trim())
    }

    pub fn names_tracker(&self) -> bool {
        TRACKERS.contains(&self.all.trim())
    }

    /// Whether no word follows the phrase, but for a remark, a number or one of `words`.
    fn goes_on_with(&self, phrase: &str, words: &[&str]) -> bool {
        let next = self
            .before_remark
            .split_once(&format!(" {phrase} "))
            .and_then(|(_, after)| after.split_whitespace().next());
        next.is_none_or(|next| words.contains(&next) || next.contains(char::is_numeric))
    }

    fn has(&self, phrase: &str) -> bool {
        self.all.match_indices(phrase).any(|(at, _)| self.has_at(at, phrase))
    }

    fn starts_with(&self, phrase: &str) -> bool {
        self.all.get(1..).is_some_and(|words| words.starts_with(phrase)) && self.has_at(1, phrase)
    }

    fn has_at(&self, at: usize, phrase: &str) -> bool {
        let is_space = |at: usize| self.all.as_bytes().get(at) == Some(&b' ');
        is_space(at.saturating_sub(1)) && is_space(at + phrase.len())
    }

    fn count(&self) -> usize {
        self.all.split_whitespace().count()
    }
}

/// "Future enhancements", "Phase 4: Optional" or "Polish (nice to have)".
pub(super) fn names_optional(heading: &str) -> bool {
    let title = label::named_period(heading).map_or_else(|| heading.into(), |label| label.title());
    title.split(['(', '[']).map(|part| Words::of(skip_decoration(part))).any(|words| {
        let ends_in_extras =
            words.before_remark.split_whitespace().last().is_some_and(|last| EXTRAS.contains(&last));
        let is_section = |phrase: &str| match phrase {
            "optional" | "stretch" => words.goes_on_with(phrase, EXTRAS),
            "future" => words.goes_on_with(phrase, EXTRAS) || ends_in_extras,
            _ => true,
        };
        OPTIONAL.iter().any(|phrase| words.starts_with(phrase) && is_section(phrase))
            && words.count() <= 4
            && !words.has("proof")
            && !words.has("proofing")
    })
}

/// Makes the tasks under a heading such as "Future" optional. `tasks` are those of the lines that `is_task` takes.
pub(super) fn mark_optional(page: &Page, is_task: impl Fn(usize, &Line) -> bool, tasks: &mut [Task]) {
    let (mut tasks, mut optional_level) = (tasks.iter_mut(), None);
    for (index, line) in page.lines.iter().enumerate() {
        if let Some(level) = line.level {
            let is_title = index == 0 && level == 1;
            let is_section = !is_title && (!is_task(index, line) || label::named_period(line.text).is_some());
            let is_optional = is_section && names_optional(line.text);
            optional_level = optional_level.filter(|&open| open < level).or(is_optional.then_some(level));
        }
        if is_task(index, line)
            && let Some(task) = tasks.next()
        {
            task.optional |= optional_level.is_some();
        }
    }
}
