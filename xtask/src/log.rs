//! Where a job's output goes: to the terminal, or to a file while another job runs beside it.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Write};
use std::process::Stdio;

thread_local! {
    static FILE: RefCell<Option<File>> = const { RefCell::new(None) };
}

/// Sends this thread's output to `file` while `work` runs.
pub fn to_file<T>(file: File, work: impl FnOnce() -> T) -> T {
    FILE.set(Some(file));
    let result = work();
    FILE.set(None);
    result
}

/// Adds a line to the output.
pub fn line(text: &str) -> io::Result<()> {
    FILE.with_borrow_mut(|file| match file {
        Some(file) => writeln!(file, "{text}"),
        None => writeln!(io::stderr(), "{text}"),
    })
}

/// The output, as a program's standard output or standard error.
pub fn stdio() -> io::Result<Stdio> {
    FILE.with_borrow(|file| file.as_ref().map_or(Ok(Stdio::inherit()), |file| Ok(file.try_clone()?.into())))
}
