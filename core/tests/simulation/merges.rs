//! The git commands behind reverts and cherry-picks. Two changes of one file always conflict.

use planward_core::Outcome;

use crate::objects::{Id, Object, Tree};
use crate::worktree::{paths, set};
use crate::world::World;

impl World {
    pub fn merge_base(&self, one: &str, other: &str) -> Option<Id> {
        let common = &self.objects.ancestry([one]) & &self.objects.ancestry([other]);
        common.into_iter().max_by_key(|id| self.objects.ancestry([*id]).len()).map(Id::from)
    }

    pub fn merge_tree(&mut self, ours: &str, theirs: &str) -> Outcome {
        let base = self.merge_base(ours, theirs).map_or_else(Tree::new, |id| self.objects.tree(&id).clone());
        let (mut merged, theirs) = (self.objects.tree(ours).clone(), self.objects.tree(theirs));
        let mut conflicts = String::new();
        for path in paths([&base, theirs]).filter(|path| base.get(path) != theirs.get(path)) {
            if merged.get(&path) == base.get(&path) {
                set(&mut merged, &path, theirs.get(&path));
            } else if merged.get(&path) != theirs.get(&path) {
                conflicts += &format!("{path}\0");
            }
        }
        let stdout = format!("{}\0{conflicts}", self.objects.add(Object::Tree(merged))).into();
        Outcome::Exited { status: Some(i32::from(!conflicts.is_empty())), stdout, stderr: "".into() }
    }
}
