//! Making the commits of a snapshot.

use std::collections::{BTreeMap, BTreeSet};

use super::manifest::Manifest;
use crate::git::changes::{self, FileChange};
use crate::git::disk::{Disk, Keep, State};
use crate::git::identity::Identity;
use crate::git::ids::ObjectId;
use crate::git::index::{Entries, Flag, Index, nul_separated};
use crate::git::{Repository, objects};
use crate::host::{Bytes, Path};
use crate::model::Result;
use crate::order::Gather;

/// Makes a snapshot of all that is staged, and of those of the other changes that it `takes`.
pub(crate) async fn take_some(
    repository: &Repository,
    identity: &Identity,
    scratch: &Path,
    worktree: &str,
    head: &str,
    takes: &(dyn Fn(&FileChange) -> bool + Sync),
) -> Result<ObjectId> {
    let (disk, index) = (Disk { repository, root: worktree }, Index::of(repository, worktree));
    let mut changes = changes::read(repository, worktree).await?;
    changes.retain(|change| !change.is_nested && (change.is_staged || takes(change)));
    let (staged, entries) = (index.write_tree().await?, index.list().await?);

    // A staged file is read too: a filter may have staged less than it holds.
    let is_saved = |change: &&FileChange| change.is_edited || entries.contains_key(&change.path);
    let saved: BTreeSet<&Bytes> = changes.iter().filter(is_saved).map(|change| &change.path).gather();
    let unsaved: Vec<&Bytes> =
        changes.iter().map(|change| &change.path).filter(|path| !saved.contains(path)).collect();
    let edited = changes.iter().filter(|change| change.is_edited).map(|change| &change.path).gather();
    let saved: Vec<&Bytes> = saved.into_iter().collect();
    let exact = disk.read(&saved, Keep::All).await?;
    let is_intended = |path: &&Bytes| entries.get(*path).is_some_and(|it| it.flag == Some(Flag::IntentToAdd));
    let intended: Vec<&Bytes> = saved.iter().copied().filter(is_intended).collect();
    let manifest = Manifest::new(&exact, &intended, &disk.present(&unsaved).await?);

    let exact_tree = temporary(disk, scratch).await?;
    exact_tree.set(&entries_of(&exact), &staged).await?;
    let exact_tree = exact_tree.write_tree().await?;
    let files = tree_for_git(disk, scratch, &staged, &exact, &edited).await?;

    let commit = async |tree: &ObjectId, parents: &[&str], message: &str| {
        objects::commit(repository, identity, tree, parents, message).await
    };
    let exact = commit(&exact_tree, &[], &manifest.message()).await?;
    let staged = commit(&staged, &[head, &exact], "Staged changes, saved by planward\n").await?;
    commit(&files, &[head, &staged], "Uncommitted work, saved by planward\n").await.map(ObjectId::new)
}

/// The tree that `git stash apply` checks out. It has a file as git would commit it if a checkout of that
/// gives the file back. Otherwise it has the file's own bytes, as it does for all of Git LFS, whose store
/// may be pruned.
async fn tree_for_git(
    disk: Disk<'_>,
    scratch: &Path,
    staged: &ObjectId,
    exact: &State,
    edited: &BTreeSet<&Bytes>,
) -> Result<ObjectId> {
    let in_lfs = in_lfs(disk, exact).await?;
    let index = temporary(disk, scratch).await?;
    index.read_tree(staged).await?;
    let is_gone = |path: &&&Bytes| exact.files.get(**path) == Some(&None);
    let gone: Entries = edited.iter().filter(is_gone).map(|path| ((*path).clone(), None)).gather();
    index.set(&gone, staged).await?;
    // If a filter fails, no file is converted, and so each gets its own bytes below.
    let _ = index
        .add(edited.iter().copied().filter(|path| !in_lfs.contains(*path) && !gone.contains_key(*path)))
        .await;

    let converted = index.list().await?;
    let mut own = entries_of(exact);
    own.retain(|path, entry| converted.get(path).map(|it| &it.object) != entry.as_ref().map(|it| &it.object));
    let is_candidate = |path: &&Bytes| !in_lfs.contains(*path) && converted.contains_key(*path);
    let candidates: Vec<&Bytes> = own.keys().filter(is_candidate).collect();
    let copies = check_out_copies(disk, scratch, &index, &candidates).await.unwrap_or_default();
    own.retain(|path, entry| copies.get(path) != entry.as_ref().map(|entry| &entry.object));
    index.set(&own, staged).await?;
    index.write_tree().await
}

/// The ids of the files that a checkout of `paths` makes.
async fn check_out_copies(
    disk: Disk<'_>,
    scratch: &Path,
    index: &Index<'_>,
    paths: &[&Bytes],
) -> Result<BTreeMap<Bytes, ObjectId>> {
    let folder = scratch.join("copies");
    index.copy_to(&folder, paths.iter().copied()).await?;
    let copies = Disk { root: &folder.text(), ..disk }.read(paths, Keep::Nothing).await?;
    Ok(copies.files.into_iter().filter_map(|(path, file)| Some((path, file?.entry.object))).gather())
}

async fn in_lfs(disk: Disk<'_>, exact: &State) -> Result<BTreeSet<Bytes>> {
    let question = disk.repository.git(["check-attr", "-z", "--stdin", "filter"]).in_worktree(disk.root);
    let answer = disk.repository.ask(question.input(nul_separated(exact.files.keys()))).await?;
    let parts: Vec<&[u8]> = answer.split(|byte| *byte == 0).collect();
    let (answers, _) = parts.as_chunks();
    Ok(answers.iter().filter(|[_, _, filter]| *filter == b"lfs").map(|[path, ..]| (*path).into()).gather())
}

async fn temporary<'a>(disk: Disk<'a>, scratch: &Path) -> Result<Index<'a>> {
    Index::temporary(disk.repository, scratch, disk.repository.git([]).in_worktree(disk.root)).await
}

fn entries_of(state: &State) -> Entries {
    let present = state.files.iter().filter_map(|(path, file)| Some((path, file.as_ref()?)));
    present.map(|(path, file)| (path.clone(), Some(file.entry.clone()))).gather()
}
