//! Git's objects. The clone and its remote share them: what counts is which refs reach them.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

pub type Id = String;
/// Each path with its blob. There are no folders.
pub type Tree = BTreeMap<String, Id>;

#[derive(Clone, Hash)]
pub enum Object {
    Blob(Vec<u8>),
    Tree(Tree),
    Commit(Commit),
    Tag(String),
}

#[derive(Clone, Hash)]
pub struct Commit {
    pub tree: Id,
    pub parents: Vec<Id>,
    pub seconds: i64,
    pub message: String,
}

#[derive(Default)]
pub struct Objects(BTreeMap<Id, Object>);

impl Objects {
    pub fn add(&mut self, object: Object) -> Id {
        let mut hasher = DefaultHasher::new();
        object.hash(&mut hasher);
        let id = format!("{:016x}{:024}", hasher.finish(), 0);
        self.0.insert(id.clone(), object);
        id
    }

    pub fn get(&self, id: &str) -> Option<&Object> {
        self.0.get(id)
    }

    /// The commit itself, or the one that a tag points at.
    pub fn peel<'a>(&'a self, id: &'a str) -> &'a str {
        match &self.0[id] {
            Object::Tag(text) => &text["object ".len()..][..40],
            _ => id,
        }
    }

    pub fn commit(&self, id: &str) -> Option<&Commit> {
        match &self.0[self.peel(id)] {
            Object::Commit(commit) => Some(commit),
            _ => None,
        }
    }

    /// A tree, or a commit's.
    pub fn tree(&self, id: &str) -> &Tree {
        match &self.0[id] {
            Object::Tree(tree) => tree,
            _ => self.tree(&self.commit(id).unwrap().tree),
        }
    }

    pub fn seconds(&self, id: &str) -> i64 {
        match &self.0[id] {
            Object::Tag(text) => text.lines().nth(3).unwrap().rsplit(' ').nth(1).unwrap().parse().unwrap(),
            _ => self.commit(id).map_or(0, |commit| commit.seconds),
        }
    }

    /// The commits that `tips` reach.
    pub fn ancestry<'a>(&'a self, tips: impl IntoIterator<Item = &'a str>) -> BTreeSet<&'a str> {
        let (mut found, mut waiting) =
            (BTreeSet::new(), Vec::from_iter(tips.into_iter().map(|tip| self.peel(tip))));
        while let Some(id) = waiting.pop() {
            if let Some(commit) = self.commit(id).filter(|_| found.insert(id)) {
                waiting.extend(commit.parents.iter().map(String::as_str));
            }
        }
        found
    }

    /// The commits that `tips` reach, and their files.
    pub fn reach<'a>(&'a self, tips: impl IntoIterator<Item = &'a str>) -> BTreeSet<&'a str> {
        let mut found = self.ancestry(tips);
        let trees: Vec<&Tree> = found.iter().map(|commit| self.tree(commit)).collect();
        found.extend(trees.into_iter().flat_map(|tree| tree.values().map(String::as_str)));
        found
    }

    /// Its kind and its contents, as `git cat-file` gives them.
    pub fn show(&self, id: &str) -> (&'static str, Vec<u8>) {
        match &self.0[id] {
            Object::Blob(bytes) => ("blob", bytes.clone()),
            Object::Tree(_) => ("tree", Vec::new()),
            Object::Tag(text) => ("tag", text.clone().into()),
            Object::Commit(Commit { tree, parents, seconds, message }) => {
                let parents: String = parents.iter().map(|parent| format!("parent {parent}\n")).collect();
                let who = format!("Ada <ada@example.com> {seconds} +0000");
                ("commit", format!("tree {tree}\n{parents}author {who}\ncommitter {who}\n\n{message}").into())
            }
        }
    }
}
