//! The facts by which the rules judge an agent: the repository as it found it, and as it left it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{elsewhere, files};
use crate::from_json::FromJson;
use crate::git::changes::{self, FileChange};
use crate::git::{hidden_work, log, objects};
use crate::host::{Bytes, Call, Path};
use crate::model::{ChangeKind, ChangedFile, Changes, JobEnd, Plan, Result, Timestamp};
use crate::ops::Session;
use crate::ops::survey::LoadedPlan;
use crate::order::Gather;
use crate::rules::run::{files as whose, may_hold_tests};

/// The rules get the text of at most this many files.
const MAX_TEXTS: usize = 2000;
/// The rules get no text of a file of this size or more.
const MAX_TEXT_BYTES: u32 = 1 << 20;

/// The repository when the latest agent started.
#[derive(Clone, Default, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) struct Baseline {
    pub branch: String,
    plan_attempt: u32,
    /// Where the branch is put back to.
    pub head: String,
    pub at: Timestamp,
    /// A [`fingerprint`] of the uncommitted work, which earlier attempts may have left.
    fingerprint: String,
    /// A stamp for each file of that work.
    #[serde(default)]
    stamps: BTreeSet<String>,
    /// The paths that the attempt has changed, known once its agent has ended.
    #[serde(default)]
    work: BTreeSet<String>,
    /// The commit on which the attempt began, if `head` is a later one.
    #[serde(default)]
    began_on: Option<String>,
    /// The files that git ignored, and the folders that it ignored whole.
    pub ignored: BTreeSet<String>,
    /// The plan's file when that agent, or a later check or commit, started.
    pub plan_text: Option<Bytes>,
    /// The commit of each worktree, by its path.
    pub worktrees: BTreeMap<String, String>,
    #[serde(default)]
    inner_repositories: BTreeSet<String>,
    /// The commits of the stash's entries for the branch.
    #[serde(default)]
    pub stashes: Option<Vec<String>>,
}

impl Baseline {
    /// `goes_on` says that the agent takes over the changes of the `last` one, which was cut short.
    pub(super) async fn take(
        session: &Session<'_>,
        loaded: &LoadedPlan,
        last: Option<&Self>,
        goes_on: bool,
    ) -> Result<Option<Self>> {
        let LoadedPlan { plan, tip: Some(head), file, .. } = loaded else { return Ok(None) };
        let branch = plan.git_branch.clone().unwrap_or_default();
        let worktree =
            session.worktree_on(&branch).map_or(&session.repository.root, |worktree| &worktree.path);
        let (uncommitted, ignored) = changes::read_with_ignored(session.repository, worktree).await?;
        let mut ignored: BTreeSet<String> =
            ignored.iter().map(|path| path.text().trim_end_matches('/').into()).gather();
        // What an earlier agent took out of .gitignore is no less private for that.
        let new: Vec<_> =
            uncommitted.iter().filter(|change| change.is_new).map(|change| change.path.text()).collect();
        let was_ignored = |part: &&str| last.is_some_and(|last| last.ignored.contains(*part));
        ignored.extend(
            new.iter().flat_map(|path| whose::with_folders(path)).filter(was_ignored).map(String::from),
        );
        let left = files::changed(&[], &uncommitted, &ignored);
        let (fingerprint, stamps) = fingerprint(session, plan, worktree, &left).await?;
        let cut_short = last.filter(|_| goes_on);
        Ok(Some(Self {
            fingerprint,
            stamps,
            work: cut_short.map(|last| last.work.clone()).unwrap_or_default(),
            began_on: cut_short.map(|last| last.start().into()),
            inner_repositories: files::inner_repositories(&uncommitted),
            stashes: elsewhere::stashes(session, &branch).await.ok(),
            branch,
            plan_attempt: plan.attempt,
            head: head.clone(),
            at: session.context.clock,
            ignored,
            plan_text: file.as_ref().map(|file| file.contents.clone().into()),
            worktrees: session
                .worktrees
                .iter()
                .map(|worktree| (worktree.path.clone(), worktree.head.clone()))
                .gather(),
        }))
    }

    /// Whether the baseline still applies. A plan that was put away or begun anew has left its branch for
    /// good reason.
    pub(super) fn is_of(&self, loaded: &LoadedPlan) -> bool {
        let plan = &loaded.plan;
        !loaded.is_archived()
            && plan.attempt == self.plan_attempt
            && plan.git_branch.as_ref() == Some(&self.branch)
    }

    /// A plan forgets a branch that is deleted, but a run puts it back.
    pub(super) fn remember_branch(&self, loaded: &mut LoadedPlan) {
        if loaded.plan.git_branch.is_none()
            && !loaded.is_archived()
            && loaded.plan.attempt == self.plan_attempt
        {
            (loaded.plan.git_branch, loaded.file) = (Some(self.branch.clone()), None);
        }
    }

    fn start(&self) -> &str {
        self.began_on.as_ref().unwrap_or(&self.head)
    }

    /// Whether no path that the attempt changed is among the `uncommitted` ones, or changed on the branch.
    pub(super) async fn is_work_gone(&self, session: &Session<'_>, uncommitted: &[FileChange]) -> bool {
        let has_work = |changes: &[FileChange]| {
            changes.iter().any(|change| self.work.contains(&change.path.to_string()))
        };
        if self.work.is_empty() || has_work(uncommitted) {
            return false;
        }
        let Some(tip) = session.refs.branch(&self.branch) else { return true };
        // Git cannot answer once the old commit is pruned.
        !has_work(&changes::between(session.repository, self.start(), &tip.object).await.unwrap_or_default())
    }

    /// For a check or a commit that begins. If it `stands_alone`, nothing earlier is taken back with it.
    pub(super) fn renew(&mut self, loaded: &LoadedPlan, stands_alone: bool) {
        self.plan_text = loaded.file.as_ref().map(|file| file.contents.clone().into());
        if let Some(tip) = loaded.tip.clone().filter(|_| stands_alone) {
            self.began_on.get_or_insert(std::mem::replace(&mut self.head, tip));
        }
    }

    /// Adds to `end` whether the branch has lost commits since, and `with_files` what it has gained.
    pub(super) async fn compare_branch(&self, session: &Session<'_>, with_files: bool, end: &mut JobEnd) {
        let (grown_to, dropped_commits) = self.growth(session).await;
        if dropped_commits {
            end.changes.get_or_insert_default().dropped_commits = true;
        } else if let Some(tip) = grown_to.filter(|_| with_files) {
            let committed = changes::between(session.repository, &self.head, tip).await.unwrap_or_default();
            end.changes.get_or_insert_default().files.extend(files::changed(&committed, &[], &self.ignored));
        }
    }

    /// The branch's tip if it has only gained commits, and whether it has lost any.
    async fn growth<'a>(&self, session: &'a Session<'_>) -> (Option<&'a str>, bool) {
        match session.refs.branch(&self.branch).map(|tip| tip.object.as_str()) {
            Some(tip) if tip == self.head => (None, false),
            // Git cannot answer once the old commit is pruned.
            Some(tip) if log::is_ancestor(session.repository, &self.head, tip).await.unwrap_or(false) => {
                (Some(tip), false)
            }
            _ => (None, true),
        }
    }

    /// Says in `end` what has changed since.
    pub(super) async fn compare(
        &mut self,
        session: &Session<'_>,
        plan: &Plan,
        end: &mut JobEnd,
    ) -> Result<()> {
        let repository = session.repository;
        let (grown_to, dropped_commits) = self.growth(session).await;
        let committed = match grown_to {
            Some(tip) => changes::between(repository, &self.head, tip).await?,
            None => Vec::new(),
        };
        let worktree = session.worktree_on(&self.branch).map(|worktree| worktree.path.as_str());
        let mut uncommitted = match worktree {
            Some(worktree) => changes::read(repository, worktree).await?,
            None => Vec::new(),
        };
        let root = worktree.unwrap_or(&repository.root);
        let mut files = files::changed(&committed, &uncommitted, &self.ignored);
        let (fingerprint, stamps) = fingerprint(session, plan, root, &files).await?;
        let has_changed = fingerprint != self.fingerprint && !stamps.is_empty();
        // An agent that only took leftovers away has made the rest its own.
        let has_written = stamps.iter().any(|stamp| !self.stamps.contains(stamp));
        let own = stamps.iter().filter(|stamp| has_changed && !(has_written && self.stamps.contains(*stamp)));
        self.work.extend(own.filter_map(|stamp| Some(stamp.split_once(' ')?.1.into())));
        if let Some(tip) = grown_to {
            let history = changes::of_each_commit(repository, &self.head, tip).await?;
            files::add_leaks(&mut files, &history, &self.ignored);
        }
        for path in files::inner_repositories(&uncommitted).difference(&self.inner_repositories) {
            // A worktree of this repository is reported under `elsewhere` instead.
            let folder = format!("{root}/{}", path.trim_end_matches('/'));
            if !session.worktrees.iter().any(|other| other.path == folder) {
                files.push(ChangedFile {
                    path: path.clone(),
                    kind: ChangeKind::Added,
                    ..ChangedFile::default()
                });
            }
        }
        if let Some(worktree) = worktree {
            // Finding files in a submodule that is not checked out lists every file, so it is done only to
            // explain a failure.
            if !has_changed && let Ok((hidden, _)) = hidden_work::in_files(repository, worktree).await {
                uncommitted.extend(hidden);
            }
            let submodules = uncommitted.iter().filter(|change| change.has_inner_changes);
            files.extend(
                submodules.map(|change| ChangedFile {
                    path: format!("{}/", change.path),
                    ..ChangedFile::default()
                }),
            );
            self.read_texts(session, worktree, &mut files).await?;
        }
        end.changed = Some(has_changed);
        end.changes = Some(Changes {
            files,
            dropped_commits,
            left_branch: worktree.is_none(),
            elsewhere: elsewhere::find(session, self, has_changed).await,
        });
        Ok(())
    }

    async fn read_texts(
        &self,
        session: &Session<'_>,
        worktree: &str,
        files: &mut [ChangedFile],
    ) -> Result<()> {
        let is_wanted =
            |file: &&mut ChangedFile| may_hold_tests(&file.path) && whose::left_out(file).is_none();
        let files: Vec<&mut ChangedFile> = files.iter_mut().filter(is_wanted).take(MAX_TEXTS).collect();
        if files.is_empty() {
            return Ok(());
        }
        let names: Vec<String> = files.iter().map(|file| format!("{}:{}", self.head, file.path)).collect();
        let read = |file: &&mut ChangedFile| Call::ReadFile {
            path: Path::from(worktree).join(&file.path),
            limit: MAX_TEXT_BYTES,
        };
        let before = objects::read(session.repository, &names).await?;
        let after = session.host().read(files.iter().map(read).collect()).await?;
        let text = |bytes: Vec<u8>| {
            (bytes.len() < MAX_TEXT_BYTES as usize).then(|| String::from_utf8_lossy(&bytes).into())
        };
        for ((file, before), after) in files.into_iter().zip(before).zip(after) {
            file.before = before.map(|object| object.contents).and_then(text);
            let is_comparable =
                file.kind == ChangeKind::Added || (file.kind == ChangeKind::Edited && file.before.is_some());
            file.after = after.contents().ok().flatten().filter(|_| is_comparable).and_then(text);
        }
        Ok(())
    }
}

/// Differs once an agent has written any file of the work, even with what was in it. Committing one
/// makes no difference. With it comes a stamp for each file: its time, a space and its path.
async fn fingerprint(
    session: &Session<'_>,
    plan: &Plan,
    worktree: &str,
    files: &[ChangedFile],
) -> Result<(String, BTreeSet<String>)> {
    let work: Vec<&ChangedFile> = whose::work(plan, files).collect();
    let paths: Vec<Path> = work.iter().map(|file| Path::from(worktree).join(&file.path)).collect();
    let stats =
        session.host().read(paths.iter().map(|path| Call::Stat { path: path.clone() }).collect()).await?;
    let (mut facts, mut stamps) = (Vec::new(), BTreeSet::new());
    for ((file, path), stat) in work.iter().zip(&paths).zip(stats) {
        let time = stat.info().ok().flatten().map_or(0, |file| file.modified_at.unix_millis());
        facts.extend(&path.0);
        facts.extend(time.to_le_bytes());
        stamps.insert(format!("{time} {}", file.path));
    }
    Ok((crate::formats::names::fingerprint(&facts), stamps))
}
