//! Plans' records and runs. Each is replaced whole, so a replay simply writes it again.

use std::collections::BTreeSet;

use crate::formats::record;
use crate::model::Result;
use crate::ops::executor::Executor;

pub(crate) enum Record<'a> {
    Plan { id: &'a str, record: &'a str },
    Removed { id: &'a str },
    Run { id: &'a str, state: &'a str, lease: Option<&'a str>, wake: bool },
}

/// All in one request, so that they wait for the disk together.
pub(in crate::ops::executor) async fn save_all(
    executor: &Executor<'_>,
    records: Vec<&Record<'_>>,
) -> Result<()> {
    let (session, operation) = (executor.session, &*executor.journal.operation);
    let store = session.store;
    let calls = records.into_iter().flat_map(|record| match *record {
        Record::Plan { id, record } => {
            // A run that waits for a person would otherwise see the change only when it renews its lease.
            let driver = session.lease(id).and_then(|lease| lease.rival(session.context));
            let wake = driver.map(|_| store.wake(id, operation));
            std::iter::once(store.save_record(id, record)).chain(wake).collect()
        }
        Record::Removed { id } => vec![store.remove_record(id)],
        Record::Run { id, state, lease, wake } => store.save_run(id, state, lease, wake.then_some(operation)),
    });
    executor.repository.host.write(calls.collect()).await
}

/// The ids of the plans that will be at work once `records` are saved. `None` if there are none to save.
pub(in crate::ops::executor) async fn live_after(
    executor: &Executor<'_>,
    records: &[&Record<'_>],
) -> Result<Option<BTreeSet<String>>> {
    if records.is_empty() {
        return Ok(None);
    }
    let mut live = executor.session.store.live_ids().await?;
    for effect in records {
        match **effect {
            Record::Plan { id, record } if !record::is_archived(record) => live.insert(id.into()),
            Record::Plan { id, .. } | Record::Removed { id } => live.remove(id),
            Record::Run { .. } => continue,
        };
    }
    Ok(Some(live))
}
