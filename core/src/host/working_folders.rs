//! Which worktrees some process works in. Only Linux says, in `/proc`, and only of the user's own.

use super::{Call, Host, Path};
use crate::order::Gather;
use crate::table::Table;

/// How many folders deep in a worktree a process is still found.
const DEPTH: usize = 8;
const MAX_POINTER_BYTES: u32 = 4_096;

impl Host {
    /// The contents of each `.git` file in or above a process's working folder, with such a process.
    pub(crate) async fn git_files_in_use(&self) -> Table<Vec<u8>, u32> {
        let names = self.list(Path::from("/proc")).await.unwrap_or_default();
        let pids = names.iter().filter_map(|name| name.text().parse::<u32>().ok());
        let places: Vec<(u32, usize)> = pids.flat_map(|pid| (0..=DEPTH).map(move |up| (pid, up))).collect();
        let reads = places.iter().map(|(pid, up)| Call::ReadFile {
            path: Path::from(format!("/proc/{pid}/cwd/{}.git", "../".repeat(*up))),
            limit: MAX_POINTER_BYTES,
        });
        let files = self.read(reads.collect()).await.unwrap_or_default();
        files
            .into_iter()
            .zip(places)
            .filter_map(|(file, (pid, _))| Some((file.contents().ok()??, pid)))
            .gather()
    }
}
