import asyncio

import pytest
from agents import Agent, Runner, function_tool, set_tracing_disabled
from agents.testing import ScriptedModel, assistant_message, function_call
from manual import HEALTHY, LOOPING, REASON, example, first_nudged, run_tests, write_file
from planward import AgentStuck
from planward.adapters.openai_agents import GuardHooks

pytestmark = pytest.mark.anyio
set_tracing_disabled(True)


def scripted(calls, tools=(run_tests, write_file)):
    turns = [[function_call(name, arguments, call_id=f"c{at}")] for at, (name, arguments) in enumerate(calls)]
    model = ScriptedModel([*turns, [assistant_message("Done")]])
    return Agent(name="coder", model=model, tools=[function_tool(tool) for tool in tools])


def requests(agent):
    return [call.input for call in agent.model.calls]


async def test_a_looping_agent_is_nudged_and_then_stopped():
    agent = scripted(LOOPING)
    with pytest.raises(AgentStuck, match=REASON):
        await example("OpenAI Agents SDK", Runner=Runner, agent=agent)
    assert (first_nudged(requests(agent)), len(requests(agent))) == (3, 6)


async def test_a_healthy_agent_is_left_alone():
    agent = scripted(HEALTHY)
    names = await example("OpenAI Agents SDK", Runner=Runner, agent=agent)
    assert (names["result"].final_output, first_nudged(requests(agent))) == ("Done", None)


async def test_a_tool_that_raises_is_seen_in_a_streamed_run():
    def run_tests(suite: str) -> str:
        raise OSError("no disk")

    agent = scripted(LOOPING, [run_tests])
    with pytest.raises(AgentStuck, match=REASON):
        async for _ in Runner.run_streamed(agent, "Go", hooks=GuardHooks()).stream_events():
            pass
    assert first_nudged(requests(agent)) == 3


async def test_runs_that_share_the_hooks_are_judged_apart():
    hooks, agents = GuardHooks(), [scripted(LOOPING[:2]) for _ in range(4)]
    await asyncio.gather(*(Runner.run(agent, "Go", hooks=hooks) for agent in agents))
    assert [first_nudged(requests(agent)) for agent in agents] == [None] * 4
