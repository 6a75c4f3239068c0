//! Files that only the user can read.

use super::Repository;
use crate::host::{GitCall, Path};

/// Makes an empty file with mode 600, and its missing folders with 700. Later writes keep that.
///
/// A host's own calls cannot set a mode. Git can, and this command writes a file and does nothing else.
pub(crate) fn create(repository: &Repository, path: &Path) -> GitCall {
    let import = repository.git(["-c", "core.sharedRepository=0600", "fast-import", "--quiet"]);
    import.args([format!("--export-marks={path}")])
}
