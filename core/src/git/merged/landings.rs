//! What the base's commits did to each file, and so whether a branch's change is among them.
//!
//! Every question is about the commits after a fork: a branch that puts a file back as it once was is not merged.

use std::collections::{BTreeMap, BTreeSet};

use super::diffs::{Diff, Edit, Version};
use super::graph::{Place, Span};
use crate::model::MergeState;

/// How many commits with the same paths are compared with one change, line by line.
const MAX_TWINS: usize = 200;

pub(super) struct Landings<'a> {
    /// Oldest first, each with its entry in `changes`.
    spans: &'a [Span],
    changes: &'a [Vec<Edit<'a>>],
    last_touched: BTreeMap<&'a [u8], Place>,
    versions: BTreeSet<(Version<'a>, &'a [u8], Place)>,
}

impl<'a> Landings<'a> {
    pub(super) fn new(spans: &'a [Span], changes: &'a [Vec<Edit<'a>>]) -> Self {
        let edits =
            || spans.iter().zip(changes).flat_map(|(span, edits)| edits.iter().map(|edit| (edit, span.to)));
        let mut last_touched = BTreeMap::new();
        last_touched.extend(edits().map(|(edit, place)| (edit.path, place)));
        Self {
            spans,
            changes,
            last_touched,
            versions: edits().map(|(edit, place)| (edit.new, edit.path, place)).collect(),
        }
    }

    /// Whether every file of the change was changed here too.
    pub(super) fn touch_all(&self, change: &[Edit<'a>], fork: Place) -> bool {
        let is_touched = |edit: &Edit<'a>| self.last_touched.get(edit.path).is_some_and(|last| *last > fork);
        !change.is_empty() && change.iter().all(is_touched)
    }

    /// Whether every file of the change was, at some time, just as the change leaves it.
    pub(super) fn have_all(&self, change: &[Edit<'a>], fork: Place) -> bool {
        change.iter().all(|edit| self.making(edit.path, edit.new, fork).next().is_some())
    }

    /// The last commit that changed the same files to the same contents, and no others.
    pub(super) fn same_result(&self, change: &[Edit<'a>], fork: Place) -> Option<Place> {
        let result = |edit: &Edit<'a>| (edit.path, edit.new);
        let first = change.first()?;
        (self.making(first.path, first.new, fork))
            .rfind(|place| self.edits(*place).iter().map(result).eq(change.iter().map(result)))
    }

    /// How a change that did land got here: in one commit, or in steps.
    pub(super) fn manner(&self, change: &[Edit<'a>], fork: Place) -> MergeState {
        let holds_all = |place| {
            let mut edits = self.edits(place).iter();
            change.iter().all(|wanted| edits.any(|edit| edit == wanted))
        };
        match change.first().is_some_and(|first| self.making(first.path, first.new, fork).any(holds_all)) {
            true => MergeState::Squashed,
            false => MergeState::Rebased,
        }
    }

    /// Whether the base holds one of a branch's `steps` that the branch itself has since taken back.
    pub(super) fn outdo(
        &self,
        steps: impl Iterator<Item = &'a Edit<'a>> + Clone,
        net_change: &'a [Edit<'a>],
        fork: Place,
    ) -> bool {
        let mut at_tip = BTreeMap::new();
        at_tip.extend(steps.clone().chain(net_change).map(|edit| (edit.path, edit.new)));
        let last = |path, version| self.making(path, version, fork).next_back();
        steps.into_iter().any(|step| {
            last(step.path, step.new) > at_tip.get(step.path).and_then(|version| last(step.path, *version))
        })
    }

    /// The twins of any of `changes`.
    pub(super) fn twins(&self, changes: &[&[Edit<'a>]]) -> Twins<'a> {
        let mut twins: BTreeMap<_, Vec<Diff<'a>>> = BTreeMap::new();
        twins.extend(changes.iter().map(|edits| (paths(edits), Vec::new())));
        for (&span, edits) in self.spans.iter().zip(self.changes) {
            if let Some(twins) = twins.get_mut(&paths(edits)) {
                twins.push(Diff { span, edits });
            }
        }
        Twins(twins)
    }

    /// The commits that gave a file this version, oldest first.
    fn making(
        &self,
        path: &'a [u8],
        version: Version<'a>,
        fork: Place,
    ) -> impl DoubleEndedIterator<Item = Place> {
        self.versions.range((version, path, fork + 1)..=(version, path, Place::MAX)).map(|(.., place)| *place)
    }

    fn edits(&self, place: Place) -> &'a [Edit<'a>] {
        let at = self.spans.binary_search_by_key(&place, |span| span.to);
        at.ok().and_then(|at| self.changes.get(at)).map_or(&[], Vec::as_slice)
    }
}

/// The base's commits, by the files that each changed.
pub(super) struct Twins<'a>(BTreeMap<Vec<&'a [u8]>, Vec<Diff<'a>>>);

impl<'a> Twins<'a> {
    /// Commits that changed the same files and no others, oldest first. Of too many, the likely ones.
    pub(super) fn of(
        &self,
        change: &[Edit<'_>],
        fork: Place,
        is_likely: impl Fn(Place) -> bool,
    ) -> Vec<Diff<'a>> {
        let all = self.0.get(&paths(change)).map_or(&[][..], Vec::as_slice);
        let later = all.get(all.partition_point(|twin| twin.span.to <= fork)..).unwrap_or_default();
        let kept = later.iter().filter(|twin| later.len() <= MAX_TWINS || is_likely(twin.span.to));
        kept.take(MAX_TWINS).copied().collect()
    }
}

fn paths<'a>(edits: &[Edit<'a>]) -> Vec<&'a [u8]> {
    edits.iter().map(|edit| edit.path).collect()
}
