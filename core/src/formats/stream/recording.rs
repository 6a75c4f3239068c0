//! What is kept of a job's output: its start and its end, line by line, without secrets.

use std::collections::BTreeSet;

use super::json::Json;
use super::lines::Lines;
use crate::formats::redact::redact;
use crate::formats::{clip, json};

/// How much of the output's start is kept.
const START_BYTES: usize = 2 << 20;
/// How much is read for that start at most. Long lines shrink, so they might never fill it.
const READ_BYTES: usize = 8 * START_BYTES;
/// How much of the output's end is kept.
const END_BYTES: usize = 512 << 10;
/// What stays of each end of a long line, or of a long string in an event.
const TEXT_BYTES: usize = 16 << 10;
const PIECE_BYTES: usize = 64 << 10;
/// The longest private key has about this many lines. A header with no footer hides no more.
const KEY_LINES: u32 = 110;
const WORD_BYTES: usize = 40;
const MAX_WORDS: usize = 512;
const REDACTED: &str = "[redacted]";

/// Makes the transcript of one job. Its state is bounded, however much the job prints.
///
/// The transcript is all that [`feed`](Self::feed) has returned, followed by [`rest`](Self::rest).
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    lines: Lines,
    cleaner: Cleaner,
    read_bytes: usize,
    kept_bytes: usize,
    /// The latest output after the start, as it came.
    end: Vec<u8>,
    dropped_bytes: u64,
}

#[derive(Clone, Debug, Default)]
struct Cleaner {
    /// How many more lines may belong to a private key.
    key_lines: u32,
    /// Short strings that are no secret and name none. Events repeat the same few, which are searched once.
    plain_words: BTreeSet<String>,
}

impl Recorder {
    /// A recorder that has seen no output.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the next bytes of output, cut anywhere, and returns the lines to add to the transcript.
    pub fn feed(&mut self, chunk: &[u8]) -> String {
        let mut kept = String::new();
        for piece in chunk.chunks(PIECE_BYTES) {
            if self.kept_bytes + kept.len() < START_BYTES && self.read_bytes < READ_BYTES {
                self.read_bytes += piece.len();
                self.lines.feed(piece, &mut |line| self.cleaner.push(line, &mut kept));
            } else {
                self.extend_end(piece);
            }
        }
        self.kept_bytes += kept.len();
        kept
    }

    /// What ends the transcript if no more output comes: an unfinished line, or the end of a long output.
    pub fn rest(&self) -> String {
        let (mut lines, mut cleaner, mut rest) = (self.lines.clone(), self.cleaner.clone(), String::new());
        let mut end = self.end.as_slice();
        if self.dropped_bytes > 0 || end.len() > END_BYTES {
            // The cut falls between lines, so that it splits no secret and no event.
            let from = end.len().saturating_sub(END_BYTES);
            let line_end = end.iter().skip(from).position(|byte| *byte == b'\n');
            let (cut, kept) = end.split_at(line_end.map_or(end.len(), |at| from + at + 1));
            rest = format!("[planward left out {} bytes here]\n", self.dropped_bytes + cut.len() as u64);
            (lines, end) = (Lines::default(), kept);
            cleaner.key_lines = if starts_within_key(end) { KEY_LINES } else { 0 };
        }
        let mut push = |line: &str| cleaner.push(line, &mut rest);
        lines.feed(end, &mut push);
        lines.finish(&mut push);
        rest
    }

    fn extend_end(&mut self, piece: &[u8]) {
        if self.end.len() + piece.len() > 2 * END_BYTES {
            let dropped = self.end.drain(..self.end.len().saturating_sub(END_BYTES)).len();
            self.dropped_bytes += dropped as u64;
        }
        self.end.extend_from_slice(piece);
    }
}

impl Cleaner {
    fn push(&mut self, line: &str, kept: &mut String) {
        if self.key_lines > 0 {
            self.key_lines = if line.contains("-----END") { 0 } else { self.key_lines - 1 };
            return;
        }
        if line.starts_with(['{', '[']) && serde_json::from_str::<serde::de::IgnoredAny>(line).is_ok() {
            self.push_event(line, kept);
        } else {
            if line.contains("-----BEGIN") && line.contains("PRIVATE KEY") && !line.contains("-----END") {
                self.key_lines = KEY_LINES;
            }
            kept.push_str(&clean(line));
        }
        kept.push('\n');
    }

    /// Each string is cleaned as the text that it stands for, so the event stays JSON and no escape hides a secret.
    fn push_event(&mut self, mut event: &str, kept: &mut String) {
        let mut name = "";
        while let Some((between, literal, rest)) = next_string(event) {
            kept.push_str(between);
            let may_be_secret = between.trim() == ":" && !self.plain_words.contains(name);
            if may_be_secret || !self.plain_words.contains(literal) {
                let text = Json::new(literal).string().unwrap_or_default();
                let is_secret = may_be_secret && is_secret_setting(name, &text);
                let cleaned = if is_secret { REDACTED.into() } else { clean(&text) };
                if cleaned == text {
                    self.note_if_plain(literal);
                    kept.push_str(literal);
                } else {
                    kept.push_str(&json::compact(&cleaned));
                }
            } else {
                kept.push_str(literal);
            }
            (name, event) = (literal, rest);
        }
        kept.push_str(event);
    }

    fn note_if_plain(&mut self, literal: &str) {
        let has_room = literal.len() <= WORD_BYTES && self.plain_words.len() < MAX_WORDS;
        if has_room && !is_secret_setting(literal, "aS3cr3tValueThatIsLongEnough0123456789") {
            self.plain_words.insert(literal.into());
        }
    }
}

fn starts_within_key(text: &[u8]) -> bool {
    let before = memchr::memmem::find(text, b"PRIVATE KEY-----").and_then(|at| text.get(..at));
    before.is_some_and(|before| memchr::memmem::find(before, b"-----BEGIN").is_none())
}

/// What comes before the first string, that string with its quotes, and what follows.
fn next_string(json: &str) -> Option<(&str, &str, &str)> {
    let (before, from_quote) = json.split_at_checked(json.find('"')?)?;
    let mut end = 1;
    loop {
        end += memchr::memchr2(b'"', b'\\', from_quote.as_bytes().get(end..)?)?;
        if from_quote.as_bytes().get(end) == Some(&b'"') {
            let (literal, rest) = from_quote.split_at_checked(end + 1)?;
            return Some((before, literal, rest));
        }
        end += 2;
    }
}

/// Whether the name alone gives the value away, as in `"password": "x"`.
fn is_secret_setting(quoted_name: &str, value: &str) -> bool {
    let setting = format!("{quoted_name}: \"{}\"", clip::head(value, 64));
    redact(&setting).starts_with(&format!("{quoted_name}: \"{REDACTED}"))
}

/// More is searched than is kept, so that a secret at a cut is still seen whole.
fn clean(text: &str) -> String {
    if text.len() <= 2 * TEXT_BYTES {
        return redact(text);
    }
    let redacted = redact(&clip::both_ends(text, TEXT_BYTES + TEXT_BYTES / 4));
    match redacted.len() > 2 * TEXT_BYTES {
        true => format!("{} […] {}", clip::head(&redacted, TEXT_BYTES), clip::tail(&redacted, TEXT_BYTES)),
        false => redacted,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn recorded(output: &str, chunk_bytes: usize) -> String {
        let mut recorder = Recorder::new();
        let start: String = output.as_bytes().chunks(chunk_bytes).map(|chunk| recorder.feed(chunk)).collect();
        start + &recorder.rest()
    }

    #[test]
    fn a_secret_goes_however_the_output_is_cut() {
        let output = format!("first ghp_{} last\nAPI_KEY=s3cr3tvalue", "a1B2".repeat(9));
        for chunk_bytes in [1, 7, 1000] {
            assert_eq!(recorded(&output, chunk_bytes), "first [redacted] last\nAPI_KEY=[redacted]\n");
        }
    }

    #[test]
    fn an_event_stays_json_and_keeps_what_follows_a_secret() {
        let event = |secret: &str| {
            let output = format!("A=1\nAPI_KEY={secret}\n{{\"password\": \"{secret}\"}}\nB=\"é\\\"");
            json!({"input": {"password": secret}, "output": output, "input_tokens": 7})
        };
        let kept: Value = recorded(&event("s3cr3tvalue").to_string(), 5).parse().unwrap();
        assert_eq!(kept, event("[redacted]"));
    }

    #[test]
    fn a_private_key_goes_with_all_its_lines() {
        let output = "a\n-----BEGIN RSA PRIVATE KEY-----\nMIIE\nqqqq\n-----END RSA PRIVATE KEY-----\nb\n";
        assert_eq!(recorded(output, 9), "a\n[redacted]\nb\n");
    }

    #[test]
    fn a_long_output_keeps_whole_lines_of_both_ends() {
        let line = |number: u32| format!("line {number} {}.\n", "-".repeat(200));
        let kept = recorded(&(0..30_000).map(line).collect::<String>(), 50_000);
        assert!(kept.len() < START_BYTES + PIECE_BYTES + END_BYTES);
        assert!(kept.starts_with(&line(0)) && kept.ends_with(&line(29_999)));
        let odd: Vec<&str> =
            kept.lines().filter(|line| !line.starts_with("line ") || !line.ends_with('.')).collect();
        assert!(matches!(odd[..], [cut] if cut.starts_with("[planward left out ")), "{odd:?}");
    }

    #[test]
    fn a_long_string_is_cut_within_its_event() {
        let event = json!({"output": format!("first\n{}last", "more\n".repeat(100_000)), "failed": true});
        let kept: Value = recorded(&event.to_string(), 4096).parse().unwrap();
        let output = kept["output"].as_str().unwrap();
        assert!(output.len() < 3 * TEXT_BYTES && output.starts_with("first") && output.ends_with("last"));
        assert_eq!(kept["failed"], true);
    }
}
