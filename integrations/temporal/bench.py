"""Prints how many plans a second a server gets through, and how much it stores of each."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from fleet import Fleet, isolate, server
from planward import JobEndedRunEvent, OutboxItem
from planward.temporal import WORKFLOW_RUNNER, Commands, Options, PlanWorkflow, Status, _submit
from planward.temporal._activities import BEAT_SECONDS
from planward.temporal._messages import ChoreJob, Done, Grant, JobId, ProcessJob, Request, Submission, Work
from temporalio import activity
from temporalio.client import Client, WorkflowHandle
from temporalio.worker import Worker

PLANS, PLANS_IN_GIT, TASKS = 1000, 10, 3
AT_ONCE = 40
AGENT = 'echo done > "task-$PLANWARD_TASK.txt"'
WORK = Work(head="0" * 40)

Handle = WorkflowHandle[PlanWorkflow, Status]


@activity.defn(name="planward.session")
async def session(request: Request) -> None:
    info = activity.info()
    assert info.workflow_id
    grant = Grant(
        session=request.session, worker="", queue=info.task_queue, commands=Commands(agent=AGENT), work=WORK
    )
    await activity.client().get_workflow_handle(info.workflow_id).signal("granted", grant)
    with suppress(asyncio.CancelledError):
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            activity.heartbeat()


@activity.defn(name="planward.process")
async def process(job: ProcessJob) -> Done:
    return Done(end=JobEndedRunEvent(job=job.id.number, changed=True, commit=WORK.head), work=WORK)


@activity.defn(name="planward.chore")
async def chore(job: ChoreJob) -> Done:
    return Done(end=JobEndedRunEvent(job=job.id.number, commit=WORK.head), work=WORK)


@activity.defn(name="planward.publish")
async def publish(job: JobId) -> Work:
    return WORK


@activity.defn(name="planward.notify")
async def notify(outbox: list[OutboxItem]) -> list[str]:
    return [item.id for item in outbox]


async def complete(client: Client, queue: str, submissions: Sequence[Submission]) -> list[Handle]:
    """Prints a row of the table."""
    limit = asyncio.Semaphore(AT_ONCE)

    async def one(number: int, submission: Submission) -> Handle:
        async with limit:
            id = f"{queue}/{number}"
            handle = await client.start_workflow(PlanWorkflow.run, submission, id=id, task_queue=queue)
            assert (await handle.result()).summary.completed == TASKS
            return handle

    start = time.monotonic()
    handles = await asyncio.gather(*(one(*each) for each in enumerate(submissions)))
    rate = len(handles) / (time.monotonic() - start)
    infos = [(await handle.describe()).raw_info for handle in handles]
    events, size = (
        median(info.history_length for info in infos),
        sum(info.history_size_bytes for info in infos),
    )
    print(f"{queue:<14}{len(handles):>6}{rate:>16.2f}{events:>15.0f}{size / 1e6:>15.1f} MB", flush=True)
    return handles


async def state_bytes(client: Client, queue: str, submission: Submission) -> int:
    """What a plan takes along when it continues as new before its last task."""
    short_history = replace(submission, options=Options(history_events=1))
    await client.execute_workflow(PlanWorkflow.run, short_history, id="renewed", task_queue=queue)
    first = (await client.get_workflow_handle("renewed").fetch_history()).events[0]
    started = first.workflow_execution_started_event_attributes
    assert started.continued_execution_run_id
    return started.input.ByteSize()


async def main(address: str, folder: Path) -> None:
    client, fleet = await Client.connect(address), Fleet(address, folder)
    files = [fleet.write_plan(f"plan-{number}", TASKS) for number in range(PLANS_IN_GIT)]
    submissions = [_submit.prepare(file, None, Options())[1] for file in files]
    print(f"{'':<14}{'plans':>6}{'plans a second':>16}{'events a plan':>15}{'all histories':>18}")

    try:
        for name in ("a", "b"):
            fleet.start(name, AGENT, "--slots", "2")
        await complete(client, fleet.queue, submissions)
    finally:
        fleet.close()

    worker = Worker(
        client,
        task_queue="workflow-only",
        workflows=[PlanWorkflow],
        workflow_runner=WORKFLOW_RUNNER,
        activities=[session, process, chore, publish, notify],
        max_concurrent_activities=10 * AT_ONCE,
        max_heartbeat_throttle_interval=timedelta(seconds=BEAT_SECONDS),
    )
    async with worker:
        await complete(client, worker.task_queue, submissions[:1] * PLANS)
        size = await state_bytes(client, worker.task_queue, submissions[0])
    print(f"A plan's state is {size / 1e3:.1f} kB, and that of {PLANS} is {size * PLANS / 1e6:.1f} MB.")


if __name__ == "__main__":
    isolate()
    with server() as address, TemporaryDirectory() as scratch:
        folder = Path(scratch, "with-git")
        folder.mkdir()
        asyncio.run(main(address, folder))
