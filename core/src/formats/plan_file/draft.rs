//! A plan while it is read: what every reader fills in, within the limits.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use super::dependencies::{self, Dependency, MAX_DEPENDENCIES};
use super::{File, MAX_WARNINGS, inherit, status_word};
use crate::formats::ansi;
use crate::formats::text::{Edit, line_number};
use crate::model::{Outline, Phase, Result, Task, TaskStatus};
use crate::table::Table;

pub(super) const MAX_TASKS: usize = 100_000;
const MAX_ID_BYTES: usize = 200;

pub(super) struct Draft<'a> {
    pub file: &'a File<'a>,
    pub outline: Outline,
    pub marks: Vec<Mark>,
    pub dependencies: Vec<Dependency>,
    /// Each warning with its offset in the text.
    pub warnings: Vec<(usize, String)>,
    /// What is no task, each with its offset.
    pub left_out: Vec<(usize, String)>,
    /// See [`Outline::every_box`].
    pub every_box: Option<Box<Self>>,
    /// Whether the file gives any task's status, in a word, a flag or a checkbox.
    pub gives_statuses: bool,
    /// Each id's index in the tasks, and how often the file has used it.
    ids: Table<String, (usize, u32)>,
    phase_ids: BTreeSet<String>,
}

/// A place where the file says whether a task is done. A task with steps has several.
pub(super) struct Mark {
    pub task: usize,
    pub span: Range<usize>,
    pub is_set: bool,
    /// The text that would say the opposite.
    pub flipped: Cow<'static, str>,
}

impl<'a> Draft<'a> {
    pub fn new(file: &'a File<'a>) -> Self {
        Self {
            file,
            outline: Outline::default(),
            marks: Vec::new(),
            dependencies: Vec::new(),
            warnings: Vec::new(),
            left_out: Vec::new(),
            every_box: None,
            gives_statuses: false,
            ids: Table::default(),
            phase_ids: BTreeSet::new(),
        }
    }

    /// Adds the task found at offset `at` under an id of its own, and returns its index.
    pub fn push(&mut self, at: usize, mut task: Task) -> Result<usize> {
        let index = self.outline.tasks.len();
        if index == MAX_TASKS {
            return Err(self.file.over_limit(at, MAX_TASKS, "tasks"));
        }
        if task.id.len() > MAX_ID_BYTES {
            return Err(self.file.over_limit(at, MAX_ID_BYTES, "bytes in a task's id"));
        }
        let written = one_line(&task.id);
        task.id = written.clone();
        while self.ids.contains_key(&task.id)
            && let Some((_, uses)) = self.ids.get_mut(&written)
        {
            *uses += 1;
            task.id = format!("{written}_{uses}");
        }
        if task.id != written {
            self.warn(at, format!("the id {written} is repeated, so this task is {}", task.id));
        }
        task.title = one_line(&task.title);
        self.ids.insert(task.id.clone(), (index, 1));
        self.outline.tasks.push(task);
        Ok(index)
    }

    /// Once all tasks are there: what each waits for, and what it takes from its parents.
    pub fn link_tasks(&mut self) -> Result<()> {
        self.every_box.take_if(|boxes| boxes.link_tasks().is_err());
        dependencies::resolve(self)?;
        inherit(&mut self.outline.tasks);
        Ok(())
    }

    pub fn finish(self) -> Outline {
        let left_out = self.left_out();
        let lacks_statuses =
            !self.gives_statuses && self.outline.tasks.iter().all(|task| task.status == TaskStatus::Pending);
        let every_box = self.every_box.map(|boxes| boxes.outline.tasks);
        Outline { left_out, every_box, lacks_statuses, ..self.outline }
    }

    pub fn left_out(&self) -> Vec<String> {
        let shown = self.left_out.iter().take(MAX_WARNINGS);
        let shown = shown.map(|(at, what)| format!("line {}: {what}", line_number(&self.file.text, *at)));
        let hidden = self.left_out.len().saturating_sub(MAX_WARNINGS);
        let more = (hidden > 0).then(|| format!("and {hidden} more"));
        shown.chain(more).collect()
    }

    pub fn set_rule(&mut self, rule: &str) {
        self.outline.rule = Some(rule.into());
    }

    pub fn depend(&mut self, dependency: Dependency) -> Result<()> {
        if self.dependencies.len() == MAX_DEPENDENCIES {
            return Err(self.file.over_limit(dependency.at, MAX_DEPENDENCIES, "dependencies"));
        }
        self.dependencies.push(dependency);
        Ok(())
    }

    pub fn task(&self, index: usize) -> Option<&Task> {
        self.outline.tasks.get(index)
    }

    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.ids.get(id).map(|&(index, _)| index)
    }

    /// Lists a phase the first time that it is named, and returns its id.
    pub fn phase(&mut self, id: &str, title: &str) -> String {
        let id = one_line(id);
        if self.phase_ids.insert(id.clone()) {
            self.outline.phases.push(Phase { id: id.clone(), title: one_line(title) });
        }
        id
    }

    pub fn set_only_phase(&mut self, id: &str, title: &str) {
        self.outline.phases.clear();
        self.phase_ids.clear();
        let id = self.phase(id, title);
        self.outline.tasks.iter_mut().for_each(|task| task.phase = Some(id.clone()));
    }

    pub fn set_title(&mut self, title: Option<&str>) {
        self.outline.title = title.map(one_line).filter(|title| !title.is_empty());
    }

    pub fn warn(&mut self, at: usize, warning: String) {
        self.warnings.push((at, warning));
    }

    /// A word that no tool is known to use counts as pending, which never ends a plan.
    pub fn read_status(&mut self, at: usize, task: &mut Task, word: &str) {
        self.gives_statuses = true;
        if !status_word::apply(task, word.trim()) {
            self.warn(
                at,
                format!("the status {:?} is unknown, so the task counts as pending", one_line(word)),
            );
        }
    }

    /// Sets and clears done marks. `wanted` runs parallel to the tasks.
    pub fn mark_edits(&self, wanted: &[&Task]) -> Vec<Edit> {
        let is_done = |task: &Task| task.status == TaskStatus::Completed;
        let flip = |mark: &Mark| {
            let done = is_done(wanted.get(mark.task)?);
            (done != is_done(self.task(mark.task)?) && done != mark.is_set)
                .then(|| Edit { span: mark.span.clone(), text: mark.flipped.to_string() })
        };
        self.marks.iter().filter_map(flip).collect()
    }
}

/// Ids and titles go into tables and commit subjects, where control characters would act.
pub(super) fn one_line(text: &str) -> String {
    let text = ansi::strip(text);
    let mut line = String::with_capacity(text.len());
    for word in
        text.split(|one: char| one.is_control() || one.is_whitespace()).filter(|word| !word.is_empty())
    {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
    line
}
