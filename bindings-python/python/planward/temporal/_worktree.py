"""A session's worktree: making it from what the remote has, saving it there, and putting it away."""

import json
import logging
import os
import shutil
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from .. import Plan
from . import _snapshot
from ._clone import Clone
from ._git import Git, GitError
from ._messages import Request, Work, handover_ref, handover_refs
from ._snapshot import Snapshot

_log = logging.getLogger("planward.temporal")


def leftover_refs(plan_id: str) -> str:
    return f"refs/planward/leftovers/{plan_id}/"


@dataclass
class _SessionState:
    """A session's state, in a file beside its worktree, so that a restarted worker can save what is there."""

    plan: str
    job: int | None = None
    """Absent until the worktree is complete."""
    base: str = ""
    """The commit on which the job began."""
    ignored: list[str] = field(default_factory=list)
    """What git has ignored at the start of any job."""
    prepared: list[str] = field(default_factory=list)
    """What git ignored before the first job."""
    saved: list[str] = field(default_factory=list)
    """The commit and the tree that the remote has."""


class Worktree:
    """It is on no branch, so that one left by a lost session cannot block the next session's."""

    def __init__(self, clone: Clone, session: str, plan: str) -> None:
        self.clone, self.session, self.plan = clone, session, Plan.from_json(plan).data()
        self.folder, self._state_file = clone.sessions / session, clone.sessions / f"{session}.json"
        self.git, self.work, self._state = Git(self.folder), Work(), _SessionState(plan)
        self.unpushed: str | None = None

    @classmethod
    def put_away_orphans(cls, clone: Clone) -> None:
        for file in clone.sessions.glob("*.json"):
            state = _SessionState(**json.loads(file.read_bytes()))
            orphan = cls(clone, file.stem, state.plan)
            orphan._state = state
            orphan.put_away()

    @property
    def base(self) -> str:
        return self._state.base

    @property
    def tree(self) -> str:
        """The files as they were last saved."""
        return self._state.saved[1]

    @property
    def ref(self) -> str:
        return handover_ref(self.plan.id, self.session, self._state.job or 0)

    def make(self, request: Request) -> None:
        work, clone = request.work, self.clone
        base, branch = f"refs/heads/{request.base}", f"refs/heads/{self.plan.git_branch}"
        leftovers = f"{leftover_refs(self.plan.id)}*"
        refs = clone.git.remote_refs(clone.remote, base, branch, f"{handover_refs(self.plan.id)}*")
        head = work.head or refs.get(branch) or refs.get(base)
        if not head:
            raise GitError(f"{clone.remote} has no branch {request.base}")
        clone.fetch(*refs, f"+{leftovers}:{leftovers}")
        self._write_state()
        clone.add_worktree(self.folder, head)
        files = work.files or head
        self._state.saved = [head, self.git("rev-parse", f"{files}^{{tree}}")]
        lost = work.lost and (clone.git.find(work.lost) or refs.get(work.lost))
        # A lost agent's commits come back as uncommitted changes, so that they are judged with the next's.
        if lost and self.git.contains(lost, head):
            work, files = replace(work, before_lost=work.before_lost or files), lost
        self.git("read-tree", "--reset", "-u", files)
        self.git("reset", "--quiet")
        self.work = replace(work, head=head, lost=None)
        self._state.base = head
        self.put_plan_file_back()

    def begin(self, job: int) -> None:
        state, ignored = self._state, _snapshot.ignored_paths(self.git)
        if state.job is None:
            state.prepared = ignored
        state.ignored = sorted({*state.ignored, *(path.rstrip("/") for path in ignored)})
        state.job, state.base = job, self.work.head or ""
        self._write_state()

    def snapshot(self) -> Snapshot:
        return _snapshot.take(self.git, self.plan, self.base, set(self._state.ignored))

    def save(self, snapshot: Snapshot | None = None, keep_here: bool = False) -> Work:
        """Brings the remote up to date with the worktree, in the job's own ref."""
        snapshot = snapshot or self.snapshot()
        head = self.base if snapshot.has_leak else snapshot.head
        if [head, snapshot.tree] == self._state.saved:
            return self.work
        is_clean = snapshot.tree == self.git("rev-parse", f"{head}^{{tree}}")
        files = None if is_clean else _snapshot.as_stash(self.git, head, snapshot.tree)
        if keep_here:
            self.git("update-ref", self.ref, files or head)
        self.clone.push(f"+{files or head}:{self.ref}")
        self.work = replace(
            self.work, head=head, files=files, refs={**self.work.refs, self.ref: files or head}
        )
        self._state.saved = [head, snapshot.tree]
        self._write_state()
        return self.work

    def publish(self) -> Work:
        """Puts the commits on the plan's branch, and takes up what people have pushed there."""
        head = self.work.head
        assert head and self.plan.git_branch
        saved_in = next(reversed(self.work.refs), head)
        tip = self.clone.publish(head, self.plan.git_branch, saved_in)
        if tip != head:
            # This fails if uncommitted files are in the way. The next push then merges those commits.
            with suppress(GitError):
                self.git("merge", "--quiet", "--ff-only", "--no-overwrite-ignore", tip)
            self._state.base = self.git("rev-parse", "HEAD")
            self.save()
        if not self.work.files:
            self._delete_refs()
        return self.work

    def _delete_refs(self) -> None:
        refs, self.work = self.work.refs, Work(head=self.work.head)
        try:
            if refs:
                self.clone.push(*(f":{name}" for name in refs), leases=refs)
        except GitError as error:
            _log.warning("%s: refs that are no longer needed may stay: %s", self.plan.name, error)

    def detach(self) -> None:
        """Takes the worktree off any branch that an agent has made, and leaves the files as they are."""
        self.git("update-ref", "--no-deref", "HEAD", self.git.find("HEAD") or self.base)
        self.git("reset", "--quiet")

    def reset(self, commit: str) -> None:
        """Leaves the files as they are."""
        self.git("reset", "--quiet", commit)
        self._state.base = commit

    def take_back_leak(self, snapshot: Snapshot) -> bool:
        """Undoes commits that have a file which must stay out. Only their other files reach the remote."""
        if snapshot.has_leak:
            self.unpushed = f"{leftover_refs(self.plan.id)}unpushed-{self.session}-{self._state.job}"
            self.git("update-ref", self.unpushed, snapshot.head)
            self.reset(self.base)
        return snapshot.has_leak

    def put_plan_file_back(self) -> None:
        """Only the run may change the plan's file. An agent's version of it is kept on this machine."""
        if not self.plan.plan_file:
            return
        path = self.plan.plan_file.path
        literal, blob = f":(literal){path}", self.git.find(f"{self.base}:{path}")
        if not blob:
            return
        if self.git("diff", "--name-only", self.base, "--", literal):
            self._keep(path, f"{path}.job-{self._state.job or 0}")
            self.git("checkout", self.base, "--", literal)
        if self.git.find(f"HEAD:{path}") != blob:
            self.git("checkout", self.base, "--", literal)
            self.git(
                "commit", "--quiet", "--no-verify", "--message", "Put the plan's file back", "--", literal
            )

    def put_away(self) -> None:
        """Removes it, once all that git could hold of it is on the remote."""
        try:
            if self._state.job is not None and self.folder.exists():
                snapshot = self.snapshot()
                self.take_back_leak(snapshot)
                self.save(snapshot, keep_here=True)
                ignored = set(_snapshot.ignored_paths(self.git)) - set(self._state.prepared)
                # A folder that is ignored whole is a build's or a package manager's.
                for path in [*snapshot.left_out, *(path for path in ignored if not path.endswith("/"))]:
                    self._keep(path, path)
            self.clone.remove_worktree(self.folder)
            self._state_file.unlink(missing_ok=True)
        except (GitError, OSError) as error:
            _log.warning("%s: %s stays until the worker's next start: %s", self.plan.name, self.folder, error)

    def _keep(self, path: str, name: str) -> None:
        source, target = self.folder / path, Path(self.clone.kept, self.plan.id, self.session, name)
        if os.path.lexists(source) and source.parent.resolve().is_relative_to(self.folder.resolve()):
            self.clone.kept.mkdir(mode=0o700, exist_ok=True)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(source, target)
            _log.info("%s: %s is kept as %s", self.plan.name, path, target)

    def _write_state(self) -> None:
        draft = self._state_file.with_suffix(".new")
        draft.write_text(json.dumps(asdict(self._state)))
        draft.replace(self._state_file)
