//! Reading and changing one path of a tree, without an index or a worktree.

use super::{Repository, fields, line, unexpected};
use crate::host::Bytes;
use crate::model::Result;

const FILE_MODE: &str = "100644";
const FOLDER_MODE: &str = "040000";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub mode: String,
    pub kind: String,
    pub object: String,
}

impl Entry {
    /// With the mode of the file that it replaces.
    pub(crate) fn file(object: String, replaced: Option<&Self>) -> Self {
        Self { mode: replaced.map_or(FILE_MODE, |entry| &entry.mode).into(), kind: "blob".into(), object }
    }

    /// Not a link, a folder or a submodule.
    pub(crate) fn is_file(&self) -> bool {
        self.mode.starts_with("100")
    }

    pub(crate) async fn contents(&self, repository: &Repository) -> Result<Vec<u8>> {
        repository.ask(repository.git(["cat-file", &self.kind, &self.object])).await
    }

    fn folder(object: String) -> Self {
        Self { mode: FOLDER_MODE.into(), kind: "tree".into(), object }
    }
}

pub(crate) async fn empty(repository: &Repository) -> Result<String> {
    make(repository, &[]).await
}

pub(crate) async fn get(repository: &Repository, tree: &str, path: &str) -> Result<Option<Entry>> {
    Ok(list(repository, &[tree, "--", path]).await?.pop().map(|(_, entry)| entry))
}

/// `tree` with `entry` at `path`, or without `path`. A folder that this empties goes too.
pub(crate) async fn set(
    repository: &Repository,
    tree: &str,
    path: &str,
    mut entry: Option<Entry>,
) -> Result<String> {
    let mut levels = Vec::new();
    let mut folder = Some(tree.to_owned());
    for name in path.split('/').map(|name| Bytes::from(name.as_bytes())) {
        let mut entries = match &folder {
            Some(folder) => list(repository, &[folder]).await?,
            None => Vec::new(),
        };
        let replaced = entries.extract_if(.., |(found, _)| *found == name).last();
        folder = replaced.filter(|(_, entry)| entry.mode == FOLDER_MODE).map(|(_, entry)| entry.object);
        levels.push((name, entries));
    }
    for (name, mut entries) in levels.into_iter().rev() {
        entries.extend(entry.take().map(|entry| (name, entry)));
        if !entries.is_empty() {
            entry = Some(Entry::folder(make(repository, &entries).await?));
        }
    }
    match entry {
        Some(top) => Ok(top.object),
        None => empty(repository).await,
    }
}

/// Stores a file as `git add` would at `path`, with its line endings converted.
pub(crate) async fn store_file(repository: &Repository, path: &str, contents: &[u8]) -> Result<String> {
    let store = repository.git(["hash-object", "-w", "--stdin", &format!("--path={path}")]);
    repository.ask(store.input(contents)).await.map(line)
}

async fn list(repository: &Repository, operands: &[&str]) -> Result<Vec<(Bytes, Entry)>> {
    let list = repository.git(["--literal-pathspecs", "ls-tree", "-z"]).args(operands.iter().copied());
    let parse = |listed: &[u8]| {
        let mut parts = listed.splitn(2, |byte| *byte == b'\t');
        let mut words = std::str::from_utf8(parts.next()?).ok()?.split(' ').map(String::from);
        let entry = Entry { mode: words.next()?, kind: words.next()?, object: words.next()? };
        Some((Bytes::from(parts.next()?), entry))
    };
    fields(&repository.ask(list).await?, 0)
        .map(|listed| parse(listed).ok_or_else(|| unexpected("ls-tree", &String::from_utf8_lossy(listed))))
        .collect()
}

async fn make(repository: &Repository, entries: &[(Bytes, Entry)]) -> Result<String> {
    let lines = entries.iter().flat_map(|(name, Entry { mode, kind, object })| {
        [format!("{mode} {kind} {object}\t").as_bytes(), &name.0, b"\0"].concat()
    });
    // A partial clone lacks blobs that its trees name.
    let make = repository.git(["mktree", "-z", "--missing"]).input(lines.collect::<Vec<u8>>());
    repository.ask(make).await.map(line)
}
