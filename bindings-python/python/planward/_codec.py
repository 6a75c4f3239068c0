"""Converts between dataclasses and the core's JSON.

The generated annotations say what to convert, so users' own text and keys are never guessed at.
"""

import dataclasses
import os
from base64 import b64decode, b64encode
from collections.abc import Callable
from datetime import date, datetime
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

Decoder = Callable[[Any], Any]


def encode(value: Any) -> Any:
    """One step towards JSON, for a value that `json` does not know."""
    # A naive datetime has no zone in its text, and the core refuses that.
    if isinstance(value, date):
        return value.isoformat()
    if hasattr(value, "__dataclass_fields__") and not isinstance(value, type):
        keys = _keys(value.__class__)
        return {key: member for name, key in keys if (member := getattr(value, name)) is not None}
    if isinstance(value, bytes | bytearray | memoryview):
        return b64encode(value).decode()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"a {type(value).__name__} is not data")


@cache
def decoder(annotation: Any) -> Decoder | None:
    """What turns parsed JSON into this type, or None if it is that already."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation is datetime:
        return lambda text: datetime.fromisoformat(text.replace("Z", "+00:00"))
    if annotation is bytes:
        return b64decode
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        return _record(annotation)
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


def _record(record: type) -> Decoder:
    # Filled on first use, because a type may hold itself.
    fields: dict[str, tuple[str, Decoder | None]] = {}
    tag = _tag(record)

    def decode(members: dict[str, Any]) -> Any:
        if not fields:
            hints = get_type_hints(record)
            fields.update({key: (name, decoder(hints[name])) for name, key in _keys(record)})
        values = {}
        for key, value in members.items():
            if key != tag:
                name, convert = fields[key]
                values[name] = convert(value) if convert and value is not None else value
        return record(**values)

    return decode


def _union(members: list[Any]) -> Decoder | None:
    if len(members) == 1:
        only = decoder(members[0])
        return only and (lambda value: None if value is None else only(value))
    tag = _tag(members[0]) or ""
    variants = {getattr(member, tag): _record(member) for member in members}
    return lambda value: None if value is None else variants[value[tag]](value)


def _tag(record: type) -> str | None:
    """The class variable that names a variant of a union."""
    annotations = getattr(record, "__annotations__", {})
    return next((name for name, text in annotations.items() if str(text).startswith("ClassVar")), None)


@cache
def _keys(record: Any) -> list[tuple[str, str]]:
    """Each attribute, with its key in JSON. A variant's tag is among them."""
    fields = record.__dataclass_fields__.values()
    return [(field.name, field.metadata.get("key") or _camel_case(field.name)) for field in fields]


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)
