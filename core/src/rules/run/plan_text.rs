//! The plan file to go on with, after an agent has deleted or rewritten tasks in it.

use std::collections::{BTreeSet, VecDeque};

use super::roster;
use crate::model::Task;
use crate::table::Table;

/// `before`, with the lines that the agent added if the result still reads as it should.
pub(crate) fn restored(before: &[u8], now: &[u8], tasks_of: impl Fn(&[u8]) -> Option<Vec<Task>>) -> Vec<u8> {
    let merged = with_added_lines(before, now);
    let is_sound = || {
        let (old, theirs, new) = (tasks_of(before)?, tasks_of(now)?, tasks_of(&merged)?);
        // A reworded task would otherwise be there twice.
        let added = roster::added(&old, &theirs).len();
        Some(roster::has_all(&old, &new) && new.len() == old.len() + added)
    };
    if is_sound() == Some(true) { merged } else { before.into() }
}

fn with_added_lines(before: &[u8], now: &[u8]) -> Vec<u8> {
    let lines = |text| -> Vec<&[u8]> { <[u8]>::split_inclusive(text, |byte| *byte == b'\n').collect() };
    let old = lines(before);
    let mut places: Table<Vec<u8>, VecDeque<usize>> = Table::default();
    for (at, line) in old.iter().enumerate() {
        places.entry(without_mark(line)).or_default().push_back(at);
    }
    // Added lines go before the next line that both have, and so after any that were deleted.
    let (mut inserted, mut waiting) = (Table::default(), Vec::new());
    let mut seen = BTreeSet::new();
    for line in lines(now) {
        let place = places.get_mut(&without_mark(line)).and_then(VecDeque::pop_front);
        match place.filter(|at| !line.trim_ascii().is_empty() || seen.last() < Some(at)) {
            Some(at) => {
                seen.insert(at);
                inserted.insert(at, std::mem::take(&mut waiting));
            }
            None => waiting.push(line),
        }
    }
    let mut merged = Vec::new();
    for (at, line) in old.iter().enumerate() {
        merged.extend(inserted.swap_remove(&at).unwrap_or_default().concat());
        merged.extend(*line);
    }
    if !waiting.is_empty() && !merged.ends_with(b"\n") {
        merged.push(b'\n');
    }
    merged.extend(waiting.concat());
    merged
}

/// A line is the same line, ticked or not.
fn without_mark(line: &[u8]) -> Vec<u8> {
    let mut line = line.trim_ascii_end().to_vec();
    let mark = line.windows(3).position(|three| matches!(three, [b'[', _, b']']));
    if let Some(mark) = mark.and_then(|at| line.get_mut(at + 1)) {
        *mark = b' ';
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    const BEFORE: &str = "# Plan\n\n- [ ] 1 One\n- [ ] 2 Two\n- [ ] 3 Three";

    fn after(now: &str) -> String {
        let tasks_of = |bytes: &[u8]| {
            let text = String::from_utf8_lossy(bytes);
            let tasks = text.lines().filter_map(|line| line.split_once("] ")?.1.split_once(' '));
            Some(tasks.map(|(id, title)| Task::new(id, title)).collect::<Vec<_>>())
                .filter(|tasks| !tasks.is_empty())
        };
        String::from_utf8_lossy(&restored(BEFORE.as_bytes(), now.as_bytes(), tasks_of)).into()
    }

    #[test]
    fn deleted_tasks_return_and_added_lines_stay() {
        assert_eq!(
            after("# Plan\n\n- [x] 1 One\n  A note\n- [ ] 2 Two\n- [ ] 4 Four\n"),
            "# Plan\n\n- [ ] 1 One\n  A note\n- [ ] 2 Two\n- [ ] 3 Three\n- [ ] 4 Four\n"
        );
    }

    #[test]
    fn a_reworded_or_wrecked_file_is_put_back_whole() {
        assert_eq!(after("# Plan\n\n- [ ] 1 One\n- [ ] 2 Nothing\n- [ ] 3 Three"), BEFORE);
        assert_eq!(after("All done!\n"), BEFORE);
    }
}
