//! What a tree cannot say of saved files, as the message of their commit: a word and a quoted path a line.
//!
//! ```text
//! 600 "deploy/key"     permissions, unless they are 644 or 755 as the tree has it
//! 700 "deploy"
//! intent "new.js"      added with `git add --intent-to-add`
//! left ".env"          gone from the index, but left on the disk and not saved
//! ```

use std::collections::{BTreeMap, BTreeSet};

use crate::git::disk::{File, State, all_parents, quoted};
use crate::git::index::{EXECUTABLE, Entry, FILE, Flag};
use crate::host::Bytes;

const SUBJECT: &str = "The exact files, saved by planward";
const INTENT: &str = "intent";
const LEFT: &str = "left";
const FOLDER_PERMISSIONS: u32 = 0o755;

/// Each quoted path with its words.
#[derive(Default)]
pub(super) struct Manifest(BTreeMap<String, BTreeSet<String>>);

impl Manifest {
    pub(super) fn new(saved: &State, intended: &[&Bytes], left: &[&Bytes]) -> Self {
        let files = saved.files.iter().filter_map(|(path, file)| {
            let File { entry, permissions, .. } = file.as_ref()?;
            Some((path, permissions.filter(|bits| Some(*bits) != usual_permissions(entry))?))
        });
        let folders = saved.folders.iter().filter(|(_, bits)| **bits != FOLDER_PERMISSIONS);
        let permissions = files.chain(folders.map(|(path, bits)| (path, *bits)));
        let words = (permissions.map(|(path, bits)| (path, format!("{bits:o}"))))
            .chain(intended.iter().map(|path| (*path, INTENT.into())))
            .chain(left.iter().map(|path| (*path, LEFT.into())));
        let mut manifest = Self::default();
        for (path, word) in words {
            manifest.0.entry(quoted(path)).or_default().insert(word);
        }
        manifest
    }

    pub(super) fn message(&self) -> String {
        let lines = (self.0.iter())
            .flat_map(|(path, words)| words.iter().map(move |word| format!("{word} {path}\n")));
        format!("{SUBJECT}\n\n{}", lines.collect::<String>())
    }

    /// From the text of the commit.
    pub(super) fn parse(commit: &str) -> Self {
        let mut manifest = Self::default();
        for (word, path) in commit.lines().filter_map(|line| line.split_once(' ')) {
            if path.starts_with('"') {
                manifest.0.entry(path.into()).or_default().insert(word.into());
            }
        }
        manifest
    }

    /// Puts the `exact` files in place of those that `work` has from the stash entry.
    pub(super) fn add_to(&self, work: &mut State, exact: BTreeMap<Bytes, Entry>) {
        work.files.retain(|path, _| !self.words(path).any(|word| word == LEFT));
        for folder in all_parents(exact.keys()) {
            let permissions = self.permissions(&folder).unwrap_or(FOLDER_PERMISSIONS);
            work.folders.insert(folder, permissions);
        }
        for (path, entry) in exact {
            if self.words(&path).any(|word| word == INTENT) {
                work.index
                    .insert(path.clone(), Some(Entry { flag: Some(Flag::IntentToAdd), ..entry.clone() }));
            }
            let permissions = usual_permissions(&entry).map(|usual| self.permissions(&path).unwrap_or(usual));
            work.files.insert(path, Some(File { entry, is_exact: true, permissions }));
        }
    }

    fn words(&self, path: &Bytes) -> impl Iterator<Item = &String> {
        self.0.get(&quoted(path)).into_iter().flatten()
    }

    fn permissions(&self, path: &Bytes) -> Option<u32> {
        self.words(path).find_map(|word| u32::from_str_radix(word, 8).ok()).map(|bits| bits & 0o777)
    }
}

/// A link has none.
fn usual_permissions(entry: &Entry) -> Option<u32> {
    [FILE, EXECUTABLE].contains(&entry.mode).then_some(entry.mode & 0o777)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::git::ids::ObjectId;

    #[test]
    fn permissions_survive_the_message_and_no_name_can_forge_a_line() {
        let entry = Entry { mode: FILE, object: ObjectId::new("1"), flag: None };
        let file = |bits| Some(File { entry: entry.clone(), is_exact: true, permissions: Some(bits) });
        let files = [("keys/a\n777 \"plain\"", 0o600), ("plain", 0o644), ("shared", 0o664)];
        let saved = State {
            files: files.map(|(path, bits)| (path.into(), file(bits))).into(),
            folders: [("keys".into(), 0o700)].into(),
            ..State::default()
        };
        let message = Manifest::new(&saved, &[], &[]).message();
        let mut read = State::default();
        Manifest::parse(&message)
            .add_to(&mut read, files.map(|(path, _)| (path.into(), entry.clone())).into());
        assert_eq!((read.files, read.folders), (saved.files, saved.folders));
        assert_eq!(message.lines().count(), 5, "{message}");
    }
}
