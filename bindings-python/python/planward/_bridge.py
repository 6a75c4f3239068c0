"""Calls into the core, and the objects that stay there."""

import json
from collections.abc import Callable
from datetime import datetime, timedelta, timezone
from typing import Any, TypeVar

from . import _native
from ._codec import decoder, encode
from ._data import Data
from ._describe import describe
from ._error import PlanwardError

_Object = TypeVar("_Object", bound="CoreObject")


class CoreObject:
    """An object that stays on the Rust side. One that has `to_json` can be pickled, copied and compared."""

    __slots__ = ("_number", "__weakref__")

    def __init__(self, number: int) -> None:
        self._number = number

    @classmethod
    def _adopt(cls: type[_Object], number: int) -> _Object:
        adopted = cls.__new__(cls)
        adopted._number = number
        return adopted

    # Bound early, because a module's names may be gone when the interpreter shuts down.
    def __del__(self, release: Callable[[int], None] = _native.release) -> None:
        release(getattr(self, "_number", 0))

    def __eq__(self: Any, other: Any) -> bool:
        if type(other) is not type(self) or not hasattr(self, "to_json"):
            return NotImplemented
        # Parsed, because a database may have put the keys in another order.
        return self is other or bool(json.loads(self.to_json()) == json.loads(other.to_json()))

    # Its state changes, so only its identity can keep it in a set or as a key.
    def __hash__(self) -> int:
        return object.__hash__(self)

    def __repr__(self) -> str:
        return describe(self)

    def __reduce__(self: Any) -> tuple[Any, ...]:
        if not hasattr(self, "to_json"):
            raise TypeError(f"cannot pickle a {type(self).__name__}")
        return self.from_json, (self.to_json(),)


def _plain(value: Any) -> Any:
    return {"object": value._number} if isinstance(value, CoreObject) else encode(value)


# A value that holds itself ends in a RecursionError.
_to_json = json.JSONEncoder(
    default=_plain, allow_nan=False, check_circular=False, separators=(",", ":")
).encode
_from_json = json.JSONDecoder().raw_decode
_EPOCH, _MILLISECOND = datetime.fromtimestamp(0, timezone.utc), timedelta(milliseconds=1)


def call(name: str, arguments: dict[str, Any], returns: Any) -> Any:
    try:
        answer = _apply(arguments) if name == "Plan.apply" else None
        answer = answer or _from_json(_native.call(name, _to_json(arguments)))[0]
    except (TypeError, ValueError, RecursionError) as error:
        hint = "Compare the value with the parameter's type."
        raise PlanwardError("invalid_input", f"an argument of {name} cannot be used: {error}", hint) from None
    if "error" in answer:
        raise PlanwardError(**answer["error"])
    convert = decoder(returns)
    return convert(answer["ok"]) if convert else answer["ok"]


def _apply(arguments: dict[str, Any]) -> dict[str, Any] | None:
    """The short way. Any other arguments take the long one, which says what is wrong with them."""
    policy, event, now = arguments.get("policy"), arguments.get("event"), arguments.get("now")
    if isinstance(policy, CoreObject) and isinstance(event, Data) and type(now) is datetime and now.tzinfo:
        members, millis = encode(event), (now - _EPOCH) // _MILLISECOND
        text = _native.texts_to_json(members) or _to_json(members)
        return _native.apply(arguments["self"]._number, policy._number, text, millis)
    return None


def given(fields: dict[str, Any]) -> dict[str, Any]:
    """Drops the fields that are None, so that the core gives them their defaults."""
    return {key: value for key, value in fields.items() if value is not None}
