//! An agent that says one thing without end.

use serde::{Deserialize, Serialize};

use crate::formats::stream::wording::digest;
use crate::from_json::FromJson;

/// The longest cycle of sentences that is recognised as repeating.
const ROUND: usize = 3;

/// What the agent has said since its last call.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
pub(super) struct Speech {
    /// Hashes of the last sentences, newest first.
    sentences: [u32; ROUND],
    /// Sentences in a row that say nothing new, with the one that began it.
    run: u32,
}

impl Speech {
    /// Returns the sentence that makes `limit` in a row. Code and tables repeat lines for good reasons.
    pub(super) fn hear<'a>(&mut self, text: &'a str, limit: u32) -> Option<&'a str> {
        let prose = text.split("```").step_by(2).flat_map(str::lines);
        let prose = prose.filter(|line| !line.starts_with(['|', '\t']) && !line.starts_with("    "));
        prose.flat_map(sentences).find(|sentence| {
            let sentence = digest(sentence.as_bytes());
            self.run = if self.sentences.contains(&sentence) { self.run.saturating_add(1) } else { 1 };
            self.sentences = [sentence, self.sentences[0], self.sentences[1]];
            self.run >= limit
        })
    }
}

fn sentences(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    let pieces = std::iter::from_fn(move || {
        let mut ends = rest.match_indices(['.', '!', '?', '。']).map(|(at, stop)| (at + stop.len(), stop));
        // A full stop inside a word, as in a file's name, ends nothing.
        let is_in_word = |letter: char| letter != ' ' && !letter.is_uppercase();
        let goes_on = |end| rest.get(end..).is_some_and(|next: &str| next.starts_with(is_in_word));
        let end = ends.find(|(end, stop)| *stop == "。" || !goes_on(*end)).map_or(rest.len(), |(end, _)| end);
        let (sentence, after) = rest.split_at_checked(end).filter(|_| !rest.is_empty())?;
        rest = after;
        Some(sentence.trim())
    });
    pieces.filter(|piece| piece.chars().any(char::is_alphanumeric))
}
