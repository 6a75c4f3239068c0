"""A guard for the Claude Agent SDK: `ClaudeAgentOptions(hooks=GuardHooks().hooks)`."""

from copy import copy
from typing import Any, cast

from claude_agent_sdk import HookContext, HookInput, HookJSONOutput, HookMatcher
from claude_agent_sdk.types import HookEvent

from .. import Guard

# Only PostToolBatch tells of a rejected edit, and can halt the agent after a call that failed.
_EVENTS = ["PostToolUse", "PostToolUseFailure", "PostToolBatch", "UserPromptSubmit"]


class GuardHooks:
    """Nudges a looping agent, and then halts it: its result has the `terminal_reason` "hook_stopped"."""

    def __init__(self, guard: Guard | None = None) -> None:
        self._guard = guard or Guard()
        self._sessions: dict[str, Guard] = {}
        self.stop_reasons: dict[str, str] = {}
        """Why a session was halted, by its id. The SDK's result does not say."""
        self.hooks = {cast(HookEvent, event): [HookMatcher(hooks=[self._answer])] for event in _EVENTS}
        """For `ClaudeAgentOptions`."""

    async def _answer(
        self, event: HookInput, tool_use_id: str | None, context: HookContext
    ) -> HookJSONOutput:
        session = event["session_id"]
        if session not in self._sessions:
            self._sessions[session] = copy(self._guard)
        verdict = self._sessions[session].check_hook(event)
        if verdict.action == "stop":
            self.stop_reasons[session] = verdict.message
            return {"continue_": False, "stopReason": verdict.message}
        self.stop_reasons.pop(session, None)
        if verdict.action == "nudge":
            nudge: Any = {"hookEventName": event["hook_event_name"], "additionalContext": verdict.message}
            return {"hookSpecificOutput": nudge}
        return {}
