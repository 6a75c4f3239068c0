//! Room on the disk for a run's own records, whatever its agent and its transcripts take.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::os;

/// Enough for the records and the commits of many events.
const RESERVE_BYTES: usize = 1 << 20;

/// Space that is held while a run goes on, and given back when the disk has no other.
pub struct Reserve {
    path: PathBuf,
    file: Option<File>,
}

impl Reserve {
    /// The file has no name, so it goes with the process.
    pub fn beside(file: &Path) -> Self {
        let path = file.with_file_name("reserve");
        let file = File::create(&path).ok().filter(|_| fs::remove_file(&path).is_ok());
        let fill = |mut file: &File| file.write_all(&vec![1; RESERVE_BYTES]).is_ok();
        Self { file: file.filter(|file| has_room_for(&path, RESERVE_BYTES) && fill(file)), path }
    }

    /// Returns whether it was given back just now.
    pub fn release_if_needed(&mut self) -> bool {
        self.file.take_if(|_| !has_room_for(&self.path, 0)).is_some()
    }
}

/// Whether that much can be written to the file, and still leave room for the records.
pub fn has_room_for(file: &Path, bytes: usize) -> bool {
    file.parent().and_then(os::free_bytes).is_none_or(|free| free >= (bytes + RESERVE_BYTES) as u128)
}
