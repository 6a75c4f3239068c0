//! How things stand now, asked once for all the parts of a receipt.

use std::collections::BTreeSet;

use crate::git::objects;
use crate::git::remote::{Listing, Remote};
use crate::model::{Error, ErrorCode, Plan, Receipt, Result, Step};
use crate::ops::Session;
use crate::order::Gather;
use crate::table::Table;

pub(super) struct Facts {
    /// By id, the stored records of the receipt's plans. A plan that has none is left out.
    pub records: Table<String, Result<Plan>>,
    /// By name, the ids of the plans at work that have a record.
    pub names: Table<String, Vec<String>>,
    /// `None` if the remote is not concerned, or is to be left alone.
    pub listing: Option<Result<Listing>>,
    /// The objects that refs are to get back, and that git no longer has.
    pub gone: BTreeSet<String>,
}

impl Facts {
    pub(super) async fn read(session: &Session<'_>, receipt: &Receipt) -> Result<Self> {
        let steps = || receipt.parts.iter().flat_map(|way| &way.steps);
        let ids = receipt.parts.iter().flat_map(|way| &way.records).map(|record| record.id.clone());
        let records = session.store.records_of(ids.collect()).await?;
        let mut names: Table<String, Vec<String>> = Table::default();
        for plan in session.store.live_records().await?.into_iter().filter_map(|stored| stored.plan.ok()) {
            names.entry(plan.name).or_default().push(plan.id);
        }
        let listing = match steps().find_map(Step::remote).filter(|_| !session.context.local) {
            Some(remote) => Some(list(session, remote).await),
            None => None,
        };
        let wanted: BTreeSet<&str> = steps().filter_map(object_wanted).gather();
        Ok(Self {
            records: records.into_iter().map(|stored| (stored.id, stored.plan)).collect(),
            names,
            listing,
            gone: objects::incomplete(session.repository, wanted).await?,
        })
    }
}

/// The remote that the command changed, whatever the policy says by now.
async fn list(session: &Session<'_>, name: &str) -> Result<Listing> {
    let gone = || {
        Error::new(ErrorCode::Remote, format!("the remote {name} is gone"), "Add it again, or add --local.")
    };
    let remote = Remote::find(session.repository, name, &session.policy, session.context).await?;
    remote.ok_or_else(gone)?.list().await
}

pub(super) fn object_wanted(step: &Step) -> Option<&str> {
    match step {
        Step::CreateRef { object, .. }
        | Step::CreateRemoteRef { object, .. }
        | Step::MoveBranch { to: object, .. } => Some(object),
        _ => None,
    }
}
