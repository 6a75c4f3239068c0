//! Output folders that no plan owns, and the trash that they go to.

use std::collections::{BTreeMap, BTreeSet};

use super::item::{Item, ItemGroup, Key};
use crate::formats::{names, paths};
use crate::git::fields;
use crate::git::refs::{HEADS, tracking};
use crate::host::Path;
use crate::model::{AuditEntry, Group, OutputFacts, Result, Step, Timestamp, TrashFacts};
use crate::ops::archives::Stored;
use crate::ops::survey::Survey;
use crate::ops::{Session, trashed_worktrees};
use crate::order::Gather;
use crate::rules::{branches, creation};
use crate::store::Store;
use crate::table::Table;

/// Where other tools file finished plans' folders away.
const FILED_AWAY: &str = "archive";

#[derive(Default)]
struct Folder {
    is_tracked: bool,
    untracked_files: Vec<Path>,
}

/// The output folders of the current worktree that nothing could still need.
pub(super) async fn without_plan(
    session: &Session<'_>,
    survey: &Survey,
    archives: &[Stored],
) -> Result<Vec<OutputFacts>> {
    let repository = session.repository;
    if session.host().list(Path::from(&*repository.root).join(paths::OUTPUTS)).await?.is_empty() {
        return Ok(Vec::new());
    }
    let list = repository.git(["ls-files", "-z", "-t", "--cached", "--others", "--", paths::OUTPUTS]);
    let listing = repository.ask(list).await?;
    let owned = owned(session, survey, archives);
    let mut folders: BTreeMap<String, Folder> = BTreeMap::new();
    for entry in fields(&listing, 0) {
        let [tag, _, path @ ..] = entry else { continue };
        let Some(name) = stray_folder(&owned, path) else { continue };
        if survey.damaged.iter().any(|(id, _)| creation::id_belongs_to(id, name)) {
            continue;
        }
        let folder = folders.entry(paths::output_folder(name)).or_default();
        folder.is_tracked |= *tag != b'?' || path.ends_with(b"/");
        folder.untracked_files.extend((*tag == b'?').then(|| Path::from(&*repository.root).join(path)));
    }

    let since = session.now.minus_days(session.policy.idle.orphan_days);
    let has_tracked = folders.values().any(|folder| folder.is_tracked);
    let committed = if has_tracked { commit_times(session, &owned, since).await? } else { Table::default() };
    let files = folders.values().flat_map(|folder| folder.untracked_files.clone());
    let mut files = session.host().stat(files.collect()).await?.into_iter();
    let facts = folders.into_iter().map(|(path, Folder { is_tracked, untracked_files })| {
        let edits = files
            .by_ref()
            .take(untracked_files.len())
            .map(|file| file.map_or(session.now, |file| file.modified_at));
        let commit = is_tracked.then(|| committed.get(&path).copied().unwrap_or(since));
        OutputFacts { changed_at: edits.chain(commit).max().unwrap_or(session.now), path, is_tracked }
    });
    Ok(facts.collect())
}

/// The names of the folders that belong to a plan, to an archive, or to a branch that may be a plan elsewhere.
fn owned<'a>(session: &'a Session<'_>, survey: &'a Survey, archives: &'a [Stored]) -> BTreeSet<String> {
    let archived: BTreeSet<&str> = archives.iter().map(|stored| stored.archive.plan.as_str()).gather();
    let plans = survey.plans.iter().filter(|loaded| {
        !loaded.is_archived() || loaded.plan.git_branch.is_none() || archived.contains(&*loaded.plan.name)
    });
    let of_plans = plans.flat_map(|loaded| {
        let file = loaded.plan.plan_file.as_ref().and_then(|file| paths::inside(paths::OUTPUTS, &file.path));
        [Some(loaded.plan.name.as_str()), file.and_then(|file| Some(file.rsplit_once('/')?.0))]
    });
    let remote = tracking(&session.policy.remote, "");
    let of_branches = (session.refs.under(HEADS).chain(session.refs.under(&remote)))
        .map(|(branch, _)| branches::plan_name(&session.policy, branch).to_owned());
    of_plans.flatten().chain(archived.iter().copied()).map(String::from).chain(of_branches).gather()
}

/// The name of the outermost folder around a file that neither is owned nor has an owned one inside.
fn stray_folder<'a>(owned: &BTreeSet<String>, path: &'a [u8]) -> Option<&'a str> {
    let inner = paths::inside(paths::OUTPUTS, path.utf8_chunks().next()?.valid())?;
    let mut names = inner.match_indices('/').filter_map(|(end, _)| inner.get(..end));
    let holds_owned = |name: &str| {
        let start = format!("{name}/");
        name == FILED_AWAY || owned.range(start.clone()..).next().is_some_and(|next| next.starts_with(&start))
    };
    names.find(|name| owned.contains(*name) || !holds_owned(name)).filter(|name| !owned.contains(*name))
}

/// When each stray folder was last changed by a commit, if that was after `since`. A checkout dates files anew.
async fn commit_times(
    session: &Session<'_>,
    owned: &BTreeSet<String>,
    since: Timestamp,
) -> Result<Table<String, Timestamp>> {
    let since = format!("--max-age={}", since.unix_seconds());
    let log = session.repository.git(["log", "-z", "--format=%ct", "--name-only", "--no-renames", &since]);
    let log =
        log.args(["--no-show-signature", "--no-follow", "--ignore-missing", "HEAD", "--", paths::OUTPUTS]);
    let (mut times, mut time) = (Table::default(), session.now);
    for field in fields(&session.repository.ask(log).await?, 0).map(<[u8]>::trim_ascii_start) {
        if let Ok(seconds) = String::from_utf8_lossy(field).parse() {
            time = Timestamp::from_unix_seconds(seconds);
        } else if let Some(name) = stray_folder(owned, field) {
            times.entry(paths::output_folder(name)).or_insert(time);
        }
    }
    Ok(times)
}

pub(super) async fn in_trash(session: &Session<'_>) -> Result<Vec<TrashFacts>> {
    let entries = session.store.trash().await?.into_iter();
    let facts = |(entry, trashed_at): (String, _)| TrashFacts {
        path: session.store.trash_path(&entry).to_string(),
        trashed_at,
        holds_work: trashed_worktrees::holds_work(session, &entry),
    };
    Ok(entries.map(facts).collect())
}

/// `taken` has the names in the trash.
pub(super) fn groups(session: &Session<'_>, items: &[Item], taken: &mut BTreeSet<String>) -> Vec<ItemGroup> {
    let groups = items.iter().filter(|item| item.is_due()).filter_map(|item| {
        let name = &item.shown.plan;
        let (event, path, step) = match &item.key {
            Key::Output(path) => {
                let to = names::first_free(&Store::trash_entry(name, session.now), |to| taken.contains(to));
                taken.insert(to.clone());
                ("trash", path, Step::Trash { from: paths::resolve(&session.repository.root, path), to })
            }
            Key::Trash(path) => ("empty_trash", path, Step::EmptyTrash { entry: name.clone() }),
            Key::Plan(_) | Key::Work(_) | Key::Record(_) | Key::Archive(_) | Key::Worktree(_) => return None,
        };
        let entry = AuditEntry {
            time: session.now,
            actor: session.context.actor.clone(),
            plan: name.clone(),
            event: event.into(),
            subject: Some(path.clone()),
            reason: Some(item.shown.reason.clone()),
            ..AuditEntry::default()
        };
        let refs = matches!(item.key, Key::Trash(_)).then(|| trashed_worktrees::release(session, name));
        let steps = [step].into_iter().chain(refs.into_iter().flatten()).collect();
        Some(item.carried_out_by(Group { plan: name.clone(), steps, audit: vec![entry] }))
    });
    groups.collect()
}
