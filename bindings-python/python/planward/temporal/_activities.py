"""A worker's activities. They keep the heartbeat going while a thread does the work."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from temporalio import activity
from temporalio.client import WorkflowExecutionStatus, WorkflowHandle
from temporalio.exceptions import ApplicationError
from temporalio.service import RPCError, RPCStatusCode

from .. import CleanupCommand, CleanupItem, CleanupReport, OutboxItem, Repository, SweepOptions
from . import _notices
from ._clone import Clone
from ._messages import ChoreJob, Commands, Done, Grant, JobId, ProcessJob, Pulse, Request, Work, workflow_id
from ._session import Session, SessionError

_Result = TypeVar("_Result")

BEAT_SECONDS = 1
# Each signal lengthens the workflow's history, so an agent's usage is sent no more often than this.
_USAGE_SECONDS = 30


@dataclass(kw_only=True)
class Activities:
    clone: Clone
    commands: Commands
    setup: str | None
    notify_command: str | None
    save_seconds: float
    name: str
    own_queue: str
    threads: Executor
    _sessions: dict[str, Session] = field(default_factory=dict)

    @activity.defn(name="planward.session")
    async def session(self, request: Request) -> None:
        """Takes up a slot until it is cancelled, and shows by its heartbeat that the worker lives."""
        session = self._sessions[request.session] = Session(self.clone, request)
        try:
            work = await self._in_thread(partial(session.open, self.setup), session.cancel)
            grant = Grant(
                session=request.session,
                worker=self.name,
                queue=self.own_queue,
                commands=self.commands,
                work=work,
            )
            await _workflow().signal("granted", grant)
            while True:
                activity.heartbeat()
                await asyncio.sleep(BEAT_SECONDS)
        except asyncio.CancelledError:
            # A workflow ends a session by cancelling it, so this is no failure to log.
            pass
        finally:
            del self._sessions[request.session]
            await self._in_thread(session.close)

    @activity.defn(name="planward.process")
    async def process(self, job: ProcessJob) -> Done:
        session = self._session(job.id)
        sent, sent_at = Pulse(id=job.id), time.monotonic()

        async def beat() -> None:
            nonlocal sent, sent_at
            pulse = session.pulse(job.id)
            activity.heartbeat(pulse)
            is_urgent = (
                pulse.alarm != sent.alarm or pulse.wait != sent.wait or pulse.has_result != sent.has_result
            )
            if is_urgent or (pulse.usage != sent.usage and time.monotonic() > sent_at + _USAGE_SECONDS):
                # If the signal fails, it is sent again at the next heartbeat.
                with suppress(RPCError):
                    await _workflow().signal("pulse", pulse)
                    sent, sent_at = pulse, time.monotonic()

        return await self._in_thread(partial(session.run, job, self.save_seconds), session.cancel, beat)

    @activity.defn(name="planward.pulse")
    async def pulse(self, job: JobId) -> Pulse:
        return self._session(job).pulse(job)

    @activity.defn(name="planward.stop")
    async def stop(self, job: JobId) -> Pulse:
        self._session(job).stop(job.number)
        return Pulse(id=job)

    @activity.defn(name="planward.chore")
    async def chore(self, job: ChoreJob) -> Done:
        return await self._in_thread(partial(self._session(job.id).chore, job))

    @activity.defn(name="planward.publish")
    async def publish(self, job: JobId) -> Work:
        return await self._in_thread(self._session(job).publish)

    @activity.defn(name="planward.notify")
    async def notify(self, outbox: list[OutboxItem]) -> list[str]:
        return await self._in_thread(
            partial(_notices.deliver, outbox, self.clone.root.name, self.notify_command)
        )

    @activity.defn(name="planward.cleanup")
    async def cleanup(self) -> list[CleanupItem]:
        repository = Repository(self.clone.root)
        command = CleanupCommand(remote=True, options=SweepOptions(require_warning=True))
        listing = await self._in_thread(partial(repository.run, command))
        assert isinstance(listing, CleanupReport)
        # Uncommitted work, folders and worktrees in this clone belong to its sessions, and are left alone.
        due = [
            item
            for item in listing.items
            if item.kind in ("plan", "archive", "backup") and item.action != "none"
        ]
        agreed = [item for item in due if item.kind != "plan" or not await _is_open(item.plan)]
        report = await self._in_thread(partial(repository.run, replace(command, confirm=True, only=agreed)))
        assert isinstance(report, CleanupReport)
        if receipts := await self.notify(report.deliver):
            await self._in_thread(partial(repository.acknowledge, receipts))
        if report.was_refused:
            holds = [f"{item.plan}: {item.reason}" for item in report.items if item.action == "hold"]
            raise ApplicationError("; ".join(["the cleanup was refused in part", *report.warnings, *holds]))
        return [item for item in report.items if item.action != "none"]

    def _session(self, job: JobId) -> Session:
        if session := self._sessions.get(job.session):
            return session
        raise SessionError("the worker has given the plan up")

    async def _in_thread(
        self,
        work: Callable[[], _Result],
        cancel: Callable[[], None] | None = None,
        beat: Callable[[], Awaitable[None]] | None = None,
    ) -> _Result:
        """A thread cannot be cancelled, and may be saving work. So this calls `cancel` and waits for it."""
        running = asyncio.get_running_loop().run_in_executor(self.threads, work)
        is_cancelled = False
        while not running.done():
            try:
                if beat:
                    await beat()
                else:
                    activity.heartbeat()
                await asyncio.wait([running], timeout=BEAT_SECONDS)
            except asyncio.CancelledError:
                is_cancelled = True
                if cancel:
                    cancel()
        if is_cancelled:
            raise asyncio.CancelledError from running.exception()
        return running.result()


def _workflow() -> WorkflowHandle[Any, Any]:
    info = activity.info()
    assert info.workflow_id
    return activity.client().get_workflow_handle(info.workflow_id, run_id=info.workflow_run_id)


async def _is_open(plan: str) -> bool:
    activity.heartbeat()
    handle = activity.client().get_workflow_handle(workflow_id(activity.info().task_queue, plan))
    try:
        return (await handle.describe()).status == WorkflowExecutionStatus.RUNNING
    except RPCError as error:
        if error.status == RPCStatusCode.NOT_FOUND:
            return False
        raise
