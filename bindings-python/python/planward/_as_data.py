"""Turns any value into JSON data, for a parameter that takes a tool's arguments or result as they are."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any

_MAX_DEPTH = 24


def as_data(value: Any, ancestors: tuple[int, ...] = ()) -> Any:
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, int):
        return value if abs(value) < 2**63 else hex(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, bytes | bytearray | memoryview):
        return bytes(value).decode(errors="backslashreplace")
    if isinstance(value, BaseException):
        return {"error": f"{type(value).__name__}: {value}"}
    if id(value) in ancestors or len(ancestors) > _MAX_DEPTH:
        return "…"
    ancestors = (*ancestors, id(value))
    if isinstance(value, list | tuple):
        return [as_data(item, ancestors) for item in value]
    if isinstance(value, set | frozenset):
        return sorted((as_data(item, ancestors) for item in value), key=str)
    members = _members(value)
    if members is None:
        return str(value)
    return {str(key): as_data(item, ancestors) for key, item in members.items()}


def _members(value: Any) -> Mapping[Any, Any] | None:
    """An object's keys or attributes, or None if its `str` describes it better."""
    if isinstance(value, Mapping):
        return value
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name, None) for field in dataclasses.fields(value)}
    defines_str = any("__str__" in vars(base) for base in type(value).__mro__[:-1])
    # Every pydantic model defines one, but its attributes say more.
    has_own_text = defines_str and not hasattr(value, "model_dump")
    attributes = getattr(value, "__dict__", {})
    # A private attribute may hold all of the content, as in a data frame.
    has_private_attributes = any(name.startswith("_") for name in attributes)
    if has_own_text or has_private_attributes:
        return None
    return attributes or None
