"""Decides what happens to failed, stuck and abandoned coding-agent plans."""

from ._error import AgentStuck as AgentStuck
from ._error import PlanwardError as PlanwardError
from ._functions import *  # noqa: F403
from ._repository import Repository as Repository
from ._repository import RunOptions as RunOptions
from ._types import *  # noqa: F403
