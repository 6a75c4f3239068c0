//! A run as the store has it, and who may drive it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::evidence::Baseline;
use crate::formats::json;
use crate::from_json::FromJson;
use crate::host::Host;
use crate::model::{Context, Error, ErrorCode, Plan, Policy, Result, Step};
use crate::ops::Session;
use crate::rules::run::Run;
use crate::store::{Holder, Lease, Store};

#[derive(Default, Serialize, Deserialize, FromJson)]
pub(super) struct State {
    pub run: Run,
    #[serde(default)]
    pub baseline: Option<Baseline>,
    /// Whether the calling process holds the lease.
    #[serde(skip)]
    pub is_mine: bool,
    /// The id of the other living process that holds the lease, if one does.
    #[serde(skip)]
    pub rival: Option<u32>,
    /// The calling process, should it take the lease.
    #[serde(skip)]
    me: Option<Holder>,
}

impl State {
    pub(super) async fn load(session: &Session<'_>, plan: &Plan) -> Result<Self> {
        let mut state = read(session.store, session.host(), &plan.id).await?;
        state.me = Some(session.store.holder(session.context).await?);
        state.run.sender = Some(session.context.actor.clone());
        if state.run.is_active() {
            let lease = session.lease(&plan.id);
            state.is_mine = lease.is_some_and(|lease| lease.is_mine(session.context));
            state.rival = lease.and_then(|lease| lease.rival(session.context));
        } else {
            // If this command starts the run again, it does so with today's settings.
            state.run.policy = session.policy.clone();
            state.run.options.git = true;
            state.run.options.attended = session.context.interactive;
        }
        Ok(state)
    }

    /// What git ignored when the latest agent started.
    pub(super) fn ignored(&self) -> &BTreeSet<String> {
        const NOTHING: &BTreeSet<String> = &BTreeSet::new();
        self.baseline.as_ref().map_or(NOTHING, |baseline| &baseline.ignored)
    }

    pub(super) fn save(&self, session: &Session<'_>, plan: &Plan) -> Step {
        let holder = match self.run.is_active() {
            true if self.is_mine => self.me.clone(),
            true => session.lease(&plan.id).and_then(|lease| lease.holder.clone()),
            false => None,
        };
        let (plan_id, branch) = (plan.id.clone(), plan.git_branch.clone());
        let lease = Lease { plan_id, plan: plan.name.clone(), branch, holder, is_alive: false };
        Step::SaveRun {
            id: plan.id.clone(),
            state: json::compact(self),
            lease: (self.run.is_active() || self.run.is_paused()).then(|| json::compact(&lease)),
            wake: self.rival.is_some(),
        }
    }
}

/// The policy of the run that this process drives. An agent may since have changed or broken its files.
pub(super) async fn policy_in_force(
    store: &Store,
    host: &Host,
    context: &Context,
    name: Option<&str>,
) -> Result<Option<Policy>> {
    let is_named = |lease: &Lease| name.is_none_or(|name| name == lease.plan_id || name == lease.plan);
    match store.leases(context).await?.iter().find(|lease| lease.is_mine(context) && is_named(lease)) {
        Some(lease) => Ok(Some(read(store, host, &lease.plan_id).await?.run.policy)),
        None => Ok(None),
    }
}

pub(in crate::ops) async fn stored(store: &Store, host: &Host, id: &str) -> Result<Run> {
    Ok(read(store, host, id).await?.run)
}

async fn read(store: &Store, host: &Host, id: &str) -> Result<State> {
    let path = store.run_path(id);
    let Some(bytes) = host.read_file(path.clone()).await? else { return Ok(State::default()) };
    json::parse(&String::from_utf8_lossy(&bytes)).map_err(|cause| {
        Error::new(
            ErrorCode::DamagedRecord,
            format!("the run's state in {path} cannot be read: {cause}"),
            "Move that file away. The plan's progress is in its record; only queued messages are in this file.",
        )
    })
}
