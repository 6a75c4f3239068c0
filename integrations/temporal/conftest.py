import asyncio

import pytest
from fleet import Fleet, isolate, server
from planward.temporal import WORKFLOW_RUNNER, CleanupWorkflow, PlanWorkflow
from temporalio.client import Client
from temporalio.worker import Replayer


@pytest.fixture(scope="session")
def address():
    isolate()
    with server() as address:
        yield address


@pytest.fixture
def fleet(address, tmp_path, request):
    """Every history that a test has made must replay."""
    fleet = Fleet(address, tmp_path, getattr(request, "param", ""))
    yield fleet
    fleet.close()
    asyncio.run(replay(fleet))


async def replay(fleet):
    client = await Client.connect(fleet.address)
    replayer = Replayer(workflows=[PlanWorkflow, CleanupWorkflow], workflow_runner=WORKFLOW_RUNNER)
    histories = [each async for each in client.list_workflows(f"TaskQueue = '{fleet.queue}'").map_histories()]
    assert histories
    for history in histories:
        await replayer.replay_workflow(history)
