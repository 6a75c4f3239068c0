//! What the base's commits did to each file, and so whether a branch's change is among them.
//!
//! Every question is about the commits after a fork: a branch that puts a file back as it once was is not merged.

use std::collections::BTreeSet;

use super::diffs::{Diff, Edit, Version};
use super::graph::{Graph, Place, Span};
use crate::model::MergeState;
use crate::order::Gather;
use crate::table::Table;

/// How many of the commits that edit one file are considered for one branch.
const MAX_EDITS: usize = 1_000;

pub(super) struct Landings<'a> {
    /// Oldest first, each with its entry in `changes`.
    spans: &'a [Span],
    changes: &'a [Option<Vec<Edit<'a>>>],
    /// The commits that edit each file, oldest first.
    touches: Table<&'a [u8], Vec<Place>>,
    versions: BTreeSet<(Version<'a>, &'a [u8], Place)>,
    /// The commits whose changes cannot be read.
    unreadable: BTreeSet<Place>,
}

impl<'a> Landings<'a> {
    pub(super) fn new(spans: &'a [Span], changes: &'a [Option<Vec<Edit<'a>>>]) -> Self {
        let commits = || spans.iter().map(|span| span.to).zip(changes);
        let edits =
            || commits().flat_map(|(place, edits)| edits.iter().flatten().map(move |edit| (edit, place)));
        let mut touches = Table::<_, Vec<_>>::default();
        edits().for_each(|(edit, place)| touches.entry(edit.path).or_default().push(place));
        Self {
            spans,
            changes,
            touches,
            versions: edits().map(|(edit, place)| (edit.new, edit.path, place)).collect(),
            unreadable: commits().filter(|(_, edits)| edits.is_none()).map(|(place, _)| place).gather(),
        }
    }

    pub(super) fn is_readable_after(&self, fork: Place) -> bool {
        self.unreadable.last().is_none_or(|last| *last <= fork)
    }

    /// The commit by which every file of the change had been changed here too.
    pub(super) fn first_to_edit_all(&self, change: Diff<'a>) -> Option<Place> {
        let first_touch =
            |edit: &Edit<'a>| self.commits_editing(edit.path, change.span.from + 1).first().copied();
        change.edits.iter().try_fold(None, |last, edit| Some(last.max(Some(first_touch(edit)?))))?
    }

    /// The last commit that changed the same files to the same contents, and no others.
    pub(super) fn same_result(&self, change: Diff<'a>) -> Option<Place> {
        let result = |edit: &Edit<'a>| (edit.path, edit.new);
        let first = change.edits.first()?;
        (self.commits_making(first.path, first.new, change.span.from))
            .rfind(|place| self.edits(*place).iter().map(result).eq(change.edits.iter().map(result)))
    }

    /// Whether one commit has every file of the change just as the change leaves it. Merging the two
    /// then changes nothing, which takes no replay to know.
    pub(super) fn have_all(&self, graph: &Graph<'_>, change: Diff<'a>) -> bool {
        let fork = change.span.from;
        let made = change.edits.iter().map(|edit| self.commits_making(edit.path, edit.new, fork).next());
        let Some(last) = made.collect::<Option<Vec<_>>>().and_then(|made| made.into_iter().max()) else {
            return false;
        };
        let still_made = change.edits.iter().map(|edit| {
            let touches = self.commits_editing(edit.path, fork + 1);
            let latest = *touches.get(..touches.partition_point(|place| *place <= last))?.last()?;
            self.versions.contains(&(edit.new, edit.path, latest)).then_some(latest)
        });
        let first = still_made.collect::<Option<Vec<_>>>().and_then(|made| made.into_iter().min());
        first.is_some_and(|first| {
            graph.is_unbranched(first, last) && self.unreadable.range(first..=last).next().is_none()
        })
    }

    /// How a change that did land got here: in one commit, or in steps.
    pub(super) fn squashed_or_rebased(&self, change: Diff<'a>) -> MergeState {
        let holds_all = |place| {
            let mut edits = self.edits(place).iter();
            change.edits.iter().all(|wanted| edits.any(|edit| edit == wanted))
        };
        let first = change.edits.first();
        match first
            .is_some_and(|first| self.commits_making(first.path, first.new, change.span.from).any(holds_all))
        {
            true => MergeState::Squashed,
            false => MergeState::Rebased,
        }
    }

    /// The last commit that took in one of a branch's `steps` which the branch has since gone beyond, or
    /// taken back.
    pub(super) fn last_superseded(&self, steps: &[Diff<'a>], net: Diff<'a>) -> Option<Place> {
        let steps = || steps.iter().flat_map(|step| step.edits);
        let mut at_tip = Table::default();
        at_tip.extend(steps().chain(net.edits).map(|edit| (edit.path, edit.new)));
        let last = |path, version| self.commits_making(path, version, net.span.from).next_back();
        let superseded = steps().filter_map(|step| {
            let tip_landed = at_tip.get(step.path).and_then(|version| last(step.path, *version));
            last(step.path, step.new).filter(|landed| Some(*landed) > tip_landed)
        });
        superseded.max()
    }

    /// The commits from `earliest` on that edit any of these files, each with how many. Of a file's too
    /// many commits, those are taken that begin with the first that `is_likely`.
    pub(super) fn sharing_files(
        &self,
        edits: &[Edit<'a>],
        earliest: Place,
        is_likely: impl Fn(Place) -> bool,
    ) -> Vec<(Diff<'a>, usize)> {
        let mut places = Vec::new();
        for edit in edits {
            let all = self.commits_editing(edit.path, earliest);
            let start =
                all.partition_point(|place| !is_likely(*place)).min(all.len().saturating_sub(MAX_EDITS));
            places.extend(all.iter().skip(start).take(MAX_EDITS));
        }
        places.sort_unstable();
        let same_places = places.chunk_by(PartialEq::eq);
        same_places.filter_map(|same: &[Place]| Some((self.change(*same.first()?)?, same.len()))).collect()
    }

    fn commits_editing(&self, path: &[u8], earliest: Place) -> &[Place] {
        let all = self.touches.get(path).map_or(&[][..], Vec::as_slice);
        all.get(all.partition_point(|place| *place < earliest)..).unwrap_or_default()
    }

    /// The commits that gave a file this version, oldest first.
    fn commits_making(
        &self,
        path: &'a [u8],
        version: Version<'a>,
        fork: Place,
    ) -> impl DoubleEndedIterator<Item = Place> {
        self.versions.range((version, path, fork + 1)..=(version, path, Place::MAX)).map(|(.., place)| *place)
    }

    fn change(&self, place: Place) -> Option<Diff<'a>> {
        let at = self.spans.binary_search_by_key(&place, |span| span.to).ok()?;
        Some(Diff { span: *self.spans.get(at)?, edits: self.changes.get(at)?.as_ref()? })
    }

    fn edits(&self, place: Place) -> &'a [Edit<'a>] {
        self.change(place).map_or(&[], |change| change.edits)
    }
}
