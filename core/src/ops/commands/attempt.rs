//! One kept attempt in full. Nothing is written.

use super::run::choose;
use crate::model::{Error, ErrorCode, Report, ReportBody, Result, shell_quote};
use crate::notices::text::count;
use crate::ops::survey::Survey;
use crate::ops::{Session, kept_attempts};

pub(super) async fn read(
    session: &Session<'_>,
    name: Option<&str>,
    task: &str,
    number: Option<u32>,
) -> Result<Report> {
    let plan = choose::plan(session, &Survey::take(session).await?, name)?.plan;
    let kept = kept_attempts::read(session, &plan).await?;
    let latest_of = |subject: &str| kept.attempts.iter().rfind(|stored| stored.attempt.subject == subject);
    let Some(latest) = latest_of(&format!("task {task}")).or_else(|| latest_of(task)) else {
        let message = format!("no attempt at {task} is kept for plan {}", plan.name);
        let hint =
            format!("`planward report {}` lists the tasks that have attempts.", shell_quote(&plan.name));
        return Err(Error::new(ErrorCode::UnknownTask, message, hint));
    };
    let (subject, last) = (&latest.attempt.subject, latest.attempt.number);
    let wanted = (subject, number.unwrap_or(last));
    let stored =
        kept.attempts.iter().find(|stored| (&stored.attempt.subject, stored.attempt.number) == wanted);
    let stored = stored.ok_or_else(|| {
        let message = format!("{subject} has no attempt {}: it has had {}", wanted.1, count(last, "attempt"));
        Error::new(
            ErrorCode::InvalidInput,
            message,
            "They count from 1. Leave the number out for the latest.",
        )
    })?;
    let full = kept.in_full(session.store, stored).await?;
    Ok(Report { warnings: kept.warnings, ..ReportBody::Attempt(Box::new(full)).into() })
}
