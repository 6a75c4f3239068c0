//! What every command reads before it plans, and what it learns from the remote meanwhile.

#![allow(clippy::disallowed_types, reason = "each `OnceLock` belongs to one session, and is no global state")]

use std::sync::OnceLock;

use super::settings;
use crate::formats::policy_files;
use crate::git::Repository;
use crate::git::refs::{Base, Reach, Ref, Refs, tracking};
use crate::git::remote::{Listing, Remote};
use crate::git::worktrees::{self, Worktree};
use crate::host::Host;
use crate::model::{Context, Error, ErrorCode, Policy, Report, ReportBody, Result, Setting, Timestamp};
use crate::rules::policy;
use crate::store::{Lease, Store};

/// The policy, the refs and the worktrees, as one look at the repository found them.
pub(super) struct Session<'a> {
    pub repository: &'a Repository,
    pub store: &'a Store,
    pub context: &'a Context,
    pub now: Timestamp,
    /// Whether a person may be prompted. Never while the lock is held.
    pub may_ask: bool,
    /// Its `base` is the detected one, and its `branches` those of this call.
    pub policy: Policy,
    settings: Vec<Setting>,
    pub refs: Refs,
    pub base: Option<Base>,
    pub worktrees: Vec<Worktree>,
    /// The leases of the runs that are not over.
    pub leases: Vec<Lease>,
    /// Whether the tracking refs are up to date, and branches that only the remote has are plans.
    pub sees_remote: bool,
    /// The remote is asked when first needed, and then no more.
    remote: OnceLock<Option<Remote>>,
    listing: OnceLock<Result<Listing>>,
}

impl<'a> Session<'a> {
    pub(super) async fn open(
        repository: &'a Repository,
        store: &'a Store,
        context: &'a Context,
        may_ask: bool,
    ) -> Result<Self> {
        Self::open_with(repository, store, context, may_ask, None).await
    }

    /// Given a policy, it uses that and reads no file of settings.
    pub(super) async fn open_with(
        repository: &'a Repository,
        store: &'a Store,
        context: &'a Context,
        may_ask: bool,
        policy: Option<Policy>,
    ) -> Result<Self> {
        Self::open_within(Reach::Everything, repository, store, context, may_ask, policy).await
    }

    pub(super) async fn open_within(
        reach: Reach,
        repository: &'a Repository,
        store: &'a Store,
        context: &'a Context,
        may_ask: bool,
        policy: Option<Policy>,
    ) -> Result<Self> {
        let (mut policy, settings, refs) = match policy {
            Some(policy) => {
                let refs = Refs::read_within(reach, repository, &policy.remote).await?;
                (policy, Vec::new(), refs)
            }
            None => settings::read_with_base(reach, repository, context).await?,
        };
        let worktrees = worktrees::read_given(repository, &refs).await?;
        let base = refs.base(&policy);
        if let (None, Some(name)) = (&base, &policy.base) {
            // Going on would leave the true base unprotected.
            return Err(policy::invalid(format!(
                "{}: `base` is {name:?}, but there is no such branch",
                policy_files::OWN_FILE
            )));
        }
        policy.base = base.as_ref().map(|base| base.name.clone());
        Ok(Self {
            repository,
            store,
            context,
            now: context.now(),
            may_ask,
            policy,
            settings,
            refs,
            base,
            worktrees,
            leases: store.leases(context).await?,
            sees_remote: false,
            remote: OnceLock::new(),
            listing: OnceLock::new(),
        })
    }

    pub(super) fn host(&self) -> &'a Host {
        &self.repository.host
    }

    /// For when the remote's HEAD has become known. A base that was set stays.
    pub(super) fn detect_base_again(&mut self) {
        let set = self.settings.iter().find(|setting| setting.key == "base");
        let base = set.and_then(|setting| setting.value.as_str()).map(String::from);
        self.base = self.refs.base(&Policy { base, ..self.policy.clone() });
        self.policy.base = self.base.as_ref().map(|base| base.name.clone()).or(self.policy.base.take());
    }

    /// The local branch; failing that, the remote's, if this session sees it.
    pub(super) fn tip(&self, branch: &str) -> Option<&Ref> {
        let on_remote = || self.refs.get(&tracking(&self.policy.remote, branch)).filter(|_| self.sees_remote);
        self.refs.branch(branch).or_else(on_remote)
    }

    /// `None` if there is none, or it is to be left alone.
    pub(super) async fn remote(&self) -> Result<Option<&Remote>> {
        if self.remote.get().is_none() && !self.context.local {
            let found =
                Remote::find(self.repository, &self.policy.remote, &self.policy, self.context).await?;
            self.remote.get_or_init(|| found);
        }
        Ok(self.remote.get().and_then(Option::as_ref))
    }

    pub(super) async fn listing(&self, remote: &Remote) -> Result<&Listing> {
        let listing = match self.listing.get() {
            Some(listing) => listing,
            None => {
                let listing = remote.list().await;
                self.listing.get_or_init(|| listing)
            }
        };
        listing.as_ref().map_err(Error::clone)
    }

    /// The worktree that the command runs in.
    pub(super) fn here(&self) -> Option<&Worktree> {
        self.worktrees.iter().find(|worktree| worktree.is_current)
    }

    pub(super) fn current_branch(&self) -> Option<&str> {
        self.here()?.branch.as_deref()
    }

    /// A worktree that has the branch checked out and whose files can be read; the current one if it has.
    pub(super) fn worktree_on(&self, branch: &str) -> Option<&Worktree> {
        self.here()
            .into_iter()
            .chain(&self.worktrees)
            .find(|worktree| worktree.is_on(branch) && !worktree.is_missing)
    }

    pub(super) fn lease(&self, plan_id: &str) -> Option<&Lease> {
        self.leases.iter().find(|lease| lease.plan_id == plan_id)
    }

    pub(super) fn require_base(&self) -> Result<&Base> {
        self.base.as_ref().ok_or_else(|| {
            Error::new(
                ErrorCode::NoBase,
                "there is no base branch: the remote has no HEAD, and neither main nor master has a commit",
                "Name it in planward.toml, as in base = \"trunk\".",
            )
        })
    }

    pub(super) fn config_report(&self) -> Report {
        let (base, settings) = (self.policy.base.clone(), self.settings.clone());
        ReportBody::Config { policy: Box::new(self.policy.clone()), base, settings }.into()
    }
}
