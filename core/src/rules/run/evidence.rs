//! Whether an agent that has ended has done its work. Its exit status is not enough.

use serde::{Deserialize, Serialize};

use super::assignment::Work;
use super::{Pass, Run, files};
use crate::formats::last_line::{self, Said};
use crate::formats::redact;
use crate::formats::stream::turn;
use crate::from_json::FromJson;
use crate::model::{Chore, JobEnd, Plan};
use crate::notices::{findings, run as words};

/// What is known of the attempt under way.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Evidence {
    /// The newest commit when its agent started.
    pub base: Option<String>,
    /// Whether the attempt has changed any file. If it is cut short, this and `has_committed` pass to the
    /// agent that goes on with it.
    has_changed: bool,
    has_committed: bool,
    /// Whether the agent ticked its own task.
    pub claims_done: bool,
    /// Why it counts although it changed nothing.
    pub unchanged: Option<String>,
    /// Becomes `unchanged` if none of its changes is left to commit, as when a check has cleaned up after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    said_unchanged: Option<String>,
    /// Why it is taken back.
    pub refusal: Option<String>,
    /// The rest of a take-back that failed. Nothing is checked or committed before it is done.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub take_back: Vec<Chore>,
}

impl Evidence {
    pub(super) fn for_next_agent(&self, base: Option<String>, goes_on: bool) -> Self {
        let Self { has_changed, has_committed, .. } = if goes_on { self.clone() } else { Self::default() };
        Self { base, has_changed, has_committed, ..Self::default() }
    }

    pub(super) fn note_changes(&mut self, plan: &Plan, end: &JobEnd) {
        let work: Option<Vec<_>> =
            end.changes.as_ref().map(|changes| files::work(plan, &changes.files).collect());
        let is_there = work.as_ref().is_none_or(|work| !work.is_empty());
        self.has_changed = is_there && (self.has_changed || end.changed != Some(false));
        self.has_committed |= self.has_changed && work.iter().flatten().any(|file| file.is_committed);
    }

    pub(super) fn forget_changes(&mut self) {
        (self.has_changed, self.has_committed) = (false, false);
    }
}

impl Run {
    /// Whether the attempt under way has changed something. As an agent starts, that is the doing of one
    /// that was cut short.
    pub(crate) fn has_changes(&self) -> bool {
        self.evidence.has_changed || self.evidence.has_committed
    }

    /// Whether the attempt under way counts only if its changes get into a commit.
    pub(crate) fn owes_changes(&self) -> bool {
        self.assignment.as_ref().is_some_and(|assignment| assignment.work.task().is_some())
            && self.has_changes()
            && self.evidence.said_unchanged.is_none()
    }
}

/// Whether the host reported on changes at all. If not, its agents are taken at their word.
pub(super) fn is_given(end: &JobEnd) -> bool {
    end.changed.is_some() || end.changes.is_some()
}

pub(super) fn asks(end: &JobEnd, prompt: &str) -> bool {
    let message = end.watch.as_ref().map(|watch| turn::final_message(watch, prompt)).unwrap_or_default();
    matches!(said(end, &message), Some(Said::Blocked(_)))
}

/// What the agent said through a tool, or else in the last line of its final message.
fn said<'a>(end: &'a JobEnd, message: &'a str) -> Option<Said<'a>> {
    match (&end.blocked, &end.unchanged) {
        (Some(question), _) => Some(Said::Blocked(question.clone())),
        (None, Some(why)) if !why.trim().is_empty() => Some(Said::Unchanged(why)),
        _ => last_line::parse(message),
    }
}

impl Pass<'_> {
    /// For an agent that ended by itself, with nothing wrong at its provider.
    pub(super) fn judge(&mut self, end: &JobEnd, prompt: &str) {
        let Some(work) = self.run.assignment.as_ref().map(|assignment| assignment.work.clone()) else {
            return;
        };
        let watch = end.watch.as_ref();
        let message = watch.map(|watch| turn::final_message(watch, prompt)).unwrap_or_default();
        let has_failed_result =
            watch.and_then(|watch| watch.provider.result.as_ref()).is_some_and(|result| result.failed);
        let evidence = &self.run.evidence;
        let lacks_change = is_given(end)
            && matches!(work, Work::Task(_))
            && !evidence.has_changed
            && !evidence.has_committed;
        let error = match said(end, &message) {
            Some(Said::Blocked(question)) => return self.blocked(&work, &question),
            Some(Said::Failed("")) => Some(findings::FAILED_WITHOUT_REASON.into()),
            Some(Said::Failed(why)) => Some(why.into()),
            _ if end.error.is_some() || has_failed_result => Some(words::agent_error(end, None)),
            _ if is_given(end) && watch.is_some_and(|watch| !turn::has_ended(watch)) => {
                Some(words::agent_error(end, Some(findings::CUT_OFF)))
            }
            _ if self.reported_failure().is_some() => self.reported_failure(),
            Some(Said::Unchanged(why)) if !lacks_change => {
                self.run.evidence.said_unchanged = Some(redact::error_text(why));
                None
            }
            _ if !lacks_change => None,
            Some(Said::Unchanged(why)) => self.accept_unchanged(why),
            None if evidence.claims_done => self.accept_unchanged(findings::TICKED),
            None => {
                let elsewhere = end.changes.as_ref().map_or(&[][..], |changes| &changes.elsewhere);
                Some(findings::nothing_changed(&message, &self.run.left_out, elsewhere))
            }
        };
        match error {
            Some(error) => self.fail(&error),
            None => self.stage_succeeded(),
        }
    }

    /// The branch has none of the attempt's changes after its commit: a check, a hook or a person took them.
    pub(super) fn nothing_committed(&mut self) {
        if self.run.owes_changes() {
            return self.fail(findings::CHANGES_GONE);
        }
        let evidence = &mut self.run.evidence;
        evidence.unchanged = evidence.unchanged.take().or(evidence.said_unchanged.take());
        self.stage_succeeded();
    }

    /// Notes why the attempt counts without a change. Returns its error, which is none.
    fn accept_unchanged(&mut self, why: &str) -> Option<String> {
        self.run.evidence.unchanged = Some(redact::error_text(why));
        None
    }
}
