//! What local branches' reflogs say. Their files are read where there are files, which is much faster than git.

use super::refs::{decode_name, encode_name, head};
use super::{Repository, fields};
use crate::host::{Call, Outcome};
use crate::model::{Result, Timestamp};
use crate::table::Table;

/// The time that git takes to walk reflogs together grows with the square of their number.
const WALKS: usize = 16;
/// How the messages of entries begin that add a commit to the branch.
const WORK: [&str; 4] = ["commit", "cherry-pick", "revert", "am:"];
/// How the messages of entries begin that may take all the branch's commits away again.
const RESETS: [&str; 2] = ["reset:", "branch: Reset"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reflog {
    pub moved_at: Option<Timestamp>,
    /// Whether commits were made on the branch itself.
    pub has_own_work: bool,
}

impl Reflog {
    /// Entries are added oldest first.
    fn add(&mut self, time: Option<&str>, message: &str) {
        let starts = |words: &[&str]| words.iter().any(|word| message.starts_with(word));
        self.moved_at = time.and_then(|time| time.parse().ok()).map(Timestamp::from_unix_seconds);
        self.has_own_work = starts(&WORK) || (self.has_own_work && !starts(&RESETS));
    }
}

/// One for each branch, which is empty if the branch has none.
pub(crate) async fn read(repository: &Repository, branches: &[&str]) -> Result<Vec<Reflog>> {
    if branches.is_empty() {
        return Ok(Vec::new());
    }
    let [reftable, logs] =
        ["reftable", "logs/refs/heads"].map(|name| Call::Stat { path: repository.common(name) });
    let [reftable, logs] = repository.host.read_each([reftable, logs]).await?.map(Outcome::info);
    match (reftable?, logs?) {
        (Some(_), _) => ask_git(repository, branches).await,
        (None, Some(_)) => read_files(repository, branches).await,
        (None, None) => Ok(vec![Reflog::default(); branches.len()]),
    }
}

async fn read_files(repository: &Repository, branches: &[&str]) -> Result<Vec<Reflog>> {
    let folder = repository.common("logs/refs/heads");
    let files = branches.iter().map(|branch| Call::read(folder.join(encode_name(branch))));
    let files = repository.host.read(files.collect()).await?;
    files.into_iter().map(|file| Ok(parse_file(&file.contents()?.unwrap_or_default()))).collect()
}

/// An entry is `<old> <new> <name> <<address>> <time> <zone>`, then a tab and a message.
pub(crate) fn parse_file(contents: &[u8]) -> Reflog {
    let mut reflog = Reflog::default();
    for entry in fields(contents, b'\n').map(String::from_utf8_lossy) {
        let (header, message) = entry.split_once('\t').unwrap_or((&entry, ""));
        reflog.add(header.rsplit(' ').nth(1), message);
    }
    reflog
}

async fn ask_git(repository: &Repository, branches: &[&str]) -> Result<Vec<Reflog>> {
    let calls = branches.chunks(branches.len().div_ceil(WALKS)).map(|share| {
        let names: Vec<u8> = share.iter().flat_map(|branch| encode_name(&(head(branch) + "\n"))).collect();
        let walk = repository.git(["log", "--walk-reflogs", "--no-show-signature", "--date=unix"]);
        walk.args(["--format=%gD %gs", "--stdin"]).input(names).into()
    });
    let mut reflogs: Table<String, Reflog> = Table::default();
    for outcome in repository.host.read(calls.collect()).await? {
        // Each line is `<ref>@{<time>} <message>`, newest first.
        for line in outcome.stdout()?.rsplit(|byte| *byte == b'\n').map(decode_name) {
            let Some((name, rest)) = line.split_once("@{") else { continue };
            let (time, message) = rest.split_once("} ").unwrap_or_default();
            reflogs.entry(name.into()).or_default().add(Some(time), message);
        }
    }
    Ok(branches.iter().map(|branch| reflogs.get(&head(branch)).copied().unwrap_or_default()).collect())
}
