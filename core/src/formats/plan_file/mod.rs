//! Plan files: the tasks in another tool's file, and the edits that keep that file true.

mod dependencies;
mod details;
mod draft;
mod inherit;
mod json;
mod markdown;
mod places;
mod recorded;
mod status_word;
mod yaml;

use std::borrow::Cow;

use self::draft::Draft;
pub(crate) use self::inherit::{MAX_DEPTH, inherit};
pub(crate) use self::places::{
    USUAL_PATHSPECS, companions, documents, gsd_number, is_gsd_number, is_usual_place, suggested_name,
};
pub(crate) use self::recorded::tasks_for;
use super::text::{self, line_number};
use crate::model::{Error, ErrorCode, Plan, PlanDocument, PlanFormat, Result, Task, Timestamp};
use crate::order::Gather;
use crate::table::Table;

/// The largest plan file. A host reads at most one byte more.
pub(crate) const MAX_BYTES: u32 = 32 << 20;
const MAX_LINES: usize = 1_000_000;
/// The most warnings that are shown. More would bury the output, and each costs a search for its line.
const MAX_WARNINGS: usize = 20;

pub(crate) struct Source<'a> {
    pub path: &'a str,
    pub bytes: &'a [u8],
    /// The contents of the first of its [`companions`] that exists.
    pub companion: Option<&'a [u8]>,
}

pub(crate) fn read(source: &Source) -> Result<PlanDocument> {
    let document = read_recorded(source)?;
    match document.plans.iter().find(|outline| outline.tasks.is_empty()) {
        Some(empty) => Err(no_tasks(source.path, &empty.left_out)),
        None => Ok(document),
    }
}

/// Like [`read`], but accepts a plan whose checkboxes are all left out. An older record may still have them as tasks.
pub(crate) fn read_recorded(source: &Source) -> Result<PlanDocument> {
    let file = File::decode(source)?;
    let Parsed { format, mut drafts, unreadable } = file.parse()?;
    let all: Vec<_> = drafts.iter_mut().flat_map(|draft| draft.warnings.drain(..)).collect();
    let guessed = text::guessed_encoding(source.bytes).map(|encoding| {
        format!(
            "{} is not UTF-8, and was read as {encoding}. If it looks garbled, save it as UTF-8",
            file.path
        )
    });
    let skipped = unreadable.iter().map(|(key, error)| format!("{}, so {key} is left out", error.message));
    let shown = all.iter().take(MAX_WARNINGS).map(|(at, warning)| file.locate(*at, warning));
    let mut warnings: Vec<_> = guessed.into_iter().chain(skipped).chain(shown).collect();
    if all.len() > MAX_WARNINGS {
        warnings.push(format!("{}: and {} more", file.path, all.len() - MAX_WARNINGS));
    }
    Ok(PlanDocument { format, plans: drafts.into_iter().map(Draft::finish).collect(), warnings, unreadable })
}

/// The file's bytes once it agrees with `plan`, which has taken in the file's own changes.
/// `None` if it agrees already, as far as its format can say.
pub(crate) fn write_back(source: &Source, plan: &Plan, now: Timestamp) -> Result<Option<Vec<u8>>> {
    let file = File::decode(source)?;
    let Parsed { format, drafts, .. } = file.parse()?;
    let key = plan.plan_file.as_ref().and_then(|plan_file| plan_file.key.as_ref());
    let is_ours = |draft: &&Draft| key.is_none() || draft.outline.key.as_ref() == key;
    let Some(draft) = drafts.iter().find(is_ours) else { return Ok(None) };
    let is_kept = |boxes: &&Draft| recorded::keeps(&plan.tasks, &boxes.outline.tasks, &draft.outline.tasks);
    let draft = draft.every_box.as_deref().filter(is_kept).unwrap_or(draft);

    let by_id: Table<&str, &Task> = plan.tasks.iter().map(|task| (task.id.as_str(), task)).gather();
    let wanted: Vec<&Task> =
        draft.outline.tasks.iter().map(|task| by_id.get(task.id.as_str()).copied().unwrap_or(task)).collect();
    let mut edits = match format {
        PlanFormat::StatusJson => json::status_edits(&file, &draft.outline, &wanted, plan, now)?,
        _ => draft.mark_edits(&wanted),
    };
    if text::guessed_encoding(source.bytes).is_some() {
        edits.iter_mut().for_each(|edit| edit.text = json::in_ascii(&edit.text));
    }
    Ok((!edits.is_empty()).then(|| text::splice(source.bytes, edits)))
}

fn no_tasks(path: &str, left_out: &[String]) -> Error {
    let besides = left_out.first().map(|first| format!(" ({first} left out)")).unwrap_or_default();
    Error::new(
        ErrorCode::NoTasks,
        format!("{path} has no tasks{besides}"),
        "A plan file has lines like `- [ ] Write the parser`, headings like `### Step 1: Write the \
         parser`, or a JSON list named `tasks` or `userStories`.",
    )
}

struct Parsed<'a> {
    format: PlanFormat,
    drafts: Vec<Draft<'a>>,
    unreadable: Vec<(String, Error)>,
}

/// A decoded plan file. Readers name a place in it by its offset in `text`.
struct File<'a> {
    path: &'a str,
    text: Cow<'a, str>,
    companion: Option<&'a [u8]>,
}

impl<'a> File<'a> {
    fn decode(source: &Source<'a>) -> Result<Self> {
        let &Source { path, bytes, companion } = source;
        if bytes.len() > MAX_BYTES as usize {
            let message = format!("{path} is larger than {} MiB, the limit for a plan file", MAX_BYTES >> 20);
            return Err(Error::new(ErrorCode::LimitExceeded, message, "Split it into several plans."));
        }
        Ok(Self { path, text: text::decode(path, bytes)?, companion })
    }

    fn parse(&self) -> Result<Parsed<'_>> {
        let (format, all) = if json::claims(self) {
            json::read(self)?
        } else if yaml::claims(self) {
            (PlanFormat::Bmad, vec![yaml::bmad::read(self)?])
        } else {
            markdown::read(self)?
        };
        let left_out = all.first().map(Draft::left_out).unwrap_or_default();
        let (mut drafts, mut unreadable) = (Vec::new(), Vec::new());
        for mut draft in
            all.into_iter().filter(|draft| !draft.outline.tasks.is_empty() || draft.every_box.is_some())
        {
            // A cycle in one plan does not hide the file's others.
            match (draft.link_tasks(), draft.outline.key.clone()) {
                (Ok(()), _) => drafts.push(draft),
                (Err(error), Some(key))
                    if error.code == ErrorCode::DependencyCycle && unreadable.len() < MAX_WARNINGS =>
                {
                    unreadable.push((key, error));
                }
                (Err(error), _) => return Err(error),
            }
        }
        if drafts.is_empty() {
            return Err(unreadable
                .into_iter()
                .next()
                .map_or_else(|| no_tasks(self.path, &left_out), |(_, error)| error));
        }
        Ok(Parsed { format, drafts, unreadable })
    }

    fn name(&self) -> &str {
        places::file_name(self.path)
    }

    fn companion_text(&self) -> Option<Cow<'a, str>> {
        self.companion.map(|bytes| text::decode(self.path, bytes).unwrap_or_default())
    }

    fn offset(&self, part: &str) -> usize {
        text::span_of(&self.text, part).start
    }

    fn locate(&self, at: usize, message: &str) -> String {
        format!("{}, line {}: {message}", self.path, line_number(&self.text, at))
    }

    fn error(&self, code: ErrorCode, at: usize, message: &str, hint: &str) -> Error {
        Error::new(code, self.locate(at, message), hint)
    }

    fn over_limit(&self, at: usize, limit: usize, what: &str) -> Error {
        let message = format!("over the limit of {limit} {what}");
        self.error(ErrorCode::LimitExceeded, at, &message, "Simplify the plan, or split it into several.")
    }

    fn conflict(&self, marker: &str) -> Error {
        let hint = "Resolve the conflict and remove its markers.";
        self.error(ErrorCode::ConflictMarkers, self.offset(marker), "a merge conflict marker", hint)
    }
}

/// Git's middle marker is left out: Markdown underlines a heading in the same way.
fn is_conflict_marker(line: &str) -> bool {
    ['<', '>'].into_iter().any(|sign| {
        let label = line.trim_start_matches(sign);
        line.len() - label.len() == 7 && (label.is_empty() || label.starts_with(' '))
    })
}

#[cfg(test)]
mod tests;
