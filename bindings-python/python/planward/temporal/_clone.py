"""A worker's clone, and its dealings with the remote."""

import fcntl
import shutil
import threading
from contextlib import suppress
from pathlib import Path

from .. import ConfigCommand, ConfigReport, PlanwardError, Repository
from ._git import Git, GitError


def settings_of(folder: Path) -> ConfigReport:
    report = Repository(folder).run(ConfigCommand())
    assert report.type == "config"
    return report


class Clone:
    def __init__(self, folder: Path) -> None:
        policy = settings_of(folder).policy
        self.root = Path(Git(folder)("rev-parse", "--show-toplevel"))
        self.git, self.remote = Git(self.root, policy.publish.timeout_seconds), policy.remote
        self.git("remote", "get-url", "--", self.remote)
        self.git("var", "GIT_COMMITTER_IDENT")
        beside = self.root.with_name(f"{self.root.name}.planward")
        self.sessions, self.kept = beside / ".sessions", beside / ".kept"
        self.sessions.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Git reads every worktree's files as it fetches, and fails at one that is half made.
        self._lock = threading.Lock()
        self._lock_file = (self.sessions / "lock").open("w")
        try:
            fcntl.flock(self._lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self.close()
            hint = "Give each worker a clone of its own, or one worker more --slots."
            raise PlanwardError("locked", f"another worker uses {self.root}", hint) from None

    def close(self) -> None:
        self._lock_file.close()

    def fetch(self, *refspecs: str) -> None:
        with self._lock:
            self.git("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--", self.remote, *refspecs)

    def push(self, *refspecs: str, leases: dict[str, str] | None = None) -> None:
        options = [f"--force-with-lease={name}:{commit}" for name, commit in (leases or {}).items()]
        self.git("push", "--quiet", "--no-follow-tags", *options, "--", self.remote, *refspecs)

    def add_worktree(self, folder: Path, commit: str) -> None:
        with self._lock:
            self.git("worktree", "add", "--quiet", "--no-checkout", "--detach", str(folder), commit)

    def remove_worktree(self, folder: Path) -> None:
        with self._lock:
            # It may never have been made, or only in part.
            with suppress(GitError):
                self.git("worktree", "remove", "--force", "--force", str(folder))
            shutil.rmtree(folder, ignore_errors=True)

    def publish(self, commit: str, branch: str, saved_in: str) -> str:
        """Makes the remote's branch contain `commit`, and returns its tip. Doing so twice, or late,
        changes nothing. `saved_in` is where a person can find the commit."""
        name = f"refs/heads/{branch}"
        tip = self.git.remote_refs(self.remote, name).get(name)
        if tip and not self.git.find(tip):
            self.fetch(name)
        if tip and self.git.contains(tip, commit):
            return tip
        if tip and not self.git.contains(commit, tip):
            try:
                tree = self.git("merge-tree", "--write-tree", "--name-only", tip, commit)
            except GitError as error:
                raise GitError(f"{branch} has other commits: merge {saved_in} into it. {error}") from None
            commit = self.git("commit-tree", "-p", commit, "-p", tip, "-m", f"Merge {branch}", tree)
        self.push(f"{commit}:{name}", leases={name: tip or ""})
        return commit
