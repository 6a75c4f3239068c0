//! Reading the audit log.

use crate::model::{Report, ReportBody, Result};
use crate::ops::Session;
use crate::ops::survey::Survey;

pub(super) async fn read(session: &Session<'_>, name: Option<&str>) -> Result<Report> {
    let (mut entries, warnings) = session.store.audit().await?;
    if let Some(name) = name {
        // The log outlives plans, and a plan that was renamed keeps its id.
        let id = Survey::take(session).await?.select(session, Some(name)).map(|loaded| loaded.plan.id);
        entries.retain(|entry| entry.plan == name || id.as_ref() == Ok(&entry.plan_id));
        if entries.is_empty() {
            id?;
        }
    }
    Ok(Report { warnings, ..ReportBody::Log { entries }.into() })
}
