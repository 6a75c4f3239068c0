//! How much a folder holds, which no call of the core's can ask.

use std::fs;
use std::path::PathBuf;

use planward_core::{CleanupKind, CleanupReport};

/// Gives each worktree that is still there its size.
pub fn add_to(report: &mut CleanupReport) {
    let mut worktrees: Vec<_> =
        report.items.iter_mut().filter(|item| item.kind == CleanupKind::Worktree).collect();
    let folders: Vec<PathBuf> =
        worktrees.iter().map(|item| item.path.clone().unwrap_or_default().into()).collect();
    let sizes = super::in_threads(super::MAX_THREADS.min(folders.len()), &folders, |folder| {
        folder.is_dir().then(|| bytes_in(folder.clone()))
    });
    worktrees.iter_mut().zip(sizes).for_each(|(item, size)| item.size_bytes = size);
}

/// Links are not followed, and what cannot be read counts for nothing.
fn bytes_in(folder: PathBuf) -> u64 {
    let (mut bytes, mut folders) = (0, vec![folder]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            match entry.metadata() {
                Ok(found) if found.is_dir() => folders.push(entry.path()),
                Ok(found) => bytes += found.len(),
                Err(_) => {}
            }
        }
    }
    bytes
}
