//! Replacing a file that has not changed since it was read, with a copy kept of it.

use super::Finish;
use crate::formats::names;
use crate::host::{Call, Path};
use crate::model::{Error, ErrorCode, Result};
use crate::ops::executor::Executor;

pub(crate) struct ReplaceFile<'a> {
    pub path: &'a str,
    /// The blob with the new contents.
    pub object: &'a str,
    /// The fingerprint of the old ones. Absent if the file was missing.
    pub expected: Option<&'a str>,
    pub copy: &'a str,
}

impl Finish for ReplaceFile<'_> {
    const FAILURE: &'static str = "A file was not put back";

    async fn apply(&self, executor: &Executor<'_>) -> Result<()> {
        let (repository, path) = (&executor.repository, Path::from(self.path));
        let new = repository.ask(repository.git(["cat-file", "blob", self.object])).await?;
        let old = repository.host.read_file(path.clone()).await?;
        if old.as_ref() == Some(&new) {
            return Ok(());
        }
        if old.as_deref().map(names::fingerprint).as_deref() != self.expected {
            let message = format!("{path} changed meanwhile");
            return Err(Error::new(ErrorCode::Held, message, "See whether it has all its tasks."));
        }
        if let Some(old) = old {
            repository.host.write(vec![Call::write(Path::from(self.copy), old)]).await?;
        }
        repository.host.write(vec![Call::write(path, new)]).await
    }
}
