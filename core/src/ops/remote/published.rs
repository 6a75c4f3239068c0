//! What the remote has of the branches that a command is about to archive.

use std::collections::BTreeSet;

use crate::git::ancestry::Ancestry;
use crate::git::config::BranchSettings;
use crate::git::refs::{head, tracking};
use crate::git::remote::{Listing, Remote};
use crate::model::{Error, ErrorCode, PublishArchives, Result};
use crate::ops::Session;
use crate::ops::survey::LoadedPlan;
use crate::order::Gather;
use crate::table::Table;

/// A branch on the remote.
#[derive(Clone)]
pub(crate) struct RemoteCopy {
    pub tip: String,
    pub relation: Relation,
}

/// The remote's tip, as seen from the local one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Relation {
    /// The same, or behind.
    Contained,
    Ahead,
    Diverged,
}

#[derive(Default)]
pub(crate) struct Published<'a> {
    /// Absent if the remote was not asked, or did not answer.
    pub listing: Option<&'a Listing>,
    /// By branch. An error keeps that branch from being archived.
    copies: Table<String, Result<RemoteCopy>>,
}

/// A local branch that the remote may have.
struct Candidate<'a> {
    branch: &'a str,
    tip: &'a str,
    /// Whether this clone pushed it or took it from there. If not, a branch of its name may be a stranger's.
    is_linked: bool,
}

impl<'a> Published<'a> {
    /// Asks the remote only if one of the plans concerns it.
    pub(crate) async fn read(
        session: &'a Session<'a>,
        plans: &[&LoadedPlan],
        settings: &BranchSettings,
    ) -> Result<Self> {
        let Some(remote) = session.remote().await? else { return Ok(Self::default()) };
        let publishes_all = session.policy.publish.archives == PublishArchives::Always;
        let candidates = plans.iter().filter_map(|loaded| {
            let (branch, tip) = loaded.plan.git_branch.as_deref().zip(loaded.tip.as_deref())?;
            let is_linked = is_linked(session, settings, branch);
            (is_linked || publishes_all || !remote.tracks_all_branches).then_some(Candidate {
                branch,
                tip,
                is_linked,
            })
        });
        let candidates: Vec<Candidate> = candidates.collect();
        if candidates.is_empty() {
            return Ok(Self::default());
        }
        Ok(Self::compare(session, remote, &candidates).await.unwrap_or_else(|error| {
            let held = candidates.iter().filter(|candidate| candidate.is_linked || publishes_all);
            let copies = held.map(|candidate| (candidate.branch.into(), Err(error.clone()))).gather();
            Self { listing: None, copies }
        }))
    }

    async fn compare(
        session: &'a Session<'a>,
        remote: &Remote,
        candidates: &[Candidate<'_>],
    ) -> Result<Self> {
        let listing = session.listing(remote).await?;
        let pairs = || candidates.iter().filter_map(|ours| Some((ours, listing.branch(ours.branch)?)));
        let differing = || pairs().filter(|(ours, theirs)| ours.tip != *theirs);
        remote.fetch(differing().map(|(_, theirs)| theirs).gather()).await?;
        let tips: BTreeSet<&str> = differing().flat_map(|(ours, theirs)| [ours.tip, theirs]).gather();
        let ancestry = Ancestry::read(session.repository, tips).await?;

        let copies = pairs().filter_map(|(ours, theirs)| {
            let relation = if ancestry.contains(ours.tip, theirs) {
                Relation::Contained
            } else if !ours.is_linked {
                return None;
            } else if ancestry.contains(theirs, ours.tip) {
                Relation::Ahead
            } else {
                Relation::Diverged
            };
            let copy = check_deletable(remote, listing, ours.branch)
                .map(|()| RemoteCopy { tip: theirs.into(), relation });
            Some((ours.branch.to_owned(), copy))
        });
        Ok(Self { listing: Some(listing), copies: copies.gather() })
    }

    pub(crate) fn copy(&self, branch: &str) -> Result<Option<RemoteCopy>> {
        self.copies.get(branch).cloned().transpose()
    }
}

/// Whether this clone shows that the branch was published.
pub(crate) fn is_linked(session: &Session<'_>, settings: &BranchSettings, branch: &str) -> bool {
    let remote = &session.policy.remote;
    let is_set = |key: &str, value: &str| {
        settings.get(branch).is_some_and(|settings| settings.iter().any(|set| set.0 == key && set.1 == value))
    };
    session.refs.get(&tracking(remote, branch)).is_some()
        || (is_set("remote", remote) && is_set("merge", &head(branch)))
}

fn check_deletable(remote: &Remote, listing: &Listing, branch: &str) -> Result<()> {
    if listing.default_branch() == Some(branch) {
        let message = format!("{branch} is the default branch of {}", remote.name);
        return Err(Error::new(ErrorCode::Protected, message, "Add --local to archive only the copy here."));
    }
    // A name that is not UTF-8 is held with `\xNN`, and git takes the refs of a push only as arguments, which
    // are text.
    if branch.contains('\\') {
        return Err(remote.error(format!("the name of {branch} is not UTF-8"), "Rename it on the remote"));
    }
    Ok(())
}
