//! The one walk over a page that turns the lines which a kind picks into tasks.

use std::collections::BTreeSet;

use super::label::{Label, starts_with_digit, worded_step};
use super::notes;
use super::page::{Checkbox, Line, Page, without_boxes};
use super::put_off::{self, PutOff};
use super::sections::Sections;
use crate::formats::plan_file::dependencies::Dependency;
use crate::formats::plan_file::draft::{Draft, Mark, one_line};
use crate::formats::plan_file::{MAX_DEPTH, details};
use crate::formats::text::span_of;
use crate::model::{Result, Task, TaskStatus};
use crate::order::Gather;
use crate::table::Table;

/// `pick` gives the label of each heading or checkbox that is a task, and `rule` says that in words.
pub(super) fn collect<'a>(
    page: &Page<'a>,
    rule: &str,
    pick: impl Fn(&Line<'a>) -> Option<Label<'a>>,
) -> Result<Draft<'a>> {
    let labels = page.lines.iter().map(|line| pick(line).filter(|_| line.level.is_some() || line.is_item()));
    collect_labelled(page, rule, &labels.collect::<Vec<_>>())
}

/// `labels` runs parallel to the lines. The other checkboxes under a task's heading are its steps.
pub(super) fn collect_labelled<'a>(
    page: &Page<'a>,
    rule: &str,
    labels: &[Option<Label<'a>>],
) -> Result<Draft<'a>> {
    let written_ids: BTreeSet<_> = labels.iter().filter_map(|label| label.as_ref()?.id).gather();
    let first_tick =
        page.lines.iter().filter_map(|line| line.checkbox).find(|one| one.status == TaskStatus::Completed);
    let mut walk = Walk {
        draft: Draft::new(page.file),
        sections: Sections::new(page),
        headings: Vec::new(),
        items: Vec::new(),
        has_dotted_ids: written_ids.iter().any(|id| id.contains('.')),
        written_ids,
        counters: Table::default(),
        described: None,
        apart_level: None,
        apart_indent: None,
        only_put_off: Table::default(),
        tick: if first_tick.is_some_and(|tick| tick.mark == "X") { "X" } else { "x" },
    };
    walk.draft.set_rule(rule);
    let (mut heading, mut unread) = ("", Vec::<UnreadBoxes>::new());
    for (index, (line, label)) in page.lines.iter().zip(labels).enumerate() {
        walk.leave(line);
        if label.is_some() || walk.described.is_some_and(|(task, _)| walk.innermost() != Some(task)) {
            walk.end_details(page.file.offset(line.text));
        }
        match (label, line.level) {
            (Some(label), _) => {
                walk.task(line, *label, wrapped(line, page.lines.get(index + 1..).unwrap_or_default()))?
            }
            (None, Some(level)) => walk.section(level, line),
            (None, None) => walk.detail(line)?,
        }
        match unread.last_mut() {
            _ if line.level.is_some() => heading = line.text,
            _ if !line.is_item() || walk.innermost().is_some() => {}
            // By address, since two headings may have the same words.
            Some(boxes) if std::ptr::eq(boxes.heading, heading) => boxes.number += 1,
            _ => unread.push(UnreadBoxes { first: line.text, heading, number: 1 }),
        }
    }
    for UnreadBoxes { first, heading, number } in unread {
        let boxes = if number == 1 { "1 box".into() } else { format!("{number} boxes") };
        let under =
            if heading.is_empty() { String::new() } else { format!(" under \"{}\"", one_line(heading)) };
        walk.draft.left_out.push((page.file.offset(first), boxes + &under));
    }
    walk.end_details(usize::MAX);
    put_off::mark(page, labels, &mut walk.draft.outline.tasks);
    for (task, _) in walk.only_put_off.iter().filter(|(_, is_so)| **is_so) {
        if let Some(task) = walk.draft.outline.tasks.get_mut(*task) {
            PutOff::Held("all its steps are put off".into()).apply(task);
        }
    }
    Ok(walk.draft)
}

/// The lines at the start of `next` onto which a list item's title is wrapped.
fn wrapped<'a, 'b>(item: &Line, next: &'b [Line<'a>]) -> &'b [Line<'a>] {
    let befores = std::iter::once(item.text).chain(next.iter().map(|line| line.text));
    let goes_on = |(before, line): &(&str, &Line)| {
        let is_lower = line.text.starts_with(char::is_lowercase);
        let is_prose =
            line.follows_text && line.level.is_none() && line.bullet.is_none() && !notes::is_field(line.text);
        is_prose && (is_lower || line.indent > item.indent && !before.ends_with(['.', ':', '*', '!', '?']))
    };
    let count = befores.zip(next).take_while(|pair| item.level.is_none() && goes_on(pair)).count();
    next.get(..count).unwrap_or_default()
}

struct Walk<'a> {
    draft: Draft<'a>,
    sections: Sections<'a>,
    /// The tasks that the line is under, outermost first.
    headings: Vec<OpenHeading>,
    items: Vec<OpenItem>,
    written_ids: BTreeSet<&'a str>,
    has_dotted_ids: bool,
    /// The last number given to a task without one, for each prefix.
    counters: Table<String, u32>,
    /// The latest task, while its own lines go on, and the offset at which its title ends.
    described: Option<(usize, usize)>,
    /// The level of a heading, and the indentation of a step, under which the steps are put off or optional.
    apart_level: Option<u8>,
    apart_indent: Option<usize>,
    /// For each task with steps, whether all of them are on hold or cancelled.
    only_put_off: Table<usize, bool>,
    /// The done mark that this file uses.
    tick: &'static str,
}

/// The checkboxes under one heading that belong to no task.
struct UnreadBoxes<'a> {
    first: &'a str,
    heading: &'a str,
    number: u32,
}

struct OpenHeading {
    task: usize,
    level: u8,
    /// Whether the task states its own status, which then outranks its steps.
    is_stated: bool,
    has_steps: bool,
}

struct OpenItem {
    task: usize,
    indent: usize,
}

impl<'a> Walk<'a> {
    /// Ends the tasks and sections that `line` is not under.
    fn leave(&mut self, line: &Line) {
        self.items.retain(|item| line.level.is_none() && item.indent < line.indent);
        self.apart_indent.take_if(|indent| line.level.is_some() || *indent >= line.indent);
        if let Some(level) = line.level {
            self.apart_level.take_if(|open| *open >= level);
            self.headings.retain(|heading| heading.level < level);
            self.sections.close(level);
        }
    }

    fn section(&mut self, level: u8, line: &Line<'a>) {
        self.sections.enter(level, line);
        if !self.headings.is_empty() && put_off::sets_apart(line.text) {
            self.apart_level.get_or_insert(level);
        }
    }

    fn innermost(&self) -> Option<usize> {
        self.items.last().map(|item| item.task).or(self.headings.last().map(|heading| heading.task))
    }

    fn task(&mut self, line: &Line<'a>, label: Label<'a>, wrapped: &[Line<'a>]) -> Result<()> {
        let at = self.draft.file.offset(line.text);
        if self.items.len() == MAX_DEPTH {
            return Err(self.draft.file.over_limit(at, MAX_DEPTH, "levels of subtasks"));
        }
        // 2.1 belongs to 2 even where it is not indented.
        // But a heading 2.1 in phase 2 is no part of a step 2 in phase 1.
        let own_phase = if line.is_item() { None } else { self.sections.labelled_phase(&mut self.draft) };
        let is_near = |index: &usize| {
            own_phase.is_none() || self.draft.task(*index).is_some_and(|task| task.phase == own_phase)
        };
        let by_id = || self.draft.index_of(label.id?.rsplit_once('.')?.0).filter(is_near);
        let parent = self.innermost().or_else(by_id).and_then(|index| self.draft.task(index));
        let (parent, parent_phase) = parent.map(|task| (task.id.clone(), task.phase.clone())).unzip();

        let id = label.id.map_or_else(|| self.next_id(parent.as_deref()), str::to_owned);
        let mut task = Task::new(id, label.title());
        task.title.extend(wrapped.iter().flat_map(|line| [" ", line.text]));
        task.phase = parent_phase.unwrap_or_else(|| self.phase(line, label, &task.title));
        task.parent = parent;
        task.optional =
            line.checkbox.is_some_and(|checkbox| checkbox.starred) || notes::says_optional(&task.title);
        let says_done = !line.is_item() && notes::heading_says_done(line.text, &task.title);
        let unmarked = if says_done { TaskStatus::Completed } else { TaskStatus::Pending };
        task.status = line.checkbox.map_or(unmarked, |checkbox| checkbox.status);
        if line.level.is_some()
            && let Some(checkbox) = line.checkbox
        {
            task.title =
                task.title.replacen(&format!("[{}]", checkbox.mark), "", 1).trim_end_matches("``").into();
        }

        let task = self.draft.push(at, task)?;
        self.described =
            Some((task, span_of(&self.draft.file.text, wrapped.last().unwrap_or(line).text).end));
        match line.level {
            Some(level) => {
                let is_stated = says_done || line.checkbox.is_some();
                self.headings.push(OpenHeading { task, level, is_stated, has_steps: false });
            }
            None => self.items.push(OpenItem { task, indent: line.indent }),
        }
        if let Some(checkbox) = line.checkbox {
            self.mark(task, checkbox);
        }
        [line].into_iter().chain(wrapped).try_for_each(|line| self.dependencies(task, line.text))
    }

    /// Gives the latest task the lines up to the one that holds the offset `next`.
    fn end_details(&mut self, next: usize) {
        let Some((task, start)) = self.described.take() else { return };
        let (text, breaks) = (&self.draft.file.text, ['\n', '\r']);
        let end = text.get(..next).map_or(Some(text.len()), |before| before.rfind(breaks));
        let lines = end.and_then(|end| text.get(start..end)?.split_once(breaks));
        if let (Some(task), Some((_, lines))) = (self.draft.outline.tasks.get_mut(task), lines) {
            task.details = details::of(&without_boxes(lines));
        }
    }

    /// Numbers a task by its position under its parent or its numbered heading, or in the file.
    fn next_id(&mut self, parent: Option<&str>) -> String {
        let prefix = parent.or(self.sections.number()).map(|outer| format!("{outer}.")).unwrap_or_default();
        let counter = self.counters.entry(prefix.clone()).or_default();
        loop {
            *counter += 1;
            let id = format!("{prefix}{counter}");
            if !self.written_ids.contains(id.as_str()) && self.draft.index_of(&id).is_none() {
                return id;
            }
        }
    }

    /// Where no heading numbers the phase, a task's own number does: 2 and 2.1 are in phase 2.
    fn phase(&mut self, line: &Line, label: Label, title: &str) -> Option<String> {
        if let Some(phase) = self.sections.labelled_phase(&mut self.draft) {
            return Some(phase);
        }
        let numeric_id = label.id.filter(|id| starts_with_digit(id));
        if let Some((number, _)) = numeric_id.and_then(|id| id.split_once('.')) {
            return Some(self.draft.phase(number, ""));
        }
        match numeric_id {
            // `### Task 1` often follows a `## File Structure` that is no phase.
            Some(_) if !line.is_item() => None,
            None if !line.is_item() && worded_step(line.text).is_some() => None,
            Some(number) if self.has_dotted_ids || self.sections.is_empty() => {
                Some(self.draft.phase(number, title))
            }
            _ => self.sections.unlabelled_phase(&mut self.draft),
        }
    }

    /// A line under a task that is no task itself.
    fn detail(&mut self, line: &Line<'a>) -> Result<()> {
        self.progress(line);
        // Other prose may speak of other tasks' dependencies.
        let task = self.innermost().filter(|_| notes::is_dependency_line(line.text));
        task.map_or(Ok(()), |task| self.dependencies(task, line.text))
    }

    /// A task that is a heading is as far along as its steps, or as its status line says.
    /// An open step that is put off or optional does not count, and is never ticked.
    fn progress(&mut self, line: &Line) {
        let Some(heading) = self.headings.last_mut().filter(|heading| !heading.is_stated) else { return };
        let Some(task) = self.draft.outline.tasks.get_mut(heading.task) else { return };
        if let Some(step) = line.checkbox {
            let is_open = step.status.is_open();
            let is_put_off = is_open && PutOff::in_title(line.text).is_some();
            if self.apart_indent.is_none() && self.apart_level.is_none() {
                *self.only_put_off.entry(heading.task).or_insert(true) &= is_put_off;
            }
            if is_put_off || is_open && (step.starred || notes::says_optional(line.text)) {
                self.apart_indent.get_or_insert(line.indent);
            }
            if is_open && (self.apart_indent.is_some() || self.apart_level.is_some()) {
                return;
            }
            let is_uniform = !heading.has_steps || task.status == step.status;
            task.status = if is_uniform { step.status } else { TaskStatus::InProgress };
            heading.has_steps = true;
            let task = heading.task;
            self.mark(task, step);
        } else if notes::status_says_done(line) {
            task.status = TaskStatus::Completed;
            heading.is_stated = true;
        } else if let Some(stated) = notes::stated(line)
            && self.apart_indent.is_none()
            && stated.status != TaskStatus::Failed
        {
            task.hold = stated.hold;
            // Steps can still complete it.
            task.status = if heading.has_steps { task.status } else { stated.status };
            self.draft.gives_statuses = true;
        }
    }

    fn mark(&mut self, task: usize, checkbox: Checkbox) {
        let is_set = checkbox.status == TaskStatus::Completed;
        let flipped = if is_set { " " } else { self.tick }.into();
        self.draft.gives_statuses = true;
        self.draft.marks.push(Mark {
            task,
            span: span_of(&self.draft.file.text, checkbox.mark),
            is_set,
            flipped,
        });
    }

    fn dependencies(&mut self, task: usize, text: &str) -> Result<()> {
        notes::dependencies(text).into_iter().try_for_each(|(on, through)| {
            let at = self.draft.file.offset(on);
            self.draft.depend(Dependency { task, at, on: on.into(), through: through.map(Into::into) })
        })
    }
}
