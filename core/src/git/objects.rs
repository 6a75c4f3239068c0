//! Reading and making objects, many in one process.

use std::collections::BTreeSet;

use super::identity::Identity;
use super::ids::ObjectId;
use super::refs::encode_name;
use super::{Repository, fields, line, unexpected};
use crate::host::{Call, Outcome, Path};
use crate::model::{Result, Timestamp};
use crate::order::Gather;

/// Many objects are read by several processes, which a driver can run side by side.
const SHARES: usize = 4;
const MIN_SHARE: usize = 250;

pub(crate) struct Object {
    pub id: String,
    pub kind: String,
    pub contents: Vec<u8>,
}

impl Object {
    /// When a commit was committed, or a tag made. An unreadable date counts as the far future.
    pub(crate) fn dated(&self) -> Timestamp {
        let mut header = self.contents.split(|byte| *byte == b'\n').take_while(|line| !line.is_empty());
        let signature = header.find(|line| line.starts_with(b"committer ") || line.starts_with(b"tagger "));
        let seconds = signature.and_then(|line| line.rsplit(|byte| *byte == b' ').nth(1));
        let seconds = seconds.and_then(|digits| std::str::from_utf8(digits).ok()?.parse().ok());
        Timestamp::from_unix_seconds(seconds.unwrap_or(i64::MAX))
    }
}

/// The objects that `names` stand for, such as `<commit>:<path>`; `None` for each that is missing.
pub(crate) async fn read(repository: &Repository, names: &[String]) -> Result<Vec<Option<Object>>> {
    let shares = || names.chunks(names.len().div_ceil(SHARES).max(MIN_SHARE));
    let calls = shares().map(|share| {
        let input: Vec<u8> = share.iter().flat_map(|name| encode_name(name).into_iter().chain([0])).collect();
        repository.git(["cat-file", "--batch", "--buffer", "-z"]).input(input).into()
    });
    let mut objects = Vec::with_capacity(names.len());
    for (share, outcome) in shares().zip(repository.host.read(calls.collect()).await?) {
        let output = outcome.stdout()?;
        let mut rest = output.as_slice();
        for name in share {
            objects.push(next_object(&mut rest, name).ok_or_else(|| unexpected("cat-file", name))?);
        }
    }
    Ok(objects)
}

/// Those of `ids` that the repository lacks.
pub(crate) async fn missing(repository: &Repository, ids: Vec<&ObjectId>) -> Result<BTreeSet<ObjectId>> {
    let input: String = ids.into_iter().flat_map(|id| [id, "\n"]).collect();
    let answer =
        repository.ask(repository.git(["cat-file", "--batch-check", "--buffer"]).input(input)).await?;
    let missing = fields(&answer, b'\n').filter_map(|answer| answer.strip_suffix(b" missing"));
    Ok(missing.map(|id| ObjectId::new(line(id.into()))).gather())
}

/// Those of `ids` that git no longer has whole, with all that they point at.
pub(crate) async fn incomplete(repository: &Repository, ids: BTreeSet<&str>) -> Result<BTreeSet<String>> {
    let check = |ids: &[&str]| -> Call {
        let input: String = ids.iter().flat_map(|id| [id, "\n"]).collect();
        repository.git(["rev-list", "--objects", "--quiet", "--stdin", "--not", "--all"]).input(input).into()
    };
    let ids = Vec::from_iter(ids);
    let fails = |outcome: Outcome| match outcome {
        Outcome::Exited { status: Some(128), .. } => Ok(true),
        other => other.stdout().map(|_| false),
    };
    if ids.is_empty() {
        return Ok(BTreeSet::new());
    }
    let [together] = repository.host.read_each([check(&ids)]).await?;
    let mut incomplete = BTreeSet::new();
    if fails(together)? {
        for (id, alone) in ids.iter().zip(repository.host.read(ids.chunks(1).map(check).collect()).await?) {
            incomplete.extend(fails(alone)?.then(|| (*id).to_owned()));
        }
    }
    Ok(incomplete)
}

fn next_object(rest: &mut &[u8], name: &str) -> Option<Option<Object>> {
    let after_name = rest.strip_prefix(encode_name(name).as_slice());
    if let Some(after) = after_name.and_then(|after| after.strip_prefix(b" missing\n")) {
        *rest = after;
        return Some(None);
    }
    let (header, body) = rest.split_at_checked(rest.iter().position(|byte| *byte == b'\n')? + 1)?;
    let mut words = std::str::from_utf8(header).ok()?.split_whitespace();
    let (id, kind) = (words.next()?.into(), words.next()?.into());
    let (contents, after) = body.split_at_checked(words.next()?.parse().ok()?)?;
    *rest = after.strip_prefix(b"\n")?;
    Some(Some(Object { id, kind, contents: contents.into() }))
}

pub(crate) async fn commit(
    repository: &Repository,
    identity: &Identity,
    tree: &str,
    parents: &[&str],
    message: &str,
) -> Result<String> {
    let parents = parents.iter().flat_map(|parent| ["-p", parent]);
    let call = repository.git(["commit-tree", "--no-gpg-sign", tree]).args(parents).input(message);
    repository.ask(identity.sign(call)).await.map(line)
}

/// The text of an annotated tag. Written by hand, so that `tag.gpgSign` without a key cannot fail it.
pub(crate) fn tag_text(
    repository: &Repository,
    identity: &Identity,
    name: &str,
    commit: &str,
    message: &str,
) -> String {
    let date = repository.now.unix_seconds();
    format!("object {commit}\ntype commit\ntag {name}\ntagger {identity} {date} +0000\n\n{message}")
}

/// Stores tag objects and returns their ids. Git takes many only from files, which go in `scratch`.
pub(crate) async fn write_tags(
    repository: &Repository,
    scratch: &Path,
    texts: Vec<String>,
) -> Result<Vec<String>> {
    if texts.is_empty() {
        return Ok(Vec::new());
    }
    let files: Vec<Path> = (0..texts.len()).map(|number| scratch.join(format!("tag-{number}"))).collect();
    let input: String = files.iter().map(|file| format!("{file}\n")).collect();
    repository
        .host
        .write(files.into_iter().zip(texts).map(|(file, text)| Call::write_scratch(file, text)).collect())
        .await?;
    let store = repository.git(["hash-object", "-w", "-t", "tag", "--no-filters", "--stdin-paths"]);
    let ids = repository.ask(store.input(input)).await?;
    Ok(fields(&ids, b'\n').map(|id| line(id.into())).collect())
}
