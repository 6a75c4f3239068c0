//! Reads each plan's file from where it counts: the worktree that has the plan's branch, else that
//! branch's tip. An untracked file is read in the current worktree.

use std::collections::BTreeSet;

use super::LoadedPlan;
use crate::formats::plan_file::{self, Source};
use crate::formats::{names, paths};
use crate::git::{fields, objects};
use crate::host::side_by_side;
use crate::model::{Error, ErrorCode, Outline, Plan, PlanFile, PlanFormat, Result};
use crate::ops::Session;
use crate::ops::plan_contents::{self, Contents};
use crate::order::Gather;
use crate::rules::sync::{self, Copies};

/// The copy of a plan file that write-back goes to.
#[derive(Clone, Debug, Default)]
pub(in crate::ops) struct FileCopy {
    pub worktree: String,
    pub is_committed: bool,
    /// Whether it is just as planward last wrote it.
    pub is_ours: bool,
    /// Whether it holds nothing that the commit and the record could not give back.
    pub is_dispensable: bool,
    pub contents: Vec<u8>,
}

/// Where to look for one plan's file.
struct Place<'a> {
    path: String,
    commit: Option<&'a str>,
    worktree: Option<&'a str>,
    is_writable: bool,
}

type Found = Option<Contents>;

/// A plan that was never given a file has the status.json in its output folder, if there is one.
pub(super) fn path_of(plan: &Plan) -> String {
    plan.plan_file.as_ref().map_or_else(|| paths::status_file(&plan.name), |file| file.path.clone())
}

pub(super) async fn read(session: &Session<'_>, plans: &mut [LoadedPlan]) -> Result<()> {
    // An archived plan's record is final.
    let is_wanted = |loaded: &&mut LoadedPlan| {
        loaded.problem.is_none() && !(loaded.is_archived() && loaded.recorded_state.is_some())
    };
    let mut plans: Vec<&mut LoadedPlan> = plans.iter_mut().filter(is_wanted).collect();
    let mut places: Vec<Place<'_>> = plans.iter().map(|loaded| place(session, &loaded.plan)).collect();
    let here = async {
        let is_needed = places.iter().any(|place| place.worktree.is_none());
        if is_needed { Here::list(session, &plans).await } else { Ok(Here::default()) }
    };
    let (here, committed) = side_by_side(here, read_committed(session, &places)).await;
    let (here, committed) = (here?, committed?);
    for (place, loaded) in places.iter_mut().zip(&plans).filter(|(place, _)| place.worktree.is_none()) {
        place.is_writable = !here.tracked.contains(&place.path);
        // Another branch's copy is better than no tasks at all, but it is neither followed nor written.
        let is_here =
            here.present.contains(&place.path) && (place.is_writable || loaded.plan.tasks.is_empty());
        place.worktree = is_here.then_some(&session.repository.root);
    }
    let checked_out = read_checked_out(session, &places).await?;

    for (((loaded, place), committed), checked_out) in
        plans.iter_mut().zip(places).zip(committed).zip(checked_out)
    {
        loaded.problem = checked_out
            .and_then(|checked_out| read_copies(session, loaded, place, committed, checked_out))
            .err();
    }
    Ok(())
}

/// The plan files in the current worktree.
#[derive(Default)]
struct Here {
    present: BTreeSet<String>,
    tracked: BTreeSet<String>,
}

impl Here {
    async fn list(session: &Session<'_>, plans: &[&mut LoadedPlan]) -> Result<Self> {
        let added =
            plans.iter().filter_map(|loaded| loaded.plan.plan_file.as_ref()).map(|file| file.path.as_str());
        let added =
            added.filter(|path| paths::stays_inside(path) && paths::folder_of_status_file(path).is_none());
        let added: BTreeSet<String> = added.map(|path| format!(":(literal){path}")).gather();
        let list = session.repository.git(["ls-files", "-z", "-t", "--cached", "--others", "--"]);
        let list = list.args([format!(":(glob){}/**/status.json", paths::OUTPUTS)]).args(added);
        let mut here = Self::default();
        for entry in fields(&session.repository.ask(list).await?, 0).map(String::from_utf8_lossy) {
            let Some((tag, path)) = entry.split_once(' ') else { continue };
            here.present.insert(path.into());
            if tag != "?" {
                here.tracked.insert(path.into());
            }
        }
        Ok(here)
    }
}

fn place<'a>(session: &'a Session<'_>, plan: &Plan) -> Place<'a> {
    let (path, root) = (path_of(plan), session.repository.root.as_str());
    if paths::is_absolute(&path) {
        return Place { path, commit: None, worktree: Some(root), is_writable: true };
    }
    let home = plan.plan_file.as_ref().and_then(|file| file.home_branch.as_deref());
    let branch = [plan.git_branch.as_deref(), home, session.current_branch()]
        .into_iter()
        .flatten()
        .find_map(|branch| Some((branch, session.tip(branch)?)));
    let commit = branch.map(|(_, tip)| tip.object.as_str());
    let own = branch.map_or(Some(root), |(branch, _)| Some(&session.worktree_on(branch)?.path));
    Place { path, commit, worktree: own, is_writable: own.is_some() }
}

async fn read_committed(session: &Session<'_>, places: &[Place<'_>]) -> Result<Vec<Found>> {
    let names_of = |place: &Place<'_>| {
        let paths = std::iter::once(place.path.clone()).chain(plan_file::companions(&place.path));
        paths.filter_map(|path| Some(format!("{}:{path}", place.commit?))).collect::<Vec<_>>()
    };
    let names: Vec<Vec<String>> = places.iter().map(names_of).collect();
    let mut objects = objects::read(session.repository, &names.concat()).await?.into_iter();
    let found = names.iter().map(|names| {
        let own = objects.by_ref().take(names.len());
        let own: Vec<_> =
            own.map(|object| Some(object.filter(|object| object.kind == "blob")?.contents)).collect();
        let mut own = own.into_iter();
        Some(Contents { bytes: own.next()??, companion: own.flatten().next() })
    });
    Ok(found.collect())
}

async fn read_checked_out(session: &Session<'_>, places: &[Place<'_>]) -> Result<Vec<Result<Found>>> {
    let absolute = places.iter().map(|place| Some(paths::resolve(place.worktree?, &place.path)));
    plan_contents::read_each(session.host(), &absolute.collect::<Vec<_>>()).await
}

fn read_copies(
    session: &Session<'_>,
    loaded: &mut LoadedPlan,
    place: Place<'_>,
    committed: Found,
    checked_out: Found,
) -> Result<()> {
    // A copy that is not the branch's own only stands in for a missing one.
    let is_own = loaded.plan.git_branch.as_deref().is_none_or(|branch| session.worktree_on(branch).is_some());
    let checked_out = checked_out.filter(|_| committed.is_none() || (is_own && place.is_writable));
    let key = loaded.plan.plan_file.as_ref().and_then(|file| file.key.clone());
    let parse = |contents: &Contents| outline_of(&contents.source(&place.path), key.as_deref());
    let in_worktree = checked_out.as_ref().map(parse).transpose()?;
    let in_commit = match (&in_worktree, committed.as_ref().map(parse)) {
        // The worktree's copy may be the repair of a broken commit.
        (Some(_), Some(Err(_))) => None,
        (_, parsed) => parsed.transpose()?,
    };
    let Some((format, outline)) = in_worktree.as_ref().or(in_commit.as_ref()) else { return Ok(()) };

    let plan = &mut loaded.plan;
    let is_first_look = plan.tasks.is_empty();
    let copies = Copies {
        worktree: in_worktree.as_ref().map(|read| &read.1),
        committed: in_commit.as_ref().map(|read| &read.1),
    };
    sync::reconcile(plan, &session.policy, copies, session.now);
    if is_first_look {
        sync::take_state(plan, &session.policy, outline);
    }
    if loaded.recorded_state.is_none() && loaded.tip.is_none() {
        plan.last_activity_at =
            plan.last_activity_at.max(outline.updated_at.unwrap_or(session.now).min(session.now));
    }
    let file = plan.plan_file.get_or_insert_with(|| PlanFile::new(&place.path, *format));
    file.format = *format;
    if loaded.tip.is_none() && file.home_branch.is_none() && committed.is_some() {
        file.home_branch = session.current_branch().map(String::from);
    }
    loaded.file = checked_out.zip(place.worktree.filter(|_| place.is_writable)).map(
        |(Contents { bytes: contents, .. }, worktree)| {
            let is_ours = file.written.as_deref() == Some(&names::fingerprint(&contents));
            let is_as_committed = committed.as_ref().is_some_and(|copy| copy.bytes == contents);
            let is_dispensable = is_as_committed || (is_ours && file.only_written);
            FileCopy {
                worktree: worktree.into(),
                is_committed: committed.is_some(),
                is_ours,
                is_dispensable,
                contents,
            }
        },
    );
    Ok(())
}

/// The plan that `key` names in a file.
pub(in crate::ops) fn outline_of(source: &Source<'_>, key: Option<&str>) -> Result<(PlanFormat, Outline)> {
    let document = plan_file::read_recorded(source)?;
    document.check_readable(key)?;
    let outline = document.plans.into_iter().find(|outline| key.is_none() || outline.key.as_deref() == key);
    outline.map(|outline| (document.format, outline)).ok_or_else(|| {
        let message = format!("{} no longer holds the plan {}", source.path, key.unwrap_or_default());
        Error::new(ErrorCode::InvalidPlanFile, message, "Put it back, or archive the plan.")
    })
}
