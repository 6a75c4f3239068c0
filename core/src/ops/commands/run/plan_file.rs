//! Giving a plan file back the tasks that an agent took out of it. Marks alone are left to write-back.

use super::state::State;
use crate::formats::plan_file::{self, Source};
use crate::formats::{names, paths};
use crate::git::line;
use crate::host::Path;
use crate::model::{Group, Result, Step};
use crate::ops::survey::{LoadedPlan, outline_of};
use crate::ops::{Session, executor, plan_contents};
use crate::rules::lifecycle;
use crate::rules::run::plan_text;

/// Returns whether it changed the file, which must then be read again.
pub(super) async fn put_back(
    session: &Session<'_>,
    loaded: &mut LoadedPlan,
    state: &mut State,
    warnings: &mut Vec<String>,
) -> Result<bool> {
    let Some(baseline) = state.baseline.as_ref().filter(|baseline| baseline.is_of(loaded)) else {
        return Ok(false);
    };
    let (Some(before), Some(file), Some(worktree)) =
        (&baseline.plan_text, loaded.plan.plan_file.clone(), session.worktree_on(&baseline.branch))
    else {
        return Ok(false);
    };
    let is_unreadable = loaded.problem.is_some() || loaded.file.is_none();
    if !state.run.wants_plan_file_back(&mut loaded.plan, is_unreadable, session.now) {
        return Ok(false);
    }
    let path = paths::resolve(&worktree.path, &file.path);
    // What cannot be read cannot be kept, and so is not replaced. The record has the tasks.
    let Ok(theirs) = session.host().read_file(Path::from(&*path)).await else { return Ok(false) };
    let companion =
        plan_contents::read(session.host(), &path).await.ok().flatten().and_then(|found| found.companion);
    let tasks_of = |bytes: &[u8]| {
        let source = Source { path: &file.path, bytes, companion: companion.as_deref() };
        let (_, outline) = outline_of(&source, file.key.as_deref()).ok()?;
        Some(plan_file::tasks_for(&loaded.plan.tasks, &outline).to_vec())
    };
    let restored = plan_text::restored(&before.0, theirs.as_deref().unwrap_or_default(), tasks_of);
    if theirs.as_ref() == Some(&restored) {
        return Ok(false);
    }

    // A link stays one, and is followed only as far as write-back follows it.
    let is_inside = |real: &String| paths::inside(&worktree.path, real).is_some_and(paths::stays_inside);
    let real = plan_contents::follow_links(session.repository, &path).await.ok();
    let Some(path) = real.filter(|real| *real == path || is_inside(real)) else { return Ok(false) };
    let name = format!("{}-{}", state.run.job(), names::slug(&file.path));
    let copy = session.store.plan_folder(&loaded.plan.id).join("put-back").join(name).to_string();
    let store = session.repository.git(["hash-object", "-w", "--no-filters", "--stdin"]).input(restored);
    let object = line(session.repository.ask(store).await?);
    let expected = theirs.as_deref().map(names::fingerprint);
    let steps = vec![Step::ReplaceFile { path, object, expected, copy: copy.clone() }];
    let audit =
        vec![lifecycle::audit(&loaded.plan, "plan_file_put_back", &session.context.actor, session.now)];
    let group = Group { plan: loaded.plan.name.clone(), steps, audit };
    let failures = executor::execute(session, "run", vec![group]).await?.into_result()?;
    if !failures.is_empty() {
        warnings.extend(failures);
        return Ok(false);
    }
    state.run.plan_file_is_back(&mut loaded.plan, theirs.map(|_| copy.as_str()), session.now);
    Ok(true)
}
