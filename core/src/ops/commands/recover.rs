//! Bringing an archive back. The archive itself stays until it expires.

use super::start;
use crate::formats::{names, paths};
use crate::git::refs::{self, TAGS};
use crate::git::snapshot::Snapshot;
use crate::git::{changes, objects};
use crate::model::{Archive, Error, ErrorCode, EventKind, Plan, PlanState, Result, Step, shell_quote};
use crate::ops::archives::{self, Stored};
use crate::ops::plan_change::PlanChange;
use crate::ops::survey::{self, LoadedPlan, Survey};
use crate::ops::{Prepared, Session, holds, obstacles};
use crate::rules::{branches, creation, sync};

const CLASH_HINT: &str = "Recover it under another name, with --as NAME.";

pub(super) async fn prepare(session: &Session<'_>, wanted: &str, as_name: Option<&str>) -> Result<Prepared> {
    let mut survey = Survey::take(session).await?;
    let (mut all, outage) = archives::read_everywhere(session).await?;
    let stored = newest(&all, wanted).map(|at| all.swap_remove(at));
    let record_alone = (survey.plans.iter())
        .filter(|loaded| {
            loaded.is_archived() && loaded.plan.git_branch.is_none() && loaded.plan.name == wanted
        })
        .max_by_key(|loaded| loaded.plan.state_changed_at)
        .filter(|loaded| {
            stored.as_ref().is_none_or(|stored| stored.archive.archived_at < loaded.plan.state_changed_at)
        });
    let (mut loaded, stored) = match (record_alone.cloned(), stored) {
        (Some(loaded), _) => (survey::load_one(session, loaded).await?, None),
        (None, Some(stored)) => {
            (LoadedPlan::new(record_of(session, &mut survey, &stored)?, None), Some(stored))
        }
        (None, None) => {
            let unknown = |error: Error| Error {
                message: format!("there is no archive of {wanted} here, and {error}"),
                ..error
            };
            return Err(outage.map_or_else(|| not_found(&survey, wanted), unknown));
        }
    };
    if let Some(stored) = stored.as_ref().filter(|_| as_name.is_none())
        && let Some(report) = back_already(session, &survey, &loaded.plan, stored).await?
    {
        return Ok(report);
    }
    loaded.warnings.extend(outage.map(|error| format!("Only the archives here were looked at: {error}.")));
    let settings =
        loaded.plan.archive.as_ref().map(|info| info.branch_settings.clone()).filter(|_| as_name.is_none());
    if let Some(name) = as_name {
        creation::check_name(name)?;
        creation::rename(&mut loaded.plan, name);
        loaded.plan.git_branch = loaded.plan.git_branch.map(|_| branches::for_plan(&session.policy, name));
    }
    claim_name_and_id(session, &mut survey, &mut loaded.plan)?;
    if let Some(stored) = &stored {
        relink_plan_file(session, &survey, &mut loaded.plan, stored).await?;
    }

    let mut change = PlanChange::new(session, loaded);
    change.apply(session, &EventKind::Recover {}.into())?;
    let (name, branch) = (change.loaded.plan.name.clone(), change.loaded.plan.git_branch.clone());
    let Some((stored, branch)) = stored.zip(branch) else {
        change.outcome.push(format!("Recovered the record of plan {name}."));
        return Ok(change.finish());
    };
    let other_tip = other_tip(&all, &stored.archive);
    let (tag, commit) = (stored.archive.tag.unwrap_or_default(), stored.archive.commit.unwrap_or_default());
    change.outcome.push(format!("Recovered plan {name} from {tag}. Its branch {branch} is at {commit:.12}."));
    change.outcome.extend(other_tip);
    change.loaded.warnings.extend(stored.warning);
    change.steps.push(Step::CreateRef { name: refs::head(&branch), object: commit });
    if let Some(settings) = settings.filter(|settings| !settings.is_empty()) {
        change.steps.push(Step::RestoreSettings { branch: branch.clone(), settings });
    }
    if let Some(saved) = stored.saved_work {
        give_back(session, &survey, &mut change, branch, saved).await?;
    }
    Ok(change.finish())
}

/// A repeated `recover` succeeds, and changes nothing, if the first was finished after all: the plan is live
/// at the archive's commit, and its saved work is read back from its worktree.
async fn back_already(
    session: &Session<'_>,
    survey: &Survey,
    plan: &Plan,
    stored: &Stored,
) -> Result<Option<Prepared>> {
    let is_it = |live: &&LoadedPlan| {
        live.recorded_state.is_some()
            && (&live.plan.id, &live.plan.git_branch) == (&plan.id, &plan.git_branch)
            && live.tip == stored.archive.commit
    };
    let Some((live, branch)) = survey.live().find(is_it).zip(plan.git_branch.as_deref()) else {
        return Ok(None);
    };
    if let Some(saved) = &stored.saved_work {
        let Some(worktree) = session.worktree_on(branch) else { return Ok(None) };
        let work = Snapshot::read(session.repository, saved).await?;
        if !work.differences(session.repository, &worktree.path).await?.is_empty() {
            return Ok(None);
        }
    }
    let mut change = PlanChange::new(session, survey::load_one(session, live.clone()).await?);
    change.outcome.push(format!("Plan {} is recovered already, on its branch {branch}.", plan.name));
    Ok(Some(Prepared { program: Vec::new(), ..change.finish() }))
}

/// The archive with that tag, else the newest of the plan with that name or branch.
fn newest(all: &[Stored], wanted: &str) -> Option<usize> {
    let is_its_tag = |stored: &Stored| {
        stored.refs.iter().chain(&stored.remote_refs).any(|(name, _)| name == wanted)
            || stored.archive.tag.as_deref() == Some(wanted.trim_start_matches(TAGS))
    };
    let candidates = all.iter().enumerate().filter_map(|(at, stored)| {
        let by_branch = stored.archive.branch.as_deref() == Some(wanted);
        let closeness =
            [by_branch, stored.archive.plan == wanted, is_its_tag(stored)].iter().rposition(|fits| *fits)?;
        let revision =
            stored.contents.as_ref().and_then(|contents| contents.plan("").ok()).map(|plan| plan.revision);
        Some((
            (
                closeness,
                stored.archive.archived_at,
                revision,
                !stored.archive.is_remote_tip,
                stored.key.len(),
            ),
            at,
        ))
    });
    candidates.max_by_key(|(rank, _)| *rank).map(|(_, at)| at)
}

/// Where the remote's commits are, if they were archived apart from `archive`.
fn other_tip(all: &[Stored], archive: &Archive) -> Option<String> {
    let mut others = all.iter().map(|stored| &stored.archive).filter(|other| other.is_remote_tip);
    let other =
        others.find(|other| other.plan == archive.plan && other.archived_at == archive.archived_at)?;
    let tag = shell_quote(other.tag.as_deref()?);
    Some(format!("The remote had other commits: `planward recover {tag} --as NAME` brings those back."))
}

/// The local record, if it is this archive's; else the one in the tag, trusted no further than it must be.
fn record_of(session: &Session<'_>, survey: &mut Survey, stored: &Stored) -> Result<Plan> {
    let Stored { archive, key, .. } = stored;
    let tag = archive.tag.as_deref().unwrap_or_default();
    let mut plan = match &stored.contents {
        Some(contents) => contents.plan(tag)?,
        None => creation::blank(String::new(), archive.plan.clone(), None, archive.archived_at),
    };
    let is_its_own =
        |local: &&Plan| local.id == plan.id && local.archive.as_ref().is_some_and(|info| info.key == *key);
    if let Some(local) = survey.plans.iter().map(|loaded| &loaded.plan).find(is_its_own) {
        return Ok(local.clone());
    }
    creation::check_name(&plan.name)?;
    if !creation::is_valid_id(&plan.id) {
        plan.id = survey.new_id(&plan.name, tag);
    }
    let is_usable =
        |branch: &String| names::is_valid_branch(branch) && !branches::is_protected(&session.policy, branch);
    plan.git_branch =
        plan.git_branch.filter(is_usable).or_else(|| Some(branches::for_plan(&session.policy, &plan.name)));
    plan.plan_file.take_if(|file| !paths::stays_inside(&file.path));
    plan.archive = None;
    plan.outbox.clear();
    plan.state = PlanState::Archived;
    Ok(plan)
}

/// Refuses a name or a branch that is taken, and never lets the plan overwrite another's record.
fn claim_name_and_id(session: &Session<'_>, survey: &mut Survey, plan: &mut Plan) -> Result<()> {
    if let Some(branch) = &plan.git_branch {
        holds::check_branch_is_free(session, branch, CLASH_HINT)?;
    }
    // A status.json that nothing was recorded for yet is this plan's own, as is its record without a branch.
    let is_another = |loaded: &&LoadedPlan| {
        loaded.tip.is_some() || (loaded.recorded_state.is_some() && loaded.plan.id != plan.id)
    };
    if survey.live().filter(is_another).any(|loaded| loaded.plan.name == plan.name) {
        return Err(Error::new(
            ErrorCode::NameTaken,
            format!("there is a plan {} already", plan.name),
            CLASH_HINT,
        ));
    }
    let holder = survey.plans.iter().find(|loaded| loaded.plan.id == plan.id);
    let is_in_use = holder.is_some_and(|loaded| !loaded.is_archived() && loaded.plan.name != plan.name)
        || survey.damaged.iter().any(|(id, _)| *id == plan.id);
    plan.revision = plan.revision.max(holder.map_or(0, |loaded| loaded.plan.revision));
    if is_in_use {
        plan.id = survey.new_id(&plan.name, &plan.id);
    }
    Ok(())
}

/// The record must not mistake the copy of its plan file that it now finds for an edit of the one it knew.
async fn relink_plan_file(
    session: &Session<'_>,
    survey: &Survey,
    plan: &mut Plan,
    stored: &Stored,
) -> Result<()> {
    let Some((file, commit)) = plan.plan_file.as_ref().zip(stored.archive.commit.as_ref()) else {
        return Ok(());
    };
    let in_commit = paths::stays_inside(&file.path).then(|| format!("{commit}:{}", file.path));
    let is_committed =
        objects::read(session.repository, in_commit.as_slice()).await?.iter().any(Option::is_some);
    let others = survey.live().filter(|loaded| loaded.plan.name != plan.name);
    let is_anothers = others
        .filter_map(|loaded| loaded.plan.plan_file.as_ref())
        .any(|other| (&other.path, &other.key) == (&file.path, &file.key));
    if is_committed && stored.saved_work.is_none() {
        sync::forget_write_back(plan);
    } else if !is_committed && is_anothers {
        plan.plan_file = None;
    }
    Ok(())
}

async fn give_back(
    session: &Session<'_>,
    survey: &Survey,
    change: &mut PlanChange,
    branch: String,
    saved: String,
) -> Result<()> {
    let here = holds::worktree_to_enter(session, &branch).await?;
    let changes = changes::read(session.repository, &here.path).await?;
    if let Some(staged) = changes.iter().find(|change| change.is_staged || change.is_conflicted) {
        return Err(Error::new(
            ErrorCode::UncommittedChanges,
            format!("the plan has uncommitted work to give back, but {} has staged changes", staged.path),
            "Commit or stash them first, or recover the plan in another worktree.",
        ));
    }
    if let Some(left) = start::set_aside_write_back(session, survey, change).await? {
        start::save_other_plan(left, change);
    }
    obstacles::check(session, here, &change.steps, &saved, "giving back the plan's uncommitted work").await?;
    change.outcome.push("It is checked out here, with its uncommitted work.".into());
    change.steps.push(Step::EnterBranch { worktree: here.path.clone(), branch, saved: Some(saved) });
    start::write_back_in(&mut change.loaded, &here.path);
    change.loaded.file.iter_mut().for_each(|file| file.is_dispensable = false);
    Ok(())
}

fn not_found(survey: &Survey, wanted: &str) -> Error {
    let hint = match survey.live().find(|loaded| loaded.plan.name == wanted) {
        Some(loaded) => {
            format!("That plan is {}: see `planward status {}`.", loaded.plan.state, shell_quote(wanted))
        }
        None => "`planward recover --list` lists the archives.".into(),
    };
    survey.damage(wanted).unwrap_or_else(|| {
        Error::new(ErrorCode::ArchiveNotFound, format!("there is no archive of {wanted}"), hint)
    })
}
