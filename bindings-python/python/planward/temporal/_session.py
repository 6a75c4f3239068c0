"""One plan's time on one worker. Its methods block, and each ends with its work on the remote."""

import logging
import threading
from dataclasses import replace

from .. import Policy, Watcher, to_json
from . import _chores, _snapshot
from ._clone import Clone
from ._git import GitError
from ._messages import ChoreJob, Done, JobId, ProcessJob, Pulse, Request, Work
from ._process import Process
from ._worktree import Worktree

_log = logging.getLogger("planward.temporal")


class SessionError(Exception):
    """Why a session cannot go on."""


class Session:
    def __init__(self, clone: Clone, request: Request) -> None:
        self._request, self._worktree = request, Worktree(clone, request.session, request.plan)
        self._policy = Policy.from_json(request.policy).data()
        # Denied calls are the fault of the agent's settings, and the run reports them as that.
        self._policy.watch.ignore_denials = True
        self._busy = threading.Lock()
        self._process: Process | None = None
        self._stopped_job = -1
        self._is_cancelled = False

    def open(self, setup: str | None) -> Work:
        with self._busy:
            self._worktree.make(self._request)
            if setup:
                process = self._start(0, setup, {})
                if not process.has_ended_within(self._policy.run.attempt_seconds):
                    process.stop()
                if error := process.end().error:
                    raise SessionError(f"--setup failed: {error[-2000:]}")
            self._worktree.begin(0)
            return self._worktree.save()

    def run(self, job: ProcessJob, save_seconds: float) -> Done:
        step, worktree = job.step, self._worktree
        with self._busy:
            self._begin(job.id)
            _log.info("%s: %s", worktree.plan.name, step.label)
            tree_before = worktree.work.before_lost or worktree.tree
            if step.type == "agent":
                names = {"ROLE": step.role, "TASK": step.task}
                watcher = Watcher(Policy.from_json(to_json(self._policy)))
                process = self._start(job.id.number, step.command or "false", names, step.prompt, watcher)
                while not process.has_ended_within(save_seconds):
                    self._save_meanwhile()
            else:
                process = self._start(job.id.number, step.command, {"TASK": step.task, "PHASE": step.phase})
            end = process.end()
            worktree.detach()
            worktree.put_plan_file_back()
            snapshot = worktree.snapshot()
            if step.type == "agent":
                evidence = _snapshot.evidence(
                    worktree.git, worktree.plan, worktree.base, tree_before, snapshot
                )
                end.changed, end.changes = evidence.changed, evidence.changes
                worktree.work = replace(worktree.work, before_lost=None)
            worktree.take_back_leak(snapshot)
            work = worktree.save(snapshot)
            # If the worker itself has ended the process, that must not be reported as a failed attempt.
            self._check_not_cancelled()
            return Done(end=replace(end, job=job.id.number, commit=work.head), work=work)

    def chore(self, job: ChoreJob) -> Done:
        with self._busy:
            self._begin(job.id)
            end = _chores.perform(self._worktree, job, self._policy.run.attempt_seconds)
            snapshot = self._worktree.snapshot()
            if self._worktree.take_back_leak(snapshot):
                end.error = f"A hook committed what must stay out of git: {', '.join(snapshot.left_out[:10])}"
            work = self._worktree.save(snapshot)
            return Done(end=replace(end, job=job.id.number, commit=work.head), work=work)

    def publish(self) -> Work:
        with self._busy:
            self._check_not_cancelled()
            return self._worktree.publish()

    def close(self) -> None:
        self.cancel()
        with self._busy:
            self._worktree.put_away()

    def pulse(self, job: JobId) -> Pulse:
        process = self._process
        return process.pulse(job) if process else Pulse(id=job)

    def stop(self, job: int) -> None:
        """If the job has yet to begin, it is stopped as soon as it does."""
        self._stopped_job = job
        if self._process:
            self._process.stop()

    def cancel(self) -> None:
        self._is_cancelled = True
        self.stop(self._stopped_job)

    def _begin(self, job: JobId) -> None:
        self._check_not_cancelled()
        self._worktree.begin(job.number)

    def _check_not_cancelled(self) -> None:
        if self._is_cancelled:
            raise SessionError("the worker has given the plan up")

    def _start(
        self,
        job: int,
        command: str,
        names: dict[str, str | None],
        input: str = "",
        watcher: Watcher | None = None,
    ) -> Process:
        plan = self._worktree.plan
        names = {
            "PLAN": plan.name,
            "ATTEMPT": str(plan.attempt),
            "ROLE": "",
            "TASK": "",
            "PHASE": "",
            **names,
        }
        env = {f"PLANWARD_{name}": value or "" for name, value in names.items()}
        self._process = Process(command, self._worktree.folder, env, input, watcher)
        if self._is_cancelled or self._stopped_job == job:
            self._process.stop()
        return self._process

    def _save_meanwhile(self) -> None:
        try:
            self._worktree.save()
        except (GitError, OSError) as error:
            _log.warning("%s: the agent's files are not on the remote: %s", self._worktree.plan.name, error)
