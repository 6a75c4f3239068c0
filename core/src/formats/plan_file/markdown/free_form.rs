//! A plan that a person or an agent wrote freely. Its tasks are the first of these that it has:
//!
//! 1. Headings such as `Step 1` or `Task 1`.
//! 2. Numbered headings.
//! 3. Checkboxes, but for those under a heading such as "Success criteria".
//! 4. In a phase, the phase itself. Elsewhere, the numbered list or the headings under one such as "Steps".
//!
//! Each phase is read on its own, since the later ones are often only sketched.

use std::collections::BTreeSet;

use super::collect::collect_labelled;
use super::headings::{self, Words};
use super::label::{self, Label};
use super::notes;
use super::page::{Line, Page};
use crate::formats::plan_file::draft::{Draft, one_line};
use crate::model::{Result, TaskStatus};
use crate::order::{Gather, Order};
use crate::table::Keys;

/// What a line could be as a task, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Step,
    NumberedHeading,
    Box,
    Phase,
    ListItem,
    Subheading,
}

impl Shape {
    fn in_words(self) -> &'static str {
        match self {
            Self::Step => "each heading like \"Step 1\" or \"Task 1\"",
            Self::NumberedHeading => "each numbered heading",
            Self::Box => "each checkbox",
            Self::Phase => "each phase that has nothing finer",
            Self::ListItem => "each item of the numbered list of steps",
            Self::Subheading => "each heading in the section of steps",
        }
    }
}

/// What the headings above a line, and the line itself if it is one, say about it.
#[derive(Clone, Copy, Default)]
struct Context {
    level: u8,
    /// The line of the innermost phase.
    phase: Option<usize>,
    /// The lines of the outermost step, and of the outermost numbered heading that may be a task.
    step: Option<usize>,
    numbered: Option<usize>,
    /// Under a heading such as "Success criteria".
    in_checks: bool,
    /// Under a heading such as "Overview".
    in_prose: bool,
    /// Under a heading such as "Implementation", or in a phase.
    in_work: bool,
    /// Under a heading such as "Progress".
    in_tracker: bool,
    /// Whether the nearest heading itself announces the work.
    is_work: bool,
    is_done: bool,
}

#[derive(Clone, Copy)]
struct Candidate<'a> {
    line: usize,
    shape: Shape,
    label: Label<'a>,
    context: Context,
}

pub(super) fn read<'a>(page: &Page<'a>) -> Result<Draft<'a>> {
    let mut all = candidates(page);
    if has_numbered_chapters(page) {
        all.retain(|one| one.shape != Shape::NumberedHeading || one.context.in_work);
    }
    let mut chosen = choose(page, &all);
    chosen.order_by_key(|task| task.line);

    // Where the numbers start again in each phase, positions tell the tasks apart.
    let mut ids = BTreeSet::new();
    let mut own_ids = chosen.iter().filter(|task| task.shape != Shape::Box).filter_map(|task| task.label.id);
    let has_repeats = own_ids.any(|id| !ids.insert(id));
    let mut labels = vec![None; page.lines.len()];
    for Candidate { line, shape, mut label, .. } in chosen.iter().copied() {
        label.id.take_if(|_| has_repeats && !matches!(shape, Shape::Box | Shape::Phase));
        if let Some(place) = labels.get_mut(line) {
            *place = Some(label);
        }
    }
    let mut shapes: Vec<Shape> = chosen.iter().map(|task| task.shape).collect();
    shapes.order();
    shapes.dedup();
    let rule: Vec<_> = shapes.iter().map(|shape| shape.in_words()).collect();
    let mut draft = collect_labelled(page, &rule.join(", or else "), &labels)?;

    let is_task = |index: usize, _: &Line| labels.get(index).is_some_and(Option::is_some);
    headings::mark_optional(page, is_task, &mut draft.outline.tasks);
    let with_marks: BTreeSet<usize> = draft.marks.iter().map(|mark| mark.task).gather();
    for (index, (task, read)) in draft.outline.tasks.iter_mut().zip(&chosen).enumerate() {
        if read.context.is_done
            && !with_marks.contains(&index)
            && task.status == TaskStatus::Pending
            && task.hold.is_none()
        {
            task.status = TaskStatus::Completed;
        }
    }
    explain(page, &mut draft, &all, &chosen);
    Ok(draft)
}

/// Beside "1. Overview" and "2. Architecture", "3. Storage" is a chapter too.
fn has_numbered_chapters(page: &Page) -> bool {
    let numbered =
        page.headings().filter(|heading| heading.level <= Some(2) && label::numbered(heading.text).is_some());
    numbered
        .map(|heading| Words::of(heading.text))
        .filter(|words| words.names_prose() || words.names_checks())
        .count()
        >= 2
}

/// Every line that could be a task, in order.
fn candidates<'a>(page: &Page<'a>) -> Vec<Candidate<'a>> {
    let has_one_title = page.headings().filter(|heading| heading.level == Some(1)).count() == 1;
    // A lone "Final step" closes a checklist, and must not displace its boxes.
    let has_steps = page.headings().filter(|heading| any_step(heading.text).is_some()).count() > 1;
    let (mut open, mut found) = (Vec::<Context>::new(), Vec::new());
    // The indentation of a line such as `**Acceptance criteria:**`, while its list goes on.
    let mut checks_indent = None;
    for (index, line) in page.lines.iter().enumerate() {
        let candidate = match line.level {
            Some(1) if has_one_title && open.is_empty() && found.is_empty() => None,
            Some(level) => {
                checks_indent = None;
                open.retain(|context| context.level < level);
                let (context, candidate) =
                    enter(open.last().copied().unwrap_or_default(), index, line, has_steps);
                open.push(Context { level, ..context });
                candidate
            }
            None => {
                checks_indent.take_if(|(indent, is_bullet): &mut (usize, bool)| {
                    line.indent <= *indent && (*is_bullet || line.bullet.is_none())
                });
                if checks_indent.is_none() && introduces_checks(line) {
                    checks_indent = Some((line.indent, line.bullet.is_some()));
                }
                if let Some(context) = open.last_mut().filter(|_| notes::status_says_done(line)) {
                    context.is_done = true;
                }
                let context = open.last().copied().unwrap_or_default();
                list_item(line, context).filter(|_| checks_indent.is_none())
            }
        };
        let context = open.last().copied().unwrap_or_default();
        found.extend(candidate.map(|(shape, label)| Candidate { line: index, shape, label, context }));
    }
    found
}

fn any_step(text: &str) -> Option<Label<'_>> {
    label::named_step(text).or_else(|| label::worded_step(text))
}

/// The context under a heading, and what the heading could be.
fn enter<'a>(
    above: Context,
    index: usize,
    heading: &Line<'a>,
    has_steps: bool,
) -> (Context, Option<(Shape, Label<'a>)>) {
    // On a heading that is no piece of work, a tick may be mere decoration.
    let is_numbered = label::named_period(heading.text).or(label::numbered(heading.text)).is_some();
    let words = Words::of(heading.text);
    let is_done = above.is_done
        || words.names_done()
        || is_numbered && notes::heading_says_done(heading.text, heading.text);
    let mut context = Context { is_work: false, is_done, ..above };
    if above.in_checks || above.step.is_some() {
        return (context, None);
    }
    if let Some(label) = any_step(heading.text).filter(|label| has_steps || label.id.is_some()) {
        context.in_work |= label.id.is_none() && !above.in_prose;
        return (Context { step: Some(index), ..context }, Some((Shape::Step, label)));
    }
    if let Some(label) = label::named_period(heading.text) {
        context = Context { phase: Some(index), numbered: None, in_prose: false, in_work: true, ..context };
        return (context, Some((Shape::Phase, label)));
    }
    let label = label::any(heading.text);
    // Among numbered steps, "4. Verification" is one more.
    let is_step = label.id.is_some() && above.in_work;
    context.in_checks =
        (words.names_checks() || words.names_rollback()) && !is_step || words.names_rollback_plan();
    context.in_prose |= words.names_prose() && !is_step;
    context.in_tracker |= words.names_tracker();
    if words.names_work() && !is_step && (label.id.is_none() || heading.level <= Some(2)) {
        return (Context { in_work: true, is_work: true, in_prose: false, ..context }, None);
    }
    match label.id {
        _ if context.in_checks || context.in_prose => (context, None),
        Some(_) if above.numbered.is_none() => {
            (Context { numbered: Some(index), ..context }, Some((Shape::NumberedHeading, label)))
        }
        _ => (context, above.is_work.then_some((Shape::Subheading, label))),
    }
}

fn introduces_checks(line: &Line) -> bool {
    let is_label = line.text.ends_with([':', '*']) && !line.is_item();
    is_label && {
        let words = Words::of(line.text);
        words.names_checks() || words.names_rollback()
    }
}

fn list_item<'a>(line: &Line<'a>, context: Context) -> Option<(Shape, Label<'a>)> {
    match line.bullet {
        _ if context.in_checks => None,
        _ if line.is_item() => Some((Shape::Box, label::any(line.text))),
        Some(bullet) if label::starts_with_digit(bullet) && line.indent == 0 && context.is_work => {
            Some((Shape::ListItem, Label::unnumbered(line.text)))
        }
        _ => None,
    }
}

/// The tasks of each phase, and those outside the phases that go with them.
fn choose<'a>(page: &Page, all: &[Candidate<'a>]) -> Vec<Candidate<'a>> {
    let (mut inside, outside): (Vec<_>, Vec<_>) = all.iter().partition(|one| one.context.phase.is_some());
    inside.order_by_key(|one: &Candidate| one.context.phase);
    let mut chosen = in_phases(page, &inside);

    let has_shape = |tasks: &[Candidate], shape| tasks.iter().any(|task| task.shape == shape);
    let loose = |one: &Candidate| one.shape == Shape::Box && one.context.step.is_none();
    let is_worked_out = |one: &Candidate| {
        one.shape == Shape::Step || one.shape == Shape::Box && one.context.numbered.is_some()
    };
    if chosen.is_empty() {
        chosen = finest(page, &outside);
    } else if has_shape(&chosen, Shape::Box) {
        chosen.extend(outside.iter().filter(|one| loose(one)));
    } else if chosen.iter().all(|task| task.shape == Shape::Phase) && outside.iter().any(is_worked_out) {
        // The phases only sum up the steps.
        chosen = finest(page, &outside);
    } else {
        chosen.extend(outside.iter().filter(|one| one.shape == Shape::Step && one.context.in_work));
    }

    // A list that tracks headings with no boxes of their own has their progress.
    let tracker: Vec<_> = outside
        .iter()
        .copied()
        .filter(|one| loose(one) && one.context.in_tracker && one.context.numbered.is_none())
        .collect();
    let has_other_boxes = all.iter().filter(|one| one.shape == Shape::Box).count() > tracker.len();
    if !has_other_boxes && tracker.len() * 2 > chosen.len() { tracker } else { chosen }
}

/// `inside` is sorted by phase, and each phase begins with its heading.
fn in_phases<'a>(page: &Page, inside: &[Candidate<'a>]) -> Vec<Candidate<'a>> {
    let phases: Vec<_> = inside
        .chunk_by(|one, next| one.context.phase == next.context.phase)
        .filter_map(<[_]>::split_first)
        .collect();
    let (mut chosen, mut bare, mut covered) = (Vec::new(), Vec::new(), Keys::default());
    let name = |phase: &Candidate<'a>| {
        let text = page.lines.get(phase.line).map_or("", |line| label::skip_decoration(line.text));
        (text.chars().next(), phase.label.id)
    };
    for (index, (phase, lines)) in phases.iter().enumerate() {
        let mut tasks = finest(page, lines);
        tasks.retain(|task| task.shape < Shape::Phase);
        let holds_phases = phases.get(index + 1).is_some_and(|(next, _)| {
            let between = page.lines.get(phase.line + 1..=next.line).unwrap_or_default();
            between.iter().filter_map(|line| line.level).all(|level| level > phase.context.level)
        });
        if tasks.is_empty() && !holds_phases {
            bare.push(**phase);
        } else {
            covered.insert(name(phase));
        }
        chosen.append(&mut tasks);
    }
    // A summary or a timeline names the phases a second time.
    chosen.extend(bare.into_iter().filter(|phase| covered.insert(name(phase))));
    chosen
}

/// The candidates of the best shape that these lines have, in the order at the top of this file.
fn finest<'a>(page: &Page, lines: &[Candidate<'a>]) -> Vec<Candidate<'a>> {
    let of = |shape| lines.iter().copied().filter(|one| one.shape == shape).collect::<Vec<_>>();
    let (steps, mut numbered, boxes) = (of(Shape::Step), of(Shape::NumberedHeading), of(Shape::Box));
    let has_work_section = numbered.iter().any(|heading| heading.context.in_work);
    numbered.retain(|heading| heading.context.in_work == has_work_section);

    let loose = boxes.iter().filter(|one| one.context.step.is_none()).count();
    if !steps.is_empty() && (loose == 0 || steps.iter().any(|step| !step.context.in_prose)) {
        return steps;
    }
    // Boxes with ids are tasks, and so are those of a checklist's numbered chapters.
    let lines_of: BTreeSet<_> = numbered.iter().map(|heading| heading.line).gather();
    let under_numbered =
        boxes.iter().filter(|one| one.context.numbered.is_some_and(|line| lines_of.contains(&line))).count();
    let is_chapter = |heading: &Candidate| heading.context.level <= 2 && heading.context.phase.is_none();
    let has_id =
        |one: &&Candidate| page.lines.get(one.line).is_some_and(|line| label::dotted(line.text).is_some());
    let most_have_ids = boxes.iter().filter(has_id).count() * 2 > boxes.len();
    let are_in_chapters = under_numbered > 0 && numbered.iter().all(is_chapter);
    // Other boxes displace the numbered headings, but those of a section of work only if they far outnumber them.
    let threshold = if has_work_section { 2 * under_numbered + numbered.len() } else { under_numbered };
    let boxes_win = most_have_ids || are_in_chapters || boxes.len() > threshold;
    if boxes_win || numbered.is_empty() && !boxes.is_empty() {
        return boxes;
    }
    // In a phase, boxes beside the numbered headings are more of its work.
    numbered.extend(boxes.iter().filter(|one| one.context.phase.is_some() && one.context.numbered.is_none()));
    let list = of(Shape::ListItem);
    if !has_work_section && !list.is_empty() {
        return list;
    }
    [numbered, list, of(Shape::Subheading)].into_iter().find(|tasks| !tasks.is_empty()).unwrap_or_default()
}

/// Warns of tasks that are whole phases, and lists the headings that were passed over.
fn explain(page: &Page, draft: &mut Draft, all: &[Candidate], chosen: &[Candidate]) {
    let text = |one: &Candidate| page.lines.get(one.line).map_or("", |line| line.text);
    if let Some(phase) = chosen.iter().find(|task| task.shape == Shape::Phase) {
        let warning =
            "a phase with no steps or checkboxes is read as one task, which may be much for one agent";
        draft.warn(page.file.offset(text(phase)), warning.into());
    }
    let is_chosen = |line: Option<usize>| {
        line.is_some_and(|line| chosen.binary_search_by_key(&line, |task| task.line).is_ok())
    };
    let used: BTreeSet<_> =
        chosen.iter().flat_map(|task| [task.context.step, task.context.numbered]).flatten().gather();
    let passed_over = all.iter().filter(|one| {
        one.shape < Shape::Box
            && !used.contains(&one.line)
            && !is_chosen(one.context.phase)
            && !is_chosen(one.context.numbered)
    });
    let mut lines: BTreeSet<usize> = passed_over.map(|one| one.line).gather();
    lines.extend(unread_steps(page, |line| used.contains(&line) || is_chosen(Some(line))));
    for heading in lines.into_iter().filter_map(|line| page.lines.get(line)) {
        draft
            .left_out
            .push((page.file.offset(heading.text), format!("the heading \"{}\"", one_line(heading.text))));
    }
    draft.left_out.order();
}

/// The headings outside any task that are named as steps, or that follow a step as its equals.
fn unread_steps(page: &Page, is_read: impl Fn(usize) -> bool) -> Vec<usize> {
    let (mut task_level, mut step_level, mut found) = (None::<u8>, None::<u8>, Vec::new());
    for (index, line) in page.lines.iter().enumerate().skip_while(|(_, line)| line.level == Some(1)) {
        let Some(level) = line.level else { continue };
        task_level.take_if(|open| *open >= level);
        step_level.take_if(|open| *open > level);
        if task_level.is_some() {
            continue;
        }
        if is_read(index) {
            (task_level, step_level) = (Some(level), any_step(line.text).map(|_| level));
            continue;
        }
        let words = Words::of(line.text);
        let is_section =
            words.names_prose() || words.names_checks() || label::named_period(line.text).is_some();
        if label::named_step(line.text).is_some() || step_level == Some(level) && !is_section {
            found.push(index);
        }
    }
    found
}
