//! Entries of the index and of trees, by path.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ids::ObjectId;
use super::{Repository, fields, line, stale_locks, unexpected};
use crate::from_json::FromJson;
use crate::host::{Bytes, Call, GitCall, Path};
use crate::model::Result;

pub(crate) const FILE: u32 = 0o100_644;
pub(crate) const EXECUTABLE: u32 = 0o100_755;
pub(crate) const LINK: u32 = 0o120_000;
const SUBMODULE: u32 = 0o160_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
pub(crate) struct Entry {
    pub mode: u32,
    pub object: ObjectId,
    pub flag: Option<Flag>,
}

/// What only the index knows of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
pub(crate) enum Flag {
    /// Outside a sparse checkout.
    SkipWorktree,
    /// Added with `git add --intent-to-add`.
    IntentToAdd,
}

/// `None` for a path that has no entry.
pub(crate) type Entries = BTreeMap<Bytes, Option<Entry>>;

/// The paths in which two trees differ, with each tree's entries.
#[derive(Default)]
pub(crate) struct Difference {
    pub old: Entries,
    pub new: Entries,
}

impl Entry {
    fn parse(mode: &str, object: &str) -> Option<Self> {
        let mode = u32::from_str_radix(mode, 8).ok().filter(|mode| *mode != 0)?;
        Some(Self { mode, object: ObjectId::new(object), flag: None })
    }

    pub(crate) fn is_submodule(&self) -> bool {
        self.mode == SUBMODULE
    }
}

pub(crate) async fn diff_trees(repository: &Repository, old: &str, new: &str) -> Result<Difference> {
    let options = ["-r", "-z", "--no-renames", "--ignore-submodules=none"];
    let output = repository.ask(repository.git(["diff-tree"]).args(options).args([old, new])).await?;
    let (mut difference, mut parts) = (Difference::default(), fields(&output, 0));
    while let Some(header) = parts.next() {
        let header = String::from_utf8_lossy(header);
        let words: Vec<&str> = header.trim_start_matches(':').split(' ').collect();
        let (&[old_mode, new_mode, old, new, _], Some(path)) = (&words[..], parts.next()) else {
            return Err(unexpected("diff-tree", &header));
        };
        difference.old.insert(path.into(), Entry::parse(old_mode, old));
        difference.new.insert(path.into(), Entry::parse(new_mode, new));
    }
    Ok(difference)
}

pub(crate) async fn list_tree(repository: &Repository, tree: &str) -> Result<BTreeMap<Bytes, Entry>> {
    let output = repository.ask(repository.git(["ls-tree", "-r", "-z", "--full-tree", tree])).await?;
    parse_listing("ls-tree", &output, |words| match *words {
        [mode, _, object] => Entry::parse(mode, object),
        _ => None,
    })
}

/// Records of some words, a tab and a path.
fn parse_listing(
    command: &str,
    output: &[u8],
    entry: impl Fn(&[&str]) -> Option<Entry>,
) -> Result<BTreeMap<Bytes, Entry>> {
    let parse = |record: &[u8]| {
        let mut parts = record.splitn(2, |byte| *byte == b'\t');
        let words: Vec<&str> = std::str::from_utf8(parts.next()?).ok()?.split(' ').collect();
        Some((parts.next()?.into(), entry(&words)?))
    };
    fields(output, 0)
        .map(|record| parse(record).ok_or_else(|| unexpected(command, &String::from_utf8_lossy(record))))
        .collect()
}

/// Paths as the input of a git command with `-z`.
pub(crate) fn nul_separated<'a>(paths: impl IntoIterator<Item = &'a Bytes>) -> Vec<u8> {
    paths.into_iter().flat_map(|path| path.0.iter().copied().chain([0])).collect()
}

/// A worktree's own index, or one for passing use.
pub(crate) struct Index<'a> {
    repository: &'a Repository,
    /// Git, set up to use this index.
    git: GitCall,
    is_own: bool,
}

impl<'a> Index<'a> {
    pub(crate) fn of(repository: &'a Repository, worktree: &str) -> Self {
        Self { repository, git: repository.git([]).in_worktree(worktree), is_own: true }
    }

    /// An empty index in `scratch`, in place of the last one there.
    pub(crate) async fn temporary(repository: &'a Repository, scratch: &Path, git: GitCall) -> Result<Self> {
        let file = scratch.join("index");
        // Writing the file makes its folder; git wants the file itself to be missing.
        let leftovers = [Call::remove(file.clone()), Call::remove(file.with_suffix(".lock"))];
        let calls = [Call::write_scratch(file.clone(), "")].into_iter().chain(leftovers);
        repository.host.write(calls.collect()).await?;
        let settings = ["core.splitIndex=false", "core.sparseCheckout=false", "core.fsmonitor=false"];
        let git = git.args(settings.into_iter().flat_map(|setting| ["-c", setting]));
        Ok(Self { repository, git: git.env("GIT_INDEX_FILE", &file.text()), is_own: false })
    }

    pub(crate) async fn list(&self) -> Result<BTreeMap<Bytes, Entry>> {
        let listing = self.git.clone().args(["ls-files", "--stage", "-t", "-z"]);
        let options = ["--name-only", "-z", "--diff-filter=A", "--ita-invisible-in-index"];
        let intended = self.git.clone().args(["diff-files"]).args(options);
        let [listing, intended] = self.repository.host.read_each([listing.into(), intended.into()]).await?;
        let mut entries = parse_listing("ls-files", &listing.stdout()?, |words| match *words {
            [tag, mode, object, _] => Some(Entry {
                flag: (tag == "S").then_some(Flag::SkipWorktree),
                ..Entry::parse(mode, object)?
            }),
            _ => None,
        })?;
        for path in fields(&intended.stdout()?, 0) {
            entries.entry(path.into()).and_modify(|entry| entry.flag = Some(Flag::IntentToAdd));
        }
        Ok(entries)
    }

    /// `like` is any object id of this repository, which shows how long one is.
    pub(crate) async fn set(&self, entries: &Entries, like: &ObjectId) -> Result<()> {
        let record = |(path, entry): (&Bytes, &Option<Entry>)| {
            let words = match entry.as_ref().filter(|entry| entry.flag != Some(Flag::IntentToAdd)) {
                Some(Entry { mode, object, .. }) => format!("{mode:o} {object}\t"),
                None => format!("0 {}\t", "0".repeat(like.len())),
            };
            [words.as_bytes(), &path.0, b"\0"].concat()
        };
        let flagged = |flag| {
            let has_it = |entry: &Option<Entry>| entry.as_ref().is_some_and(|entry| entry.flag == Some(flag));
            nul_separated(entries.iter().filter(|(_, entry)| has_it(entry)).map(|(path, _)| path))
        };
        self.feed(&["update-index", "-z", "--index-info"], entries.iter().flat_map(record).collect()).await?;
        self.feed(&["update-index", "--skip-worktree", "-z", "--stdin"], flagged(Flag::SkipWorktree)).await?;
        let intend = ["--literal-pathspecs", "add", "-N", "-f", "--sparse"];
        let intend = [&intend[..], &["--pathspec-from-file=-", "--pathspec-file-nul"]].concat();
        self.feed(&intend, flagged(Flag::IntentToAdd)).await
    }

    /// Takes the paths as the worktree has them, through the repository's filters.
    pub(crate) async fn add(&self, paths: impl IntoIterator<Item = &Bytes>) -> Result<()> {
        let update = ["-c", "core.safecrlf=false", "update-index", "--add", "--remove", "--replace", "-z"];
        self.feed(&[&update[..], &["--stdin"]].concat(), nul_separated(paths)).await
    }

    /// Writes files that are missing, and fails where anything is in the way.
    pub(crate) async fn check_out(&self, paths: impl IntoIterator<Item = &Bytes>) -> Result<()> {
        self.feed(&["checkout-index", "--index", "-z", "--stdin"], nul_separated(paths)).await
    }

    /// Writes copies into `folder`, as a checkout would make them.
    pub(crate) async fn copy_to(&self, folder: &Path, paths: impl IntoIterator<Item = &Bytes>) -> Result<()> {
        let prefix = format!("--prefix={folder}/");
        self.feed(&["checkout-index", "--force", &prefix, "-z", "--stdin"], nul_separated(paths)).await
    }

    pub(crate) async fn read_tree(&self, tree: &ObjectId) -> Result<()> {
        self.run(self.git.clone().args(["read-tree", "--reset", "--no-recurse-submodules", tree]))
            .await
            .map(drop)
    }

    pub(crate) async fn write_tree(&self) -> Result<ObjectId> {
        self.run(self.git.clone().args(["write-tree"])).await.map(line).map(ObjectId::new)
    }

    /// With no input there is nothing to do.
    async fn feed(&self, args: &[&str], input: Vec<u8>) -> Result<()> {
        if input.is_empty() {
            return Ok(());
        }
        self.run(self.git.clone().args(args.iter().copied()).input(input)).await.map(drop)
    }

    async fn run(&self, call: GitCall) -> Result<Vec<u8>> {
        match self.is_own {
            true => stale_locks::run_locking_the_index(self.repository, call).await,
            false => self.repository.run(call).await,
        }
    }
}
