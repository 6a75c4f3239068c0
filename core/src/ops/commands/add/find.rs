//! The plan files in the places where their tools keep them.

use crate::formats::{paths, plan_file};
use crate::git::fields;
use crate::model::{FoundFile, Report, ReportBody, Result, Summary, shell_quote};
use crate::ops::{Session, plan_contents};
use crate::order::Order;

pub(crate) async fn list(session: &Session<'_>) -> Result<Report> {
    let (files, warnings) = files(session, |_| true).await?;
    Ok(Report { warnings, ..ReportBody::Found { files }.into() })
}

/// Those whose path `is_wanted`, and a warning for each that cannot be read.
pub(crate) async fn files(
    session: &Session<'_>,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<(Vec<FoundFile>, Vec<String>)> {
    let repository = session.repository;
    let list = repository.git([
        "ls-files",
        "-z",
        "--cached",
        "--others",
        "--exclude-standard",
        "--deduplicate",
        "--",
    ]);
    let listing = repository.ask(list.args(plan_file::USUAL_PATHSPECS.iter().copied())).await?;
    let listed = fields(&listing, 0).filter_map(|path| std::str::from_utf8(path).ok());
    let mut listed: Vec<&str> = listed.collect();
    listed.order();
    let candidates: Vec<&str> =
        listed.iter().copied().filter(|path| plan_file::is_usual_place(path) && is_wanted(path)).collect();
    let absolute: Vec<_> =
        candidates.iter().map(|path| Some(paths::resolve(&repository.root, path))).collect();
    let contents = plan_contents::read_each(session.host(), &absolute).await?;

    let to_root = "../".repeat(repository.prefix.matches('/').count());
    let (mut files, mut warnings) = (Vec::new(), Vec::new());
    for (path, contents) in candidates.into_iter().zip(contents) {
        let Some(contents) = contents.transpose() else { continue };
        match contents.and_then(|contents| plan_file::read(&contents.source(path))) {
            Ok(document) => files.push(FoundFile {
                path: path.into(),
                format: document.format,
                summary: Summary::of(
                    &document.plans.into_iter().flat_map(|outline| outline.tasks).collect::<Vec<_>>(),
                ),
                command: format!("planward add {}", shell_quote(&format!("{to_root}{path}"))),
            }),
            Err(error) => warnings.push(format!("{error}.")),
        }
    }
    Ok((files, warnings))
}
