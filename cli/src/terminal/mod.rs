//! Standard output, standard error and the person in front of them.

pub mod progress;
pub mod prompt;
pub mod style;
pub mod table;

use std::io::{self, ErrorKind, IsTerminal, Write};

use planward_core::{Error, ErrorCode, Result};
use serde::Serialize;

/// Whether a person reads the output and can type.
pub fn is_attended() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && io::stderr().is_terminal()
}

/// Prints styled text, in colour only where that is wanted. Returns whether there was a reader:
/// a closed pipe, as after `head`, is no error.
pub fn print(text: &str) -> Result<bool> {
    write(anstream::stdout().lock(), text)
}

/// Like [`print`], to standard error.
pub fn try_eprint(text: &str) -> bool {
    write(anstream::stderr().lock(), text).unwrap_or(false)
}

/// Prints to standard error, where a failure has nowhere to be reported.
pub fn eprint(text: &str) {
    try_eprint(text);
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print_json_text(serde_json::to_string_pretty(value).map(|json| json + "\n")).map(drop)
}

/// Returns whether there was a reader.
pub fn print_json_lines(values: &[impl Serialize]) -> Result<bool> {
    print_json_text(values.iter().map(|value| Ok(serde_json::to_string(value)? + "\n")).collect())
}

/// JSON leaves some characters bare that a terminal acts on. Their escapes mean the same.
fn print_json_text(json: serde_json::Result<String>) -> Result<bool> {
    let json = json.map_err(|cause| cannot_print(&cause))?;
    let is_bare = |character| matches!(character, '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    // A long report is tens of megabytes, and seldom needs a copy.
    if !json.contains(is_bare) {
        return write(io::stdout().lock(), &json);
    }
    let mut safe = String::with_capacity(json.len());
    for character in json.chars() {
        match is_bare(character) {
            true => safe += &format!("\\u{:04x}", u32::from(character)),
            false => safe.push(character),
        }
    }
    write(io::stdout().lock(), &safe)
}

fn write(mut stream: impl Write, text: &str) -> Result<bool> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(cannot_print(&error)),
    }
}

fn cannot_print(cause: &dyn std::error::Error) -> Error {
    let hint = "Check where the output goes. The command itself has done its work.";
    Error::new(ErrorCode::Io, format!("cannot print the result: {cause}"), hint)
}
