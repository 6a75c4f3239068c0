//! Copies of Git LFS contents, as ordinary git objects.
//!
//! `git lfs prune` looks at branches, tags and the stash, but not under `refs/planward/`. It would delete
//! contents that only a backup or saved work needs, and leave their pointers. So `refs/planward/lfs/<commit>`
//! holds a copy of those that no remote has, laid out as LFS's own store is.

use std::collections::BTreeSet;

use super::disk::{Disk, File, Keep, State};
use super::identity::Identity;
use super::ids::{ObjectId, RefName};
use super::index::{self, Entries, Index};
use super::{Repository, fields, line, objects};
use crate::formats::paths;
use crate::host::{Bytes, Call, GitCall, Path};
use crate::model::Result;
use crate::order::Gather;
use crate::table::Table;

pub(crate) const COPIES: &str = "refs/planward/lfs/";
/// By LFS's specification, a pointer is smaller than this.
const POINTER_BYTES: u32 = 1024;

pub(crate) fn copy_of(commit: &str) -> RefName {
    RefName::new(format!("{COPIES}{commit}"))
}

/// The folder in which LFS keeps contents.
pub(crate) struct LfsStore<'a> {
    repository: &'a Repository,
    folder: String,
}

impl<'a> LfsStore<'a> {
    pub(crate) async fn locate(repository: &'a Repository) -> Result<Self> {
        let question = repository.git(["config", "--get", "lfs.storage"]);
        let [answer] = repository.host.read_each([question.into()]).await?;
        let storage = answer.stdout_if_any()?.map_or_else(|| "lfs".into(), line);
        Ok(Self { repository, folder: paths::resolve(&repository.common_dir, &format!("{storage}/objects")) })
    }

    pub(crate) async fn exists(&self) -> Result<bool> {
        Ok(self.repository.host.stat_one(Path::from(&*self.folder)).await?.is_some())
    }

    /// For each range of commits, as `git rev-list` takes it, the files here that it has pointers to.
    pub(crate) async fn needed_by(&self, ranges: Vec<Vec<String>>) -> Result<Vec<Vec<Bytes>>> {
        let questions = ranges.into_iter().map(|range| self.small_blobs(range).into());
        let mut blobs: Vec<Vec<String>> = Vec::new();
        for answer in self.repository.host.read(questions.collect()).await? {
            blobs.push(fields(&answer.stdout()?, b'\n').map(|id| line(id.into())).collect());
        }
        let all = Vec::from_iter(blobs.iter().flatten().cloned().gather::<BTreeSet<_>>());
        let read = objects::read(self.repository, &all).await?.into_iter().flatten();
        let places: Table<String, Bytes> =
            read.filter_map(|blob| Some((blob.id, place_in_store(&blob.contents)?))).collect();
        let present: BTreeSet<&Bytes> =
            self.disk().present(&places.values().collect::<Vec<_>>()).await?.into_iter().gather();
        let needed = |ids: &Vec<String>| {
            ids.iter().filter_map(|id| places.get(id)).filter(|it| present.contains(it)).cloned().collect()
        };
        Ok(blobs.iter().map(needed).collect())
    }

    fn small_blobs(&self, range: Vec<String>) -> GitCall {
        let options = ["--no-object-names", "--missing=allow-any", "--filter-provided-objects"];
        let filter = format!("--filter=combine:object:type=blob+blob:limit={POINTER_BYTES}");
        self.repository.git(["rev-list", "--objects", &filter]).args(options).args(range).args(["--"])
    }

    /// Returns the commit that holds the copies.
    pub(crate) async fn copy(
        &self,
        identity: &Identity,
        scratch: &Path,
        files: &[Bytes],
    ) -> Result<ObjectId> {
        let read = self.disk().read(&files.iter().collect::<Vec<_>>(), Keep::All).await?;
        let entries: Entries =
            read.files.into_iter().map(|(path, file)| (path, file.map(|it| it.entry))).gather();
        let index = Index::temporary(self.repository, scratch, self.repository.git([])).await?;
        if let Some(any) = entries.values().flatten().next() {
            index.set(&entries, &any.object).await?;
        }
        let (tree, message) = (index.write_tree().await?, "Git LFS contents, kept by planward\n");
        objects::commit(self.repository, identity, &tree, &[], message).await.map(ObjectId::new)
    }

    /// Puts back those of the `copies` that the store lacks. Each appears there whole or not at all.
    pub(crate) async fn put_back(&self, scratch: &Path, copies: &RefName) -> Result<()> {
        let mut entries = index::list_tree(self.repository, copies).await?;
        let present = self.disk().present(&entries.keys().collect::<Vec<_>>()).await?;
        let present: BTreeSet<Bytes> = present.into_iter().cloned().gather();
        entries.retain(|path, _| !present.contains(path));
        let missing: BTreeSet<Bytes> = entries.keys().cloned().gather();
        let exact = |(path, entry)| (path, Some(File { entry, is_exact: true, permissions: None }));
        let wanted = State { files: entries.into_iter().map(exact).gather(), ..State::default() };

        let (host, folder) = (&self.repository.host, Path::from(&*self.folder).with_suffix(".planward"));
        host.write(vec![Call::write_scratch(folder.join("incomplete"), "")]).await?;
        Disk { repository: self.repository, root: &folder.text() }.write(scratch, &wanted, &missing).await?;
        let place =
            |path: &Bytes| Call::Move { from: folder.join(path), to: Path::from(&*self.folder).join(path) };
        let clear = Call::Remove { path: folder.clone(), recursive: true };
        host.write(missing.iter().map(place).chain([clear]).collect()).await
    }

    fn disk(&self) -> Disk<'_> {
        Disk { repository: self.repository, root: &self.folder }
    }
}

/// Where the store keeps what a pointer stands for. `None` for any other blob.
fn place_in_store(blob: &[u8]) -> Option<Bytes> {
    let text = std::str::from_utf8(blob).ok().filter(|text| text.starts_with("version https://"))?;
    let id = text.lines().find_map(|line| line.strip_prefix("oid sha256:"))?;
    let id = Some(id).filter(|id| id.len() == 64 && id.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    Some(format!("{}/{}/{id}", id.get(..2)?, id.get(2..4)?).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_pointer_names_a_file_and_never_one_outside_the_store() {
        let pointer =
            |id: &str| format!("version https://git-lfs.github.com/spec/v1\noid sha256:{id}\nsize 5\n");
        let id = "4d7a".repeat(16);
        assert_eq!(place_in_store(pointer(&id).as_bytes()), Some(format!("4d/7a/{id}").into()));
        assert_eq!(place_in_store(pointer(&"../.".repeat(16)).as_bytes()), None);
        assert_eq!(place_in_store(format!("oid sha256:{id}\n").as_bytes()), None);
    }
}
