//! Paths, permissions and disks.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::{self, OpenOptions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use nix::sys::statvfs::statvfs;

/// The path that git means by these bytes.
pub fn path(bytes: &[u8]) -> Cow<'_, Path> {
    Path::new(OsStr::from_bytes(bytes)).into()
}

/// An absolute path without links, as git would write it.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path)
}

/// A folder in the way is an error of the kind `DirectoryNotEmpty` or `AlreadyExists`.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Only its owner may read a file that is made with these options.
pub fn private(options: &mut OpenOptions) -> &mut OpenOptions {
    options.mode(0o600)
}

/// None if the folder's file system reports no size.
pub fn free_bytes(folder: &Path) -> Option<u128> {
    let disk = statvfs(folder).ok().filter(|disk| disk.blocks() > 0)?;
    Some(u128::from(disk.blocks_available()) * u128::from(disk.fragment_size()))
}
