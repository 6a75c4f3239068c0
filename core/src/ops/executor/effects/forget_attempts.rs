//! Deleting a plan's kept attempts, once its last backup is gone.

use super::Finish;
use crate::host::Call;
use crate::model::Result;
use crate::ops::executor::Executor;

pub(crate) struct ForgetAttempts<'a> {
    pub id: &'a str,
}

impl Finish for ForgetAttempts<'_> {
    const FAILURE: &'static str = "The plan's attempts stay";

    async fn apply(&self, executor: &Executor<'_>) -> Result<()> {
        let path = executor.session.store.attempts_folder(self.id);
        executor.repository.host.write(vec![Call::Remove { path, recursive: true }]).await
    }
}
