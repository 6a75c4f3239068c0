//! The branches' own commits, and the base's history as far back as they fork.

use std::collections::BTreeSet;

use super::id::Id;
use super::listing::Listing;
use crate::git::unexpected;
use crate::model::Result;
use crate::table::Table;

/// A branch with more commits than this is not compared commit by commit.
const MAX_OWN_COMMITS: usize = 1_000;

/// A commit's number. Parents come before their children and the base's commits before all others, so a
/// commit is never an ancestor of one with a lower number.
pub(super) type Place = usize;

/// The change from one commit to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Span {
    pub from: Place,
    pub to: Place,
}

#[derive(Default)]
struct Commit<'a> {
    id: &'a str,
    tree: &'a str,
    time: i64,
    /// `None` for one that was not listed.
    parents: Vec<Option<Place>>,
    /// The newest commit of the base that it descends from, or is.
    fork: Option<Place>,
    /// How many commits it is above the base, by the longest way.
    height: u32,
    is_on_the_line: bool,
    /// Every commit from this place up to its own is among its ancestors.
    ancestors_from: Place,
}

pub(super) struct Graph<'a> {
    commits: Vec<Commit<'a>>,
    base_count: usize,
    tips: Vec<Option<Place>>,
}

impl<'a> Graph<'a> {
    pub(super) fn parse(listing: &'a Listing, bases: &[&str], tips: &[&str]) -> Result<Self> {
        let mut lines = Lines::parse(listing)?;
        let mut commits = Vec::with_capacity(lines.lines.len());
        let bases: Vec<_> = bases.iter().map(|base| lines.number(base, &mut commits)).collect();
        let base_count = commits.len();
        let tips = tips.iter().map(|tip| lines.number(tip, &mut commits)).collect();

        let mut graph = Self { commits, base_count, tips };
        for place in 0..graph.commits.len() {
            let parents = || graph.parents(place).filter_map(|parent| graph.commits.get(parent));
            let fork = parents().filter_map(|parent| parent.fork).max();
            let height = parents().map(|parent| parent.height).max().unwrap_or(0) + 1;
            if let Some(commit) = graph.commits.get_mut(place) {
                (commit.fork, commit.height) =
                    if place < base_count { (Some(place), 0) } else { (fork, height) };
            }
        }
        for mut next in bases {
            while let Some(commit) = next.and_then(|place| graph.commits.get_mut(place)) {
                commit.is_on_the_line = true;
                next = commit.parents.first().copied().flatten();
            }
        }
        Ok(graph)
    }

    pub(super) fn reaches_every_fork(&self) -> bool {
        let mut own = self.commits.iter().skip(self.base_count);
        !self.tips.contains(&None) && own.all(|commit| !commit.parents.contains(&None))
    }

    /// `None` for a tip that lies deeper in the base than was listed.
    pub(super) fn tips(&self) -> impl Iterator<Item = Option<Place>> {
        self.tips.iter().copied()
    }

    pub(super) fn since_fork(&self, tip: Place) -> Option<Span> {
        Some(Span { from: self.commits.get(tip)?.fork?, to: tip })
    }

    /// Whether following first parents from the base's tip leads to it.
    pub(super) fn is_on_the_line(&self, place: Place) -> bool {
        self.commits.get(place).is_some_and(|commit| commit.is_on_the_line)
    }

    pub(super) fn changes_nothing(&self, span: Span) -> bool {
        self.tree(span.from) == self.tree(span.to)
    }

    pub(super) fn newest_of_base(&self) -> Option<Place> {
        self.base_count.checked_sub(1)
    }

    /// The base's commits after `fork` that have one parent, oldest first.
    pub(super) fn base_commits_after(&self, fork: Place) -> Vec<Span> {
        (fork + 1..self.base_count).filter_map(|place| self.step(place)).collect()
    }

    /// A branch's own commits that have one parent, oldest first; `None` if there are too many.
    pub(super) fn steps(&self, tip: Place) -> Option<Vec<Span>> {
        let own = self.own_commits(tip);
        (own.len() <= MAX_OWN_COMMITS).then(|| own.into_iter().filter_map(|place| self.step(place)).collect())
    }

    /// Those of a branch's own commits that descend from no other.
    pub(super) fn first_own_commits(&self, tip: Place) -> impl Iterator<Item = Place> {
        let is_first = |place: &Place| self.parents(*place).all(|parent| parent < self.base_count);
        self.own_commits(tip).into_iter().filter(is_first)
    }

    fn own_commits(&self, tip: Place) -> BTreeSet<Place> {
        let (mut own, mut waiting) = (BTreeSet::new(), vec![tip]);
        while let Some(place) = waiting.pop() {
            if place >= self.base_count && own.insert(place) {
                waiting.extend(self.parents(place));
            }
        }
        own
    }

    /// True of every later commit on the first base's line. Of others it may not be known.
    pub(super) fn surely_descends(&self, place: Place, from: Place) -> bool {
        self.commits.get(place).is_some_and(|commit| (commit.ancestors_from..=place).contains(&from))
    }

    /// Whether each commit after `first`, up to `last`, has the one before it as its only parent.
    pub(super) fn is_unbranched(&self, first: Place, last: Place) -> bool {
        (first..last).all(|from| self.step(from + 1).is_some_and(|step| step.from == from))
    }

    pub(super) fn id(&self, place: Place) -> &'a str {
        self.commits.get(place).map_or("", |commit| commit.id)
    }

    pub(super) fn tree(&self, place: Place) -> &'a str {
        self.commits.get(place).map_or("", |commit| commit.tree)
    }

    pub(super) fn height(&self, place: Place) -> u32 {
        self.commits.get(place).map_or(0, |commit| commit.height)
    }

    pub(super) fn time(&self, place: Place) -> i64 {
        self.commits.get(place).map_or(0, |commit| commit.time)
    }

    fn parents(&self, place: Place) -> impl Iterator<Item = Place> {
        self.commits.get(place).into_iter().flat_map(|commit| commit.parents.iter().flatten().copied())
    }

    fn step(&self, place: Place) -> Option<Span> {
        let [Some(parent)] = self.commits.get(place)?.parents[..] else { return None };
        Some(Span { from: parent, to: place })
    }
}

/// The listed commits, while they are being numbered.
struct Lines<'a> {
    lines: Vec<Line<'a>>,
    by_id: Table<Id<'a>, usize>,
}

#[derive(Clone, Copy)]
struct Line<'a> {
    id: &'a str,
    tree: &'a str,
    time: i64,
    parents: &'a str,
    /// How many commits were numbered before its ancestors were entered.
    entered_at: Option<Place>,
    place: Option<Place>,
}

impl<'a> Lines<'a> {
    fn parse(listing: &'a Listing) -> Result<Self> {
        let (mut lines, mut ids) = (Vec::new(), Vec::new());
        for line in listing.base.lines().chain(listing.branches.lines()) {
            let mut words = line.splitn(4, ' ');
            let [Some(id), Some(tree), Some(time), parents] = [(); 4].map(|()| words.next()) else {
                return Err(unexpected("rev-list", line));
            };
            ids.push((Id::new(id), lines.len()));
            let (time, parents) = (time.parse().unwrap_or_default(), parents.unwrap_or_default());
            lines.push(Line { id, tree, time, parents, entered_at: None, place: None });
        }
        Ok(Self { lines, by_id: ids.into_iter().collect() })
    }

    /// Adds the commit `id` to `commits`, after those of its ancestors that are not there yet.
    fn number(&mut self, id: &str, commits: &mut Vec<Commit<'a>>) -> Option<Place> {
        let start = *self.by_id.get(&Id::new(id))?;
        // A line comes up twice: to enter its parents, and then with them to be numbered.
        let mut stack: Vec<(usize, Option<Vec<Option<usize>>>)> = vec![(start, None)];
        while let Some((at, parents)) = stack.pop() {
            if let Some(mut parents) = parents {
                parents
                    .iter_mut()
                    .for_each(|parent| *parent = parent.and_then(|at| self.lines.get(at)?.place));
                let line = self.lines.get_mut(at)?;
                line.place = Some(commits.len());
                let (Line { id, tree, time, .. }, ancestors_from) = (*line, line.entered_at?);
                commits.push(Commit { id, tree, time, parents, ancestors_from, ..Commit::default() });
            } else if let Some(line) = self.lines.get_mut(at).filter(|line| line.entered_at.is_none()) {
                line.entered_at = Some(commits.len());
                let parents = line.parents.split_terminator(' ');
                let parents: Vec<_> = parents.map(|id| self.by_id.get(&Id::new(id)).copied()).collect();
                stack.push((at, Some(parents.clone())));
                stack.extend(parents.into_iter().rev().flatten().map(|parent| (parent, None)));
            }
        }
        self.lines.get(start)?.place
    }
}
