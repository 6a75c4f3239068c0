"""A guard for LangChain: `create_agent(model, tools, middleware=[GuardMiddleware()])`."""

from typing import Annotated, Any

from langchain.agents.middleware import AgentMiddleware, AgentState
from langchain.agents.middleware.types import PrivateStateAttr
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolCall, ToolMessage
from langgraph.runtime import Runtime
from typing_extensions import NotRequired

from .. import AgentStuck, Guard


class GuardState(AgentState[Any]):
    """The guard is kept as JSON text, so that any checkpointer can save it."""

    planward_guard: NotRequired[Annotated[str, PrivateStateAttr]]


class GuardMiddleware(AgentMiddleware[GuardState, Any]):
    """Nudges a looping agent, and then raises `AgentStuck`."""

    state_schema = GuardState

    def __init__(self, guard: Guard | None = None) -> None:
        super().__init__()
        self._fresh = (guard or Guard()).to_json()

    def before_agent(self, state: GuardState, runtime: Runtime[Any]) -> dict[str, Any]:
        return {"planward_guard": self._fresh}

    # A hook around each tool would not do: calls that run side by side could not all write the state.
    def before_model(self, state: GuardState, runtime: Runtime[Any]) -> dict[str, Any]:
        guard = Guard.from_json(state.get("planward_guard", self._fresh))
        results = _last_results(state["messages"])
        # The model made these calls together, and the id of their first result names the batch.
        batch = results[0][1].id if results else None
        nudges = []
        for call, result in results:
            # A tool may report a failure in a result that has no error status, so None lets the guard judge.
            failed = True if result.status == "error" else None
            verdict = guard.check(call["name"], call["args"], result.content, failed=failed, batch=batch)
            if verdict.action == "stop":
                raise AgentStuck(verdict.message)
            if verdict.action == "nudge":
                nudges.append(HumanMessage(verdict.message))
        return {"planward_guard": guard.to_json(), "messages": nudges}


def _last_results(messages: list[AnyMessage]) -> list[tuple[ToolCall, ToolMessage]]:
    """The calls of the model's last message that have been answered."""
    results: dict[str | None, ToolMessage] = {}
    for message in reversed(messages):
        if isinstance(message, AIMessage):
            return [(call, results[call["id"]]) for call in message.tool_calls if call["id"] in results]
        if isinstance(message, ToolMessage):
            results[message.tool_call_id] = message
    return []
