"""A worker: it polls the fleet's queue for plans, and a queue of its own for their jobs."""

import asyncio
import logging
import os
import socket
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from temporalio.client import Client
from temporalio.worker import Worker
from temporalio.worker.workflow_sandbox import SandboxedWorkflowRunner, SandboxRestrictions

from ._activities import BEAT_SECONDS, Activities
from ._cleanup import CleanupWorkflow
from ._clone import Clone
from ._messages import DEFAULT_QUEUE, Commands
from ._workflow import PlanWorkflow
from ._worktree import Worktree

WORKFLOW_RUNNER = SandboxedWorkflowRunner(
    restrictions=SandboxRestrictions.default.with_passthrough_modules("planward")
)
"""For a `Worker` or a `Replayer` of your own. The core has no clock and does no I/O, so it is loaded once."""


async def serve(
    client: Client,
    clone: str | os.PathLike[str],
    commands: Commands,
    *,
    queue: str = DEFAULT_QUEUE,
    slots: int = 1,
    setup: str | None = None,
    notify: str | None = None,
    save_seconds: float = 60,
) -> None:
    """Works on up to `slots` plans at once until it is cancelled. It then saves its agents' work."""
    name = f"{os.getpid()}@{socket.gethostname()}"
    # Three at once for each session: its job, a look at that job by the workflow, and the session's closing.
    jobs = 3 * slots
    with closing(Clone(Path(clone))) as own, ThreadPoolExecutor(slots + jobs) as threads:
        await asyncio.to_thread(Worktree.put_away_orphans, own)
        activities = Activities(
            clone=own,
            commands=commands,
            setup=setup,
            notify_command=notify,
            save_seconds=save_seconds,
            name=name,
            own_queue=f"{queue}-{uuid.uuid4().hex}",
            threads=threads,
        )
        # A cancellation arrives only as the answer to a heartbeat.
        beat = timedelta(seconds=BEAT_SECONDS)
        for_plans = Worker(
            client,
            task_queue=queue,
            workflows=[PlanWorkflow, CleanupWorkflow],
            workflow_runner=WORKFLOW_RUNNER,
            activities=[activities.session, activities.cleanup],
            max_concurrent_activities=slots,
            max_heartbeat_throttle_interval=beat,
        )
        for_jobs = Worker(
            client,
            task_queue=activities.own_queue,
            activities=[
                activities.process,
                activities.pulse,
                activities.stop,
                activities.chore,
                activities.publish,
                activities.notify,
            ],
            max_concurrent_activities=jobs,
            max_heartbeat_throttle_interval=beat,
        )
        async with for_jobs, for_plans:
            logging.getLogger("planward.temporal").info("Worker %s takes plans from %s.", name, queue)
            await asyncio.Future()
