"""A guard for Pydantic AI: `Agent(model, capabilities=[GuardCapability()])`."""

from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic_ai import RunContext, ToolCallPart, ToolDefinition
from pydantic_ai.capabilities import AbstractCapability, ValidatedToolArgs, WrapToolExecuteHandler
from pydantic_ai.exceptions import ApprovalRequired, CallDeferred

from .. import AgentStuck, Guard


@dataclass
class GuardCapability(AbstractCapability[Any]):
    """Nudges a looping agent, and then raises `AgentStuck`."""

    guard: Guard = field(default_factory=Guard)

    async def for_run(self, ctx: RunContext[Any]) -> "GuardCapability":
        return replace(self, guard=copy(self.guard))

    async def wrap_tool_execute(
        self,
        ctx: RunContext[Any],
        *,
        call: ToolCallPart,
        tool_def: ToolDefinition,
        args: ValidatedToolArgs,
        handler: WrapToolExecuteHandler,
    ) -> Any:
        try:
            result = await handler(args)
        except (ApprovalRequired, CallDeferred):
            # The call has not been made yet.
            raise
        except Exception as error:
            self._check(ctx, call, error)
            raise
        self._check(ctx, call, result)
        return result

    def _check(self, ctx: RunContext[Any], call: ToolCallPart, result: object) -> None:
        verdict = self.guard.check(call.tool_name, call.args, result, batch=str(ctx.run_step))
        if verdict.action == "stop":
            raise AgentStuck(verdict.message)
        if verdict.action == "nudge":
            ctx.enqueue(verdict.message)
