//! Keeping a job's output on disk as it comes. The job never waits for room, and never fails for the lack of it.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use planward_core::{Recorder, Watcher};

use super::disk;
use crate::os;

/// How soon what is no whole line yet, or the end of a long output, can be read by others.
const PAUSE: Duration = Duration::from_millis(500);
const NO_ROOM: &str = "[planward kept no more, because the disk is nearly full]\n";

/// A pipe whose bytes are recorded as they are read.
pub struct Recorded<R> {
    pipe: R,
    recording: Option<Arc<Mutex<Recording>>>,
}

/// The transcript is the file at `path`, followed by the file `<path>.rest` until the job ends.
struct Recording {
    recorder: Recorder,
    path: String,
    /// Made with the first output.
    file: Option<File>,
    has_failed: bool,
    has_new_rest: bool,
    calls: Option<Calls>,
}

/// Tells of each call in the recorded lines. Those are bounded, so a flood of calls floods no log.
pub struct Calls {
    pub watcher: Watcher,
    pub sender: Sender<String>,
}

impl Calls {
    fn read(&mut self, lines: &str) {
        for line in lines.split_inclusive('\n') {
            let before = self.watcher.current_call();
            self.watcher.feed(line.as_bytes());
            if let Some(call) = self.watcher.current_call().filter(|call| before.as_ref() != Some(call)) {
                let _ = self.sender.send(call);
            }
        }
    }
}

impl<R> Recorded<R> {
    pub fn new(pipe: R, path: Option<&str>, calls: Option<Calls>) -> Self {
        let recording = path.map(|path| {
            let (recorder, path) = (Recorder::new(), path.into());
            Arc::new(Mutex::new(Recording {
                recorder,
                path,
                file: None,
                has_failed: false,
                has_new_rest: false,
                calls,
            }))
        });
        if let Some(recording) = recording.as_ref().map(Arc::downgrade) {
            thread::spawn(move || {
                while recording.upgrade().map(|recording| with(&recording, Recording::save_rest)).is_some() {
                    thread::sleep(PAUSE);
                }
            });
        }
        Self { pipe, recording }
    }
}

impl<R: Read> Read for Recorded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.pipe.read(buffer)?;
        if let Some(recording) = &self.recording {
            with(recording, |recording| recording.take(&buffer[..length]));
        }
        Ok(length)
    }
}

impl<R> Drop for Recorded<R> {
    fn drop(&mut self) {
        self.recording.iter().for_each(|recording| with(recording, Recording::finish));
    }
}

impl Recording {
    fn take(&mut self, chunk: &[u8]) -> io::Result<()> {
        let lines = self.recorder.feed(chunk);
        self.calls.iter_mut().for_each(|calls| calls.read(&lines));
        self.has_new_rest = true;
        self.append(&lines)
    }

    fn append(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        // These lines begin with what the rest had.
        self.remove_rest();
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(create(&self.path)?),
        };
        if !disk::has_room_for(self.path.as_ref(), text.len()) {
            file.write_all(NO_ROOM.as_bytes())?;
            return Err(io::ErrorKind::StorageFull.into());
        }
        file.write_all(text.as_bytes())
    }

    fn save_rest(&mut self) -> io::Result<()> {
        let rest = if std::mem::take(&mut self.has_new_rest) { self.recorder.rest() } else { String::new() };
        if rest.is_empty() {
            return Ok(());
        }
        let temporary = format!("{}.tmp", self.path);
        let saved = create(&temporary).and_then(|mut file| {
            match disk::has_room_for(temporary.as_ref(), rest.len()) {
                true => {
                    file.write_all(rest.as_bytes()).and_then(|()| fs::rename(&temporary, self.rest_path()))
                }
                false => Err(io::ErrorKind::StorageFull.into()),
            }
        });
        // There may be room again when the job ends.
        saved.or_else(|_| fs::remove_file(&temporary))
    }

    fn finish(&mut self) -> io::Result<()> {
        self.has_new_rest = false;
        self.append(&self.recorder.rest())
    }

    fn remove_rest(&self) {
        let _ = fs::remove_file(self.rest_path());
    }

    fn rest_path(&self) -> String {
        format!("{}.rest", self.path)
    }
}

/// After a failure nothing more is written, so that the transcript has no silent gap.
fn with(recording: &Mutex<Recording>, work: impl FnOnce(&mut Recording) -> io::Result<()>) {
    let mut recording = recording.lock().unwrap_or_else(PoisonError::into_inner);
    recording.has_failed = recording.has_failed || work(&mut recording).is_err();
}

fn create(path: &str) -> io::Result<File> {
    os::private(File::options().write(true).create(true).truncate(true)).open(path)
}
