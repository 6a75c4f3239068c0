from typing import Any


class Data:
    """The base of every dataclass."""

    def __setstate__(self: Any, state: dict[str, Any]) -> None:
        # An older release's pickle lacks the newer fields, which so get their defaults.
        self.__init__(**state)
