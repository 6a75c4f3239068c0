//! The plan files that are Markdown. Each kind says how it is known and which lines are tasks.

mod checklist;
mod collect;
mod conductor;
mod fix_plan;
mod free_form;
mod gsd;
mod gsd_roadmap;
mod headings;
mod kiro;
mod label;
mod notes;
mod openspec;
mod page;
mod phased;
mod put_off;
mod sections;
mod spec_kit;
mod superpowers;

pub(super) use self::label::phase_label;
use self::page::Page;
use super::draft::Draft;
use super::{File, yaml};
use crate::model::{PlanFormat, Result};

struct Kind {
    format: PlanFormat,
    /// Whether the path is this tool's. That outranks the content, which several tools share.
    owns: fn(&File) -> bool,
    /// Whether the content looks like this tool's.
    claims: fn(&Page) -> bool,
    read: for<'a> fn(&Page<'a>) -> Result<Draft<'a>>,
}

/// The more distinctive a kind's content, the earlier it comes.
const KINDS: [Kind; 7] =
    [gsd::KIND, spec_kit::KIND, superpowers::KIND, kiro::KIND, phased::KIND, fix_plan::KIND, openspec::KIND];

pub(super) fn read<'a>(file: &'a File) -> Result<(PlanFormat, Vec<Draft<'a>>)> {
    let page = Page::scan(file)?;
    let owner = KINDS.iter().find(|kind| (kind.owns)(file));
    let kind = owner.or_else(|| KINDS.iter().find(|kind| (kind.claims)(&page))).unwrap_or(&checklist::KIND);
    let is_free = kind.format == PlanFormat::Checklist
        || owner.is_none() && kind.format == PlanFormat::Openspec && !openspec::is_task_list(&page);

    let plain = (kind.read)(&page);
    let (format, mut draft) = match read_selectively(&page, is_free)? {
        None => (kind.format, plain?),
        Some((format, mut draft)) => {
            let differs = |plain: &Draft| !plain.outline.tasks.is_empty() && !names(plain).eq(names(&draft));
            draft.every_box = plain.ok().filter(differs).map(Box::new);
            (format, draft)
        }
    };
    if format != PlanFormat::Gsd {
        superpowers::apply_ledger(&mut draft);
    }
    if draft.outline.title.is_none() {
        draft.set_title(page.title().as_deref());
    }
    for &opener in &page.unclosed {
        draft.warn(file.offset(opener), "this block is never closed, so what follows is read as plan".into());
    }
    Ok((format, vec![draft]))
}

/// Reads the kinds that look like a checklist, but in which not every box is a task. `is_free` says that no
/// tool claims the page.
fn read_selectively<'a>(page: &Page<'a>, is_free: bool) -> Result<Option<(PlanFormat, Draft<'a>)>> {
    Ok(Some(match yaml::cursor::read(page.file, page.front_matter)? {
        Some(draft) => (PlanFormat::Cursor, draft),
        None if gsd_roadmap::claims(page) => (PlanFormat::GsdRoadmap, gsd_roadmap::read(page)?),
        None if conductor::claims(page, is_free) => (PlanFormat::Conductor, conductor::read(page)?),
        None if is_free => (PlanFormat::Checklist, free_form::read(page)?),
        None => return Ok(None),
    }))
}

fn names<'a>(draft: &'a Draft) -> impl Iterator<Item = (&'a str, &'a str)> {
    draft.outline.tasks.iter().map(|task| (&*task.id, &*task.title))
}
