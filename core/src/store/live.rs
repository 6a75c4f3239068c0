//! An index of the records that are not archived, so that a command about one of them reads no others.
//!
//! It notes when the folder of records and the audit log last changed. Whatever else writes a record
//! changes one of the two, and then the index is ignored until the next command makes it anew.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Store, StoredRecord};
use crate::formats::json;
use crate::from_json::FromJson;
use crate::host::{Call, Path};
use crate::model::{PlanState, Result, Timestamp};
use crate::order::Gather;

/// When the folder of records and the audit log last changed.
type Stamp = [Option<Timestamp>; 2];

#[derive(Serialize, Deserialize, FromJson)]
struct Index {
    stamp: Stamp,
    ids: BTreeSet<String>,
}

impl Store {
    fn index_path(&self) -> Path {
        self.root.join("live")
    }

    async fn stamp(&self) -> Result<Stamp> {
        let places = [self.root.join("plans"), self.audit_path()].map(|path| Call::Stat { path });
        let [plans, log] = self.host.read_each(places).await?;
        Ok([plans.info()?, log.info()?].map(|info| Some(info?.modified_at)))
    }

    async fn indexed(&self) -> Result<Option<BTreeSet<String>>> {
        let Ok(Some(text)) = self.host.read_file(self.index_path()).await else { return Ok(None) };
        let Ok(index) = json::parse::<Index>(&String::from_utf8_lossy(&text)) else { return Ok(None) };
        Ok((index.stamp == self.stamp().await?).then_some(index.ids))
    }

    /// The records that are not archived, and those that cannot be read.
    pub(crate) async fn live_records(&self) -> Result<Vec<StoredRecord>> {
        let mut records = match self.indexed().await? {
            Some(ids) => self.records_of(ids.into_iter().collect()).await?,
            None => self.records().await?,
        };
        records.retain(|stored| !stored.plan.as_ref().is_ok_and(|plan| plan.state == PlanState::Archived));
        Ok(records)
    }

    /// To be read before records are written, and given to [`Self::index_live`] afterwards.
    pub(crate) async fn live_ids(&self) -> Result<BTreeSet<String>> {
        match self.indexed().await? {
            Some(ids) => Ok(ids),
            None => Ok(self.live_records().await?.into_iter().map(|stored| stored.id).gather()),
        }
    }

    pub(crate) async fn index_live(&self, ids: BTreeSet<String>) -> Result<()> {
        let index = Index { stamp: self.stamp().await?, ids };
        self.host.write(vec![Call::write_scratch(self.index_path(), json::compact(&index))]).await
    }
}
