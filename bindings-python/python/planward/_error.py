from ._types import ErrorCode


class PlanwardError(Exception):
    """Why something was refused or failed, and what to do about it."""

    def __init__(self, code: ErrorCode, message: str, hint: str) -> None:
        super().__init__(code, message, hint)
        self.code = code
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        return self.message


class AgentStuck(Exception):
    """An adapter's guard has stopped the agent. The message says why."""
