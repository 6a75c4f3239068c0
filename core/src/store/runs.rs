//! A plan's run, and the lease that says which process drives it.
//!
//! Neither is part of the record, which archives carry to other clones: a run holds commands.

use serde::{Deserialize, Serialize};

use super::Store;
use crate::formats::json;
use crate::from_json::FromJson;
use crate::host::{Call, Liveness, Path, ProcessStart};
use crate::model::{Context, Result, RunStatus, Timestamp};

/// How often a run renews its lease.
pub(crate) const RENEWAL_SECONDS: i64 = 60;
/// How long a lease lasts unrenewed if its process cannot be asked about: on another host, or where nothing
/// tells it from a later process with its number.
const EXPIRY_SECONDS: i64 = 10 * RENEWAL_SECONDS;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Lease {
    pub plan_id: String,
    pub plan: String,
    pub branch: Option<String>,
    /// Absent when the run has stopped with work to go on with.
    pub holder: Option<Holder>,
    /// Whether the holder's process is running, as found when the lease was read.
    #[serde(skip)]
    pub is_alive: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Holder {
    pub pid: u32,
    host_name: String,
    renewed_at: Timestamp,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<ProcessStart>,
}

impl Lease {
    pub(crate) fn is_mine(&self, context: &Context) -> bool {
        self.holder
            .as_ref()
            .is_some_and(|holder| holder.pid == context.pid && holder.host_name == context.host_name)
    }

    /// The living process, other than the caller's, that holds it.
    pub(crate) fn rival(&self, context: &Context) -> Option<u32> {
        self.holder.as_ref().filter(|_| self.is_alive && !self.is_mine(context)).map(|holder| holder.pid)
    }

    pub(crate) fn status(&self) -> RunStatus {
        if self.is_alive { RunStatus::Running } else { RunStatus::Interrupted }
    }
}

impl Store {
    /// The calling process, as a lease names it.
    pub(crate) async fn holder(&self, context: &Context) -> Result<Holder> {
        let Context { pid, host_name, clock, .. } = context;
        let start = self.host.process_start(*pid).await?;
        Ok(Holder { pid: *pid, host_name: host_name.clone(), renewed_at: *clock, start })
    }

    pub(crate) fn run_path(&self, id: &str) -> Path {
        self.plan_folder(id).join("run.json")
    }

    /// The file that a run's driver watches. It changes whenever another process has changed the run or its
    /// plan.
    pub(crate) fn wake_path(&self, id: &str) -> Path {
        self.plan_folder(id).join("wake")
    }

    pub(crate) fn wake(&self, id: &str, nonce: &str) -> Call {
        Call::write_scratch(self.wake_path(id), nonce)
    }

    pub(crate) async fn leases(&self, context: &Context) -> Result<Vec<Lease>> {
        let folder = self.root.join("leases");
        let mut leases = Vec::new();
        for name in self.host.list(folder.clone()).await? {
            // What is no lease, such as a write in progress, holds nothing.
            let text = self
                .host
                .read_file(folder.join(&name))
                .await?
                .and_then(|bytes| String::from_utf8(bytes).ok());
            let lease = text.and_then(|text| json::parse::<Lease>(&text).ok());
            let Some(mut lease) = lease.filter(|lease| lease.plan_id == name.text()) else { continue };
            if let Some(Holder { pid, host_name, renewed_at, start }) = &lease.holder {
                let is_current = context.clock < renewed_at.plus_seconds(EXPIRY_SECONDS);
                let liveness = match *host_name == context.host_name {
                    true => self.host.liveness(*pid, start.as_ref(), *renewed_at).await?,
                    false => Liveness::NumberInUse,
                };
                // In a container, the next run often gets the very number of the last.
                lease.holder.take_if(|_| liveness == Liveness::Replaced);
                lease.is_alive = lease.is_mine(context)
                    || liveness == Liveness::Alive
                    || (liveness == Liveness::NumberInUse && is_current);
            }
            leases.push(lease);
        }
        Ok(leases)
    }

    pub(crate) fn save_run(
        &self,
        id: &str,
        state: &str,
        lease: Option<&str>,
        wake: Option<&str>,
    ) -> Vec<Call> {
        let lease_path = self.root.join("leases").join(id);
        let mut calls = vec![Call::write(self.run_path(id), state)];
        calls.push(match lease {
            Some(lease) => Call::write(lease_path, lease),
            None => Call::remove(lease_path),
        });
        calls.extend(wake.map(|nonce| self.wake(id, nonce)));
        calls
    }
}
