"""Events, decisions and all other dataclasses, to and from JSON."""

import json
from typing import Any, TypeVar, overload

from ._codec import decoder, encode
from ._error import PlanwardError

_Value = TypeVar("_Value")


def to_json(value: object) -> str:
    """A dataclass, or a list of them, as the JSON that the core and the other bindings use."""
    try:
        return json.dumps(value, default=encode, allow_nan=False, separators=(",", ":"))
    except (TypeError, ValueError, RecursionError) as error:
        hint = "A plan, a policy, a run, a watcher and a guard have their own `to_json`."
        raise PlanwardError("invalid_input", f"the value cannot be written as JSON: {error}", hint) from None


@overload
def from_json(kind: type[_Value], text: str | bytes) -> _Value: ...
@overload
def from_json(kind: object, text: str | bytes) -> Any: ...
def from_json(kind: Any, text: str | bytes) -> Any:
    """Reads what `to_json` wrote. `kind` is a dataclass, a union such as `Event`, or a list of either."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise _unreadable(f"it is not JSON: {error}") from None
    return from_dict(kind, data)


@overload
def from_dict(kind: type[_Value], data: object) -> _Value: ...
@overload
def from_dict(kind: object, data: object) -> Any: ...
def from_dict(kind: Any, data: object) -> Any:
    """Like `from_json`, for JSON that is parsed already, or for what `dataclasses.asdict` made."""
    convert = decoder(kind)
    if convert is None:
        raise TypeError(f"{kind} is none of planward's dataclasses")
    try:
        return convert(data)
    except KeyError as error:
        raise _unreadable(f"the key or type {error} is unknown or missing") from None
    except (AttributeError, TypeError, ValueError) as error:
        raise _unreadable(str(error)) from None


def _unreadable(cause: str) -> PlanwardError:
    hint = "Compare it with the type that it is read as."
    return PlanwardError("invalid_input", f"the value cannot be read: {cause}", hint)
