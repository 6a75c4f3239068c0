//! Bringing a worktree to a state from wherever git stopped, without overwriting what a person wrote.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Disk, Keep, State};
use crate::from_json::FromJson;
use crate::git::ids::ObjectId;
use crate::git::index::{Difference, Entries, Entry, Index, LINK};
use crate::host::{Bytes, Call, Path};
use crate::model::Result;
use crate::order::Gather;

/// A write that is stopped ends at a multiple of this. An edit that only drops lines seldom does.
const BLOCK_BYTES: u64 = 512;
/// How much of a file is compared to tell that it was cut short.
const MOST_BYTES_COMPARED: u64 = 256 << 20;

/// For each path, the contents that a commit or saved work holds, and that may therefore be replaced.
#[derive(Clone, Debug, Default, Serialize, Deserialize, FromJson)]
pub(crate) struct Versions(BTreeMap<Bytes, BTreeSet<ObjectId>>);

impl Versions {
    /// With both sides of a checkout.
    pub(crate) fn with(mut self, changing: &Difference) -> Self {
        self.add_entries(&changing.old);
        self.add_entries(&changing.new);
        self
    }

    pub(crate) fn add_entries(&mut self, entries: &Entries) {
        for (path, entry) in entries {
            self.0.entry(path.clone()).or_default().extend(entry.iter().map(|entry| entry.object.clone()));
        }
    }

    pub(crate) fn add_state(&mut self, state: &State) {
        self.add_entries(&state.index);
        for (path, file) in &state.files {
            self.0.entry(path.clone()).or_default().extend(file.iter().map(|file| file.object().clone()));
        }
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &Bytes> {
        self.0.keys()
    }

    fn of(&self, path: &Bytes) -> impl Iterator<Item = &ObjectId> {
        self.0.get(path).into_iter().flatten()
    }

    fn has(&self, path: &Bytes, object: &ObjectId) -> bool {
        self.of(path).any(|known| known == object)
    }
}

impl Disk<'_> {
    /// Makes the files and the index as `wanted` has them, and reads them back. A path that holds anything
    /// but one of its `versions` is left alone. Returns the paths that are not as wanted afterwards.
    pub(crate) async fn restore(
        &self,
        scratch: &Path,
        wanted: &State,
        versions: &Versions,
    ) -> Result<BTreeSet<Bytes>> {
        let mut versions = versions.clone();
        versions.add_state(wanted);
        let files = self.restore_files(scratch, wanted, &versions).await;
        // The files may fail for a reason that the index does not share.
        let entries = self.restore_index(wanted, &versions).await;
        Ok(files?.into_iter().chain(entries?).gather())
    }

    async fn restore_files(
        &self,
        scratch: &Path,
        wanted: &State,
        versions: &Versions,
    ) -> Result<BTreeSet<Bytes>> {
        let found = self.read(&wanted.files.keys().collect::<Vec<_>>(), Keep::Nothing).await?;
        let mut due = self.compare(wanted, &found).await;
        let mut unknown: Vec<(&Bytes, &Entry)> = (found.files.iter())
            .filter_map(|(path, file)| Some((path, &file.as_ref()?.entry)))
            .filter(|(path, entry)| due.contains(*path) && !versions.has(path, &entry.object))
            .collect();
        let regular = unknown.iter().filter(|(_, entry)| entry.mode != LINK).map(|(path, _)| *path);
        let regular: Vec<&Bytes> = regular.collect();
        let cleaned = self.as_committed(&regular).await;
        let cut_short = self.cut_short(&regular, versions).await?;
        unknown.retain(|(path, _)| {
            !cut_short.contains(*path) && !cleaned.get(*path).is_some_and(|id| versions.has(path, id))
        });
        for (path, _) in unknown {
            due.remove(path);
        }
        // Git may have made a folder, and stopped before the first file in it.
        let absent = wanted
            .files
            .iter()
            .filter(|(path, file)| file.is_none() && found.files.get(*path) == Some(&None));
        due.extend(absent.map(|(path, _)| path.clone()));
        self.write(scratch, wanted, &due).await?;
        self.differences(wanted).await
    }

    async fn restore_index(&self, wanted: &State, versions: &Versions) -> Result<BTreeSet<Bytes>> {
        if wanted.index.is_empty() {
            return Ok(BTreeSet::new());
        }
        let index = Index::of(self.repository, self.root);
        let found = index.list().await?;
        let wrong = wanted.index.iter().filter(|(path, entry)| found.get(*path) != entry.as_ref());
        let (due, left): (Entries, Entries) = wrong
            .map(|(path, entry)| (path.clone(), entry.clone()))
            .partition(|(path, _)| found.get(path).is_none_or(|entry| versions.has(path, &entry.object)));
        if let Some(any) = versions.0.values().flatten().next() {
            index.set(&due, any).await?;
        }
        Ok(left.into_keys().gather())
    }

    /// The regular files among `paths` that are only the beginning of one of their versions.
    pub(crate) async fn cut_short(&self, paths: &[&Bytes], versions: &Versions) -> Result<BTreeSet<Bytes>> {
        let (repository, mut found) = (self.repository, BTreeSet::new());
        for (path, measure) in paths.iter().zip(self.measure(paths).await?) {
            if measure.bytes % BLOCK_BYTES != 0 || measure.bytes > MOST_BYTES_COMPARED {
                continue;
            }
            let [contents] = repository.host.read_each([Call::read(self.path(path))]).await?;
            let contents = contents.contents()?.unwrap_or_default();
            for version in versions.of(path) {
                let whole = repository.ask(repository.git(["cat-file", "blob", version])).await;
                if whole.is_ok_and(|whole| whole.len() > contents.len() && whole.starts_with(&contents)) {
                    found.insert((*path).clone());
                }
            }
        }
        Ok(found)
    }
}
