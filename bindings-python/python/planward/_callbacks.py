"""The functions through which a command reaches a person."""

from collections.abc import Callable

from . import _types as types

Ask = Callable[[types.Prompt], str | None]
Progress = Callable[[types.ProgressRequest], None]
