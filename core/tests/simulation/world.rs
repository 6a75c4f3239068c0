//! One clone with one worktree, its remote, and what people do to them without planward.

use std::collections::{BTreeMap, BTreeSet};

use planward_core::Timestamp;

use crate::disk::Disk;
use crate::objects::{Commit, Id, Object, Objects, Tree};

pub const DAY: i64 = 86_400;
pub const MAIN: &str = "refs/heads/main";
pub const STORE: &str = "/repo/.git/planward";

pub type Refs = BTreeMap<String, Id>;

#[derive(Default)]
pub struct World {
    pub seconds: i64,
    pub objects: Objects,
    pub refs: Refs,
    pub remote: Refs,
    /// A full ref name, or a commit when detached.
    pub head: String,
    pub index: Tree,
    pub scratch_index: Tree,
    pub files: Tree,
    /// The permissions of the files that do not have the usual ones.
    pub permissions: BTreeMap<String, u32>,
    pub edited_at: BTreeMap<String, Timestamp>,
    pub half_done_checkouts: u64,
    pub disk: Disk,
    /// Every commit and every version of a file that a person made. One that they overwrote is left empty.
    pub work: Vec<Id>,
}

impl World {
    pub fn new() -> Self {
        let mut world = Self { seconds: 1_750_000_000, head: MAIN.into(), ..Self::default() };
        let first = world.commit(Tree::new(), Vec::new());
        world.refs.insert(MAIN.into(), first);
        world.publish(MAIN);
        world
    }

    pub fn now(&self) -> Timestamp {
        Timestamp::from_unix_millis(self.seconds * 1000).unwrap()
    }

    /// Every ref here and on the remote, as lines for the trace of a failure.
    pub fn all_refs(&self) -> BTreeSet<String> {
        let here = self.refs.iter().map(|(name, id)| format!("{name} {id:.8}"));
        let there = self.remote.iter().map(|(name, id)| format!("origin:{name} {id:.8}"));
        here.chain(there).chain([format!("HEAD {}", self.head)]).collect()
    }

    /// The object that `HEAD`, a ref or an id stands for, perhaps followed by `^1`, `^2`, `^{tree}` or `:path`.
    pub fn resolve(&self, name: &str) -> Option<Id> {
        if let Some((commit, path)) = name.split_once(':') {
            return self.objects.tree(&self.resolve(commit)?).get(path).cloned();
        }
        if let Some((commit, part)) = name.rsplit_once('^') {
            let commit = self.objects.commit(&self.resolve(commit)?)?;
            return part
                .parse()
                .map_or(Some(&commit.tree), |number: usize| commit.parents.get(number - 1))
                .cloned();
        }
        let name = if name == "HEAD" { &self.head } else { name };
        self.refs.get(name).cloned().or_else(|| self.objects.get(name).map(|_| name.into()))
    }

    pub fn head_tree(&self) -> Tree {
        self.objects.tree(&self.resolve("HEAD").expect("the checked-out branch was deleted")).clone()
    }

    fn new_blob(&mut self) -> Id {
        let blob = self.objects.add(Object::Blob(self.work.len().to_string().into()));
        self.work.push(blob.clone());
        blob
    }

    fn commit(&mut self, tree: Tree, parents: Vec<Id>) -> Id {
        let (tree, message) = (
            self.objects.add(Object::Tree(tree)),
            format!("task 1.{}: Work {}\n", 1 + self.work.len() / 2 % 2, self.work.len()),
        );
        let commit =
            self.objects.add(Object::Commit(Commit { tree, parents, seconds: self.seconds, message }));
        self.work.push(commit.clone());
        commit
    }

    pub fn commit_on(&mut self, parent: Id) -> Id {
        let mut tree = self.objects.tree(&parent).clone();
        tree.insert(format!("file-{}", self.work.len() % 5), self.new_blob());
        self.commit(tree, vec![parent])
    }

    /// Commits to a branch, making it from main if need be. On the checked-out one, that is all its files.
    pub fn work_on(&mut self, branch: &str) {
        let parent = self.refs.get(branch).unwrap_or(&self.refs[MAIN]).clone();
        let commit = if self.head == branch {
            self.stage();
            self.commit(self.files.clone(), vec![parent])
        } else {
            self.commit_on(parent)
        };
        self.refs.insert(branch.into(), commit);
    }

    pub fn edit(&mut self, path: &str) {
        let blob = self.new_blob();
        let replaced = self.files.insert(path.into(), blob);
        self.give_up(replaced.filter(|old| self.index.get(path) != Some(old)));
        self.edited_at.insert(path.into(), self.now());
        if self.work.len().is_multiple_of(3) {
            self.permissions.insert(path.into(), 0o600);
        }
    }

    pub fn stage(&mut self) {
        let replaced = std::mem::replace(&mut self.index, self.files.clone());
        let replaced: Vec<Id> = replaced
            .into_iter()
            .filter(|(path, old)| self.files.get(path) != Some(old))
            .map(|(_, old)| old)
            .collect();
        self.give_up(replaced);
    }

    /// What a person overwrites is theirs to lose.
    fn give_up(&mut self, blobs: impl IntoIterator<Item = Id>) {
        for blob in blobs {
            self.work.iter_mut().filter(|item| **item == blob).for_each(String::clear);
        }
    }

    /// A merge commit on main, or a squash.
    pub fn merge(&mut self, branch: &str, squash: bool) {
        let (Some(tip), false) = (self.refs.get(branch).cloned(), self.head == MAIN) else { return };
        let main = self.refs[MAIN].clone();
        let mut tree = self.objects.tree(&main).clone();
        tree.extend(self.objects.tree(&tip).clone());
        let merged = self.commit(tree, if squash { vec![main] } else { vec![main, tip] });
        self.refs.insert(MAIN.into(), merged);
    }

    /// An ordinary push, which the remote takes only as a fast-forward.
    pub fn publish(&mut self, branch: &str) {
        let Some(tip) = self.refs.get(branch).cloned() else { return };
        if self.remote.get(branch).is_none_or(|old| self.objects.ancestry([&*tip]).contains(&**old)) {
            self.refs.insert(branch.replace("heads", "remotes/origin"), tip.clone());
            self.remote.insert(branch.into(), tip);
        }
    }

    pub fn teammate_pushes(&mut self, branch: &str) {
        if let Some(tip) = self.remote.get(branch).cloned() {
            let commit = self.commit_on(tip);
            self.remote.insert(branch.into(), commit);
        }
    }

    /// `git fetch --prune --prune-tags`, which also deletes the tags that the remote lacks.
    pub fn fetch(&mut self) {
        self.refs.retain(|name, _| !name.starts_with("refs/remotes/") && !name.starts_with("refs/tags/"));
        let fetched = self.remote.iter().filter(|(name, _)| !name.starts_with("refs/planward/"));
        self.refs.extend(
            fetched.map(|(name, id)| (name.replace("refs/heads", "refs/remotes/origin"), id.clone())),
        );
    }
}
