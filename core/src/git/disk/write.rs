//! Removing and writing files. Whoever calls these knows that what is there is held elsewhere.

use std::collections::BTreeSet;

use super::{Disk, File, State, all_parents};
use crate::git::index::{Entries, Index};
use crate::host::{Bytes, Call, FileKind, Path};
use crate::model::Result;
use crate::order::Gather;

/// No other attributes outrank those in a git folder's `info/attributes`.
const NO_CONVERSION: &str = "* -text -filter -ident -working-tree-encoding\n";
const SHA_256_DIGITS: usize = 64;

impl Disk<'_> {
    /// Removes the files at `paths`, and the folders that this leaves empty, but for those `needed`.
    pub(crate) async fn remove(&self, paths: &[&Bytes], needed: &[&Bytes]) -> Result<()> {
        self.remove_but(paths, &all_parents(needed.iter().copied())).await
    }

    async fn remove_but(&self, paths: &[&Bytes], staying: &BTreeSet<Bytes>) -> Result<()> {
        let (host, kinds) = (&self.repository.host, self.kinds(paths).await?);
        let is_file = |path: &&&Bytes| kinds.get(**path).is_some_and(|kind| *kind != FileKind::Folder);
        host.write(paths.iter().filter(is_file).map(|path| Call::remove(self.path(path))).collect()).await?;
        let folders =
            kinds.iter().filter(|(path, kind)| **kind == FileKind::Folder && !staying.contains(*path));
        for (folder, _) in folders.rev() {
            // One that is not empty stays.
            host.try_write(vec![Call::remove(self.path(folder))]).await?;
        }
        Ok(())
    }

    /// Makes `paths` as `wanted` has them. It fails where another file is in the way of one.
    pub(crate) async fn write(&self, scratch: &Path, wanted: &State, paths: &BTreeSet<Bytes>) -> Result<()> {
        let files: Vec<(&Bytes, &File)> =
            paths.iter().filter_map(|path| Some((path, wanted.files.get(path)?.as_ref()?))).collect();
        let folders = all_parents(files.iter().map(|(path, _)| *path));
        let staying = folders.iter().chain(wanted.folders.keys()).cloned().gather();
        self.remove_but(&paths.iter().collect::<Vec<_>>(), &staying).await?;

        // The exact ones go first, since no filter can fail them.
        for is_exact in [true, false] {
            let some = || files.iter().filter(|(_, file)| file.is_exact == is_exact);
            let Some((_, first)) = some().next() else { continue };
            let index = match is_exact {
                true => self.index_without_filters(scratch, first).await?,
                false => {
                    let git = self.repository.git([]).in_worktree(self.root);
                    Index::temporary(self.repository, scratch, git).await?
                }
            };
            let entries: Entries =
                some().map(|(path, file)| ((*path).clone(), Some(file.entry.clone()))).gather();
            index.set(&entries, first.object()).await?;
            index.check_out(entries.keys()).await?;
            let permissions = some().filter_map(|(path, file)| Some((*path, file.permissions?)));
            self.set_permissions(permissions.collect()).await?;
        }
        self.set_folder_permissions(wanted, &folders).await
    }

    /// Only where they differ: a folder that was there all along may be another user's.
    async fn set_folder_permissions(&self, wanted: &State, folders: &BTreeSet<Bytes>) -> Result<()> {
        let known: Vec<(&Bytes, u32)> =
            folders.iter().filter_map(|path| Some((path, *wanted.folders.get(path)?))).collect();
        let found = self.measure(&known.iter().map(|(path, _)| *path).collect::<Vec<_>>()).await?;
        let wrong = known.into_iter().zip(found).filter(|((_, bits), found)| *bits != found.permissions);
        self.set_permissions(wrong.map(|(wanted, _)| wanted).collect()).await
    }

    /// Git has no switch that turns conversions off. So this is the index of a git folder of our own, which
    /// shares the repository's objects and has attributes that turn them off.
    async fn index_without_filters(&self, scratch: &Path, any: &File) -> Result<Index<'_>> {
        let folder = scratch.join("verbatim");
        let format = if any.object().len() == SHA_256_DIGITS { "sha256" } else { "sha1" };
        let config = format!("[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = {format}\n");
        let files = [
            ("HEAD", "ref: refs/heads/none\n"),
            ("refs/.keep", ""),
            ("config", &config),
            ("info/attributes", NO_CONVERSION),
        ];
        let writes = files.map(|(name, contents)| Call::write_scratch(folder.join(name), contents));
        self.repository.host.write(writes.into()).await?;
        let git = (self.repository.git([]).in_worktree(self.root))
            .env("GIT_DIR", &folder.text())
            .env("GIT_WORK_TREE", self.root)
            .env("GIT_OBJECT_DIRECTORY", &self.repository.common("objects").text());
        Index::temporary(self.repository, scratch, git).await
    }
}
