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
from typing import Any, Union, get_args, get_origin

from ._data import Variant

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
        return _time
    if annotation is bytes:
        return _bytes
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


def _time(value: str | datetime) -> datetime:
    return value if isinstance(value, datetime) else datetime.fromisoformat(value.replace("Z", "+00:00"))


def _bytes(value: str | bytes) -> bytes:
    return value if isinstance(value, bytes) else b64decode(value, validate=True)


def _record(record: Any) -> Decoder:
    """It takes an attribute's own name as well as its key in JSON."""
    declared = record.__dataclass_fields__
    names = {key: name for name, json_key in _keys(record) for key in (name, json_key)}
    converted = [(name, convert) for name, field in declared.items() if (convert := decoder(field.type))]
    # `encode` leaves out every None, even that of a field which has no default.
    absent = {
        name: None
        for name, field in declared.items()
        if field.default is None
        or (field.default is dataclasses.MISSING and NoneType in get_args(field.type))
    }

    def decode(members: dict[str, Any]) -> Any:
        values: dict[str, Any] = absent.copy()
        for key in members:
            values[names[key]] = members[key]
        for name, convert in converted:
            if (value := values.get(name)) is not None:
                values[name] = convert(value)
        return record(**values)

    return decode


def _union(members: list[Any]) -> Decoder | None:
    if len(members) == 1:
        only = decoder(members[0])
        return only and (lambda value: None if value is None else only(value))
    if not all(issubclass(member, Variant) for member in members):
        raise TypeError("a union's members must have a `type`")
    tag = dataclasses.fields(members[0])[0].name
    variants = {getattr(member, tag): _record(member) for member in members}
    if len(variants) < len(members):
        raise TypeError("two of the union's members have the same `type`")
    return lambda value: None if value is None else variants[value[tag]](value)


@cache
def _keys(record: Any) -> list[tuple[str, str]]:
    """Each attribute, with its key in JSON. A variant's tag is among them."""
    fields = record.__dataclass_fields__.values()
    return [(field.name, field.metadata.get("key") or _camel_case(field.name)) for field in fields]


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)
