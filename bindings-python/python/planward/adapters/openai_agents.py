"""A guard for the OpenAI Agents SDK: `Runner.run(agent, prompt, hooks=GuardHooks())`."""

import weakref
from copy import copy
from dataclasses import dataclass
from typing import Any

from agents import Agent, RunContextWrapper, RunHooks, Tool, TResponseInputItem
from agents.tool_context import ToolContext

from .. import AgentStuck, Guard, GuardVerdict


@dataclass
class _Run:
    guard: Guard
    turn: int = 0
    alarm: GuardVerdict | None = None


class GuardHooks(RunHooks[Any]):
    """Nudges a looping agent, and then raises `AgentStuck`."""

    def __init__(self, guard: Guard | None = None) -> None:
        self._guard = guard or Guard()
        self._runs: dict[int, _Run] = {}

    def _run(self, context: RunContextWrapper[Any]) -> _Run:
        # Each tool call has a context of its own, but all the contexts of a run share one `usage`.
        key = id(context.usage)
        if key not in self._runs:
            self._runs[key] = _Run(copy(self._guard))
            weakref.finalize(context.usage, self._runs.pop, key, None)
        return self._runs[key]

    async def on_tool_end(
        self, context: RunContextWrapper[Any], agent: Agent[Any], tool: Tool, result: object
    ) -> None:
        run = self._run(context)
        # Some tools' arguments are not given. Their result then tells one call from another.
        arguments = context.tool_arguments if isinstance(context, ToolContext) else result
        verdict = run.guard.check(tool.name, arguments, result, batch=str(run.turn), agent=agent.name)
        if verdict.action != "continue":
            run.alarm = verdict

    # The guard acts here, because the SDK would wrap an exception from a tool's hook in its own.
    async def on_llm_start(
        self,
        context: RunContextWrapper[Any],
        agent: Agent[Any],
        system_prompt: str | None,
        input_items: list[TResponseInputItem],
    ) -> None:
        run = self._run(context)
        alarm, run.alarm = run.alarm, None
        run.turn += 1
        if alarm and alarm.action == "stop":
            raise AgentStuck(alarm.message)
        if alarm:
            input_items.append({"role": "user", "content": alarm.message})
