//! The git commands that read or change the worktree and the index. Those that write files can stop half-way.

use std::collections::BTreeSet;

use crate::git::Answer;
use crate::objects::{Id, Object, Tree};
use crate::world::World;

impl World {
    /// `None` if the command is none of these. A git that is stopped changes only `budget` files.
    pub fn worktree_command(
        &mut self,
        args: &[&str],
        input: &str,
        is_scratch: bool,
        budget: usize,
    ) -> Option<Answer> {
        let named = || input.split_terminator('\0');
        let mut index = if is_scratch { self.scratch_index.clone() } else { self.index.clone() };
        let answer = match *args {
            ["status", ..] => return Some(Ok(self.status())),
            ["switch", .., "--detach", commit] => return Some(self.switch_within(commit.into(), budget)),
            ["switch", .., branch] => {
                return Some(self.switch_within(format!("refs/heads/{branch}"), budget));
            }
            ["merge", .., commit] => return Some(self.fast_forward(commit, budget)),
            ["checkout-index", "--index", ..] => {
                return Some(self.check_out(&index, named().collect(), budget));
            }
            ["ls-files", "--stage", ..] => {
                index.iter().map(|(path, id)| format!("H 100644 {id} 0\t{path}\0")).collect()
            }
            ["ls-files" | "diff-files", ..] => String::new(),
            ["check-attr", ..] => named().map(|path| format!("{path}\0filter\0unspecified\0")).collect(),
            ["write-tree"] => self.objects.add(Object::Tree(index.clone())),
            ["read-tree", .., name] => {
                index = self.objects.tree(&self.resolve(name).unwrap()).clone();
                String::new()
            }
            ["update-index", .., "--index-info"] => {
                for (entry, path) in named().map(|record| record.split_once('\t').unwrap()) {
                    set(&mut index, path, entry.strip_prefix("100644 ").map(Id::from).as_ref());
                }
                String::new()
            }
            ["update-index", "--add", ..] => {
                named().for_each(|path| set(&mut index, path, self.files.get(path)));
                String::new()
            }
            _ => return None,
        };
        if is_scratch {
            self.scratch_index = index;
        } else {
            self.index = index;
        }
        Some(Ok(answer))
    }

    fn status(&self) -> String {
        let head = self.head_tree();
        let mut output = String::new();
        for path in paths([&head, &self.index, &self.files]) {
            let [committed, staged, on_disk] = [&head, &self.index, &self.files].map(|tree| tree.get(&path));
            let is_edited = staged.is_some() && staged != on_disk;
            if committed != staged || is_edited {
                let mark = |differs| if differs { 'M' } else { '.' };
                output +=
                    &format!("1 {}{} N... 0 0 0 0 0 {path}\0", mark(committed != staged), mark(is_edited));
            }
            if staged.is_none() && on_disk.is_some() {
                output += &format!("? {path}\0");
            }
        }
        output
    }

    pub fn switch(&mut self, head: String) -> Answer {
        self.switch_within(head, usize::MAX)
    }

    /// Carries uncommitted changes along, and refuses to overwrite any. As git does, it removes files, then
    /// writes files, and only then changes the index and HEAD.
    fn switch_within(&mut self, head: String, budget: usize) -> Answer {
        let (from, to) =
            (self.head_tree(), self.objects.tree(&self.resolve(&head).ok_or("no such branch")?).clone());
        let mut changing: Vec<String> =
            paths([&from, &to]).filter(|path| from.get(path) != to.get(path)).collect();
        if changing
            .iter()
            .any(|path| self.index.get(path) != from.get(path) || self.files.get(path) != from.get(path))
        {
            return Err("your local changes would be overwritten".into());
        }
        changing.sort_by_key(|path| to.contains_key(path));
        self.write_files(&to, changing.iter().map(String::as_str).collect(), budget)?;
        changing.iter().for_each(|path| set(&mut self.index, path, to.get(path)));
        self.head = head;
        Ok(String::new())
    }

    fn fast_forward(&mut self, commit: &str, budget: usize) -> Answer {
        let branch = self.head.clone();
        self.switch_within(commit.into(), budget)?;
        self.refs.insert(branch.clone(), commit.into());
        self.head = branch;
        Ok(String::new())
    }

    fn check_out(&mut self, index: &Tree, paths: Vec<&str>, budget: usize) -> Answer {
        if let Some(path) = paths.iter().find(|path| self.files.contains_key(**path)) {
            return Err(format!("{path} already exists, no checkout"));
        }
        self.write_files(index, paths, budget)
    }

    /// The file at which it stops is left missing or empty.
    fn write_files(&mut self, tree: &Tree, paths: Vec<&str>, budget: usize) -> Answer {
        for (number, path) in paths.into_iter().enumerate() {
            self.permissions.remove(path);
            if number == budget {
                let empty = self.objects.add(Object::Blob(Vec::new()));
                set(&mut self.files, path, (number % 2 == 1 && tree.contains_key(path)).then_some(&empty));
                self.half_done_checkouts += 1;
                return Err(format!("unable to write file {path}"));
            }
            set(&mut self.files, path, tree.get(path));
        }
        Ok(String::new())
    }

    pub fn diff_trees(&self, pairs: &str, is_raw: bool) -> String {
        let diff = |pair: &str| {
            let (old, new) = pair.split_once(' ').unwrap();
            format!("{pair}\n{}", if is_raw { self.diff_tree(old, new) } else { String::new() })
        };
        pairs.lines().map(diff).collect()
    }

    pub fn diff_tree(&self, old: &str, new: &str) -> String {
        let [old, new] = [old, new].map(|name| self.objects.tree(&self.resolve(name).unwrap()));
        let line = |path: String| {
            let [(old_mode, old), (new_mode, new)] = [old, new]
                .map(|tree| tree.get(&path).map_or(("000000", "0".repeat(40)), |id| ("100644", id.clone())));
            format!(":{old_mode} {new_mode} {old} {new} M\0{path}\0")
        };
        paths([old, new]).filter(|path| old.get(path) != new.get(path)).map(line).collect()
    }
}

pub fn paths<const N: usize>(trees: [&Tree; N]) -> impl Iterator<Item = String> + use<N> {
    trees.into_iter().flat_map(Tree::keys).cloned().collect::<BTreeSet<_>>().into_iter()
}

pub fn set(tree: &mut Tree, path: &str, blob: Option<&Id>) {
    match blob {
        Some(blob) => tree.insert(path.into(), blob.clone()),
        None => tree.remove(path),
    };
}
