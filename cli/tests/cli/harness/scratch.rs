//! Where scratch folders go.

use std::env;
use std::path::PathBuf;

/// The quick tests make and delete so many files that a disk takes a fifth of their time. The crash tests
/// stay on one, and so do real agents, whose sandboxes hide `/dev`.
pub fn root() -> PathBuf {
    let is_free_to_choose = env!("CARGO_CRATE_NAME") == "cli" && env::var_os("TMPDIR").is_none();
    in_memory().filter(|_| is_free_to_choose).unwrap_or_else(env::temp_dir)
}

/// In a container it is often small, and runs no scripts.
#[cfg(target_os = "linux")]
fn in_memory() -> Option<PathBuf> {
    use nix::sys::statvfs::{FsFlags, statvfs};

    let folder = PathBuf::from("/dev/shm");
    let found = statvfs(&folder).ok()?;
    let has_room = found.blocks_available() * found.fragment_size() > 1 << 30;
    (has_room && !found.flags().intersects(FsFlags::ST_NOEXEC | FsFlags::ST_RDONLY)).then_some(folder)
}

#[cfg(not(target_os = "linux"))]
fn in_memory() -> Option<PathBuf> {
    None
}
