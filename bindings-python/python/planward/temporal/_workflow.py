"""One plan's workflow. `Run` says what happens next; this finds a worker for it, and reports back.

What a worker reports counts only once it is in the history. So a job leaves its work on the remote in a
ref of its own, and the plan's branch moves only to a commit that the history has.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from typing import Any, TypeVar

from temporalio import workflow
from temporalio.common import RetryPolicy
from temporalio.exceptions import ApplicationError

import planward

from .. import JobEndedRunEvent, Plan, PlanwardError, Policy, ResumeRunEvent, Run, RunEvent, StartRunEvent
from ._messages import (
    ChoreJob,
    Done,
    Grant,
    JobId,
    ProcessJob,
    Pulse,
    Request,
    State,
    Status,
    Submission,
    Work,
    handover_ref,
)

_Result = TypeVar("_Result")

# The run has the time limits, and heartbeats show whether a worker lives.
_UNLIMITED = timedelta(days=365)
# Whether an agent is started again is for the run to say.
_ONCE = RetryPolicy(maximum_attempts=1)
_LONGEST_PAUSE_SECONDS = 600
_LOG_LINES = 20
_MERGED = (
    "Others have pushed to the branch, and that is merged in. Only later checks cover it, "
    "and tasks that it adds to the plan's file are not taken up."
)


class _SessionFailed(Exception):
    """The worker is gone, or cannot go on."""


@workflow.defn(name="planward.plan")
class PlanWorkflow:
    """Runs a plan until it is completed or given up. While it waits for a person, it holds no worker."""

    @workflow.init
    def __init__(self, submission: Submission) -> None:
        # A run's state names commands, and those are for workers to choose.
        if submission.state and not workflow.info().continued_run_id:
            raise ApplicationError("a plan cannot be submitted with the state of a run", non_retryable=True)
        options = submission.options
        try:
            self._plan, self._policy = Plan.from_json(submission.plan), Policy.from_json(submission.policy)
        except PlanwardError as error:
            raise _refusal(error) from None
        start = StartRunEvent(
            git=True,
            on_stuck=options.on_stuck,
            optional=options.optional,
            max_cost=options.max_cost,
            max_tokens=options.max_tokens,
            max_seconds=options.max_seconds,
        )
        self._state = submission.state or State(run=Run(self._policy).to_json(), start=start, restart=start)
        self._run = Run.from_json(self._state.run)
        self._submission = submission
        self._session = ""
        self._session_activity: asyncio.Future[Any] | None = None
        self._grant: Grant | None = None
        self._has_had_session = False
        self._failures = 0
        self._problem: str | None = None

    @workflow.run
    async def run(self, submission: Submission) -> Status:
        while self._session_activity or not self._is_over():
            try:
                await self._advance()
            except _SessionFailed as failure:
                await self._recover(str(failure))
            except PlanwardError as error:
                raise _refusal(error) from None
        await workflow.wait_condition(workflow.all_handlers_finished)
        return self.status()

    @workflow.query
    def status(self) -> Status:
        """How the plan stands."""
        plan, step = self._plan.data(), self._run.step
        report = step.report if step.type == "finished" and not self._state.restart else None
        if self._needs_worker() and not self._grant:
            doing = "Waiting for a worker"
        elif step.type == "agent" or step.type == "check":
            doing = step.label
        elif step.type == "wait":
            doing = f"Waiting for the provider until {step.until:%Y-%m-%d %H:%M} UTC"
        elif report:
            doing = report.reason
        else:
            doing = {"idle": "Stopped", "stop": "Stopping"}.get(step.type, "Working in git")
        return Status(
            plan=plan.name,
            branch=plan.git_branch or "",
            state=plan.plan_state,
            summary=plan.summary,
            doing=doing,
            worker=self._grant.worker if self._grant else None,
            problem=self._problem,
            report=report,
            log=self._state.log,
            undelivered_notices=len(plan.outbox),
        )

    @workflow.update
    def send(self, text: str) -> list[str]:
        """As `planward send`, and returns the reply. After an answer, the run goes on."""
        message, questions = planward.MessageRunEvent(text=text), self._question_count()
        if self._state.restart and self._would_abort(message):
            # The run has yet to start or restart, and this message takes the place of that.
            self._state.restart = message
        reply = self._handle(message)
        if self._question_count() < questions and self._run.step.type == "finished":
            with suppress(PlanwardError):
                self._handle(ResumeRunEvent())
        return reply

    @send.validator
    def _check_message(self, text: str) -> None:
        try:
            run, plan = self._preview(planward.MessageRunEvent(text=text))
            while (step := run.step).type in ("git", "stop"):
                if step.type == "git" and step.chore.type == "apply":
                    self._apply(plan, step.chore.event)
                run.handle(plan, JobEndedRunEvent(), workflow.now())
        except PlanwardError as error:
            raise _refusal(error) from None

    @workflow.update
    async def resume(self, changes: ResumeRunEvent) -> list[str]:
        """Goes on with a run that has stopped, with any new budgets."""
        # A retry or a skip may be on its way to a worker.
        await workflow.wait_condition(lambda: self._run.active or self._run.step.type != "git")
        try:
            reply = self._handle(changes)
        except PlanwardError as error:
            raise _refusal(error) from None
        given = {name: value for name, value in asdict(changes).items() if value is not None}
        budgets = {name: value for name, value in given.items() if name.startswith("max_")}
        self._state.start = replace(self._state.start, **budgets)
        self._state.restart = None
        return reply

    @workflow.signal
    def granted(self, grant: Grant) -> None:
        """From a worker: it has the plan's files."""
        if grant.session == self._session:
            self._grant, self._state.work = grant, grant.work

    @workflow.signal
    def pulse(self, pulse: Pulse) -> None:
        """From a worker: how its agent is doing."""
        if pulse.id != self._job_id() or self._state.ended:
            return
        if pulse.alarm:
            self._handle(planward.AlarmRunEvent(signal=pulse.alarm))
        self._handle(planward.ProgressRunEvent(usage=pulse.usage, has_result=pulse.has_result))
        last_output_at = workflow.now() - timedelta(seconds=pulse.silent_seconds)
        self._handle(planward.TickRunEvent(last_output_at=last_output_at, wait=pulse.wait))

    async def _advance(self) -> None:
        state, step = self._state, self._run.step
        if self._needs_worker() and not self._grant:
            await self._find_worker()
        elif state.ended:
            ended, state.ended = state.ended, None
            self._handle(ended)
        elif step.type == "agent" or step.type == "check":
            await self._do_process(step)
        elif step.type == "git":
            await self._do_chore(step.chore)
        elif step.type == "stop":
            # No worker has begun the job, so there is nothing to stop.
            self._handle(JobEndedRunEvent(job=self._run.job))
        elif step.type == "wait":
            if not await self._wait(lambda: self._run.step != step, self._run.deadline):
                self._handle(planward.TickRunEvent())
        elif state.restart:
            self._restart(state.restart)
        elif self._has_late_message():
            state.restart = state.start
        elif self._session_activity:
            await self._release_worker()
        else:
            await workflow.wait_condition(
                lambda: self._needs_worker() or self._is_over() or self._may_continue_as_new()
            )
            self._continue_as_new_if_due()

    def _needs_worker(self) -> bool:
        is_at_rest = self._run.step.type in ("finished", "idle")
        return not is_at_rest or bool(self._state.restart) or self._has_late_message()

    def _is_over(self) -> bool:
        step = self._run.step
        is_final = step.type != "finished" or step.report.outcome in ("completed", "aborted")
        return not self._needs_worker() and (is_final or self._plan.state == "abandoned")

    def _has_late_message(self) -> bool:
        step = self._run.step
        return step.type == "finished" and step.report.outcome == "completed" and bool(self._run.queue)

    def _question_count(self) -> int:
        step = self._run.step
        return len(step.report.questions) if step.type == "finished" else 0

    def _handle(self, event: RunEvent) -> list[str]:
        outcome = self._run.handle(self._plan, event, workflow.now()).outcome
        self._add_to_log(outcome)
        return outcome

    def _add_to_log(self, sentences: list[str]) -> None:
        self._state.log = (self._state.log + sentences)[-_LOG_LINES:]

    def _preview(self, event: RunEvent) -> tuple[Run, Plan]:
        """Copies of the run and the plan, as they would be after the event."""
        run, plan = copy(self._run), copy(self._plan)
        run.handle(plan, event, workflow.now())
        return run, plan

    def _would_abort(self, message: RunEvent) -> bool:
        run, plan = Run(self._policy), copy(self._plan)
        with suppress(PlanwardError):
            for event in (StartRunEvent(), message, JobEndedRunEvent()):
                run.handle(plan, event, workflow.now())
        step = run.step
        return step.type == "finished" and step.report.outcome == "aborted"

    def _restart(self, event: RunEvent) -> None:
        assert self._grant
        state, step = self._state, self._run.step
        state.restart = None
        # The run may have ended for a reason of its own before it was interrupted.
        if step.type == "finished" and step.report.outcome not in ("interrupted", "completed"):
            return
        if event.type == "start":
            event = state.start = replace(state.start, **asdict(self._grant.commands))
        try:
            self._handle(event)
        except PlanwardError as error:
            if step.type == "idle":
                raise
            return self._add_to_log([f"{error}. {error.hint}"])
        # Nobody needs to act on an interruption that is over.
        past = [item.id for item in self._plan.outbox if item.notice and item.notice.kind == "interrupted"]
        self._plan.acknowledge(past, workflow.now())

    def _apply(self, plan: Plan, event: planward.Event) -> None:
        """Refuses, and may leave `plan` changed, if the event needs more of git than workers do."""
        done = {task.id for task in plan.data().tasks if task.status == "completed"}
        for action in plan.apply(self._policy, event, workflow.now()).actions:
            has_no_commits = action.type == "revertTasks" and done.isdisjoint(action.tasks)
            if not has_no_commits and event.type != "start":
                raise PlanwardError(
                    "event_not_allowed",
                    "workers do not revert, archive or replace a plan's branch",
                    "Send `stop`, and do that with the planward command in a clone.",
                )

    async def _do_process(self, step: planward.AgentRunStep | planward.CheckRunStep) -> None:
        assert self._grant
        state, job = self._state, self._job_id()
        if replace(state.start, **asdict(self._grant.commands)) != state.start:
            self._handle(
                planward.InterruptRunEvent(reason=f"Worker {self._grant.worker} has other commands.")
            )
            state.restart = state.start
            return
        if step.type == "agent":
            state.agent_base = state.work.head
        try:
            done = await self._follow(job, self._start("process", ProcessJob(id=job, step=step), Done))
        except _SessionFailed:
            if step.type == "agent":
                state.work = replace(
                    state.work, lost=handover_ref(self._plan.data().id, job.session, job.number)
                )
            self._handle(planward.LostRunEvent())
            state.restart = ResumeRunEvent()
            raise
        state.work = done.work
        await self._finish(done.end, ends_a_task=False)

    async def _follow(self, job: JobId, running: asyncio.Future[Done]) -> Done:
        """Keeps the run's timers until a process has ended, and stops it if the run says so."""
        try:
            while not running.done() and self._run.step.type != "stop":
                due = self._run.deadline

                def has_news(due: datetime | None = due) -> bool:
                    return running.done() or self._run.step.type == "stop" or self._run.deadline != due

                if not await self._wait(has_news, due):
                    self.pulse(await self._call("pulse", job, Pulse))
            if not running.done():
                await self._call("stop", job, Pulse)
            return await self._result(running)
        finally:
            running.cancel()

    async def _do_chore(self, chore: planward.Chore) -> None:
        state, job = self._state, self._job_id()
        if chore.type == "apply":
            return self._do_apply(chore.event)
        chore_job = ChoreJob(id=job, chore=chore, agent_base=state.agent_base)
        if chore.type == "commitPlanFiles":
            chore_job = replace(chore_job, plan=self._plan.to_json(), contents=self._submission.contents)
        done = await self._call("chore", chore_job, Done)
        state.work = done.work
        is_commit = chore.type in ("commitWork", "commitPlanFiles") and done.end.error is None
        if is_commit:
            # If this fails, the chore is done again, and finds its commit made.
            self._submission = replace(self._submission, contents=None)
            state.work = await self._call("publish", job, Work)
            if state.work.head != done.work.head:
                self._add_to_log([_MERGED])
        await self._finish(done.end, ends_a_task=is_commit and chore.type == "commitWork")

    def _do_apply(self, event: planward.Event) -> None:
        plan, end = copy(self._plan), JobEndedRunEvent(job=self._run.job, commit=self._state.work.head)
        try:
            self._apply(plan, event)
            self._plan = plan
        except PlanwardError as error:
            end.error = f"{error}. {error.hint}"
        self._handle(end)

    async def _finish(self, end: JobEndedRunEvent, ends_a_task: bool) -> None:
        """Between tasks the plan gives up its worker and queues again. The run is given `end` only after
        that wait, so that the wait does not count against the next agent's time limits."""
        self._state.ended, self._failures, self._problem = end, 0, None
        if (ends_a_task or self._may_continue_as_new()) and self._preview(end)[0].step.type == "agent":
            await self._release_worker()

    async def _find_worker(self) -> None:
        self._continue_as_new_if_due()
        self._session, self._has_had_session = workflow.uuid4().hex[:12], True
        request = Request(
            session=self._session,
            plan=self._plan.to_json(),
            policy=self._submission.policy,
            base=self._submission.base,
            work=self._state.work,
        )
        self._session_activity = self._start("session", request, None)
        await self._wait(lambda: self._grant is not None)

    async def _release_worker(self) -> None:
        if self._grant and (outbox := self._plan.outbox):
            self._plan.acknowledge(await self._call("notify", outbox, list[str]), workflow.now())
        self._end_session()

    def _end_session(self) -> None:
        if self._session_activity:
            self._session_activity.cancel()
        self._session, self._session_activity, self._grant = "", None, None

    async def _recover(self, cause: str) -> None:
        self._problem = f"{self._grant.worker}: {cause}" if self._grant else cause
        self._add_to_log([self._problem])
        self._end_session()
        await workflow.sleep(min(2**self._failures, _LONGEST_PAUSE_SECONDS))
        self._failures += 1

    def _may_continue_as_new(self) -> bool:
        info = workflow.info()
        is_long = info.get_current_history_length() > self._submission.options.history_events
        # With a tiny limit even a new history is too long. Waiting for a session makes sure of progress.
        is_due = (is_long and self._has_had_session) or info.is_continue_as_new_suggested()
        return is_due and workflow.all_handlers_finished()

    def _continue_as_new_if_due(self) -> None:
        if self._may_continue_as_new() and not self._is_over():
            self._state.run = self._run.to_json()
            workflow.continue_as_new(replace(self._submission, plan=self._plan.to_json(), state=self._state))

    def _job_id(self) -> JobId:
        return JobId(session=self._session, number=self._run.job)

    def _start(self, name: str, argument: object, result: type[_Result] | None) -> asyncio.Future[_Result]:
        """On the session's worker, or with no session on any."""
        started = workflow.start_activity(
            f"planward.{name}",
            argument,
            result_type=result,
            task_queue=self._grant.queue if self._grant else None,
            start_to_close_timeout=_UNLIMITED,
            heartbeat_timeout=timedelta(seconds=self._submission.options.lost_after_seconds),
            retry_policy=_ONCE,
        )
        # Reads the error of an activity that was given up, so that asyncio does not log it as unread.
        started.add_done_callback(lambda _: started.cancelled() or started.exception())
        return started

    async def _call(self, name: str, argument: object, result: type[_Result]) -> _Result:
        running = self._start(name, argument, result)
        try:
            return await self._result(running)
        finally:
            running.cancel()

    async def _result(self, running: asyncio.Future[_Result]) -> _Result:
        await self._wait(running.done)
        if error := running.exception():
            raise _SessionFailed(error.__cause__ or error)
        return running.result()

    async def _wait(self, condition: Callable[[], bool], deadline: datetime | None = None) -> bool:
        """Whether the condition came before the deadline. It raises if the session ends first."""
        session = self._session_activity
        assert session
        timeout = max(deadline - workflow.now(), timedelta(milliseconds=10)) if deadline else None
        try:
            await workflow.wait_condition(lambda: condition() or session.done(), timeout=timeout)
        except asyncio.TimeoutError:
            return False
        if not condition():
            error = session.exception()
            raise _SessionFailed((error.__cause__ or error) if error else "it has given the plan up")
        return True


def _refusal(error: PlanwardError) -> ApplicationError:
    return ApplicationError(f"{error}. {error.hint}", type=error.code, non_retryable=True)
