//! The plan files that are Markdown. Each kind says how it is known and which lines are tasks.

mod checklist;
mod collect;
mod fix_plan;
mod gsd;
mod kiro;
mod label;
mod notes;
mod openspec;
mod page;
mod phased;
mod sections;
mod spec_kit;
mod superpowers;

pub(super) use self::label::phase_label;
use self::page::Page;
use super::File;
use super::draft::Draft;
use crate::model::{PlanFormat, Result};

struct Kind {
    format: PlanFormat,
    /// Whether the path is this tool's. That outranks the content, which several tools share.
    owns: fn(&File) -> bool,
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
    let mut draft = (kind.read)(&page)?;
    draft.set_title(page.title());
    for &opener in &page.unclosed {
        draft.warn(file.offset(opener), "this block is never closed, so what follows is read as plan".into());
    }
    Ok((kind.format, vec![draft]))
}
