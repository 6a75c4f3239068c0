"""The team's cleanup, on a schedule."""

from datetime import timedelta

from temporalio import client as temporal
from temporalio import workflow
from temporalio.common import RetryPolicy

from .. import CleanupItem
from ._messages import DEFAULT_QUEUE


@workflow.defn(name="planward.cleanup")
class CleanupWorkflow:
    """Has one worker clean the remote up, and returns what was due."""

    @workflow.run
    async def run(self) -> list[CleanupItem]:
        items: list[CleanupItem] = await workflow.execute_activity(
            "planward.cleanup",
            result_type=list[CleanupItem],
            start_to_close_timeout=timedelta(hours=6),
            heartbeat_timeout=timedelta(minutes=1),
            retry_policy=RetryPolicy(initial_interval=timedelta(minutes=1), maximum_attempts=3),
        )
        return items


async def schedule_cleanup(
    client: temporal.Client, cron: str = "0 3 * * 0", *, queue: str = DEFAULT_QUEUE
) -> temporal.ScheduleHandle:
    """Makes the queue's schedule, or changes its times. `cron` is in UTC."""
    id = f"{queue}-cleanup"
    action = temporal.ScheduleActionStartWorkflow(CleanupWorkflow.run, id=id, task_queue=queue)
    schedule = temporal.Schedule(action=action, spec=temporal.ScheduleSpec(cron_expressions=[cron]))
    try:
        return await client.create_schedule(id, schedule)
    except temporal.ScheduleAlreadyRunningError:
        handle = client.get_schedule_handle(id)
        await handle.update(lambda _: temporal.ScheduleUpdate(schedule))
        return handle
