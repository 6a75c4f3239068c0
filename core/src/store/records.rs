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
        self.records_that_mention("").await
    }

    /// Parses only the records whose text has `word`, and those that cannot be searched.
    pub(crate) async fn records_that_mention(&self, word: &str) -> Result<Vec<StoredRecord>> {
        let ids: Vec<String> =
            self.host.list(self.root.join("plans")).await?.iter().map(ToString::to_string).collect();
        let files = self.host.read(ids.iter().map(|id| Call::read(self.record_path(id))).collect()).await?;
        let mentions = |file: &Outcome| match file {
            Outcome::Contents { contents } => memchr::memmem::find(&contents.0, word.as_bytes()).is_some(),
            _ => true,
        };
        let records =
            ids.into_iter().zip(files).filter(|(_, file)| mentions(file)).filter_map(|(id, file)| {
                let plan = self.parse_record(&id, file).transpose()?;
                Some(StoredRecord { id, plan })
            });
        Ok(records.collect())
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

    pub(crate) fn save_record(&self, id: &str, record: &str) -> Call {
        Call::write(self.record_path(id), format!("{record}\n"))
    }
}
