//! Reading files, and comparing them with what they should be. Nothing here writes, but for new objects.

use std::collections::{BTreeMap, BTreeSet};

use super::{Disk, File, State, all_parents, parents};
use crate::git::ids::ObjectId;
use crate::git::index::{EXECUTABLE, Entry, FILE, LINK};
use crate::host::{Bytes, FileKind, GitCall};
use crate::model::Result;
use crate::order::Gather;
use crate::table::Table;

/// Which files' bytes are stored as objects when they are read.
#[derive(Clone, Copy)]
pub(crate) enum Keep<'a> {
    All,
    Nothing,
    /// A larger file that the `index` has is not even read: its entry stands for it.
    UpTo {
        bytes: u64,
        index: &'a BTreeMap<Bytes, Entry>,
    },
}

impl Disk<'_> {
    /// The files and folders at `paths` and on the way to them. What lies behind a link is not the worktree's.
    pub(super) async fn kinds(&self, paths: &[&Bytes]) -> Result<BTreeMap<Bytes, FileKind>> {
        let mut all = all_parents(paths.iter().copied());
        all.extend(paths.iter().copied().cloned());
        let found = self.repository.host.stat(all.iter().map(|path| self.path(path)).collect()).await?;
        let mut kinds = BTreeMap::new();
        // A folder sorts before all that is in it.
        for (path, info) in all.into_iter().zip(found) {
            if parents(&path).last().is_none_or(|parent| kinds.get(&parent) == Some(&FileKind::Folder)) {
                kinds.extend(info.map(|info| (path, info.kind)));
            }
        }
        Ok(kinds)
    }

    /// Those of `paths` that are files or links.
    pub(crate) async fn present<'p>(&self, paths: &[&'p Bytes]) -> Result<Vec<&'p Bytes>> {
        let kinds = self.kinds(paths).await?;
        let is_file = |path: &&Bytes| kinds.get(*path).is_some_and(|kind| *kind != FileKind::Folder);
        Ok(paths.iter().copied().filter(is_file).collect())
    }

    pub(crate) async fn total_bytes(&self, paths: &[&Bytes]) -> Result<u64> {
        let measures = self.measure(&self.present(paths).await?).await?;
        Ok(measures.iter().fold(0, |sum, measure| measure.bytes.saturating_add(sum)))
    }

    /// The files at `paths`, without the index.
    pub(crate) async fn read(&self, paths: &[&Bytes], keep: Keep<'_>) -> Result<State> {
        let files = paths.iter().map(|path| ((*path).clone(), None)).gather();
        let mut state = State { files, ..State::default() };
        let kinds = self.kinds(paths).await?;
        let measures = self.measure(&kinds.keys().collect::<Vec<_>>()).await?;
        let (mut regular, mut links) = (Vec::new(), Vec::new());
        for ((path, kind), measure) in kinds.iter().zip(measures) {
            let permissions = Some(measure.permissions);
            match (kind, keep) {
                (FileKind::Folder, _) => drop(state.folders.insert(path.clone(), measure.permissions)),
                _ if !state.files.contains_key(path) => {}
                (FileKind::Link, _) => links.push((path, None)),
                (FileKind::File, Keep::UpTo { bytes, index })
                    if measure.bytes > bytes && index.contains_key(path) =>
                {
                    let file = index.get(path).cloned().map(File::checked_out);
                    state.files.insert(path.clone(), file.map(|file| File { permissions, ..file }));
                }
                (FileKind::File, _) => regular.push((path, permissions)),
            }
        }
        // The folder need not be a worktree, so git runs elsewhere and is given whole paths.
        let store = (!matches!(keep, Keep::Nothing)).then_some("-w");
        let git = self.repository.git(["hash-object", "--no-filters"]).args(store);
        let whole_paths: Vec<Bytes> = regular.iter().map(|(path, _)| self.path(path)).collect();
        let mut ids = self.hash(git, &whole_paths.iter().collect::<Vec<_>>()).await?;
        ids.extend(self.store_links(&links.iter().map(|(path, _)| *path).collect::<Vec<_>>()).await?);
        for ((path, permissions), id) in regular.into_iter().chain(links).zip(ids) {
            let mode = permissions.map_or(LINK, |bits| if bits & 0o100 == 0 { FILE } else { EXECUTABLE });
            let entry = Entry { mode, object: ObjectId::new(id), flag: None };
            state.files.insert(path.clone(), Some(File { entry, is_exact: true, permissions }));
        }
        Ok(state)
    }

    /// The paths whose files are not as `wanted` has them.
    pub(crate) async fn differences(&self, wanted: &State) -> Result<BTreeSet<Bytes>> {
        let found = self.read(&wanted.files.keys().collect::<Vec<_>>(), Keep::Nothing).await?;
        Ok(self.compare(wanted, &found).await)
    }

    pub(super) async fn compare(&self, wanted: &State, found: &State) -> BTreeSet<Bytes> {
        let (mut different, mut unsure) = (BTreeSet::new(), Vec::new());
        for (path, wanted) in &wanted.files {
            match (wanted, found.files.get(path).and_then(Option::as_ref)) {
                (None, None) => {}
                (Some(wanted), Some(found)) if has_kind_and_permissions(found, wanted) => {
                    if wanted.object() == found.object() {
                        continue;
                    }
                    if wanted.is_exact || found.entry.mode == LINK {
                        different.insert(path.clone());
                    } else {
                        unsure.push((path, wanted.object()));
                    }
                }
                _ => drop(different.insert(path.clone())),
            }
        }
        let cleaned = self.as_committed(&unsure.iter().map(|(path, _)| *path).collect::<Vec<_>>()).await;
        unsure.retain(|(path, wanted)| cleaned.get(*path) != Some(*wanted));
        different.extend(unsure.into_iter().map(|(path, _)| path.clone()));
        different
    }

    /// The ids that `git add` would give these files. If a filter fails, none is known.
    pub(super) async fn as_committed(&self, paths: &[&Bytes]) -> Table<Bytes, ObjectId> {
        let git = self.repository.git(["-c", "core.safecrlf=false", "hash-object"]).in_worktree(self.root);
        let ids = self.hash(git, paths).await.unwrap_or_default();
        paths.iter().copied().cloned().zip(ids.into_iter().map(ObjectId::new)).gather()
    }

    async fn hash(&self, git: GitCall, paths: &[&Bytes]) -> Result<Vec<String>> {
        let input: String = paths.iter().map(|path| quoted(path) + "\n").collect();
        let call = git.args(["--stdin-paths"]).input(input);
        self.lines_for(call, paths.len()).await
    }
}

fn has_kind_and_permissions(found: &File, wanted: &File) -> bool {
    (found.entry.mode == LINK) == (wanted.entry.mode == LINK)
        && wanted.permissions.is_none_or(|bits| found.permissions == Some(bits))
}

/// A path as one line of ASCII, in git's own quoting.
pub(crate) fn quoted(path: &Bytes) -> String {
    let escaped = path.0.iter().map(|byte| match byte {
        b' '..=b'~' if !b"\"\\".contains(byte) => char::from(*byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quoted_path_is_one_line_whatever_its_bytes() {
        assert_eq!(quoted(&b"a b/\"c\\\n\xff".as_slice().into()), r#""a b/\042c\134\012\377""#);
    }
}
