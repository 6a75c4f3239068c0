//! Reading and writing each plan's record, `status.json`.

use std::collections::{BTreeMap, BTreeSet};

use super::Store;
use crate::formats::{record, text};
use crate::host::{Call, Outcome, Path};
use crate::model::{Plan, Result};

/// A record as it was found. One that cannot be read does not hide the others.
pub(crate) struct StoredRecord {
    pub id: String,
    pub plan: Result<Plan>,
}

impl Store {
    /// The folder of a plan's record and of what is kept beside it.
    pub(crate) fn plan_folder(&self, id: &str) -> Path {
        self.root.join("plans").join(id)
    }

    fn record_path(&self, id: &str) -> Path {
        self.plan_folder(id).join("status.json")
    }

    pub(crate) async fn records(&self) -> Result<Vec<StoredRecord>> {
        self.records_of(
            self.host.list(self.root.join("plans")).await?.iter().map(ToString::to_string).collect(),
        )
        .await
    }

    /// An id that has no record is left out.
    pub(crate) async fn records_of(&self, ids: Vec<String>) -> Result<Vec<StoredRecord>> {
        let files = self.host.read(ids.iter().map(|id| Call::read(self.record_path(id))).collect()).await?;
        let records = ids.into_iter().zip(files).filter_map(|(id, file)| {
            let plan = self.parse_record(&id, file).transpose()?;
            Some(StoredRecord { id, plan })
        });
        Ok(records.collect())
    }

    /// The text of each id's record, unparsed; `None` where there is no record.
    pub(crate) async fn record_texts(&self, ids: BTreeSet<&str>) -> Result<BTreeMap<String, Option<String>>> {
        let files = self.host.read(ids.iter().map(|id| Call::read(self.record_path(id))).collect()).await?;
        let texts = ids.into_iter().zip(files).map(|(id, file)| {
            let text = file.contents()?.map(|bytes| text::decode(id, &bytes).map(String::from));
            Ok((id.into(), text.transpose()?))
        });
        texts.collect()
    }

    pub(crate) async fn record(&self, id: &str) -> Result<Option<Plan>> {
        let [file] = self.host.read_each([Call::read(self.record_path(id))]).await?;
        self.parse_record(id, file)
    }

    fn parse_record(&self, id: &str, file: Outcome) -> Result<Option<Plan>> {
        let Some(bytes) = file.contents()? else { return Ok(None) };
        let source = format!("the record {}", self.record_path(id));
        let text = text::decode("it", &bytes).map_err(|error| record::damaged(&source, &error.message))?;
        let plan = record::read(&source, &text)?;
        if plan.id != id {
            return Err(record::damaged(
                &source,
                &format!("its id is {:?}, which is not its folder's name", plan.id),
            ));
        }
        Ok(Some(plan))
    }

    pub(crate) fn remove_record(&self, id: &str) -> Call {
        Call::remove(self.record_path(id))
    }

    pub(crate) fn save_record(&self, id: &str, record: &str) -> Call {
        Call::write(self.record_path(id), format!("{record}\n"))
    }
}
