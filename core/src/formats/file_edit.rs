//! The difference between two versions of a file, as one stretch of bytes.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::names::fingerprint;
use crate::model::FileEdit;

pub(crate) fn between(worktree: &str, path: &str, old: &[u8], new: &[u8]) -> FileEdit {
    let start = old.iter().zip(new).take_while(|(one, other)| one == other).count();
    let [old_rest, new_rest] = [old, new].map(|bytes| bytes.get(start..).unwrap_or_default());
    let end =
        old_rest.iter().rev().zip(new_rest.iter().rev()).take_while(|(one, other)| one == other).count();
    let [removed, inserted] = [old_rest, new_rest]
        .map(|rest| BASE64_STANDARD.encode(rest.get(..rest.len() - end).unwrap_or_default()));
    FileEdit {
        worktree: worktree.into(),
        path: path.into(),
        at: start.try_into().unwrap_or(u32::MAX),
        removed,
        inserted,
        before: fingerprint(old),
        after: fingerprint(new),
    }
}

/// `None` unless `old` is the version that the edit was made for.
pub(crate) fn apply(edit: &FileEdit, old: &[u8]) -> Option<Vec<u8>> {
    let (start, rest) = old.split_at_checked(edit.at as usize)?;
    let end = rest.strip_prefix(BASE64_STANDARD.decode(&edit.removed).ok()?.as_slice())?;
    let new = [start, &BASE64_STANDARD.decode(&edit.inserted).ok()?, end].concat();
    (fingerprint(old) == edit.before && fingerprint(&new) == edit.after).then_some(new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_goes_both_ways_and_fits_no_other_version() {
        let versions: [&[u8]; 6] = [b"", b"a", b"aa", b"a\xffa", b"- [ ] one\n", b"- [x] one\n"];
        for (old, new) in versions.iter().flat_map(|old| versions.map(|new| (*old, new))) {
            let edit = between("", "", old, new);
            assert_eq!(apply(&edit, old).as_deref(), Some(new));
            assert_eq!(apply(&edit.reversed(), new).as_deref(), Some(old));
            assert_eq!(apply(&edit, &[old, b"more"].concat()), None);
        }
    }
}
