//! Reading a plan file that a person names.

use crate::formats::paths;
use crate::formats::plan_file::{self, Source};
use crate::host::{Call, Host, Path};
use crate::model::{Context, Error, ErrorCode, PlanDocument, Report, ReportBody, Result};

pub(crate) async fn run(host: &Host, context: &Context, file: &str) -> Result<Report> {
    let PlanDocument { format, plans, warnings } = read(host, context, file).await?;
    Ok(Report { warnings, ..ReportBody::Document { format, plans }.into() })
}

pub(crate) async fn read(host: &Host, context: &Context, file: &str) -> Result<PlanDocument> {
    let absolute = paths::resolve(&context.dir, file);
    let (bytes, companion_exists) = contents(host, &absolute).await?.ok_or_else(|| {
        Error::new(
            ErrorCode::InvalidPlanFile,
            format!("there is no file {file}"),
            "`planward add` alone lists the plan files that it can find.",
        )
    })?;
    plan_file::read(&Source { path: file, bytes: &bytes, companion_exists })
}

/// A plan file's bytes, and whether its companion is there.
pub(crate) async fn contents(host: &Host, absolute: &str) -> Result<Option<(Vec<u8>, bool)>> {
    let [file] = host
        .read_each([Call::ReadFile { path: Path::from(absolute), limit: plan_file::MAX_BYTES + 1 }])
        .await?;
    let companion = host.stat(plan_file::companion(absolute).into_iter().map(Path::from).collect()).await?;
    Ok(file.contents()?.map(|bytes| (bytes, companion.iter().any(Option::is_some))))
}
