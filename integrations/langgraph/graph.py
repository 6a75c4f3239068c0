"""A LangGraph graph that takes a plan to its end. planward chooses every edge."""

import time
from collections.abc import Callable
from datetime import datetime, timezone
from typing import Any, TypedDict

import planward
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import interrupt
from planward import Plan, Run


class State(TypedDict):
    """The plan and its run as text, so every counter is in the checkpoint."""

    plan: str
    run: str
    said: list[str]
    """What the latest event led to, as sentences for a person."""


Agent = Callable[[planward.AgentRunStep], planward.JobEndedRunEvent]
Check = Callable[[planward.CheckRunStep], planward.JobEndedRunEvent]
Graph = CompiledStateGraph[State, None, State, State]

# The node for each kind of step.
NODES = {"agent": "work", "check": "work", "wait": "wait", "ask": "ask", "finished": END}


def build(agent: Agent, check: Check, checkpointer: BaseCheckpointSaver[Any]) -> Graph:
    def work(state: State) -> State:
        step = current_step(state)
        if step.type == "check":
            return handle(state, check(step))
        assert step.type == "agent"
        return handle(state, agent(step))

    graph = StateGraph(State).add_node(work).add_node(wait).add_node(ask)
    for node in [START, "work", "wait", "ask"]:
        graph.add_conditional_edges(node, next_node, list(dict.fromkeys(NODES.values())))
    # planward's limits end every loop, and a long plan takes many steps.
    return graph.compile(checkpointer).with_config(recursion_limit=1_000_000)


def begin(plan: Plan, policy: planward.Policy, check_phase: str | None = None) -> State:
    """The graph's input."""
    state = State(plan=plan.to_json(), run=Run(policy).to_json(), said=[])
    return handle(state, planward.StartRunEvent(check_phase=check_phase, attended=True))


def current_step(state: State) -> planward.RunStep:
    return Run.from_json(state["run"]).step


def next_node(state: State) -> str:
    return NODES[current_step(state).type]


def wait(state: State) -> State:
    step = current_step(state)
    assert step.type == "wait"
    time.sleep(max(0, (step.until - now()).total_seconds()))
    return handle(state, planward.TickRunEvent())


def ask(state: State) -> State:
    step = current_step(state)
    assert step.type == "ask"
    choices = {choice.key: choice.label for choice in step.choices}
    answer = interrupt({"question": step.question, "choices": choices})
    try:
        return handle(state, planward.MessageRunEvent(text=answer))
    except planward.PlanwardError as error:
        # The step is the same, so the graph asks again.
        return {**state, "said": [f"{error}. {error.hint}"]}


def handle(state: State, event: planward.RunEvent) -> State:
    plan, run = Plan.from_json(state["plan"]), Run.from_json(state["run"])
    decision = run.handle(plan, event, now())
    notices = [line for notice in decision.notices for line in [notice.headline, *notice.details]]
    plan.acknowledge([notice.id for notice in decision.notices], now())
    return State(plan=plan.to_json(), run=run.to_json(), said=decision.outcome + notices)


def now() -> datetime:
    return datetime.now(timezone.utc)
