"""Decides what happens to failed, stuck and abandoned coding-agent plans."""

from ._error import AgentStuck as AgentStuck
from ._error import PlanwardError as PlanwardError
from ._functions import *  # noqa: F403
from ._json import from_dict as from_dict
from ._json import from_json as from_json
from ._json import to_json as to_json
from ._native import __version__ as __version__
from ._repository import Repository as Repository
from ._repository import RunOptions as RunOptions
from ._types import *  # noqa: F403
