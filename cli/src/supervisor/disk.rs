//! Room on the disk for a run's own records, whatever its agent and its transcripts take.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use nix::sys::statvfs::fstatvfs;

/// Enough for the records and the commits of many events.
const RESERVE_BYTES: usize = 1 << 20;

/// Space that is held while a run goes on, and given back when the disk has no other.
pub struct Reserve(Option<File>);

impl Reserve {
    /// The file has no name, so it goes with the process.
    pub fn beside(file: &Path) -> Self {
        let path = file.with_file_name("reserve");
        let reserve = File::create(&path).ok().filter(|_| fs::remove_file(&path).is_ok());
        let fill = |mut file: &File| file.write_all(&vec![1; RESERVE_BYTES]).is_ok();
        Self(reserve.filter(|file| has_room_for(file, RESERVE_BYTES) && fill(file)))
    }

    /// Returns whether it was given back just now.
    pub fn release_if_needed(&mut self) -> bool {
        self.0.take_if(|file| !has_room_for(file, 0)).is_some()
    }
}

/// Whether that much can be written on the file's disk, and still leave room for the records.
pub fn has_room_for(file: &File, bytes: usize) -> bool {
    let Ok(disk) = fstatvfs(file) else { return true };
    let free = u128::from(disk.blocks_available()) * u128::from(disk.fragment_size());
    // Some file systems report no size at all.
    disk.blocks() == 0 || free >= (bytes + RESERVE_BYTES) as u128
}
