//! Which tasks a commit belongs to, by its message.

use std::collections::BTreeSet;
use std::iter::once;
use std::ops::RangeInclusive;

use super::clip;
use super::plan_file::{gsd_number, is_gsd_number};
use crate::model::{Plan, PlanFormat, Task};
use crate::order::Gather;
use crate::table::Table;

/// How much of a line is searched for a label.
const MAX_LINE_BYTES: usize = 1000;
/// How much of a task's title goes into a subject.
const MAX_TITLE_BYTES: usize = 72;
const NOUNS: &[&str] = &["tasks", "task", "subtasks", "subtask", "story"];
/// Words before a task that say that the commit is its work, unlike "mark" or "prepare for".
const VERBS: &[&str] = &["completed", "complete", "implemented", "implement", "finished", "finish"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Attribution {
    /// The work of one or more tasks, in the plan's order.
    Tasks {
        ids: Vec<String>,
        /// Whether the message names the plan. If not, another plan may have tasks of these ids.
        names_plan: bool,
    },
    /// It names another plan.
    OtherPlan(String),
    /// It undoes these commits, as the message spells them. A revert may name none.
    Revert(Vec<String>),
    /// Work of no task, such as a spec or a repair.
    Nothing,
}

/// The message of the commit that planward makes for a task.
pub(crate) fn task_message(plan: &Plan, task: &Task) -> String {
    let (name, id) = (&plan.name, &task.id);
    let subject = format!("[{name}] task {id}: {}", short_title(task));
    format!("{}\n\nPlan: {name}\nTask: {id}\n", subject.trim_end())
}

/// The message of a commit that planward makes for no task.
pub(crate) fn plan_message(plan: &Plan, subject: &str) -> String {
    format!("[{0}] {subject}\n\nPlan: {0}\n", plan.name)
}

fn short_title(task: &Task) -> &str {
    clip::head(task.title.lines().next().unwrap_or_default(), MAX_TITLE_BYTES).trim()
}

/// Reads commit messages for one plan.
pub(crate) struct Attributor<'a> {
    plan: &'a Plan,
    names: Vec<&'a str>,
    by_id: Table<&'a str, usize>,
    /// `None` for a title that tasks share.
    by_title: Table<String, Option<usize>>,
}

/// Indices into the plan's tasks.
type Found = BTreeSet<usize>;

impl<'a> Attributor<'a> {
    /// `former_names` are what the plan was called when it was given commits, as before a salvage.
    pub fn new(plan: &'a Plan, former_names: &'a [String]) -> Self {
        let mut names = vec![plan.name.as_str()];
        names.extend(former_names.iter().chain(&plan.git_branch).chain(&plan.title).map(String::as_str));
        if let Some(file) = &plan.plan_file {
            names.extend([Some(file.path.as_str()), gsd_number(&file.path)].into_iter().flatten());
        }
        let mut by_title = Table::default();
        for (index, task) in plan.tasks.iter().enumerate().filter(|(_, task)| !task.title.is_empty()) {
            by_title
                .entry(short_title(task).to_lowercase())
                .and_modify(|only| *only = None)
                .or_insert(Some(index));
        }
        let by_id = plan.tasks.iter().enumerate().map(|(index, task)| (task.id.as_str(), index)).gather();
        Self { plan, names, by_id, by_title }
    }

    pub fn attribute(&self, message: &str) -> Attribution {
        let mut lines = message.trim_start().lines().map(|line| clip::head(line.trim_end(), MAX_LINE_BYTES));
        let subject = Subject::parse(lines.next().unwrap_or_default());
        let reverted: Vec<_> = lines.clone().filter_map(reverted_commit).collect();
        if subject.is_revert || !reverted.is_empty() {
            return Attribution::Revert(reverted);
        }

        let values = |keys: &'static [&str]| {
            lines.clone().filter_map(move |line| Some(strip_word(line, keys)?.strip_prefix(':')?.trim()))
        };
        // A name has no spaces, so "Plan: tidy up later" is prose.
        let on_lines = values(&["plan"])
            .filter(|name| self.names.contains(name) || !name.is_empty() && !name.contains(' '));
        let named: Vec<_> = on_lines.chain(self.plan_in_subject(&subject)).collect();
        if let Some(&other) = named.iter().find(|name| !self.names.contains(name)) {
            return Attribution::OtherPlan(other.to_owned());
        }

        let mut found: Found =
            values(&["tasks", "task"]).flat_map(|value| self.tasks_on_line(value)).gather();
        if values(&["task"]).next().is_none() && found.is_empty() {
            found = self.tasks_in_subject(&subject);
        }
        if found.is_empty() {
            return Attribution::Nothing;
        }
        let tasks =
            self.renumbered(found, &subject).into_iter().filter_map(|index| self.plan.tasks.get(index));
        Attribution::Tasks { ids: tasks.map(|task| task.id.clone()).collect(), names_plan: !named.is_empty() }
    }

    /// The name in `[name] task 1.1:`, or in a scope that is ours or another GSD plan's.
    fn plan_in_subject<'m>(&self, subject: &Subject<'m>) -> Option<&'m str> {
        let is_ours = |name: &&str| self.names.contains(name);
        let tag = subject.tag.filter(|tag| is_ours(tag) || strip_word(subject.text, NOUNS).is_some());
        tag.or(subject.scope.filter(|scope| is_ours(scope) || self.is_gsd() && is_gsd_number(scope)))
    }

    fn tasks_on_line(&self, value: &str) -> Found {
        match self.by_id.get(value) {
            Some(&index) => once(index).gather(),
            None => self.list(value).filter(|(_, rest)| ends_label(rest)).unwrap_or_default().0,
        }
    }

    /// The first label among the places where tools and agents put one.
    fn tasks_in_subject(&self, subject: &Subject) -> Found {
        let bracketed =
            subject.text.match_indices(['(', '[']).filter_map(|(at, _)| subject.text.get(at + 1..));
        let mut places =
            [subject.tag, subject.scope, Some(subject.text)].into_iter().flatten().chain(bracketed);
        places.find_map(|place| self.label(place)).or_else(|| self.gsd_tasks(subject)).unwrap_or_default()
    }

    /// `task 1.1:`, `Complete tasks 2-4` or `T001`. A number alone could be anything.
    fn label(&self, text: &str) -> Option<Found> {
        let after_verb = strip_word(text, VERBS).map(str::trim_start);
        let text = after_verb.unwrap_or(text);
        let after_noun = strip_word(text, NOUNS).map(|rest| rest.trim_start_matches([' ', '-', '#']));
        let ids = after_noun.unwrap_or(text);
        let (found, rest) = self.list(ids)?;
        // An id such as `T001` is a label by itself. Any other needs a noun before it.
        let is_code = !ids.starts_with(|first: char| first.is_ascii_digit())
            && ids.contains(|one: char| one.is_ascii_digit());
        (is_code || after_noun.is_some() && (after_verb.is_some() || ends_label(rest))).then_some(found)
    }

    /// GSD commits each task as `feat(08-02): its name`, and its own files as `docs(08-02): …`.
    /// A commit that does not say which task it is may be any of them.
    fn gsd_tasks(&self, subject: &Subject) -> Option<Found> {
        subject.scope.filter(|scope| self.is_gsd() && self.names.contains(scope))?;
        match self.titled(subject.text) {
            Some(index) => Some(once(index).gather()),
            None => (subject.kind != Some("docs")).then(|| (0..self.plan.tasks.len()).gather()),
        }
    }

    /// An id that is a position changes when a line is put above it; the title in the subject does not.
    fn renumbered(&self, found: Found, subject: &Subject) -> Found {
        let title = subject.tag.and(subject.text.split_once(": ")).and_then(|(_, title)| self.titled(title));
        title.filter(|_| found.len() == 1).map_or(found, |index| once(index).gather())
    }

    /// Reads `3.5, 4.1-4.4`, and returns what follows it.
    fn list<'m>(&self, text: &'m str) -> Option<(Found, &'m str)> {
        let (mut found, mut rest, mut next) = (Found::new(), text, text);
        let mut range_start = None;
        loop {
            let end = next
                .find(|one: char| one.is_whitespace() || ",:;()[]&+–".contains(one))
                .unwrap_or(next.len());
            let word = next.get(..end)?.trim_end_matches('.');
            let range = self.range(word);
            // A number that is no task's may have been one, and the list goes on after it.
            if range.is_none() && !word.starts_with(|first: char| first.is_ascii_digit()) {
                break;
            }
            let start = range_start.or(range.as_ref().map(|range| *range.start()));
            found.extend(start.zip(range).into_iter().flat_map(|(start, range)| start..=*range.end()));
            rest = next.get(word.len()..)?;
            let gap = rest.trim_start();
            let to = gap.strip_prefix('–').or_else(|| strip_word(gap, &["to", "through"]));
            range_start = to.and(start);
            let and = gap.trim_start_matches([',', '&', '+', ' ']);
            let Some(after) = to.or(strip_word(and, &["and"])).or((and != gap).then_some(and)) else { break };
            next = after.trim_start();
        }
        (!found.is_empty()).then_some((found, rest))
    }

    /// An id, or two with a hyphen or two dots between them. The second may leave out what they share.
    fn range(&self, word: &str) -> Option<RangeInclusive<usize>> {
        let index = |id: &str| self.by_id.get(id).copied();
        if let Some(only) = index(word) {
            return Some(only..=only);
        }
        word.match_indices('-').chain(word.match_indices("..")).find_map(|(at, sign)| {
            let (first, last) = (word.get(..at)?, word.get(at + sign.len()..)?);
            let shared = first.trim_end_matches(|one: char| one.is_ascii_digit());
            let (first, last) = (index(first)?, index(&format!("{shared}{last}")).or(index(last))?);
            Some(first.min(last)..=first.max(last))
        })
    }

    fn titled(&self, title: &str) -> Option<usize> {
        *self.by_title.get(&title.to_lowercase())?
    }

    fn is_gsd(&self) -> bool {
        self.plan.plan_file.as_ref().is_some_and(|file| file.format == PlanFormat::Gsd)
    }
}

/// `[tag] kind(scope): text`, in which only the text must be there.
struct Subject<'m> {
    tag: Option<&'m str>,
    kind: Option<&'m str>,
    scope: Option<&'m str>,
    text: &'m str,
    is_revert: bool,
}

impl<'m> Subject<'m> {
    fn parse(line: &'m str) -> Self {
        let tagged = line.strip_prefix('[').and_then(|rest| rest.split_once("] "));
        let (tag, text) = tagged.map_or((None, line), |(tag, text)| (Some(tag), text));
        let conventional = text.split_once(": ").and_then(|(head, text)| {
            let head = head.trim_end_matches('!');
            let scoped = head.strip_suffix(')').and_then(|head| head.split_once('('));
            let (kind, scope) = scoped.map_or((head, None), |(kind, scope)| (kind, Some(scope)));
            kind.bytes().all(|byte| byte.is_ascii_alphabetic()).then_some((Some(kind), scope, text))
        });
        let (kind, scope, text) = conventional.unwrap_or((None, None, text));
        Self { tag, kind, scope, text, is_revert: line.starts_with("Revert \"") || kind == Some("revert") }
    }
}

fn reverted_commit(line: &str) -> Option<String> {
    let rest = line.strip_prefix("This reverts commit ")?;
    rest.split(|one: char| !one.is_ascii_hexdigit()).next().filter(|id| id.len() >= 4).map(str::to_owned)
}

/// Whether the ids before `rest` are a label, and not the start of a sentence about them.
fn ends_label(rest: &str) -> bool {
    let rest = rest.trim_start();
    rest.is_empty() || rest.starts_with([':', '.', '-', '–', '—', '(', ')', ']'])
}

/// What follows one of `words`, in any letter case, at the start of `text`.
fn strip_word<'m>(text: &'m str, words: &[&str]) -> Option<&'m str> {
    words.iter().find_map(|word| {
        let (start, rest) = text.split_at_checked(word.len())?;
        (start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphabetic)).then_some(rest)
    })
}

#[cfg(test)]
mod tests;
