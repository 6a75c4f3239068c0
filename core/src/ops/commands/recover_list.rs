//! `recover --list`: all that can be brought back, by plan and newest first.

use crate::model::{Archive, Report, ReportBody, Result};
use crate::ops::survey::{self, Survey};
use crate::ops::{Session, archives, trashed_worktrees};
use crate::order::Order;
use crate::rules::archive_record;

pub(super) async fn list(session: &Session<'_>) -> Result<Report> {
    let mut survey = Survey::take(session).await?;
    survey.plans.retain(|loaded| loaded.is_archived() && loaded.plan.git_branch.is_none());
    survey::load(session, &mut survey.plans).await?;
    let (stored, outage) = archives::read_everywhere(session).await?;
    let outage = outage.map(|error| format!("Only the archives here are listed: {error}."));
    let warnings = stored.iter().filter_map(|stored| stored.warning.clone()).chain(outage).collect();
    let records = survey.plans.iter().map(|loaded| archive_record::describe(&loaded.plan));
    let mut archives: Vec<Archive> = stored.into_iter().map(|stored| stored.archive).chain(records).collect();
    archives.extend(trashed_worktrees::describe(session).await?);
    archives.order_by(|one, other| (&one.plan, other.archived_at).cmp(&(&other.plan, one.archived_at)));
    Ok(Report { warnings, ..ReportBody::Archives { archives }.into() })
}
