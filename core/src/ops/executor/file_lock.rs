//! The lock that other tools take before they write a plan file: a folder beside it, named `<file>.lock`.

use super::Executor;
use crate::host::{Call, Failure, Outcome, Path};
use crate::model::{Error, ErrorCode, Result};

const LOCK_TRIES: u32 = 40;
const LOCK_PAUSE_MILLIS: u32 = 50;
/// The other tools touch the lock while they hold it, and give an untouched one up after this long.
const LOCK_STALE_SECONDS: i64 = 60;

impl Executor<'_> {
    /// The caller gives it back by removing `lock`.
    pub(super) async fn take_file_lock(&self, lock: &Path) -> Result<()> {
        let host = &self.repository.host;
        for _ in 0..LOCK_TRIES {
            match host.try_write(vec![Call::MakeDir { path: lock.clone() }]).await? {
                Outcome::Done => return Ok(()),
                Outcome::Failed { failure: Failure::Exists, .. } => {}
                other => return Err(other.into_error()),
            }
            let held = host.stat_one(lock.clone()).await?;
            if held.is_some_and(|held| {
                held.modified_at.plus_seconds(LOCK_STALE_SECONDS) < self.session.context.clock
            }) {
                host.write(vec![Call::remove(lock.clone())]).await?;
            } else {
                host.sleep(LOCK_PAUSE_MILLIS).await?;
            }
        }
        Err(Error::new(ErrorCode::Locked, format!("another tool holds {lock}"), "The record has the change."))
    }
}
