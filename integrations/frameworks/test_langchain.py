from functools import partial

import pytest
from langchain.agents import create_agent
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from manual import HEALTHY, LOOPING, REASON, example, first_nudged, run_tests, write_file
from planward import AgentStuck

pytestmark = pytest.mark.anyio
PROMPT = {"messages": ["Fix the tests"]}
THREAD = {"configurable": {"thread_id": "1"}}


async def scripted(*runs, **options):
    requests = []

    class Model(GenericFakeChatModel):
        def bind_tools(self, tools, **options):
            return self

        def _generate(self, messages, *rest, **options):
            requests.append(str(messages))
            return super()._generate(messages, *rest, **options)

    def answers():
        for calls in runs:
            for name, arguments in calls:
                yield AIMessage("", tool_calls=[{"name": name, "args": arguments, "id": f"c{len(requests)}"}])
            yield AIMessage("Done")

    create, tools = partial(create_agent, **options), [run_tests, write_file]
    names = await example("LangChain", create_agent=create, model=Model(messages=answers()), tools=tools)
    return names["agent"], requests


async def test_a_looping_agent_is_nudged_and_then_stopped():
    agent, requests = await scripted(LOOPING)
    with pytest.raises(AgentStuck, match=REASON):
        agent.invoke(PROMPT)
    assert (first_nudged(requests), len(requests)) == (3, 6)


async def test_a_healthy_agent_is_left_alone():
    agent, requests = await scripted(HEALTHY)
    result = await agent.ainvoke(PROMPT)
    assert (list(result), result["messages"][-1].content, first_nudged(requests)) == (
        ["messages"],
        "Done",
        None,
    )


async def test_the_count_outlives_an_interrupt():
    agent, requests = await scripted(LOOPING, checkpointer=InMemorySaver(), interrupt_before=["tools"])
    await agent.ainvoke(PROMPT, THREAD)
    with pytest.raises(AgentStuck, match=REASON):
        for _ in LOOPING:
            await agent.ainvoke(None, THREAD)
    assert len(requests) == 6


async def test_a_new_prompt_in_a_thread_starts_afresh():
    agent, requests = await scripted(*[LOOPING[:2]] * 4, checkpointer=InMemorySaver())
    for _ in range(4):
        agent.invoke(PROMPT, THREAD)
    assert first_nudged(requests) is None
