import pytest
from manual import HEALTHY, LOOPING, REASON, example, first_nudged, run_tests, write_file
from planward import AgentStuck
from pydantic_ai import Agent, ModelResponse, ModelRetry, TextPart, Tool, ToolCallPart
from pydantic_ai.models.function import FunctionModel

pytestmark = pytest.mark.anyio


async def scripted(calls, tools=(run_tests, write_file)):
    requests = []

    def answer(messages, info):
        requests.append(str(messages))
        turn = sum(isinstance(message, ModelResponse) for message in messages)
        return ModelResponse([ToolCallPart(*calls[turn]) if turn < len(calls) else TextPart("Done")])

    names = await example("Pydantic AI", Agent=Agent, model=FunctionModel(answer), tools=tools)
    return names["agent"], requests


async def test_a_looping_agent_is_nudged_and_then_stopped():
    agent, requests = await scripted(LOOPING)
    with pytest.raises(AgentStuck, match=REASON):
        await agent.run("Fix the tests")
    assert (first_nudged(requests), len(requests)) == (3, 6)


async def test_a_healthy_agent_is_left_alone():
    agent, requests = await scripted(HEALTHY)
    assert ((await agent.run("Fix the tests")).output, first_nudged(requests)) == ("Done", None)


async def test_a_tool_that_asks_for_a_retry_has_failed():
    def run_tests(suite: str) -> str:
        raise ModelRetry("no such suite")

    agent, requests = await scripted(LOOPING, [Tool(run_tests, max_retries=50)])
    with pytest.raises(AgentStuck, match=REASON):
        await agent.run("Fix the tests")
    assert first_nudged(requests) == 3


async def test_runs_of_one_agent_are_judged_apart():
    agent, requests = await scripted(LOOPING[:2])
    for _ in range(4):
        await agent.run("Fix the tests")
    assert first_nudged(requests) is None
