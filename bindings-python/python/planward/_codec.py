"""Converts between dataclasses and the core's JSON.

The generated annotations say what to convert, so users' own text and keys are never guessed at.
"""

import os
from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import MISSING, fields
from datetime import date, datetime
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from ._data import Data, Variant

Decoder = Callable[[Any], Any]

# Looking it up takes longer than its work.
_parse_time = datetime.fromisoformat


def encode(value: Any) -> Any:
    """One step towards JSON, for a value that `json` does not know."""
    # A naive datetime has no zone in its text, and the core refuses that.
    if isinstance(value, date):
        return value.isoformat()
    if hasattr(value, "__dataclass_fields__") and not isinstance(value, type):
        return _encoder(value.__class__)(value)
    if isinstance(value, bytes | bytearray | memoryview):
        return b64encode(value).decode()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"a {type(value).__name__} is not data")


@cache
def _encoder(record: Any) -> Callable[[Any], dict[str, Any]]:
    """What gives the members of such a dataclass, without those that are None."""
    keep = "if (member := value.{}) is not None: members[{!r}] = member"
    lines = ["members = {}", *(keep.format(name, key) for name, key in _keys(record)), "return members"]
    return _compile("value", lines, {})


@cache
def decoder(annotation: Any) -> Decoder | None:
    """What turns parsed JSON into this type, or None if it is that already."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation is datetime:
        return _time
    if annotation is bytes:
        return _bytes
    if origin is None and isinstance(annotation, type) and issubclass(annotation, Data):
        return _record(annotation, checks_tag=issubclass(annotation, Variant))
    if origin in (Union, UnionType):
        return _union([member for member in arguments if member is not NoneType])
    if origin is tuple:
        parts = [decoder(part) or (lambda item: item) for part in arguments]
        return lambda items: tuple(part(item) for part, item in zip(parts, items, strict=True))
    if origin is list and (of_item := decoder(arguments[0])):
        return lambda items: list(map(of_item, items))
    if origin is dict and (of_value := decoder(arguments[1])):
        return lambda members: {key: of_value(value) for key, value in members.items()}
    return None


def _time(value: str | datetime) -> datetime:
    return value if isinstance(value, datetime) else _parse_time(value.replace("Z", "+00:00"))


def _bytes(value: str | bytes) -> bytes:
    return value if isinstance(value, bytes) else b64decode(value, validate=True)


def _record(record: Any, *, checks_tag: bool) -> Decoder:
    keys = dict(_keys(record))
    # `dataclasses.asdict` has the attributes' own names for keys.
    spellings = keys | {key: key for key in keys.values()}
    scope: dict[str, Any] = {
        "new": object.__new__,
        "record": record,
        "keys": set(keys.values()),
        "spellings": spellings,
    }
    lines = [
        "if not members.keys() <= keys: members = {spellings[key]: members[key] for key in members}",
        "made = new(record)",
        *(f"made.{field.name} = {_reading(field, keys[field.name], scope)}" for field in fields(record)),
        "made.__post_init__()" if checks_tag else "",
    ]
    return _compile("members", [*lines, "return made"], scope)


def _compile(parameter: str, lines: list[str], scope: dict[str, Any]) -> Callable[[Any], Any]:
    """As `dataclasses` compiles `__init__`, since a loop over the fields is much slower."""
    exec("\n    ".join([f"def convert({parameter}):", *lines]), scope)
    convert: Callable[[Any], Any] = scope["convert"]
    return convert


def _reading(field: Any, key: str, scope: dict[str, Any]) -> str:
    """The expression for one field's value. What it refers to is put in `scope`."""
    value, read, default = f"members[{key!r}]", f"read_{field.name}", f"default_{field.name}"
    kind = _without_none(field.type)
    # A call costs more than most conversions, so a list's items are converted right here.
    is_list = get_origin(kind) is list
    if convert := decoder(get_args(kind)[0] if is_list else kind):
        converted = f"[] if value == [] else [*map({read}, value)]" if is_list else f"{read}(value)"
        scope[read], value = convert, f"(None if (value := {value}) is None else {converted})"
    if field.default_factory is not MISSING:
        scope[default], default = field.default_factory, f"{default}()"
    elif field.default is not MISSING:
        scope[default] = field.default
    elif NoneType in get_args(field.type):
        # `encode` leaves out every None, even that of a field which has no default.
        default = "None"
    else:
        return value
    return f"{value} if {key!r} in members else {default}"


def _without_none(annotation: Any) -> Any:
    """`T` for `T | None`. Any other type stays as it is."""
    others = [member for member in get_args(annotation) if member is not NoneType]
    return others[0] if get_origin(annotation) in (Union, UnionType) and len(others) == 1 else annotation


def _union(members: list[Any]) -> Decoder | None:
    if len(members) == 1:
        only = decoder(members[0])
        return only and (lambda value: None if value is None else only(value))
    if not all(issubclass(member, Variant) for member in members):
        raise TypeError("a union's members must have a `type`")
    tag = fields(members[0])[0].name
    variants = {getattr(member, tag): _record(member, checks_tag=False) for member in members}
    if len(variants) < len(members):
        raise TypeError("two of the union's members have the same `type`")
    return lambda value: None if value is None else variants[value[tag]](value)


def _keys(record: Any) -> list[tuple[str, str]]:
    """Each attribute, with its key in JSON. A variant's tag is among them."""
    return [(field.name, field.metadata.get("key") or _camel_case(field.name)) for field in fields(record)]


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)
