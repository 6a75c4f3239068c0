//! The headings above a line, and the phase that they put it in.

use std::collections::BTreeSet;

use super::label::{self, Label};
use super::page::{Line, Page};
use crate::formats::plan_file::draft::Draft;
use crate::order::Gather;

pub(super) struct Sections<'a> {
    /// Outermost first.
    open: Vec<Section<'a>>,
    /// Whether top-level headings divide the page. If they only stand above it, they are titles.
    has_parts: bool,
    /// The numbers that headings give themselves, which no other section may take.
    taken: BTreeSet<&'a str>,
    last_number: u32,
}

struct Section<'a> {
    level: u8,
    text: &'a str,
    /// As in `Phase 3: Title`.
    named: Option<Label<'a>>,
    /// As in `3. Title` or `Task 3.1: Title`.
    numbered: Option<Label<'a>>,
    /// Its id as a phase, once a task has needed one.
    phase: Option<String>,
}

impl<'a> Section<'a> {
    fn new(level: u8, text: &'a str) -> Self {
        let numbered = label::numbered(text).or_else(|| label::named_task(text));
        Self { level, text, named: label::named_phase(text), numbered, phase: None }
    }

    fn label(&self) -> Option<Label<'a>> {
        self.named.or(self.numbered)
    }
}

impl<'a> Sections<'a> {
    pub fn new(page: &Page<'a>) -> Self {
        let is_top = |line: &&Line| line.level == Some(1);
        let outline = page.lines.iter().filter(|line| line.level.is_some() || line.is_item());
        let has_parts = outline.skip_while(is_top).any(|line| is_top(&line));
        let phases = page
            .headings()
            .filter_map(|heading| label::named_phase(heading.text).or(label::numbered(heading.text)));
        Self {
            open: Vec::new(),
            has_parts,
            taken: phases.filter_map(|label| label.id).gather(),
            last_number: 0,
        }
    }

    /// Ends the sections of this level and below.
    pub fn close(&mut self, level: u8) {
        self.open.retain(|section| section.level < level);
    }

    pub fn enter(&mut self, level: u8, heading: &Line<'a>) {
        if level > 1 || self.has_parts {
            self.open.push(Section::new(level, heading.text));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    /// The nearest heading's own number, which tasks without one count under.
    pub fn number(&self) -> Option<&'a str> {
        self.open.iter().rev().find_map(|section| section.label()?.id)
    }

    /// The outermost heading that is named as a phase, else the outermost with a number.
    pub fn labelled_phase(&mut self, draft: &mut Draft) -> Option<String> {
        let named = self.open.iter().position(|section| section.named.is_some());
        let index = named.or_else(|| self.open.iter().position(|section| section.numbered.is_some()))?;
        let section = self.open.get_mut(index)?;
        if section.phase.is_none() {
            let label = section.label()?;
            let number = label.id?.split('.').next().and_then(|number| number.parse().ok());
            self.last_number = self.last_number.max(number.unwrap_or_default());
            section.phase = Some(draft.phase(label.id?, &label.title()));
        }
        section.phase.clone()
    }

    /// The nearest heading as a phase, with the next free number.
    pub fn unlabelled_phase(&mut self, draft: &mut Draft) -> Option<String> {
        let section = self.open.last_mut()?;
        if section.phase.is_none() {
            let is_free = |number: &u32| !self.taken.contains(number.to_string().as_str());
            self.last_number = (self.last_number.checked_add(1)?..=u32::MAX).find(is_free)?;
            section.phase = Some(draft.phase(&self.last_number.to_string(), section.text));
        }
        section.phase.clone()
    }
}
