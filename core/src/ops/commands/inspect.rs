//! Reading a plan file that a person names.

use crate::formats::{paths, plan_file};
use crate::git::Repository;
use crate::host::Host;
use crate::model::{Context, Error, ErrorCode, PlanDocument, Report, ReportBody, Result};
use crate::ops::plan_contents;
use crate::rules::sync;
use crate::store::Store;

pub(crate) async fn run(host: &Host, context: &Context, file: &str) -> Result<Report> {
    let mut document = read(host, context, file).await?;
    // This command needs no repository. Outside one, there are just no records to compare with.
    let differences = differences_from_records(host, context, file, &document).await.unwrap_or_default();
    document.warnings.extend(differences);
    let PlanDocument { format, plans, warnings, .. } = document;
    Ok(Report { warnings, ..ReportBody::Document { format, plans }.into() })
}

pub(crate) async fn read(host: &Host, context: &Context, file: &str) -> Result<PlanDocument> {
    let contents =
        plan_contents::read(host, &paths::resolve(&context.dir, file)).await?.ok_or_else(|| {
            Error::new(
                ErrorCode::InvalidPlanFile,
                format!("there is no file {file}"),
                "`planward add` alone lists the plan files that it can find.",
            )
        })?;
    plan_file::read(&contents.source(file))
}

async fn differences_from_records(
    host: &Host,
    context: &Context,
    file: &str,
    document: &PlanDocument,
) -> Result<Vec<String>> {
    let repository = Repository::open(host.clone(), context).await?;
    let absolute = paths::resolve(&format!("{}/{}", repository.root, repository.prefix), file);
    let path = paths::inside(&repository.root, &absolute).unwrap_or(&absolute);
    let records = Store::new(host.clone(), &repository.common_dir).records().await?;
    let differences = records.into_iter().filter_map(|record| {
        let plan = record.plan.ok()?;
        let link = plan.plan_file.as_ref().filter(|link| link.path == path)?;
        sync::difference(&plan, document.plan(link.key.as_deref()).ok()?)
    });
    Ok(differences.collect())
}
