"""What the generated dataclasses are made of.

`dataclasses` compiles several methods for each class, which for hundreds of classes is most of an import.
Here they share `__repr__` and `__eq__`, and each gets its `__init__` when that is first used.
"""

import dataclasses
from typing import TYPE_CHECKING, Any

BYTES_AS_BASE64 = {"ser_json_bytes": "base64", "val_json_bytes": "base64"}
"""For pydantic, which otherwise takes all bytes for UTF-8."""


class Data:
    """The base of every dataclass."""

    def __eq__(self, other: object) -> bool:
        return _values(self) == _values(other) if other.__class__ is self.__class__ else NotImplemented

    def __repr__(self: Any) -> str:
        names = (field.name for field in dataclasses.fields(self) if field.repr)
        return f"{type(self).__qualname__}({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

    def __setstate__(self: Any, state: dict[str, Any]) -> None:
        # An older release's pickle lacks the newer fields. `__init__` gives them their defaults.
        self.__init__(**state)


class Variant(Data):
    """A member of a union. Its first field says which, so that no serialiser takes it for another."""

    def __post_init__(self: Any) -> None:
        # The loop ends after the first field, which is the tag.
        for tag, field in self.__dataclass_fields__.items():
            if getattr(self, tag) != field.default:
                raise ValueError(f"the {tag} of a {type(self).__name__} is {field.default!r}")
            return


def _values(value: Any) -> list[Any]:
    return [getattr(value, name) for name in value.__dataclass_fields__]


class _LateInit:
    """Stands in for a dataclass's `__init__`, and compiles the real one at its first use."""

    def __init__(self, record: Any) -> None:
        self._record = record

    def __get__(self, instance: object, owner: type) -> Any:
        # It is compiled for a subclass with the same fields, as other threads may be using the class.
        subclass: Any = type(self._record.__name__, (self._record,), {"__doc__": self._record.__doc__})
        self._record.__init__ = dataclasses.dataclass(subclass, repr=False, eq=False).__init__
        return self._record.__init__.__get__(instance, owner)


if TYPE_CHECKING:
    from dataclasses import dataclass as dataclass
else:

    def dataclass(*, kw_only: bool) -> Any:
        def decorate(record: Any) -> Any:
            dataclasses.dataclass(record, kw_only=kw_only, init=False, repr=False, eq=False)
            record.__init__ = _LateInit(record)
            return record

        return decorate
