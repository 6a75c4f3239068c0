//! What `git rev-list` says of the branches' own commits, and of the base's history as far back as they fork.

use std::collections::BTreeSet;

use crate::git::Repository;
use crate::host::{GitCall, Outcome};
use crate::model::Result;

/// How many of the base's commits are listed, until the listing reaches every fork.
const DEPTHS: [usize; 3] = [1_000, 15_000, 250_000];
/// Many branches mean that much was merged, so each adds to the depth.
const DEPTH_PER_TIP: usize = 3;
/// How many processes may search for the tips whose history cannot be read.
const MAX_SEARCH: usize = 256;

/// Each line is `<commit> <tree> <time> <parents>`.
pub(super) struct Listing {
    pub base: String,
    pub branches: String,
    /// The tips that are left out, since a commit behind them cannot be read.
    pub unreadable: BTreeSet<String>,
    /// Whether the base's listing ends at a commit that cannot be read.
    pub is_base_cut: bool,
    depth: usize,
    deeper: Vec<usize>,
}

impl Listing {
    pub(super) async fn read(repository: &Repository, bases: &[&str], tips: &[&str]) -> Result<Self> {
        let [depth, deeper @ ..] = DEPTHS.map(|depth| depth + DEPTH_PER_TIP * tips.len());
        let calls = [list_only_in(repository, tips, bases), list_base(repository, bases, depth)];
        let [branches, base] = repository.host.read_each(calls.map(Into::into)).await?;
        let (base, is_base_cut) = so_far(base)?;
        let (branches, unreadable) = match branches.stdout() {
            Ok(branches) => (text(branches), BTreeSet::new()),
            Err(_) => list_readable(repository, bases, tips).await?,
        };
        Ok(Self { base, branches, unreadable, is_base_cut, depth, deeper: deeper.into() })
    }

    pub(super) fn can_deepen(&self) -> bool {
        !self.deeper.is_empty() && self.base.lines().count() >= self.depth
    }

    pub(super) async fn deepen(&mut self, repository: &Repository, bases: &[&str]) -> Result<()> {
        self.depth = self.deeper.remove(0);
        let [base] = repository.host.read_each([list_base(repository, bases, self.depth).into()]).await?;
        (self.base, self.is_base_cut) = so_far(base)?;
        Ok(())
    }
}

/// Halves the tips that git fails on, until they stand alone.
async fn list_readable(
    repository: &Repository,
    bases: &[&str],
    tips: &[&str],
) -> Result<(String, BTreeSet<String>)> {
    let (mut listed, mut unreadable, mut failing, mut asked) =
        (String::new(), BTreeSet::new(), vec![tips], 0);
    while !failing.is_empty() {
        let given_up = failing.extract_if(.., |group| group.len() == 1 || asked > MAX_SEARCH);
        unreadable.extend(given_up.flatten().map(|tip| (*tip).to_owned()));
        let halves: Vec<_> =
            failing.drain(..).flat_map(|group| group.chunks(group.len().div_ceil(2))).collect();
        asked += halves.len();
        let calls = halves.iter().map(|half| list_only_in(repository, half, bases).into());
        for (half, outcome) in halves.iter().zip(repository.host.read(calls.collect()).await?) {
            match outcome.stdout() {
                Ok(lines) => listed += &text(lines),
                Err(_) => failing.push(half),
            }
        }
    }
    Ok((listed, unreadable))
}

/// The commits that `tips` have and `others` lack.
pub(super) fn list_only_in(repository: &Repository, tips: &[&str], others: &[&str]) -> GitCall {
    let excluded = others.iter().flat_map(|other| ["^", other, "\n"]);
    let wanted: String = tips.iter().flat_map(|tip| [tip, "\n"]).chain(excluded).collect();
    list(repository).args(["--stdin"]).input(wanted)
}

fn list_base(repository: &Repository, bases: &[&str], depth: usize) -> GitCall {
    list(repository).args([&*format!("--max-count={depth}")]).args(bases.iter().copied()).args(["--"])
}

fn list(repository: &Repository) -> GitCall {
    repository.git(["rev-list", "--no-commit-header", "--format=%H %T %ct %P"])
}

/// What git listed, and whether it then died.
fn so_far(outcome: Outcome) -> Result<(String, bool)> {
    match outcome {
        Outcome::Exited { status: Some(1..), stdout, .. } if stdout.0.ends_with(b"\n") => {
            Ok((text(stdout.0), true))
        }
        other => Ok((text(other.stdout()?), false)),
    }
}

fn text(output: Vec<u8>) -> String {
    String::from_utf8(output).unwrap_or_default()
}
