"""A run's `git` steps, in a session's worktree. Each can be done again after a loss."""

import logging
import re
from base64 import b64decode
from dataclasses import replace

from .. import JobEndedRunEvent, Plan, PlanwardError
from . import _plan_file, _snapshot
from ._git import Git, GitError
from ._messages import ChoreJob
from ._worktree import Worktree, leftover_refs

_log = logging.getLogger("planward.temporal")
# Clearing a worktree may remove a `.gitignore`. The files that this had hidden need another round.
_CLEARING_ROUNDS = 4
_ERROR_CHARACTERS = 32 * 1024


def perform(worktree: Worktree, job: ChoreJob, hook_seconds: int) -> JobEndedRunEvent:
    """A commit hook's refusal is returned, for the run to deal with. Any other failure is raised."""
    chore, end, timed_git = job.chore, JobEndedRunEvent(), Git(worktree.folder, hook_seconds)
    if chore.type == "commitWork":
        worktree.git("read-tree", "--reset", worktree.tree)
        end.error = _commit(worktree, timed_git, chore.message)
        # A check or a hook may have taken the agent's changes away.
        if job.agent_base and not worktree.git("diff-tree", "--name-only", job.agent_base, "HEAD"):
            end.changed = False
    elif chore.type == "commitPlanFiles":
        _write_plan_file(worktree, job)
        end.error = _commit(worktree, timed_git, chore.message)
    elif chore.type == "saveWork":
        end.saved = _save(worktree, _leftover_ref(worktree, job, chore.subject), chore.clear)
    elif chore.type == "resetBranch" and job.agent_base and job.agent_base != worktree.base:
        end.saved = _leftover_ref(worktree, job, f"{chore.subject} commits")
        _store_and_push(worktree, worktree.base, end.saved)
        worktree.reset(job.agent_base)
    elif chore.type == "resetBranch":
        end.saved = worktree.unpushed
    return end


def _commit(worktree: Worktree, timed_git: Git, message: str) -> str | None:
    """Commits the index, if it differs from HEAD. Returns the error, if the commit is refused."""
    try:
        if timed_git("diff-index", "--cached", "--name-only", "HEAD"):
            timed_git("commit", "--quiet", "--cleanup=whitespace", "--file=-", input=message.encode())
    except GitError as error:
        worktree.git("reset", "--quiet")
        return str(error)[-_ERROR_CHARACTERS:]
    return None


def _write_plan_file(worktree: Worktree, job: ChoreJob) -> None:
    git, plan = worktree.git, Plan.from_json(job.plan or "").data()
    assert plan.plan_file
    path = plan.plan_file.path
    if job.contents is not None:
        contents = b64decode(job.contents)
    elif git.find(f"HEAD:{path}"):
        contents = git.read("cat-file", "blob", f"HEAD:{path}")
    else:
        return
    try:
        contents = _plan_file.ticked(plan, contents)
    except PlanwardError as error:
        _log.warning("%s: %s is not ticked: %s", plan.name, path, error)
    # Git writes the file, since it follows no link out of the worktree.
    blob = git("hash-object", "-w", "--stdin", f"--path={path}", input=contents)
    git("update-index", "--add", "--cacheinfo", "100644", blob, path)
    git("checkout-index", "--force", "--index", "--", path)


def _save(worktree: Worktree, name: str, clear: bool) -> str | None:
    git, head, tree = worktree.git, worktree.base, worktree.tree
    clean = git("rev-parse", f"{head}^{{tree}}")
    saved = None if tree == clean else name
    for round in range(_CLEARING_ROUNDS):
        if tree == clean:
            break
        _store_and_push(
            worktree, _snapshot.as_stash(git, head, tree), f"{name}-hidden-{round}" if round else name
        )
        if not clear:
            return saved
        # Git takes away the files that the index has, which are those that were saved.
        git("read-tree", "--reset", tree)
        git("read-tree", "--reset", "-u", head)
        tree = worktree.snapshot().tree
    if tree != clean:
        raise GitError(f"the work that is saved in {name} cannot be cleared")
    if clear:
        worktree.work = replace(worktree.work, before_lost=None)
    return saved


def _store_and_push(worktree: Worktree, commit: str, name: str) -> None:
    worktree.git("update-ref", name, commit)
    worktree.clone.push(f"{commit}:{name}")


def _leftover_ref(worktree: Worktree, job: ChoreJob, subject: str) -> str:
    slug = re.sub(r"[^a-z0-9]+", "-", subject.lower())[:60].strip("-")
    return f"{leftover_refs(worktree.plan.id)}{slug}-{job.id.session}-{job.id.number}"
