//! Builds and installs that several jobs need.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;

/// Does `work`, unless work of that name has succeeded in this process. A job that comes meanwhile waits for
/// it, so no job has its files replaced while it uses them.
pub fn once(name: &str, work: impl FnOnce() -> Result<()>) -> Result<()> {
    static DONE: Mutex<BTreeMap<String, Arc<Mutex<bool>>>> = Mutex::new(BTreeMap::new());
    let entry = DONE.lock().unwrap_or_else(PoisonError::into_inner).entry(name.into()).or_default().clone();
    let mut is_done = entry.lock().unwrap_or_else(PoisonError::into_inner);
    if !*is_done {
        work()?;
        *is_done = true;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    #[test]
    fn work_is_repeated_only_after_a_failure() {
        assert!(once("build", || bail!("it failed")).is_err());
        assert!(once("build", || bail!("it failed again")).is_err());
        assert!(once("build", || Ok(())).is_ok());
        assert!(once("build", || bail!("it was repeated")).is_ok());
        assert!(once("other build", || bail!("it failed")).is_err());
    }
}
