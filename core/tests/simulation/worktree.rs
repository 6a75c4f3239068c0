//! The git commands that read or change the worktree and the index.

use std::collections::BTreeSet;

use crate::git::Answer;
use crate::objects::{Id, Tree};
use crate::world::World;

impl World {
    pub fn status(&self) -> String {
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

    /// Carries uncommitted changes along, and refuses to overwrite any.
    pub fn switch(&mut self, head: String) -> Answer {
        let (from, to) =
            (self.head_tree(), self.objects.tree(&self.resolve(&head).ok_or("no such branch")?).clone());
        let changing: Vec<String> =
            paths([&from, &to]).filter(|path| from.get(path) != to.get(path)).collect();
        if changing
            .iter()
            .any(|path| self.index.get(path) != from.get(path) || self.files.get(path) != from.get(path))
        {
            return Err("your local changes would be overwritten".into());
        }
        for path in changing {
            set(&mut self.index, &path, to.get(&path));
            set(&mut self.files, &path, to.get(&path));
        }
        self.head = head;
        Ok(String::new())
    }

    pub fn update_scratch_index(&mut self, paths: &str) {
        paths
            .split_terminator('\0')
            .for_each(|path| set(&mut self.scratch_index, path, self.files.get(path)));
    }

    pub fn diff_trees(&self, pairs: &str, is_raw: bool) -> String {
        let mut output = String::new();
        for pair in pairs.lines() {
            output += &format!("{pair}\n");
            let (old, new) = pair
                .split_once(' ')
                .map(|(old, new)| (self.objects.tree(old), self.objects.tree(new)))
                .unwrap();
            for path in paths([old, new]).filter(|path| is_raw && old.get(path) != new.get(path)) {
                let [(old_mode, old), (new_mode, new)] = [old, new].map(|tree| {
                    tree.get(&path).map_or(("000000", "0".repeat(40)), |id| ("100644", id.clone()))
                });
                output += &format!(":{old_mode} {new_mode} {old} {new} M\0{path}\0");
            }
        }
        output
    }
}

fn paths<const N: usize>(trees: [&Tree; N]) -> impl Iterator<Item = String> + use<N> {
    trees.into_iter().flat_map(Tree::keys).cloned().collect::<BTreeSet<_>>().into_iter()
}

fn set(tree: &mut Tree, path: &str, blob: Option<&Id>) {
    match blob {
        Some(blob) => tree.insert(path.into(), blob.clone()),
        None => tree.remove(path),
    };
}
