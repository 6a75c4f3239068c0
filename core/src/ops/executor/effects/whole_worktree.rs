//! Moving a linked worktree into the trash, and out again. Each is the other's way back.
//!
//! Each is two renames: of the folder, and of the worktree's own git folder. Git's goes first and comes
//! back last, so that git never lists a worktree without its files, which it might prune.

use super::{Move, Progress, Scope};
use crate::formats::{json, names};
use crate::git::ids::RefName;
use crate::git::worktrees;
use crate::host::{Call, Outcome, Path};
use crate::model::{Error, ErrorCode, Result, TrashedWorktree};
use crate::ops::executor::changed_meanwhile;
use crate::store::WorktreeEntry;

pub(crate) struct TrashWorktree<'a>(pub &'a TrashedWorktree);

pub(crate) struct RestoreWorktree<'a>(pub &'a TrashedWorktree);

impl Move for TrashWorktree<'_> {
    async fn apply(&self, scope: &mut Scope<'_>) -> Result<()> {
        let worktree = self.0;
        let now = worktrees::read(&scope.repository).await?;
        let found = now.iter().find(|found| found.path == worktree.path && found.unfinished.is_none());
        let before = scope.session.worktrees.iter().find(|before| before.path == worktree.path);
        let is_as_planned = |found: &&worktrees::Worktree| {
            (&found.head, &found.branch) == (&worktree.head, &worktree.branch)
                && before.is_some_and(|before| before.lock_reason == found.lock_reason)
        };
        let found = found.filter(is_as_planned).ok_or_else(|| changed_meanwhile(&worktree.path))?;
        self.begin(scope, &found.git_dir).await
    }

    async fn find(&self, scope: &mut Scope<'_>) -> Result<Progress> {
        Ok(match State::read(scope, self.0).await? {
            State { has_git: false, .. } => Progress::NotBegun,
            State { files: None, is_in_place: true, .. } => Progress::PartDone,
            State { .. } => Progress::Done,
        })
    }

    async fn resume(&self, scope: &mut Scope<'_>) -> Result<()> {
        if !State::read(scope, self.0).await?.is_in_place {
            return Ok(());
        }
        let host = &scope.repository.host;
        let move_to = |to| vec![Call::Move { from: Path::from(&*self.0.path), to }];
        match host.try_write(move_to(entry(scope, self.0).files)).await? {
            Outcome::Done => Ok(()),
            // The worktree is on another disk. `Failure` has no variant for that, but every system says
            // "cross-device".
            Outcome::Failed { ref message, .. } if message.to_lowercase().contains("cross-device") => {
                host.write(move_to(WorktreeEntry::beside(self.0))).await
            }
            other => Err(other.into_error()),
        }
    }

    async fn revert(&self, scope: &mut Scope<'_>) -> Result<()> {
        let state = State::read(scope, self.0).await?;
        restore(scope, self.0, State { files: state.files.filter(|_| !state.is_in_place), ..state }).await
    }
}

impl TrashWorktree<'_> {
    async fn begin(&self, scope: &mut Scope<'_>, git_dir: &str) -> Result<()> {
        let WorktreeEntry { record, git, .. } = entry(scope, self.0);
        let to_trash = Call::Move { from: Path::from(git_dir), to: git };
        scope.repository.host.write(vec![Call::write(record, json::compact(self.0)), to_trash]).await?;
        self.resume(scope).await
    }
}

impl Move for RestoreWorktree<'_> {
    async fn apply(&self, scope: &mut Scope<'_>) -> Result<()> {
        if !State::read(scope, self.0).await?.has_git {
            let message = format!("the trash no longer has the worktree {}", self.0.path);
            return Err(Error::new(
                ErrorCode::ArchiveNotFound,
                message,
                "`planward recover --list` shows what it has.",
            ));
        }
        self.resume(scope).await
    }

    async fn find(&self, scope: &mut Scope<'_>) -> Result<Progress> {
        let is_cleared = scope.repository.host.stat_one(entry(scope, self.0).folder).await?.is_none();
        Ok(match State::read(scope, self.0).await? {
            State { files: Some(_), .. } => Progress::NotBegun,
            State { .. } if is_cleared => Progress::Done,
            State { .. } => Progress::PartDone,
        })
    }

    async fn resume(&self, scope: &mut Scope<'_>) -> Result<()> {
        let state = State::read(scope, self.0).await?;
        if state.has_git {
            self.settle_head(scope).await?;
        }
        restore(scope, self.0, state).await
    }

    /// After a kill, one that is back stays, since a person may be at work there.
    async fn revert(&self, scope: &mut Scope<'_>) -> Result<()> {
        let (trash, state) = (TrashWorktree(self.0), State::read(scope, self.0).await?);
        if state.has_git {
            return if state.files.is_some() { Ok(()) } else { trash.resume(scope).await };
        }
        let was_there =
            scope.is_replay || scope.session.worktrees.iter().any(|found| found.path == self.0.path);
        match worktrees::read(&scope.repository).await?.iter().find(|found| found.path == self.0.path) {
            Some(found) if !was_there => trash.begin(scope, &found.git_dir).await,
            _ => Ok(()),
        }
    }
}

impl RestoreWorktree<'_> {
    /// Its files fit only its own commit, so it is detached there if its branch has moved, gone or been
    /// taken. The entry in HEAD's log makes the recovery count as activity.
    async fn settle_head(&self, scope: &mut Scope<'_>) -> Result<()> {
        let (repository, TrashedWorktree { path, branch, head, .. }) = (&scope.repository, self.0);
        let (git, mut warning) = (entry(scope, self.0).git, None);
        if let Some(branch) = branch {
            let name = RefName::of_branch(branch).to_string();
            let question = repository.git(["rev-parse", "--verify", "--quiet", name.as_str()]);
            let [tip] = repository.host.read_each([Call::from(question)]).await?;
            let is_at_head = tip.stdout_if_any()?.is_some_and(|tip| tip.trim_ascii_end() == head.as_bytes());
            let is_taken = worktrees::read(repository).await?.iter().any(|other| other.uses(branch));
            if is_taken || !is_at_head {
                let detach =
                    repository.git(["update-ref", "--no-deref", "HEAD", head]).env("GIT_DIR", &git.text());
                repository.run(detach.env("GIT_COMMON_DIR", &repository.common_dir)).await?;
                warning = Some(format!(
                    "{path} is detached at {head:.12}, since {branch} has moved, is gone or is checked out elsewhere."
                ));
            }
        }
        if repository.host.stat_one(git.join("logs/HEAD")).await?.is_some() {
            let line = format!(
                "{head} {head} {} {} +0000\tplanward: recover\n",
                scope.identity,
                repository.now.unix_seconds()
            );
            repository
                .host
                .write(vec![Call::Append { path: git.join("logs/HEAD"), contents: line.into() }])
                .await?;
        }
        scope.later.warnings.extend(warning);
        Ok(())
    }
}

/// Brings back whatever of the worktree is in the trash, and then removes its empty entry.
async fn restore(scope: &Scope<'_>, worktree: &TrashedWorktree, state: State) -> Result<()> {
    let (repository, entry) = (&scope.repository, entry(scope, worktree));
    let (folder, mut calls) = (Path::from(&*worktree.path), Vec::new());
    if let Some(files) = &state.files {
        // This fails if anything has taken its place.
        repository.host.write(vec![Call::Move { from: files.clone(), to: folder.clone() }]).await?;
    }
    if state.has_git {
        // Git gives a newer worktree of the same name the same git folder.
        let taken = repository.host.list(repository.common("worktrees")).await?;
        let name = names::first_free(&worktree.git_name, |name| {
            taken.iter().any(|taken| taken.0 == name.as_bytes())
        });
        let git_dir = repository.common("worktrees").join(&name);
        let named = worktrees::git_dir_of(&repository.host, &worktree.path).await;
        if (state.files.is_some() || state.is_in_place) && named.is_some_and(|named| named != git_dir.text())
        {
            calls.push(Call::write(folder.join(".git"), format!("gitdir: {git_dir}\n")));
        }
        calls.push(Call::Move { from: entry.git, to: git_dir });
    }
    calls.extend([Call::remove(entry.record), Call::remove(entry.folder)]);
    repository.host.write(calls).await?;
    remove_trash_beside(scope, worktree).await
}

/// Removes the files of an entry of the trash that were put beside their worktree's place, if any were.
pub(super) async fn remove_files_beside(scope: &Scope<'_>, entry: &str) -> Result<()> {
    let record = scope.session.store.trashed_worktree(entry).await;
    let Some(worktree) = record else { return Ok(()) };
    scope
        .repository
        .host
        .write(vec![Call::Remove { path: WorktreeEntry::beside(&worktree), recursive: true }])
        .await?;
    remove_trash_beside(scope, &worktree).await
}

/// It stays if it holds another worktree.
async fn remove_trash_beside(scope: &Scope<'_>, worktree: &TrashedWorktree) -> Result<()> {
    scope.repository.host.try_write(vec![Call::remove(WorktreeEntry::trash_beside(worktree))]).await.map(drop)
}

fn entry(scope: &Scope<'_>, worktree: &TrashedWorktree) -> WorktreeEntry {
    scope.session.store.worktree_entry(&worktree.entry)
}

struct State {
    /// Whether the trash has the worktree's git folder.
    has_git: bool,
    /// Where the trash has the worktree's files, if it has them.
    files: Option<Path>,
    /// Whether its folder is at its path. A folder there whose git folder exists is another worktree, and
    /// does not count.
    is_in_place: bool,
}

impl State {
    async fn read(scope: &Scope<'_>, worktree: &TrashedWorktree) -> Result<Self> {
        let (host, WorktreeEntry { git, files, .. }) = (&scope.repository.host, entry(scope, worktree));
        let places = [files, WorktreeEntry::beside(worktree)];
        let found = host.stat(places.to_vec()).await?;
        let files = places.into_iter().zip(found).find_map(|(place, found)| found.map(|_| place));
        let is_in_place = match worktrees::git_dir_of(host, &worktree.path).await {
            Some(git_dir) => host.stat_one(Path::from(git_dir)).await?.is_none(),
            None => false,
        };
        Ok(Self { has_git: host.stat_one(git).await?.is_some(), files, is_in_place })
    }
}
