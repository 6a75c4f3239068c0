//! Plans' records and runs. Each is replaced whole, so a replay simply writes it again.

use crate::model::Result;
use crate::ops::executor::Executor;

pub(crate) enum Record<'a> {
    Plan { id: &'a str, record: &'a str },
    Run { id: &'a str, state: &'a str, lease: Option<&'a str>, wake: bool },
}

/// All in one request, so that they wait for the disk together.
pub(in crate::ops::executor) async fn save_all(
    executor: &Executor<'_>,
    records: Vec<&Record<'_>>,
) -> Result<()> {
    let (store, operation) = (executor.session.store, &*executor.journal.operation);
    let calls = records.into_iter().flat_map(|record| match *record {
        Record::Plan { id, record } => vec![store.save_record(id, record)],
        Record::Run { id, state, lease, wake } => store.save_run(id, state, lease, wake.then_some(operation)),
    });
    executor.repository.host.write(calls.collect()).await
}
