//! A GSD plan: `<task>` elements, one `<feature>`, or `### Task` headings. A summary beside it means done, unless it is halted.

use std::borrow::Cow;

use super::page::{Line, Page, front_matter_of};
use super::{Kind, checklist, label};
use crate::formats::plan_file::draft::{Draft, one_line};
use crate::formats::plan_file::places::{gsd_number, is_gsd_plan};
use crate::formats::plan_file::{File, details};
use crate::model::{PlanFormat, Result, Task, TaskStatus};

/// The elements that may name a task, best first. A checkpoint often has no `name`.
const TITLE_TAGS: [&str; 5] = ["<name>", "<title>", "<what-built>", "<decision>", "<action>"];
/// The elements in which a checkpoint says what it asks.
const QUESTION_TAGS: [&str; 5] = ["decision", "what-built", "action", "how-to-verify", "instructions"];

pub(super) const KIND: Kind = Kind { format: PlanFormat::Gsd, owns, claims, read };

fn owns(file: &File) -> bool {
    is_gsd_plan(file.path) || gsd_number(file.path).is_some()
}

fn claims(page: &Page) -> bool {
    let has_header = page.lines.iter().any(|line| opens(line, "objective"))
        || page.front_matter("phase").and(page.front_matter("plan")).is_some()
        || page
            .title()
            .as_deref()
            .and_then(|title| title.strip_prefix("Plan "))
            .is_some_and(label::starts_with_digit);
    if checklist::has_task_headings(page) { has_header } else { element(page).is_some() }
}

fn read<'a>(page: &Page<'a>) -> Result<Draft<'a>> {
    let mut draft = match element(page) {
        Some(tag) => read_elements(page, tag)?,
        None if checklist::has_task_headings(page) => checklist::read_headings(page)?,
        None => checklist::read(page)?,
    };
    // The whole file is one plan of one phase, written as `08-runtime`.
    let phase = page.front_matter("phase").filter(|phase| label::starts_with_digit(phase));
    if let Some(phase) = phase.as_deref().or(gsd_number(page.file.path)) {
        let (number, title) = phase.split_once('-').unwrap_or((phase, ""));
        let title = if label::starts_with_digit(title) { "" } else { title };
        let number = label::first_word(number).unwrap_or_default();
        draft.set_only_phase(
            number.strip_prefix('0').filter(|rest| label::starts_with_digit(rest)).unwrap_or(number),
            title,
        );
    }
    let says = |status: Option<Cow<str>>, word: &str| {
        status.is_some_and(|status| status.trim().eq_ignore_ascii_case(word))
    };
    let summary = page.file.companion_text();
    let hold = match summary.as_deref() {
        Some(summary) if says(front_matter_of(summary, "status"), "halted") => "its summary says halted",
        Some(_) => {
            draft.outline.tasks.iter_mut().for_each(|task| task.status = TaskStatus::Completed);
            draft.marks.clear();
            return Ok(draft);
        }
        None if says(page.front_matter("status"), "superseded") => "the plan is superseded",
        None => return Ok(draft),
    };
    draft.outline.tasks.iter_mut().for_each(|task| task.hold = Some(hold.into()));
    Ok(draft)
}

/// The element that holds this page's tasks.
fn element(page: &Page) -> Option<&'static str> {
    ["task", "feature"].into_iter().find(|tag| page.lines.iter().any(|line| opens(line, tag)))
}

fn opens(line: &Line, tag: &str) -> bool {
    let rest =
        line.text.trim_start_matches("<tasks>").strip_prefix('<').and_then(|rest| rest.strip_prefix(tag));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['>', ' ', '\t']))
}

fn read_elements<'a>(page: &Page<'a>, tag: &str) -> Result<Draft<'a>> {
    let file = page.file;
    let mut draft = Draft::new(file);
    draft.set_rule(&format!("each <{tag}> element"));
    let closer = format!("</{tag}>");
    let mut starts =
        page.lines.iter().filter(|line| opens(line, tag)).map(|line| file.offset(line.text)).peekable();
    while let Some(start) = starts.next() {
        let until_next =
            file.text.get(start..starts.peek().copied().unwrap_or(file.text.len())).unwrap_or_default();
        let element = until_next.split(&closer).next().unwrap_or_default();
        let name = name(element).unwrap_or_default();
        let label = label::named_task(name).unwrap_or(label::Label::unnumbered(name));
        let id = label.id.map_or_else(|| (draft.outline.tasks.len() + 1).to_string(), str::to_owned);
        let mut task = Task::new(id, unescaped(&label.title()));
        let (attributes, body) = element.split_once('>').unwrap_or_default();
        task.details = details::of(body);
        task.gate = is_gate(attributes).then(|| question(body).unwrap_or_else(|| task.title.clone()));
        draft.push(start, task)?;
    }
    Ok(draft)
}

fn unescaped(text: &str) -> String {
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

/// An advisory checkpoint stops nothing.
fn is_gate(attributes: &str) -> bool {
    let attributes = attributes.replace('\'', "\"");
    attributes.contains("type=\"checkpoint") && !attributes.contains("gate=\"advisory")
}

fn question(body: &str) -> Option<String> {
    let text = |tag: &&str| {
        let (_, rest) = body.split_once(&format!("<{tag}>"))?;
        Some(unescaped(&one_line(rest.split_once(&format!("</{tag}>"))?.0)))
    };
    details::of(&QUESTION_TAGS.iter().filter_map(text).collect::<Vec<_>>().join(" — "))
}

fn name(element: &str) -> Option<&str> {
    let (attributes, _) = element.split_once('>')?;
    let attribute = |start: &str| attributes.split_once(start)?.1.split('"').next();
    let child =
        |tag: &&str| element.split_once(tag)?.1.trim_start().split(['\n', '\r']).next()?.split("</").next();
    attribute(" name=\"")
        .or(attribute(" title=\""))
        .or_else(|| TITLE_TAGS.iter().find_map(child))
        .or(attribute(" type=\""))
}
