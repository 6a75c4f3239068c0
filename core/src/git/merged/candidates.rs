//! Which of the base's commits may have taken a branch in: those that edit its files much as it does.

use std::cmp::Reverse;

use super::diffs::Diff;
use super::graph::Graph;
use super::id::Id;
use super::landings::Landings;
use super::sizes::Sizes;
use super::suspect::Suspect;
use crate::model::MergeState;
use crate::order::Order;

/// How many of a branch's candidates are kept, of those that grow all its files by the same bytes.
const MAX_ALIKE: usize = 200;
/// How many are kept of the others.
const MAX_UNALIKE: usize = 3;
/// How many more files a commit may edit that resembles a branch in nothing but its paths.
const MAX_FILES_ADDED: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub commit: Diff<'a>,
    /// What it resembles: the branch's net change or, after a rebase, its last commit.
    pub like: Diff<'a>,
    pub state: MergeState,
    /// How many files both edit.
    shared: usize,
    /// How many of those end the same, or grow by the same number of bytes.
    alike: usize,
    /// Whether that likeness could hardly be chance. Any two version bumps grow a file alike, by nothing.
    is_distinctive: bool,
    /// Whether the other shared files differ in growth by very little, as when the base had added the same
    /// comma.
    is_near: bool,
    /// Whether each shared file grows or shrinks at least as much in the commit.
    may_contain: bool,
    /// Whether it holds more of a file than the branch does, which may have taken that back since.
    pub may_be_undone: bool,
    /// Whether a file as the branch leaves it cannot be read, though all others can.
    pub lacks_tip: bool,
}

impl Candidate<'_> {
    /// Worth a replay without a look at its lines.
    pub(super) fn is_strong(&self) -> bool {
        self.is_distinctive && self.alike == self.shared && (self.covers() || self.is_within())
    }

    /// Whether it edits no other files.
    pub(super) fn is_within(&self) -> bool {
        self.shared == self.commit.edits.len()
    }

    fn covers(&self) -> bool {
        self.shared == self.like.edits.len()
    }

    /// The blobs whose sizes [`rank`] needs.
    pub(super) fn blobs(&self) -> impl Iterator<Item = Id<'_>> {
        let pairs = self.like.edits.iter().filter_map(|own| Some((own, self.commit.edit(own.path)?)));
        let versions = pairs.filter(|(own, theirs)| own.new != theirs.new);
        let versions = versions.flat_map(|(own, theirs)| [own.old, own.new, theirs.old, theirs.new]);
        versions.filter(|version| version.has_contents()).map(|version| version.blob)
    }
}

/// The base's commits that edit much the same files as the branch, judged by the paths alone.
pub(super) fn gather<'a>(
    graph: &Graph<'_>,
    landings: &Landings<'a>,
    suspect: &Suspect<'a>,
) -> Vec<Candidate<'a>> {
    let last_step =
        suspect.steps.iter().rfind(|step| !step.edits.is_empty()).filter(|_| suspect.steps.len() > 1);
    let likes = [(Some(&suspect.net), MergeState::Squashed), (last_step, MergeState::Rebased)];
    let mut candidates = Vec::new();
    for (&like, state) in likes.into_iter().filter_map(|(like, state)| Some((like?, state))) {
        let is_later = |place| graph.time(place) >= graph.time(suspect.net.span.to);
        for (commit, shared) in landings.sharing_files(like.edits, suspect.earliest, is_later) {
            let candidate = Candidate {
                commit,
                like,
                state,
                shared,
                alike: 0,
                is_distinctive: false,
                is_near: true,
                may_contain: true,
                may_be_undone: false,
                lacks_tip: false,
            };
            let is_close = shared * 2 > like.edits.len().max(commit.edits.len());
            if match state {
                MergeState::Rebased => candidate.covers() && candidate.is_within(),
                _ => candidate.covers() || candidate.is_within() || is_close,
            } {
                candidates.push(candidate);
            }
        }
    }
    candidates
}

/// The likely ones, best first, and a blob for lack of which one could not be judged.
pub(super) fn rank<'a>(
    graph: &Graph<'_>,
    sizes: &Sizes<'a>,
    suspect: &Suspect<'a>,
    candidates: &[Candidate<'a>],
) -> (Vec<Candidate<'a>>, Option<Id<'a>>) {
    let tip_time = graph.time(suspect.net.span.to);
    let (mut ranked, mut missing) = (Vec::new(), None);
    for &candidate in candidates {
        let is_before_tip = graph.time(candidate.commit.span.to) <= tip_time;
        ranked.extend(weigh(sizes, suspect, candidate, is_before_tip, &mut missing));
    }
    let is_older = |candidate: &Candidate<'_>| graph.time(candidate.commit.span.to) < tip_time;
    let next_to_cover = candidates.iter().find(|candidate| candidate.covers() && !is_older(candidate));
    ranked.retain(|candidate| {
        let is_partly_alike = candidate.is_distinctive && (candidate.is_within() || candidate.may_contain);
        let is_near = candidate.is_near && candidate.covers() && !is_older(candidate);
        // Whoever squashed it may have edited the same files further.
        let is_next = next_to_cover.is_some_and(|next| next.commit.span == candidate.commit.span)
            && candidate.commit.edits.len() <= candidate.shared + MAX_FILES_ADDED;
        candidate.alike == candidate.shared
            || (candidate.state == MergeState::Squashed
                && (is_partly_alike || is_near || (is_next && candidate.may_contain)))
    });
    ranked.order_by_key(|candidate| {
        let is_whole = candidate.covers() && candidate.alike == candidate.shared;
        let fit = (!is_whole, candidate.state != MergeState::Squashed, Reverse(candidate.alike));
        (fit, !candidate.is_within(), is_older(candidate), candidate.commit.span.to)
    });
    let (mut alike, mut unalike) = (0..MAX_ALIKE, 0..MAX_UNALIKE);
    ranked.retain(|candidate| match candidate.alike == candidate.shared && candidate.covers() {
        true => alike.next().is_some(),
        false => unalike.next().is_some(),
    });
    (ranked, missing)
}

/// `None` for one that cannot hold the change, or that cannot be judged for lack of the blob `missing`.
fn weigh<'a>(
    sizes: &Sizes<'a>,
    suspect: &Suspect<'a>,
    mut candidate: Candidate<'a>,
    is_before_tip: bool,
    missing: &mut Option<Id<'a>>,
) -> Option<Candidate<'a>> {
    let steps_on = |path| suspect.steps.iter().filter(|step| step.edit(path).is_some()).count();
    let may_be_undone = |path| is_before_tip && steps_on(path) > 1;
    for own in candidate.like.edits {
        let Some(theirs) = candidate.commit.edit(own.path) else { continue };
        if own.new == theirs.new {
            (candidate.alike, candidate.is_distinctive) = (candidate.alike + 1, true);
            continue;
        }
        // A file that one side adds or deletes merges cleanly only with the very same.
        if own.old.blob.is_zero() || own.new.blob.is_zero() {
            return None;
        }
        let (growth, their_growth) = match (sizes.growth(own), sizes.growth(theirs)) {
            (Ok(growth), Ok(their_growth)) => (growth, their_growth),
            (Err(blob), Ok(_)) if sizes.of(own.old.blob).is_some() => {
                (*missing, candidate.lacks_tip) = (Some(blob), true);
                continue;
            }
            (Err(blob), _) | (_, Err(blob)) => {
                *missing = Some(blob);
                return None;
            }
        };
        if growth == their_growth && own.old != theirs.old {
            candidate.alike += 1;
            candidate.is_distinctive |= growth != 0;
        } else {
            candidate.is_near &= (their_growth - growth).abs() <= 2 + growth.abs() / 50;
            candidate.may_contain &= growth.signum() * (their_growth - growth) >= 0;
            candidate.may_be_undone |= may_be_undone(own.path);
        }
    }
    let mut others = candidate.commit.edits.iter().filter(|edit| suspect.net.edit(edit.path).is_none());
    candidate.may_be_undone |=
        candidate.state == MergeState::Squashed && others.any(|edit| may_be_undone(edit.path));
    Some(candidate)
}
