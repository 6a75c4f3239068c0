//! Adding saved work to the stash. Its own ref holds it whatever becomes of the entry.

use super::Finish;
use crate::git::ids::RefName;
use crate::git::snapshot;
use crate::model::Result;
use crate::ops::executor::Executor;

pub(crate) struct Stash<'a> {
    pub saved: RefName,
    pub message: &'a str,
}

impl Finish for Stash<'_> {
    const FAILURE: &'static str = "Idle work is in its ref, but not in the stash";

    async fn apply(&self, executor: &Executor<'_>) -> Result<()> {
        snapshot::stash(&executor.repository, &executor.identity, &self.saved, self.message).await
    }
}
