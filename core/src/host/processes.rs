//! Telling a process from a later one that got its number.
//!
//! Linux says in `/proc` when a process started. Other systems say only whether the number is in use.

use serde::{Deserialize, Serialize};

use super::{Call, Host, Outcome};
use crate::from_json::FromJson;
use crate::model::{Result, Timestamp};

/// The unit of `/proc`'s times, which Linux fixes for all programs.
const TICKS_PER_SECOND: i64 = 100;
/// The place of the start time in `/proc/PID/stat`, counted from after the program's name.
const START_FIELD: usize = 19;
/// Setting the clock moves every start time with it, so a small difference proves nothing.
const CLOCK_SLACK_SECONDS: i64 = 600;

/// When a process started. Unlike a time of day, this stays the same when the clock is set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ProcessStart {
    boot_id: String,
    ticks: i64,
}

/// What became of the process that once had a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Liveness {
    Alive,
    /// Some process has the number, and nothing shows whether it is the same.
    NumberInUse,
    /// Another process has the number now.
    Replaced,
    Ended,
}

impl Host {
    /// `None` where the system does not say.
    pub(crate) async fn process_start(&self, pid: u32) -> Result<Option<ProcessStart>> {
        let paths = ["/proc/sys/kernel/random/boot_id".into(), format!("/proc/{pid}/stat")];
        let [boot_id, stat] =
            self.read_each(paths.map(|path| Call::read(path.as_str().into()))).await?.map(text);
        let ticks =
            stat.rsplit_once(") ").and_then(|(_, fields)| fields.split(' ').nth(START_FIELD)?.parse().ok());
        Ok(ticks
            .filter(|_| !boot_id.is_empty())
            .map(|ticks| ProcessStart { boot_id: boot_id.trim().into(), ticks }))
    }

    /// What became of the process that had `pid` at `seen_at`. If its `start` is not known, a process that
    /// started well after `seen_at` counts as another.
    pub(crate) async fn liveness(
        &self,
        pid: u32,
        start: Option<&ProcessStart>,
        seen_at: Timestamp,
    ) -> Result<Liveness> {
        if !self.is_alive(pid).await? {
            return Ok(Liveness::Ended);
        }
        let Some(found) = self.process_start(pid).await? else { return Ok(Liveness::NumberInUse) };
        let is_same = match start {
            Some(start) => *start == found,
            None => match self.boot_time().await? {
                Some(boot) => {
                    let started_at = boot.plus_seconds(found.ticks / TICKS_PER_SECOND);
                    started_at <= seen_at.plus_seconds(CLOCK_SLACK_SECONDS)
                }
                None => return Ok(Liveness::NumberInUse),
            },
        };
        Ok(if is_same { Liveness::Alive } else { Liveness::Replaced })
    }

    async fn boot_time(&self) -> Result<Option<Timestamp>> {
        let [stat] = self.read_each([Call::read("/proc/stat".into())]).await?.map(text);
        let seconds = stat.lines().find_map(|line| line.strip_prefix("btime ")?.parse().ok());
        Ok(seconds.map(Timestamp::from_unix_seconds))
    }

    /// A process that the host cannot tell about counts as alive.
    pub(crate) async fn is_alive(&self, pid: u32) -> Result<bool> {
        let [outcome] = self.read_each([Call::IsAlive { pid }]).await?;
        Ok(outcome != Outcome::Alive { alive: false })
    }
}

/// A file that cannot be read, as where `/proc` hides other users' processes, says nothing.
fn text(outcome: Outcome) -> String {
    String::from_utf8_lossy(&outcome.contents().ok().flatten().unwrap_or_default()).into_owned()
}
