//! Every ref that planward cares about, from one process.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{Repository, fields, unexpected};
use crate::model::{Policy, Result, Timestamp};

pub(crate) const HEADS: &str = "refs/heads/";
pub(crate) const TAGS: &str = "refs/tags/";
pub(crate) const ARCHIVE_TAGS: &str = "refs/tags/archive/";
/// Each holds an archive's tag object a second time, since `fetch.pruneTags` deletes unpushed tags.
pub(crate) const ANCHORS: &str = "refs/planward/archives/";
pub(crate) const BACKUPS: &str = "refs/planward/backups/";
/// On the remote alone: the commit of the pins, notices and log that all clones share.
pub(crate) const SHARED_STATE: &str = "refs/planward/state";
/// Snapshots of uncommitted work. They are never pushed.
pub(crate) const SAVED_WORK: &str = "refs/planward/work/";
/// The unfinished work of agents, by plan and task.
pub(crate) const LEFTOVERS: &str = "refs/planward/leftovers/";
/// Each holds a stash entry of idle work a second time, since an entry is easily dropped.
pub(crate) const STASHES: &str = "refs/planward/stashes/";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ref {
    pub object: String,
    /// When the commit was committed, or the tag made.
    pub dated: Timestamp,
}

/// By full name. Symbolic refs are kept apart, so that none is mistaken for a branch and deleted.
#[derive(Default)]
pub(crate) struct Refs {
    direct: BTreeMap<String, Ref>,
    symbolic: BTreeMap<String, String>,
    /// The branch that HEAD is on, if that has a commit.
    pub checked_out: Option<String>,
    reach: Reach,
}

/// Which refs are read.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Only the local and the remote's branches, which stays quick however many archives there are.
    Branches,
    #[default]
    Everything,
}

const OWN: [&str; 2] = [ARCHIVE_TAGS, "refs/planward/"];

/// The branch that plans start from and are merged into.
#[derive(Clone, Debug)]
pub(crate) struct Base {
    pub name: String,
    pub local: Option<String>,
    pub remote: Option<String>,
}

impl Base {
    pub(crate) fn tips(&self) -> impl Iterator<Item = &str> {
        self.local.iter().chain(&self.remote).map(String::as_str)
    }
}

impl Refs {
    pub(crate) async fn read(repository: &Repository, remote: &str) -> Result<Self> {
        Self::read_within(Reach::Everything, repository, remote).await
    }

    pub(crate) async fn read_within(reach: Reach, repository: &Repository, remote: &str) -> Result<Self> {
        let format = "--format=%(objectname) %(creatordate:unix) %(symref) %(refname) %(HEAD)";
        let question = repository.git(["for-each-ref", format, HEADS]);
        let question = question.args(OWN.into_iter().filter(|_| reach == Reach::Everything));
        Ok(Self { reach, ..Self::parse(&repository.ask(question.args([tracking(remote, "")])).await?)? })
    }

    /// A ref that was not asked for must not pass for a missing one.
    fn check_reach(&self, name: &str) {
        debug_assert!(
            self.reach == Reach::Everything || !OWN.iter().any(|own| name.starts_with(own)),
            "{name}"
        );
    }

    pub(crate) fn parse(output: &[u8]) -> Result<Self> {
        let (mut direct, mut symbolic, mut checked_out) = (Vec::new(), BTreeMap::new(), None);
        for line in fields(output, b'\n') {
            let line = decode_name(line);
            let mut parts = line.split(' ');
            let [Some(object), Some(date), Some(target), Some(name)] = [(); 4].map(|()| parts.next()) else {
                return Err(unexpected("for-each-ref", &line));
            };
            if parts.next() == Some("*") {
                checked_out = name.strip_prefix(HEADS).map(String::from);
            }
            if target.is_empty() {
                // An unreadable date counts as the far future, which never makes a branch look idle.
                let dated = Timestamp::from_unix_seconds(date.parse().unwrap_or(i64::MAX));
                direct.push((name.into(), Ref { object: object.into(), dated }));
            } else {
                symbolic.insert(name.into(), target.into());
            }
        }
        Ok(Self { direct: direct.into_iter().collect(), symbolic, checked_out, reach: Reach::Everything })
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Ref> {
        self.check_reach(name);
        self.direct.get(name)
    }

    pub(crate) fn branch(&self, branch: &str) -> Option<&Ref> {
        self.get(&head(branch))
    }

    /// The refs whose names start with `prefix`, each with the rest of its name.
    pub(crate) fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a Ref)> {
        self.check_reach(prefix);
        let from_prefix = self.direct.range(prefix.to_owned()..);
        from_prefix.map_while(move |(name, found)| Some((name.strip_prefix(prefix)?, found)))
    }

    /// Takes `tips`, by branch, for all that the remote has.
    pub(crate) fn replace_tracking(&mut self, remote: &str, tips: Vec<(String, Ref)>, head: Option<&str>) {
        let prefix = tracking(remote, "");
        self.direct.retain(|name, _| !name.starts_with(&prefix));
        self.direct.extend(tips.into_iter().map(|(branch, tip)| (tracking(remote, &branch), tip)));
        self.symbolic.extend(head.map(|branch| (tracking(remote, "HEAD"), tracking(remote, branch))));
    }

    /// The branch that keeps `branch` from being made: itself, `a` for `a/b`, or `a/b` for `a`.
    pub(crate) fn branch_in_the_way(&self, branch: &str) -> Option<String> {
        let mut parents = std::iter::successors(Some(branch), |name| Some(name.rsplit_once('/')?.0));
        let child =
            self.under(&format!("{HEADS}{branch}/")).next().map(|(rest, _)| format!("{branch}/{rest}"));
        parents.find(|name| self.branch(name).is_some()).map(String::from).or(child)
    }

    /// The policy's base, else the remote's HEAD, `main` or `master`.
    pub(crate) fn base(&self, policy: &Policy) -> Option<Base> {
        let named = |name: &str| {
            let [local, remote] = [head(name), tracking(&policy.remote, name)]
                .map(|name| Some(self.get(&name)?.object.clone()));
            (local.is_some() || remote.is_some()).then(|| Base { name: name.into(), local, remote })
        };
        if let Some(name) = &policy.base {
            return named(name);
        }
        let remote_head = self.symbolic.get(&tracking(&policy.remote, "HEAD"));
        let remote_head = remote_head.and_then(|target| target.strip_prefix(&tracking(&policy.remote, "")));
        remote_head.into_iter().chain(["main", "master"]).find_map(named)
    }
}

/// The remotes other than `remote` that have each branch, as far as this clone has seen.
pub(crate) async fn on_other_remotes(
    repository: &Repository,
    remote: &str,
) -> Result<BTreeMap<String, Vec<String>>> {
    let listing = repository.git(["for-each-ref", "--format=%(refname:lstrip=2)", "refs/remotes/"]);
    let (own, mut remotes) = (format!("{remote}/"), BTreeMap::<String, Vec<String>>::new());
    for name in fields(&repository.ask(listing).await?, b'\n').map(decode_name) {
        if let Some((other, branch)) = name.split_once('/').filter(|_| !name.starts_with(&own)) {
            remotes.entry(branch.into()).or_default().push(other.into());
        }
    }
    Ok(remotes)
}

pub(crate) fn head(branch: &str) -> String {
    format!("{HEADS}{branch}")
}

pub(crate) fn tracking(remote: &str, branch: &str) -> String {
    format!("refs/remotes/{remote}/{branch}")
}

/// A ref's name need not be UTF-8. No name holds a backslash, so `\xNN` stands for the other bytes.
pub(crate) fn decode_name(name: &[u8]) -> String {
    let mut text = String::with_capacity(name.len());
    for chunk in name.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

pub(crate) fn encode_name(name: &str) -> Vec<u8> {
    let mut parts = name.split("\\x");
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        let (digits, rest) = part.split_at_checked(2).unwrap_or(("", part));
        bytes.extend(u8::from_str_radix(digits, 16).ok());
        bytes.extend(rest.bytes());
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_not_utf_8_survives_as_text() {
        let name = b"refs/heads/caf\xe9-\xc3\xa9";
        assert_eq!(decode_name(name), "refs/heads/caf\\xe9-é");
        assert_eq!(encode_name(&decode_name(name)), name);
    }

    #[test]
    fn the_branch_that_git_marks_is_checked_out() {
        let refs = Refs::parse(b"a 1  refs/heads/main  \nb 2  refs/heads/plan/x *\n").unwrap();
        assert_eq!(refs.checked_out.as_deref(), Some("plan/x"));
        assert_eq!(["main", "plan/x"].map(|name| &*refs.branch(name).unwrap().object), ["a", "b"]);
    }

    #[test]
    fn an_unreadable_listing_is_an_error_and_not_an_empty_one() {
        assert!(Refs::parse(b"nonsense\n").is_err());
    }
}
