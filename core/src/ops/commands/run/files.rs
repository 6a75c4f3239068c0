//! Whose a worktree's uncommitted changes are: the plan's own, an agent's, or a person's.

use crate::formats::state_file::PLANNING_STATE;
use crate::formats::{names, paths, plan_file};
use crate::git::changes::{self, FileChange};
use crate::host::Path;
use crate::model::{Error, ErrorCode, Plan, PlanFormat, Result};
use crate::ops::Session;

const NAMED_FILES: usize = 5;

/// The files that planward writes in. They are no part of any task's work.
pub(super) fn bookkeeping(plan: &Plan) -> Vec<String> {
    plan.plan_file.iter().map(|file| file.path.clone()).chain([PLANNING_STATE.into()]).collect()
}

/// Those, with the plan's output folder and the specification beside its file.
pub(super) fn own(plan: &Plan) -> Vec<String> {
    let mut own = bookkeeping(plan);
    own.push(paths::output_folder(&plan.name));
    if let Some(file) = &plan.plan_file {
        let has_folder = matches!(file.format, PlanFormat::SpecKit | PlanFormat::Kiro | PlanFormat::Openspec)
            || paths::folder_of_status_file(&file.path).is_some();
        own.extend(file.path.rsplit_once('/').filter(|_| has_folder).map(|(folder, _)| folder.into()));
        own.extend(plan_file::companion(&file.path));
    }
    own
}

/// Otherwise the first task's commit would take a person's changes with it.
pub(super) async fn check_clean(session: &Session<'_>, plan: &Plan) -> Result<()> {
    let (own, changes) = (own(plan), changes::read(session.repository, &session.repository.root).await?);
    let is_foreign = |change: &&FileChange| !change.is_among(&own) && !change.is_inner_repository();
    let mut foreign = changes.iter().filter(is_foreign).map(|change| change.path.to_string());
    let named: Vec<String> = foreign.by_ref().take(NAMED_FILES).collect();
    let more = match foreign.count() {
        _ if named.is_empty() => return Ok(()),
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    Err(Error::new(
        ErrorCode::UncommittedChanges,
        format!("there are uncommitted changes that are not the plan's own: {}{more}", named.join(", ")),
        "Commit, stash or ignore them, so that they do not end up in a task's commit.",
    ))
}

/// Differs once an agent has committed or changed anything.
pub(super) async fn fingerprint(session: &Session<'_>, plan: &Plan) -> Result<String> {
    let (root, bookkeeping) = (&session.repository.root, bookkeeping(plan));
    let mut changes = changes::read(session.repository, root).await?;
    changes.retain(|change| !change.is_among(&bookkeeping));
    let files = session
        .host()
        .stat(changes.iter().map(|change| Path::from(&**root).join(&change.path)).collect())
        .await?;
    let mut facts = session.here().map(|here| here.head.clone()).unwrap_or_default().into_bytes();
    for (change, file) in changes.iter().zip(files) {
        facts.extend(&change.path.0);
        facts.extend(file.map_or(0, |file| file.modified_at.unix_millis()).to_le_bytes());
    }
    Ok(names::fingerprint(&facts))
}
