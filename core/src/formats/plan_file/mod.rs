//! Plan files: the tasks in another tool's file, and the edits that keep that file true.

mod dependencies;
mod details;
mod draft;
mod inherit;
mod json;
mod markdown;
mod places;
mod status_word;

use std::borrow::Cow;
use std::collections::BTreeMap;

use self::draft::Draft;
pub(crate) use self::inherit::{MAX_DEPTH, inherit};
pub(crate) use self::places::{
    USUAL_PATHSPECS, companion, documents, gsd_number, is_gsd_number, is_usual_place, suggested_name,
};
use super::text::{self, line_number};
use crate::model::{Error, ErrorCode, Plan, PlanDocument, PlanFormat, Result, Task, Timestamp};

/// The largest plan file. A host reads at most one byte more.
pub(crate) const MAX_BYTES: u32 = 32 << 20;
/// More would bury the output, and each one costs a search for its line.
const MAX_WARNINGS: usize = 20;

pub(crate) struct Source<'a> {
    pub path: &'a str,
    pub bytes: &'a [u8],
    /// Whether the file that [`companion`] names exists.
    pub companion_exists: bool,
}

pub(crate) fn read(source: &Source) -> Result<PlanDocument> {
    let file = File::decode(source)?;
    let (format, mut drafts) = file.parse()?;
    let all: Vec<_> = drafts.iter_mut().flat_map(|draft| draft.warnings.drain(..)).collect();
    let shown = all.iter().take(MAX_WARNINGS);
    let mut warnings: Vec<_> = shown.map(|(at, warning)| file.locate(*at, warning)).collect();
    if all.len() > MAX_WARNINGS {
        warnings.push(format!("{}: and {} more", file.path, all.len() - MAX_WARNINGS));
    }
    Ok(PlanDocument { format, plans: drafts.into_iter().map(|draft| draft.outline).collect(), warnings })
}

/// The file's bytes once it agrees with `plan`, which has taken in the file's own changes.
/// `None` if it agrees already, as far as its format can say.
pub(crate) fn write_back(source: &Source, plan: &Plan, now: Timestamp) -> Result<Option<Vec<u8>>> {
    let file = File::decode(source)?;
    let (format, drafts) = file.parse()?;
    let key = plan.plan_file.as_ref().and_then(|plan_file| plan_file.key.as_ref());
    let is_ours = |draft: &&Draft| key.is_none() || draft.outline.key.as_ref() == key;
    let Some(draft) = drafts.iter().find(is_ours) else { return Ok(None) };

    let by_id: BTreeMap<&str, &Task> = plan.tasks.iter().map(|task| (task.id.as_str(), task)).collect();
    let wanted: Vec<&Task> =
        draft.outline.tasks.iter().map(|task| by_id.get(task.id.as_str()).copied().unwrap_or(task)).collect();
    let edits = match format {
        PlanFormat::StatusJson => json::status_edits(&file, &draft.outline, &wanted, plan, now)?,
        _ => draft.mark_edits(&wanted),
    };
    Ok((!edits.is_empty()).then(|| text::splice(source.bytes, &file.text, edits)))
}

/// A decoded plan file. Readers name a place in it by its offset in `text`.
struct File<'a> {
    path: &'a str,
    text: Cow<'a, str>,
    companion_exists: bool,
}

impl<'a> File<'a> {
    fn decode(source: &Source<'a>) -> Result<Self> {
        let &Source { path, bytes, companion_exists } = source;
        if bytes.len() > MAX_BYTES as usize {
            let message = format!("{path} is larger than {} MiB, the limit for a plan file", MAX_BYTES >> 20);
            return Err(Error::new(ErrorCode::LimitExceeded, message, "Split it into several plans."));
        }
        Ok(Self { path, text: text::decode(path, bytes)?, companion_exists })
    }

    fn parse(&self) -> Result<(PlanFormat, Vec<Draft<'_>>)> {
        let (format, mut drafts) = if json::claims(self) { json::read(self)? } else { markdown::read(self)? };
        drafts.retain(|draft| !draft.outline.tasks.is_empty());
        if drafts.is_empty() {
            return Err(Error::new(
                ErrorCode::NoTasks,
                format!("{} has no tasks", self.path),
                "A plan file has lines like `- [ ] Write the parser`, headings like `### Task 1: Write the \
                 parser`, or a JSON list named `tasks` or `userStories`.",
            ));
        }
        drafts.iter_mut().try_for_each(dependencies::resolve)?;
        drafts.iter_mut().for_each(|draft| inherit(&mut draft.outline.tasks));
        Ok((format, drafts))
    }

    fn name(&self) -> &str {
        places::file_name(self.path)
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
