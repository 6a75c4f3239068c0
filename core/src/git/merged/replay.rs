//! The proof: git merges a branch into a commit of the base, and gets a tree that the base has.

use super::batch;
use super::graph::{Graph, Place, Span};
use crate::git::{Repository, fields};
use crate::host::{GitCall, Outcome};
use crate::model::Result;

const MIN_SHARE: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Replay {
    pub change: Span,
    pub onto: Place,
    /// The commit whose tree must come of it.
    pub gives: Place,
}

pub(super) struct Merger<'a> {
    repository: &'a Repository,
    graph: &'a Graph<'a>,
    call: GitCall,
    /// Git before 2.40 cannot be told the merge base, and walks the history for it.
    takes_base: bool,
}

impl<'a> Merger<'a> {
    /// `any` is a commit to try git on.
    pub(super) async fn new(repository: &'a Repository, graph: &'a Graph<'a>, any: Place) -> Result<Self> {
        let drivers = repository.git(["config", "-z", "--name-only", "--get-regexp", r"^merge\..*\.driver$"]);
        let probe = merge(repository, b"").input(format!("{0} -- {0} {0}\n", graph.id(any)));
        let [drivers, probe] = repository.host.read_each([drivers.into(), probe.into()]).await?;
        let call = merge(repository, &drivers.stdout_if_any()?.unwrap_or_default());
        Ok(Self {
            repository,
            graph,
            call,
            takes_base: matches!(probe, Outcome::Exited { status: Some(0), .. }),
        })
    }

    /// Whether each holds; `None` if git lacks an object to tell.
    pub(super) async fn check(&self, replays: &[Replay]) -> Result<Vec<Option<bool>>> {
        let graph = self.graph;
        let lines = replays.iter().map(|&Replay { change, onto, .. }| {
            let sides = format!("{} {}\n", graph.id(onto), graph.id(change.to));
            // Against a commit beside the fork, all that it lacks would look undone on purpose.
            let are_in_line = graph.surely_descends(onto.max(change.from), onto.min(change.from));
            if self.takes_base && are_in_line {
                format!("{} -- {sides}", graph.id(change.from))
            } else {
                sides
            }
        });
        let record = |_: &str, rest: &[u8]| Some(memchr::memmem::find(rest, b"\0\0")? + 2);
        let lines: Vec<String> = lines.collect();
        let answers = batch::ask(self.repository, self.call.clone(), &lines, MIN_SHARE, record).await?;
        let holds = replays
            .iter()
            .zip(answers.iter())
            .map(|(replay, answer)| Some(fields(answer?, 0).eq([b"1", graph.tree(replay.gives).as_bytes()])));
        Ok(holds.collect())
    }
}

/// A merge of text alone. A driver such as `ours` would drop the branch's side and call that clean, so
/// git runs where it finds no `.gitattributes`, and each of `drivers` that still applies is a conflict.
fn merge(repository: &Repository, drivers: &[u8]) -> GitCall {
    let fixed = ["merge.default=text", "merge.renormalize=false", "core.attributesFile=", "attr.tree="];
    let failing = fields(drivers, 0).map(|key| format!("{}=false", String::from_utf8_lossy(key)));
    let settings =
        fixed.into_iter().map(String::from).chain(failing).flat_map(|setting| ["-c".into(), setting]);
    let call = repository.git([]).args(settings).args([
        "--bare",
        "merge-tree",
        "--stdin",
        "--name-only",
        "--no-messages",
    ]);
    // Without room to spare, glibc hands its memory back after each merge and asks for it again.
    let call = call.env("MALLOC_TOP_PAD_", "8000000");
    call.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ATTR_NOSYSTEM", "1").in_worktree(&repository.common_dir)
}
