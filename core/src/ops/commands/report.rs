//! What all the runs of a plan have come to. Nothing is written.

use super::run::choose;
use crate::model::{AttemptReport, MergeState, Report, ReportBody, ReportFormat, Result, RunStatus, RunStep};
use crate::notices::{self, report as document};
use crate::ops::kept_attempts::{self, Kept};
use crate::ops::survey::{self, Survey};
use crate::ops::{Session, own_worktree};
use crate::rules::next;
use crate::rules::report::{self, RunFacts};

/// A page has the texts of the latest attempts, up to about this much of them.
const PAGE_BYTES: usize = 32 << 20;

pub(super) async fn read(
    session: &Session<'_>,
    name: Option<&str>,
    format: Option<ReportFormat>,
) -> Result<Report> {
    let loaded =
        survey::load_one(session, choose::plan(session, &Survey::take(session).await?, name)?).await?;
    let (plan, mut warnings) = (&loaded.plan, loaded.warnings.clone());
    warnings.extend(loaded.problem.iter().map(|problem| format!("The plan file was left out: {problem}.")));
    let kept = kept_attempts::read(session, plan).await?;

    let mut next = next::suggestions(plan, MergeState::default());
    match kept.status {
        Some(RunStatus::Interrupted) if !loaded.is_archived() => next.insert(0, notices::run::resume(plan)),
        Some(RunStatus::Running) => next.clear(),
        _ => {}
    }
    let last = match kept.run.step() {
        RunStep::Finished { report } => Some(&**report),
        _ => None,
    };
    let facts = RunFacts { status: kept.status, report: last, progress: kept.progress.clone(), next };
    let mut report =
        report::report(plan, kept.attempts.iter().map(|stored| stored.attempt.clone()).collect(), facts);
    let worktree = own_worktree::of(&session.worktrees, plan).filter(|worktree| !worktree.is_missing);
    report.worktree = worktree.map(|worktree| worktree.path.clone());
    report.document = match format {
        Some(ReportFormat::Text) => Some(document::text(&report)),
        Some(ReportFormat::Markdown) => Some(document::markdown(&report)),
        Some(ReportFormat::Html) => Some(document::html(&report, &latest_in_full(session, &kept).await?)),
        None => None,
    };
    warnings.extend(kept.warnings);
    Ok(Report { warnings, ..ReportBody::Work(Box::new(report)).into() })
}

async fn latest_in_full(session: &Session<'_>, kept: &Kept) -> Result<Vec<AttemptReport>> {
    let (mut details, mut bytes) = (Vec::new(), 0);
    for stored in kept.attempts.iter().rev() {
        let mut full = kept.in_full(session.store, stored).await?;
        let texts =
            [&full.prompt, &full.raw, &full.errors, &full.diff].into_iter().chain(&full.check_outputs);
        bytes += texts.map(String::len).sum::<usize>();
        full.raw = String::new();
        details.push(full);
        if bytes > PAGE_BYTES {
            break;
        }
    }
    details.reverse();
    Ok(details)
}
