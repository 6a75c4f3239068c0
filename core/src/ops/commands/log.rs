//! Reading the audit log.

use crate::model::{Report, ReportBody, Result};
use crate::ops::Session;
use crate::ops::survey::Survey;

pub(super) async fn read(session: &Session<'_>, name: Option<&str>) -> Result<Report> {
    let mut file = session.store.log_file();
    if let Some(name) = name {
        file.plan = Some(name.into());
        match Survey::take_for(session, Some(name)).await?.select(session, Some(name)) {
            Ok(found) => file.plan_id = Some(found.plan.id),
            Err(error) => file.if_none = Some(error),
        }
    }
    if session.context.log_file {
        return Ok(ReportBody::LogFile(file).into());
    }
    let (entries, warnings) = session.store.audit(&file).await?;
    file.if_none.filter(|_| entries.is_empty()).map_or(Ok(()), Err)?;
    Ok(Report { warnings, ..ReportBody::Log { entries }.into() })
}
